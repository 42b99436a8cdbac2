/** Makes shader modules and pipelines, and words what went wrong. */
import { BuildError, DriverError } from '@kernelport/core';
import type { CompilerMessage } from '@kernelport/core/plugin';
import { beginScope, endScope } from './errors.js';
import { createLayouts, Pipeline } from './pipeline.js';
import type { Recorder } from './recorder.js';
import type { EntryPoint } from './wgsl/reflect.js';
import type { Shader } from './wgsl/variants.js';

export interface CompiledModule {
  /** Absent when the text has an error. */
  readonly module: GPUShaderModule | undefined;
  readonly messages: CompilerMessage[];
}

export async function compileModule(device: GPUDevice, code: string): Promise<CompiledModule> {
  beginScope(device);
  const module = device.createShaderModule({ code });
  const failure = endScope(device, 'compile the shader').catch((error: Error) => error);
  const messages = (await module.getCompilationInfo()).messages.map(
    ({ type, lineNum, linePos, message }): CompilerMessage => ({
      severity: type === 'info' ? 'note' : type,
      line: lineNum,
      column: linePos,
      message,
    }),
  );
  const error = await failure;
  if (error && !messages.some(({ severity }) => severity === 'error')) {
    messages.push({ severity: 'error', line: 0, column: 0, message: error.message });
  }
  return { module: error ? undefined : module, messages };
}

/** Rejects with a `DriverError` if the entry point is beyond the device's limits. */
export async function compilePipeline(
  recorder: Recorder,
  module: GPUShaderModule,
  entryPoint: EntryPoint,
): Promise<Pipeline> {
  const { device } = recorder;
  const { name } = entryPoint.signature;
  beginScope(device);
  const bindGroupLayouts = createLayouts(device, entryPoint);
  const layout = device.createPipelineLayout({ bindGroupLayouts });
  await endScope(device, `bind the arguments of kernel '${name}'`);
  const handle = await device
    .createComputePipelineAsync({ layout, compute: { module, entryPoint: name } })
    .catch((cause: Error) => {
      const message = `WebGPU could not compile kernel '${name}': ${cause.message.trim()}`;
      throw new DriverError(message, { routine: 'createComputePipelineAsync', cause });
    });
  return new Pipeline(recorder, handle, bindGroupLayouts, entryPoint);
}

/** Compiles a rewriting of a shader that has already been built. */
export async function compileVariant(recorder: Recorder, { text, entryPoint }: Shader): Promise<Pipeline> {
  const { module, messages } = await compileModule(recorder.device, text);
  if (module) return compilePipeline(recorder, module, entryPoint);
  throw new BuildError(
    'The shader could not be adapted to this launch',
    messages.map(({ message }) => message).join('\n'),
  );
}
