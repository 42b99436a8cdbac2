import { existsSync } from 'node:fs';
import { resolve as resolvePath } from 'node:path';
import { pathToFileURL } from 'node:url';
import { assertPrint } from '@kernelport/assert-print';
import { clc } from '@kernelport/clc';
import { type Plugin, PluginError } from '@kernelport/core';
import { gles } from '@kernelport/gles';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { resolve } from 'import-meta-resolve';
import type { Options } from './command-line.js';

/** Names are resolved from the working directory, where the user's project is, and not from this package. */
async function importFromProject(specifier: string): Promise<Record<string, unknown>> {
  const isFile = /\.[cm]?js$/.test(specifier) && existsSync(specifier);
  return import(isFile ? pathToFileURL(specifier).href : resolve(specifier, pathToFileURL(resolvePath('_')).href));
}

/** `name` is a package or file, with `#export` after it where the module has no default export and several others. */
async function loadPlugin(name: string): Promise<Plugin> {
  const [, specifier, wanted] = /^(.*?)(?:#([\w$]+))?$/s.exec(name) ?? [];
  try {
    const exports = await importFromProject(specifier);
    const names = Object.keys(exports);
    const exported = exports[wanted ?? (names.length === 1 ? names[0] : 'default')];
    const plugin = typeof exported === 'function' ? await exported() : exported;
    if (typeof plugin?.contract === 'number') return plugin;
    throw new PluginError(
      `it must export a plugin, or a function that makes one. Its exports are: ${names.join(', ') || 'none'}. ` +
        `Choose one with --plugin ${specifier}#NAME`,
    );
  } catch (cause) {
    const missing = (cause as NodeJS.ErrnoException).code === 'ERR_MODULE_NOT_FOUND';
    const reason = (cause as Error).message.replace(` imported from ${resolvePath('_')}`, ` from ${process.cwd()}`);
    throw new PluginError(`Cannot load the plugin ${name}: ${reason}${missing ? '. Is it installed?' : ''}`, { cause });
  }
}

/** The first-party plugins and the user's own, which replace those of the same name. */
export async function loadPlugins(options: Options): Promise<Plugin[]> {
  const added = await Promise.all((options.plugin ?? []).map(loadPlugin));
  const backends = options.check ? [wasm({ checked: true })] : [opencl(), webgpu(), gles(), wasm()];
  const standard = [...backends, clc(), assertPrint()];
  return [...standard.filter(({ name }) => !added.some((plugin) => plugin.name === name)), ...added];
}
