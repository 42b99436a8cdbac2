/**
 * A canvas's texture expires when the page next draws, so a launch that writes it cannot wait for a compiler's answer.
 * A translator's variant needs none, since its source has been checked. This compiler gives WebGPU the text and goes on,
 * and the device finishes the pipeline before it runs the launch.
 */
import { type CompiledModule, Compiler } from '../compiler.js';
import { createPipelineNow, type Pipeline } from '../pipeline.js';
import type { Shader } from '../wgsl/variants.js';

export class FrameCompiler extends Compiler {
  protected override async compileModule(code: string): Promise<CompiledModule> {
    return { module: this.#watched(() => this.recorder.device.createShaderModule({ code })), messages: [] };
  }

  override async pipeline({ text, entryPoint }: Shader): Promise<Pipeline> {
    const module = (await this.module(text)).module as GPUShaderModule;
    return this.#watched(() => createPipelineNow(this.recorder, module, entryPoint.signature.name, entryPoint));
  }

  /** Should WebGPU refuse the shader after all, the batch that uses it fails with this cause. */
  #watched<T>(create: () => T): T {
    const { connection, allocator } = this.recorder;
    connection.beginScope();
    try {
      return create();
    } finally {
      allocator.watch(connection.endScope('compile a translated kernel'));
    }
  }
}
