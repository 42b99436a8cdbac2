/** The launch half of `kernel.ts`: it turns a launch with images and samplers into one of an ordinary kernel. */
import {
  type Binding,
  bindingsOf,
  IMAGE_FORMATS,
  type ImageBinding,
  type ImageFormat,
  type KernelSignature,
  type Launch,
  type Region,
  type ValueBinding,
  VariantCache,
} from '@kernelport/core/plugin';
import { channelCodes, samplerBits } from './constants.js';

/** By the positions of a kernel's parameters: an image's format, a sampler's bits, and else 0. */
export type ImageKey = readonly (ImageFormat | number)[];

/** The parameters of the ordinary kernels. */
export interface BoundSignature {
  readonly signature: KernelSignature;
  /** For each parameter, the position of the user's from which its argument comes. */
  readonly sources: readonly number[];
}

export interface ImageLaunchOptions<Version> {
  readonly declared: KernelSignature;
  readonly bound: BoundSignature;
  readonly littleEndian: boolean;
  /** Makes what launches the ordinary kernel for one key. */
  create(key: ImageKey): Version;
  release?(version: Version): void;
}

/** Only a new choice of formats and samplers allocates anything. */
export class ImageLaunches<Version extends object, Allocation = unknown> {
  readonly #options: ImageLaunchOptions<Version>;
  readonly #versions: VariantCache<ImageKey, Version>;
  readonly #key: (ImageFormat | number)[];
  readonly #values: DataView;
  readonly #regions: (Region<Allocation> | undefined)[] = [];
  readonly #sizes: number[] = [];
  readonly #bindings: (Binding | undefined)[];
  /** The binding of the image whose size is among the values, at the position of that value. */
  readonly #described: (Binding | undefined)[] = [];
  readonly #launch: { -readonly [Key in keyof Launch]: Launch<Allocation>[Key] };

  constructor(options: ImageLaunchOptions<Version>) {
    const { declared, bound, create, release } = options;
    const values = new Uint8Array(bound.signature.valueBytes);
    this.#options = options;
    this.#versions = new VariantCache({ compile: create, release });
    this.#key = declared.parameters.map(() => 0);
    this.#values = new DataView(values.buffer);
    // The parameters that stand for an image keep these.
    this.#bindings = bound.signature.parameters.map((parameter) => {
      if (parameter.kind === 'value') return { kind: 'value', offset: parameter.offset, byteLength: parameter.size };
      return parameter.kind === 'buffer' ? { kind: 'buffer', writable: parameter.writable } : undefined;
    });
    this.#launch = {
      values,
      regions: this.#regions,
      sizes: this.#sizes,
      bindings: this.#bindings,
      dimensions: 1,
      global: [1, 1, 1],
      local: undefined,
      offset: undefined,
      signal: undefined,
    };
  }

  versionFor(launch: Launch): Version {
    const key = this.#key;
    const bindings = bindingsOf(launch, this.#options.declared);
    for (let i = 0; i < key.length; i++) {
      const binding = bindings[i];
      if (binding?.kind === 'image') key[i] = binding.format;
      else if (binding?.kind === 'sampler') key[i] = samplerBits(binding);
    }
    return this.#versions.get(key) ?? this.#versions.add(key, this.#options.create([...key]));
  }

  /** The result is valid until the next call. */
  convert(source: Launch<Allocation>): Launch<Allocation> {
    const { declared, bound } = this.#options;
    const bindings = bindingsOf(source, declared);
    const launch = this.#launch;
    launch.values.set(source.values);
    for (let i = 0; i < bound.sources.length; i++) {
      const position = bound.sources[i];
      const binding = bindings[position];
      const isSize = binding?.kind === 'image' && this.#bindings[i]?.kind === 'value';
      this.#regions[i] = isSize ? undefined : source.regions[position];
      this.#sizes[i] = source.sizes[position];
      if (binding?.kind !== 'image') this.#bindings[i] = binding;
      else if (isSize && binding !== this.#described[i]) this.#describe(i, binding);
    }
    launch.dimensions = source.dimensions;
    launch.global = source.global;
    launch.local = source.local;
    launch.offset = source.offset;
    launch.signal = source.signal;
    return launch;
  }

  release(): void {
    this.#versions.release();
  }

  #describe(position: number, image: ImageBinding): void {
    const { offset } = this.#bindings[position] as ValueBinding;
    for (const [lane, value] of [...image.size, channelCodes(IMAGE_FORMATS[image.format])].entries()) {
      this.#values.setInt32(offset + 4 * lane, value, this.#options.littleEndian);
    }
    this.#described[position] = image;
  }
}
