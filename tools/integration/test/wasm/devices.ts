import { type ComputeContext, PluginRegistry } from '@kernelport/core';
import { parseFilter } from '@kernelport/device-filter';
import { opencl } from '@kernelport/opencl-native';
import { type WasmOptions, wasm } from '@kernelport/wasm';
import { afterAll } from 'vitest';

const opened: ComputeContext[] = [];

afterAll(() => Promise.all(opened.map((context) => context.dispose())));

/** A context that is disposed after the file's tests. */
export async function open(plugins: ConstructorParameters<typeof PluginRegistry>[0], options = {}) {
  const context = await new PluginRegistry(plugins).createContext({ cache: false, ...options });
  opened.push(context);
  return context;
}

export const openWasm = (options?: WasmOptions) => open([wasm(options)]);

export const openPocl = () => open([opencl()], { filter: parseFilter('name=pthread') });

export async function kernelOf(context: ComputeContext, source: string, name = 'k') {
  const program = await context.createProgram(source, { name: 'test.cl' }).build();
  return program.createKernel(name);
}
