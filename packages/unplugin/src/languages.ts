/** How the plugin reads a file of each language. A project has only the backends that it uses, so each loads late. */
import { extname } from 'node:path';
import { assertPrint } from '@kernelport/assert-print';
import { BuildError, NoDeviceError, type Plugin, PluginError } from '@kernelport/core';
import { firstOf, Reader, type Reading } from './generator/reader.js';
import type { SourceOptions } from './generator/source-options.js';

export const KERNEL_FILE = /\.(?:cl|wgsl|comp)$/;

interface Language {
  readonly name: string;
  readonly packageName: string;
  loadPlugins(): Promise<Plugin[]>;
  read(reader: Reader, options: SourceOptions, check: boolean): Promise<Reading>;
}

/** Whether this machine's device refused a shader for an `enable` or `requires` line, which the user's may take. */
function lacksFeature(error: unknown, reader: Reader): boolean {
  const lineAt = (file: string, line: number): string => reader.texts.get(file)?.split('\n')[line - 1] ?? '';
  const diagnostics = error instanceof BuildError ? error.diagnostics : [];
  return diagnostics.some(({ file, line }) => /^\s*(?:enable|requires)\s/.test(lineAt(file, line)));
}

const LANGUAGES: Readonly<Record<string, Language>> = {
  '.cl': {
    name: 'opencl-c',
    packageName: '@kernelport/wasm',
    loadPlugins: async () => [(await import('@kernelport/wasm')).wasm(), (await import('@kernelport/clc')).clc()],
    read: (reader, options, check) => (check ? reader.onDevice(firstOf('wasm'), options) : reader.fromSource(options)),
  },
  '.wgsl': {
    name: 'wgsl',
    packageName: '@kernelport/webgpu',
    loadPlugins: async () => [(await import('@kernelport/webgpu')).webgpu()],
    async read(reader, options, check) {
      try {
        if (check) return await reader.onDevice(firstOf('webgpu'), options);
      } catch (error) {
        // A machine that only builds the application need not be able to run it.
        if (!(error instanceof NoDeviceError || lacksFeature(error, reader))) throw error;
      }
      return reader.fromSource(options);
    },
  },
  '.comp': {
    name: 'glsl',
    packageName: '@kernelport/gles',
    loadPlugins: async () => [(await import('@kernelport/gles')).gles()],
    read: (reader, options) => reader.onDevice(firstOf('gles'), options),
  },
};

export async function openKernelFile(path: string): Promise<{ reader: Reader; read: Language['read'] }> {
  const { name, packageName, loadPlugins, read } = LANGUAGES[extname(path)];
  const plugins = await loadPlugins().catch((cause) => {
    if (cause?.code !== 'ERR_MODULE_NOT_FOUND') throw cause;
    throw new PluginError(`To import ${path} as a kernel module, install ${packageName}`, { cause });
  });
  // A kernel may call `assert` and `PRINT`, which only that plugin declares.
  return { reader: new Reader(path, name, [...plugins, assertPrint()]), read };
}
