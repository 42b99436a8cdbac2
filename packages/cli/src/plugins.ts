import { assertPrint } from '@kernelport/assert-print';
import { clc } from '@kernelport/clc';
import { type Plugin, PluginError } from '@kernelport/core';
import { gles } from '@kernelport/gles';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import type { Options } from './command-line.js';
import { resolveInProject } from './project.js';

/** `name` is a package or file, with `#export` after it where the module has no default export and several others. */
async function loadPlugin(name: string): Promise<Plugin> {
  const [, specifier, wanted] = /^(.*?)(?:#([\w$]+))?$/s.exec(name) ?? [];
  try {
    const exports: Record<string, unknown> = await import(resolveInProject(specifier));
    const names = Object.keys(exports);
    const exported = exports[wanted ?? (names.length === 1 ? names[0] : 'default')];
    const plugin = typeof exported === 'function' ? await exported() : exported;
    if (typeof plugin?.contract === 'number') return plugin;
    throw new PluginError(
      `it must export a plugin, or a function that makes one. Its exports are: ${names.join(', ') || 'none'}. ` +
        `Choose one with --plugin ${specifier}#NAME`,
    );
  } catch (cause) {
    throw new PluginError(`Cannot load the plugin ${name}: ${cause instanceof Error ? cause.message : cause}`, {
      cause,
    });
  }
}

/** The first-party plugins and the user's own, which replace those of the same name. */
export async function loadPlugins(options: Options): Promise<Plugin[]> {
  const added = await Promise.all((options.plugin ?? []).map(loadPlugin));
  const backends = options.check ? [wasm({ checked: true })] : [opencl(), webgpu(), gles(), wasm()];
  const standard = [...backends, clc(), assertPrint()];
  return [...standard.filter(({ name }) => !added.some((plugin) => plugin.name === name)), ...added];
}
