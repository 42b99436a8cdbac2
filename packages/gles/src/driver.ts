import type { Compilation, Driver, DriverProgram, Source } from '@kernelport/core/plugin';
import { decodeBinary } from './binary.js';
import type { Channel } from './channel.js';
import type { GlesKernel } from './kernel.js';
import { GlesProgram } from './program.js';
import type { KernelLimits } from './protocol.js';
import { GlesQueue } from './queue.js';
import type { NativeBinary } from './thread/shader.js';

/** An allocation is the number by which the thread knows a buffer. */
export class GlesDriver implements Driver<number, GlesKernel> {
  readonly queue: GlesQueue;
  readonly lost: Promise<string>;
  readonly closesWhileBusy = true;
  readonly #channel: Channel;
  readonly #limits: KernelLimits;

  constructor(channel: Channel, limits: KernelLimits) {
    this.queue = new GlesQueue(channel);
    this.lost = channel.lost;
    this.#channel = channel;
    this.#limits = limits;
  }

  allocate(byteLength: number, contents?: Uint8Array): number {
    const buffer = this.#channel.nextNumber();
    this.#channel.post('allocate', buffer, byteLength, contents && new Uint8Array(contents));
    return buffer;
  }

  free(buffer: number): void {
    this.#channel.post('free', buffer);
  }

  compile(source: Source): Promise<Compilation<DriverProgram<GlesKernel>>> {
    return this.#build(source.text, undefined);
  }

  async loadBinary(binary: Uint8Array): Promise<Compilation<DriverProgram<GlesKernel>>> {
    const { text, native } = decodeBinary(binary);
    return this.#build(text, native);
  }

  close(): Promise<void> {
    return this.#channel.close();
  }

  async #build(text: string, native: NativeBinary | undefined): Promise<Compilation<DriverProgram<GlesKernel>>> {
    const channel = this.#channel;
    const number = channel.nextNumber();
    const { program: shader, ...report } = await channel.call('build', number, text, native);
    return { ...report, program: shader && new GlesProgram(channel, number, text, shader, this.#limits) };
  }
}
