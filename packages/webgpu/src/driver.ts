import type {
  Compilation,
  Driver,
  DriverProgram,
  ImageDescription,
  OpenOptions,
  Source,
} from '@kernelport/core/plugin';
import type { Allocation, Resource } from './allocation.js';
import { Compiler } from './compiler.js';
import type { Connection } from './connection.js';
import { type AnyKernel, buildProgram } from './program.js';
import { WebGPUQueue } from './queue.js';
import { Recorder } from './recorder.js';
import type { Texture } from './texture.js';

export class WebGPUDriver implements Driver<Resource, AnyKernel> {
  readonly handle: GPUDevice;
  readonly queue: WebGPUQueue;
  readonly lost: Promise<string>;
  readonly closesWhileBusy = true;
  readonly #connection: Connection;
  readonly #recorder: Recorder;
  readonly #maxImmediateBytes: number;

  constructor(gpu: GPU | undefined, connection: Connection, { profiling }: OpenOptions) {
    const { device } = connection;
    this.handle = device;
    this.lost = connection.lost;
    this.#connection = connection;
    // Where the language's features are unknown, a kernel tries immediates and falls back on a uniform.
    const hasImmediates = !gpu || gpu.wgslLanguageFeatures?.has('immediate_address_space');
    this.#maxImmediateBytes = hasImmediates ? device.limits.maxImmediateSize : 0;
    this.#recorder = new Recorder(connection);
    this.queue = new WebGPUQueue(this.#recorder, profiling && device.features.has('timestamp-query'));
  }

  allocate(byteLength: number, contents?: Uint8Array): Allocation {
    return this.#recorder.allocator.allocate(byteLength, contents);
  }

  allocateImage(image: ImageDescription, contents?: Uint8Array): Texture {
    this.queue.mayNeedCopies = true;
    return this.#recorder.allocator.allocateImage(image, contents);
  }

  free(allocation: Allocation | Texture): void {
    this.queue.afterCommands(() => allocation.destroy());
  }

  async compile(source: Source): Promise<Compilation<DriverProgram<AnyKernel>>> {
    const compilation = await buildProgram(new Compiler(this.#recorder, this.#maxImmediateBytes), source.text);
    // The compiler's messages on a lost device would blame the source.
    if (!compilation.program) await this.#connection.checkForLoss();
    if (compilation.program?.kernels.some((kernel) => !('record' in kernel))) this.queue.mayNeedCopies = true;
    return compilation;
  }

  close(): Promise<void> {
    // A wait would cost a poll in Firefox and block the thread in Deno, and neither needs an idle device to destroy it.
    return this.#connection.close(this.#connection.pollsSlowly ? Promise.resolve() : this.queue.wait());
  }
}
