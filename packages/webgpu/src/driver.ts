import type { Compilation, Driver, DriverProgram, OpenOptions, Source } from '@kernelport/core/plugin';
import { Allocation, upload } from './allocation.js';
import { Compiler } from './compiler.js';
import { ignore } from './errors.js';
import { ExitGuard } from './exit-guard.js';
import { WORD } from './flags.js';
import type { WebGPUKernel } from './kernel.js';
import { buildProgram } from './program.js';
import { PIECE_BYTES, WebGPUQueue } from './queue.js';
import { Recorder } from './recorder.js';

export class WebGPUDriver implements Driver<Allocation, WebGPUKernel> {
  readonly handle: GPUDevice;
  readonly queue: WebGPUQueue;
  readonly lost: Promise<string>;
  readonly #recorder: Recorder;
  readonly #exitGuard: ExitGuard;
  readonly #maxImmediateBytes: number;
  #closed = false;

  constructor(gpu: GPU, device: GPUDevice, isSoftware: boolean, { profiling }: OpenOptions) {
    this.handle = device;
    this.#exitGuard = new ExitGuard(device, isSoftware);
    this.lost = new Promise((resolve) => {
      device.lost.then(({ reason, message }) => {
        if (!this.#closed && !this.#exitGuard.destroyed) resolve(message || reason);
      });
    });
    const hasImmediates = gpu.wgslLanguageFeatures?.has('immediate_address_space');
    this.#maxImmediateBytes = hasImmediates ? device.limits.maxImmediateSize : 0;
    this.#recorder = new Recorder(device);
    this.queue = new WebGPUQueue(this.#recorder, this.lost, profiling && device.features.has('timestamp-query'));
  }

  allocate(byteLength: number, contents?: Uint8Array): Allocation {
    return new Allocation(this.handle, byteLength, contents && ((buffer) => this.#initialize(buffer, contents)));
  }

  free(allocation: Allocation): void {
    this.queue.afterCommands(() => allocation.buffer.destroy());
  }

  compile(source: Source): Promise<Compilation<DriverProgram<WebGPUKernel>>> {
    return buildProgram(new Compiler(this.#recorder, this.#exitGuard, this.#maxImmediateBytes), source.text);
  }

  async close(): Promise<void> {
    this.#closed = true;
    // Dawn blocks the thread to destroy a busy device.
    await this.queue.wait().catch(ignore);
    this.#exitGuard.destroy();
  }

  /** No recorded command knows a new buffer, so this may overtake them all. */
  #initialize(buffer: GPUBuffer, contents: Uint8Array): void {
    const wholeBytes = contents.length - (contents.length % WORD);
    for (let start = 0; start < wholeBytes; start += PIECE_BYTES) {
      const piece = contents.subarray(start, Math.min(start + PIECE_BYTES, wholeBytes));
      upload(this.handle, buffer, start, piece);
    }
    if (wholeBytes === contents.length) return;
    const lastWord = new Uint8Array(WORD);
    lastWord.set(contents.subarray(wholeBytes));
    upload(this.handle, buffer, wholeBytes, lastWord);
  }
}
