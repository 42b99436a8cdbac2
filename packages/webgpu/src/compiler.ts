import { BuildError, DriverError } from '@kernelport/core';
import { alignUp, type CompilerMessage } from '@kernelport/core/plugin';
import type { Connection } from './connection.js';
import { WORD } from './constants.js';
import { ignore } from './ignore.js';
import { createLayouts, Pipeline } from './pipeline.js';
import type { Recorder } from './recorder.js';
import { type Shader, withImmediates } from './wgsl/variants.js';

export interface CompiledModule {
  /** Absent when the text has an error. */
  readonly module: GPUShaderModule | undefined;
  readonly messages: readonly CompilerMessage[];
}

/** Makes the shader modules and pipelines of one program, its variants included. */
export class Compiler {
  readonly recorder: Recorder;
  readonly #maxImmediateBytes: number;
  /** By their text, which the kernels of a program mostly share. */
  readonly #modules = new Map<string, Promise<CompiledModule>>();

  constructor(recorder: Recorder, maxImmediateBytes: number) {
    this.recorder = recorder;
    this.#maxImmediateBytes = maxImmediateBytes;
  }

  module(text: string): Promise<CompiledModule> {
    const compiled = this.#modules.get(text) ?? this.compileModule(text);
    this.#modules.set(text, compiled);
    return compiled;
  }

  /** Rejects with a `DriverError` if the entry point is beyond the device's limits. */
  async pipeline(shader: Shader): Promise<Pipeline> {
    const { unsetOverride, signature } = shader.entryPoint;
    if (unsetOverride) throw new BuildError(`Kernel '${signature.name}' cannot run: ${unsetOverride.message}`);
    const quicker = withImmediates(shader, this.#maxImmediateBytes);
    // Not every uniform can become an immediate: a function may take a pointer to it, for one.
    return (quicker && (await this.#pipeline(quicker).catch(ignore))) || this.#pipeline(shader);
  }

  protected compileModule(code: string): Promise<CompiledModule> {
    return compileModule(this.recorder.connection, code);
  }

  async #pipeline({ text, entryPoint }: Shader): Promise<Pipeline> {
    const { connection, device } = this.recorder;
    const { name } = entryPoint.signature;
    const { module, messages } = await this.module(text);
    if (!module) {
      const log = messages.map(({ message }) => message).join('\n');
      throw new BuildError('The shader could not be adapted to this launch', log);
    }
    connection.beginScope();
    const bindGroupLayouts = createLayouts(device, entryPoint);
    const immediateSize = alignUp(entryPoint.immediates?.size ?? 0, WORD);
    const layout = device.createPipelineLayout({ bindGroupLayouts, immediateSize });
    await connection.endScope(`bind the arguments of kernel '${name}'`);
    const handle = await connection.compile({ layout, compute: { module, entryPoint: name } }).catch((cause: Error) => {
      connection.assertOpen();
      const message = `WebGPU could not compile kernel '${name}': ${cause.message.trim()}`;
      throw new DriverError(message, { routine: 'createComputePipelineAsync', cause });
    });
    return new Pipeline(this.recorder, handle, bindGroupLayouts, entryPoint);
  }
}

async function compileModule(connection: Connection, code: string): Promise<CompiledModule> {
  connection.beginScope();
  const module = connection.device.createShaderModule({ code });
  const failure = connection.endScope('compile the shader').catch((error: Error) => error);
  const messages = (await connection.request(() => module.getCompilationInfo())).messages.map(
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
