import { type DriverProgram, VariantCache } from '@kernelport/core/plugin';
import { encodeBinary } from './binary.js';
import type { Channel } from './channel.js';
import type { ShaderInterface } from './glsl/reflect.js';
import { GlesKernel } from './kernel.js';
import type { KernelLimits } from './protocol.js';

/** A shader that the thread links, and the number by which the thread knows it. */
interface Linked {
  readonly number: number;
  readonly done: Promise<void>;
}

/** One shader, and its variant for launches that have too many groups for one dispatch and so run in parts. */
export class GlesProgram implements DriverProgram<GlesKernel> {
  readonly kernels: readonly GlesKernel[];
  readonly #channel: Channel;
  readonly #number: number;
  readonly #text: string;
  readonly #shader: ShaderInterface;
  readonly #variants = new VariantCache<'parts', Linked>({
    compile: async () => {
      const variant = this.#linkInParts();
      await variant.done;
      return variant;
    },
    release: ({ number }) => void this.#channel.post('release', number),
  });

  constructor(channel: Channel, number: number, text: string, shader: ShaderInterface, limits: KernelLimits) {
    this.#channel = channel;
    this.#number = number;
    this.#text = text;
    this.#shader = shader;
    this.kernels = [new GlesKernel(this, shader, limits)];
  }

  prepare(inParts: boolean): Promise<void> | undefined {
    return inParts ? this.#variants.prepare('parts') : undefined;
  }

  /** It also works without `prepare`, which a wrapping plugin may omit: the thread links before it launches. */
  numberOf(inParts: boolean): number {
    if (!inParts) return this.#number;
    return (this.#variants.get('parts') ?? this.#variants.add('parts', this.#linkInParts())).number;
  }

  // The contract's members are own properties, so that a wrapping plugin's `{ ...program }` has them.
  readonly getBinary = async (): Promise<Uint8Array> =>
    encodeBinary(this.#text, await this.#channel.call('getBinary', this.#number));

  readonly release = (): void => {
    this.#variants.release();
    this.#channel.post('release', this.#number);
  };

  #linkInParts(): Linked {
    const number = this.#channel.nextNumber();
    return { number, done: this.#channel.call('buildInParts', number, this.#text, this.#shader) };
  }
}
