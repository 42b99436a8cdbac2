/** Gathers a kernel file and its includes as a `KernelModule`, whose paths lead nowhere outside it. */
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import type { KernelModule } from '@kernelport/core';
import type { DeclaredKernel, Reader, SourceOptions } from './reader.js';

const INCLUDE_OPTION = /(?<=^|\s)-I\s*(?:"([^"]*)"|'([^']*)'|(\S+))/g;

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

export function moduleData(reader: Reader, options: SourceOptions, kernels: readonly DeclaredKernel[]): KernelModule {
  const { defines = {}, headers = {}, includePaths = [], options: flags = '' } = options;
  const files = new Map([...reader.texts].filter(([name]) => isAbsolute(name) || !Object.hasOwn(headers, name)));
  const base = baseOf(reader.path, files);
  const nameOf = (path: string): string => relative(base, path).replaceAll(sep, '/');
  const [[name, source], ...included] = [...files].map(([path, text]) => [nameOf(path), text]);
  const flagFolders = [...flags.matchAll(INCLUDE_OPTION)].map((match) => match[1] ?? match[2] ?? match[3]);
  return {
    name,
    language: reader.language,
    source,
    headers: { ...Object.fromEntries(included), ...headers },
    includePaths: [...includePaths, ...flagFolders].map(nameOf),
    defines: Object.fromEntries(Object.entries(defines).map(([macro, value]) => [macro, `${value}`])),
    options: flags.replace(INCLUDE_OPTION, '').trim(),
    kernelNames: kernels.map((kernel) => kernel.name),
  };
}
