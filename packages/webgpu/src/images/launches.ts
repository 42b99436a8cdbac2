/**
 * Records launches whose arguments need more than binding. Samplers become WebGPU's. An argument that WebGPU cannot bind
 * as it is gets a substitute, which is filled before the dispatch and, if the kernel writes it, copied back after.
 */
import { LimitError } from '@kernelport/core';
import type { ImageFormat, Launch, Region, SamplerBinding } from '@kernelport/core/plugin';
import { type Allocation, Resource, type Span } from '../allocation.js';
import { both } from '../both.js';
import type { ByteKernels } from '../byte-kernels.js';
import type { AnyKernel } from '../program.js';
import type { Recorder } from '../recorder.js';
import { type Handle, Texture } from '../texture.js';
import type { HandleBinding, StorageBinding } from '../wgsl/reflect.js';
import { samplerIn, textureIn } from './kernel.js';
import { type ImageTransfers, paddedBytesIn, wholeOf } from './transfers.js';

interface Substitute {
  readonly parameter: number;
  readonly region: Region<Allocation | Texture>;
  copyIn(): Promise<void>;
  readonly copyBack: (() => Promise<void>) | undefined;
}

const ADDRESS_MODES: Partial<Record<SamplerBinding['address'], GPUAddressMode>> = {
  repeat: 'repeat',
  'mirrored-repeat': 'mirror-repeat',
};

class Sampler extends Resource implements Handle {
  constructor(readonly binding: GPUSampler) {
    super(false);
  }
}

export class IndirectLaunches {
  readonly #samplers = new Map<string, Region<Sampler>>();

  constructor(
    private readonly recorder: Recorder,
    private readonly byteKernels: ByteKernels,
    private readonly transfers: ImageTransfers,
  ) {}

  record(
    given: AnyKernel,
    launch: Pick<Launch<Resource>, 'bindings' | 'regions' | 'values' | 'global'>,
  ): Promise<void> {
    const kernel = 'record' in given ? given : given.kernelFor(launch);
    const { storage, handles } = kernel.shader.entryPoint;
    const regions = [...launch.regions];
    const substitutes: Substitute[] = [];
    const add = (substitute: Substitute | undefined): void => {
      if (substitute) substitutes.push(substitute);
    };
    try {
      for (const binding of storage) add(this.#bufferFor(binding, regions[binding.parameter]));
      for (const binding of handles) {
        const { parameter, layout } = binding;
        if (layout.sampler) regions[parameter] = this.#samplerFor(samplerIn(launch.bindings?.[parameter]));
        else add(this.#textureFor(binding, textureIn(regions[parameter])));
      }
      for (const { parameter, region } of substitutes) regions[parameter] = region;
      let completion: Promise<void> | undefined;
      for (const { copyIn } of substitutes) completion = both(completion, copyIn());
      completion = both(completion, kernel.record(regions, launch.values, launch.global));
      for (const { copyBack } of substitutes) if (copyBack) completion = both(completion, copyBack());
      return completion;
    } finally {
      for (const { region } of substitutes) this.recorder.afterSubmit(() => region.allocation.destroy());
    }
  }

  #samplerFor({ filter, address }: SamplerBinding): Region<Sampler> {
    const key = filter + address;
    const known = this.#samplers.get(key);
    if (known) return known;
    const mode = ADDRESS_MODES[address] ?? 'clamp-to-edge';
    const sampler = this.recorder.device.createSampler({
      magFilter: filter,
      minFilter: filter,
      addressModeU: mode,
      addressModeV: mode,
      addressModeW: mode,
    });
    const region = { allocation: new Sampler(sampler), offset: 0, byteLength: 0 };
    this.#samplers.set(key, region);
    return region;
  }

  /** For a storage texture whose format the device cannot store. The kernel may leave pixels as they are. */
  #textureFor({ parameter, layout }: HandleBinding, texture: Texture): Substitute | undefined {
    const format = layout.storageTexture?.format as ImageFormat | undefined;
    if (format === undefined || format === texture.image.format) return undefined;
    const substitute = this.recorder.allocator.allocateImage({ ...texture.image, format });
    return {
      parameter,
      region: { allocation: substitute, offset: 0, byteLength: 0 },
      copyIn: () => this.transfers.copy(wholeOf(texture), wholeOf(substitute)),
      copyBack: () => this.transfers.copy(wholeOf(substitute), wholeOf(texture)),
    };
  }

  #bufferFor(binding: StorageBinding, region: Region<Resource> | undefined): Substitute | undefined {
    if (region === undefined) return undefined;
    const { allocation } = region;
    return allocation instanceof Texture ? this.#pixelsOf(allocation, binding) : this.#padded(region as Span, binding);
  }

  /** A translator gives an image as a buffer where a kernel must read back pixels that it has written. */
  #pixelsOf(texture: Texture, { parameter, writable }: StorageBinding): Substitute {
    const { image } = texture;
    const byteLength = paddedBytesIn(image, image.size);
    const limit = this.recorder.device.limits.maxStorageBufferBindingSize;
    if (byteLength > limit) {
      throw new LimitError(
        `A kernel can read and write one ${image.format} image of up to ${limit} bytes on this device; got ${byteLength}`,
      );
    }
    const purpose = 'for a kernel to both read and write it';
    texture.require('COPY_SRC', purpose);
    texture.require('COPY_DST', purpose);
    const allocation = this.recorder.allocator.allocate(byteLength);
    return {
      parameter,
      region: { allocation, offset: 0, byteLength },
      copyIn: () => this.transfers.copyPadded(texture, allocation, 'out'),
      copyBack: writable ? () => this.transfers.copyPadded(texture, allocation, 'back') : undefined,
    };
  }

  /** A translator counts on the padding that the device promises, which an imported buffer may lack. */
  #padded(span: Span, { parameter, writable }: StorageBinding): Substitute | undefined {
    if (span.offset + span.byteLength <= span.allocation.size) return undefined;
    const { recorder, byteKernels } = this;
    const region = { allocation: recorder.allocator.allocate(span.byteLength), offset: 0, byteLength: span.byteLength };
    const copy = (source: Span, target: Span): Promise<void> => {
      recorder.begin(source.allocation.batchKey() + target.allocation.batchKey());
      byteKernels.copy(source, target);
      return recorder.end();
    };
    return {
      parameter,
      region,
      copyIn: () => copy(span, region),
      copyBack: writable ? () => copy(region, span) : undefined,
    };
  }
}
