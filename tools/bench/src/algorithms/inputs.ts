import type { ComputeBuffer, ComputeContext, Program } from '@kernelport/core';
import type { Floats, Uints } from './work.js';

const SOURCE = new URL('../../kernels/inputs.cl', import.meta.url);
const MAX_ITEMS = 2 ** 18;
const GROUP = 64;

/** The buffers of one row. Their data is made on the device, since the host takes seconds to make and send a gibibyte. */
export class Inputs implements Disposable {
  readonly context: ComputeContext;
  readonly #buffers: ComputeBuffer[] = [];

  constructor(private readonly program: Program) {
    this.context = program.context;
  }

  static async build(context: ComputeContext): Promise<Program> {
    return (await context.loadProgram(SOURCE)).build();
  }

  /** Element `i` is `wordAt(i, seed)`. */
  words(length: number, seed = 1): Uints {
    return this.#fill('fill_words', this.own(this.context.createBuffer('uint', length)), seed);
  }

  /** Element `i` is `floatAt(i, seed)`. */
  floats(length: number, seed = 1): Floats {
    return this.#fill('fill_floats', this.zeros(length), seed);
  }

  zeros(length: number): Floats {
    return this.own(this.context.createBuffer('float', length));
  }

  /** Disposes the buffer when the row ends. */
  own<T extends ComputeBuffer>(buffer: T): T {
    this.#buffers.push(buffer);
    return buffer;
  }

  [Symbol.dispose](): void {
    for (const buffer of this.#buffers) buffer.dispose();
    this.context.releaseScratch();
  }

  #fill<T extends ComputeBuffer>(name: string, out: T, seed: number): T {
    const global = Math.ceil(Math.min(out.length, MAX_ITEMS) / GROUP) * GROUP;
    this.program.createKernel(name).launch({ out, length: out.length, seed }, { global, local: GROUP });
    return out;
  }
}
