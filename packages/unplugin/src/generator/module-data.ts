/** Gathers a kernel file and its includes as a `KernelModule`, whose paths lead nowhere outside it. */
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import type { KernelModule } from '@kernelport/core';
import type { DeclaredKernel, Reader } from './reader.js';
import { INCLUDE_FLAG, includeFolders, type SourceOptions } from './source-options.js';

/**
 * The folder from which paths are given: the kernel file's own, or else the highest that an include climbs to. An
 * include may come down again, as `"../kernels/vec.h"` does, and must then meet the name of the folder that it left.
 */
function baseOf(path: string, files: ReadonlyMap<string, string>): string {
  let base = dirname(resolve(path));
  for (const [file, text] of files) {
    for (const [, climb] of text.matchAll(/["<]((?:\.\.[\\/]+)+)/g)) {
      const reached = resolve(dirname(file), climb.replaceAll('\\', '/'));
      while (relative(base, reached).split(sep)[0] === '..') base = dirname(base);
    }
  }
  return base;
}

/** Whether one of the files is included by its absolute path, which a text or a define then spells out. */
function hasAbsoluteInclude(
  files: ReadonlyMap<string, string>,
  { defines = {}, options = '' }: SourceOptions,
): boolean {
  const texts = [...files.values(), ...Object.values(defines), options].join('\n').replace(/\\+/g, '/');
  return [...files.keys()].some((path) => isAbsolute(path) && texts.includes(path));
}

export function moduleData(reader: Reader, options: SourceOptions, kernels: readonly DeclaredKernel[]): KernelModule {
  const { defines = {}, headers = {}, options: flags = '' } = options;
  const files = new Map([...reader.texts].filter(([name]) => isAbsolute(name) || !Object.hasOwn(headers, name)));
  // An absolute path finds a header only if headers are named from the root of the disk.
  const base = hasAbsoluteInclude(files, options) ? undefined : baseOf(reader.path, files);
  const nameOf = (path: string): string =>
    (base ? relative(base, path) : resolve(path)).replaceAll(sep, '/').replace(/^\/+/, '');
  const [[name, source], ...included] = [...files].map(([path, text]) => [nameOf(path), text]);
  return {
    name,
    language: reader.language,
    source,
    headers: { ...Object.fromEntries(included), ...headers },
    includePaths: includeFolders(options).map(nameOf),
    defines: Object.fromEntries(Object.entries(defines).map(([macro, value]) => [macro, `${value}`])),
    options: flags.replace(INCLUDE_FLAG, '').trim(),
    kernelNames: kernels.map((kernel) => kernel.name),
  };
}
