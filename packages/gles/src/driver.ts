import type { Compilation, DeviceDescription, Driver, DriverProgram, Source } from '@kernelport/core/plugin';
import { decodeBinary, encodeBinary } from './binary.js';
import type { Channel } from './channel.js';
import { GlesKernel, type KernelLimits } from './kernel.js';
import { GlesQueue } from './queue.js';
import type { NativeBinary } from './thread/shader.js';

/** Buffers and programs go by numbers chosen here, so that making one need not wait for the thread. */
export class GlesDriver implements Driver<number, GlesKernel> {
  readonly queue: GlesQueue;
  readonly lost: Promise<string>;
  readonly #channel: Channel;
  readonly #limits: KernelLimits;
  #lastNumber = 0;

  constructor(channel: Channel, { limits }: DeviceDescription, uniformBindingPoints: number) {
    this.queue = new GlesQueue(channel);
    this.lost = channel.lost;
    this.#channel = channel;
    this.#limits = { offsetAlignment: limits.offsetAlignment, uniformBindingPoints };
  }

  allocate(byteLength: number, contents?: Uint8Array): number {
    const buffer = ++this.#lastNumber;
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
    const number = ++this.#lastNumber;
    const { program: shader, ...report } = await channel.call('build', number, text, native);
    const program = shader && {
      kernels: [new GlesKernel(number, shader, this.#limits)],
      getBinary: async () => encodeBinary(text, await channel.call('getBinary', number)),
      release: () => void channel.post('release', number),
    };
    return { ...report, program };
  }
}
