import { clc } from '@kernelport/clc';
import { type ComputeContext, PluginRegistry } from '@kernelport/core';
import { webgpu } from '@kernelport/webgpu';
import { afterAll } from 'vitest';

export function closeAfterTests(context: ComputeContext): ComputeContext {
  afterAll(() => context.dispose());
  return context;
}

export async function openWebGpu(options = {}): Promise<ComputeContext> {
  return closeAfterTests(await new PluginRegistry([webgpu(), clc(options)]).createContext());
}

export async function kernelOf(context: ComputeContext, source: string, options?: string) {
  const program = await context.createProgram(source, { name: 'test.cl' }).build({ options });
  return program.createAllKernels()[0];
}
