import { type BoundSignature, ImageLaunches, type KernelFacts } from '@kernelport/clc/internal/wasm';
import type { Launch } from '@kernelport/core/plugin';
import type { Allocation } from './heap.js';
import { type EncodedLaunch, LaunchEncoder, type ProgramResources } from './launch-encoder.js';

/** Encodes the launches of a kernel that uses images. It has modules of its own for each choice of formats and samplers. */
export class ImageEncoder {
  readonly #launches: ImageLaunches<LaunchEncoder, Allocation>;

  constructor(kernel: KernelFacts, bound: BoundSignature, index: number, resources: ProgramResources) {
    this.#launches = new ImageLaunches({
      declared: kernel.signature,
      bound,
      littleEndian: resources.options.byteOrder === 'little',
      create: (images) => new LaunchEncoder({ ...kernel, signature: bound.signature }, index, resources, images),
      release: (encoder) => encoder.release(),
    });
  }

  prepare(launch: Launch<Allocation>): Promise<void> | undefined {
    return this.#launches.versionFor(launch).prepare(this.#launches.convert(launch));
  }

  encode(launch: Launch<Allocation>): EncodedLaunch {
    return this.#launches.versionFor(launch).encode(this.#launches.convert(launch));
  }

  release(): void {
    this.#launches.release();
  }
}
