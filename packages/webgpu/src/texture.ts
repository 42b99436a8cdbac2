/** Images as textures. WebGPU has no 1D arrays, so such an image is a 2D texture with a row for each layer. */
import { ArgumentError } from '@kernelport/core';
import {
  IMAGE_FORMATS,
  type ImageDescription,
  type ImageFormat,
  type ImageRegion,
  type Size3,
} from '@kernelport/core/plugin';
import { type Allocation, Resource, type Span, unshared } from './allocation.js';
import { PIECE_BYTES, TextureUsage } from './constants.js';

export interface Box {
  readonly origin: Size3;
  readonly size: Size3;
}

/** A texture or a sampler, as a bind group takes it. */
export interface Handle extends Resource {
  readonly binding: GPUTextureView | GPUSampler;
}

export class Texture extends Resource implements Handle {
  #view: GPUTextureView | undefined;

  constructor(
    readonly texture: GPUTexture,
    readonly image: ImageDescription,
    mayFail: boolean,
    created?: Promise<unknown>,
  ) {
    super(mayFail, created);
  }

  get binding(): GPUTextureView {
    const { dimension } = this.image;
    this.#view ??= this.texture.createView({
      dimension: dimension === '1d-array' ? '2d' : dimension,
      mipLevelCount: 1,
    });
    return this.#view;
  }

  /** Throws if an imported texture was made without a usage. `purpose` completes "which it needs". */
  require(usage: keyof typeof TextureUsage, purpose: string): void {
    if (this.texture.usage & TextureUsage[usage]) return;
    throw new ArgumentError(
      `The imported texture lacks GPUTextureUsage.${usage}, which it needs ${purpose}. ` +
        "Add that to the usage in createTexture, or in the canvas's configure",
    );
  }

  destroy(): void {
    this.texture.destroy();
  }
}

/** Whether a shader on this device can store pixels of a format. */
export function canStore({ features }: GPUDevice, format: ImageFormat): boolean {
  if (format === 'bgra8unorm') return features.has('bgra8unorm-storage');
  return /^rgba|32/.test(format) || features.has('texture-formats-tier1');
}

export function bytesIn({ format }: ImageDescription, [width, height, depth]: Size3): number {
  return IMAGE_FORMATS[format].pixelBytes * width * height * depth;
}

/** Pixels of a 1D image that is held in a buffer become bytes of that buffer. */
export function asStored(region: ImageRegion<Allocation | Texture> | Span): ImageRegion<Texture> | Span {
  if (!('image' in region) || region.allocation instanceof Texture) return region as ImageRegion<Texture> | Span;
  const { allocation, image, origin, size } = region;
  return { allocation, offset: bytesIn(image, [origin[0], 1, 1]), byteLength: bytesIn(image, size) };
}

/** A texture with every usage that its format allows, so that the application can use it as it likes. */
export function createTexture(device: GPUDevice, image: ImageDescription, contents?: Uint8Array): GPUTexture {
  const { format, dimension, size } = image;
  let usage = TextureUsage.COPY_SRC | TextureUsage.COPY_DST | TextureUsage.TEXTURE_BINDING;
  if (canStore(device, format)) usage |= TextureUsage.STORAGE_BINDING;
  if (dimension.startsWith('2d') && !format.endsWith('snorm')) usage |= TextureUsage.RENDER_ATTACHMENT;
  const shape = dimension === '1d' || dimension === '3d' ? dimension : '2d';
  const texture = device.createTexture({ format, dimension: shape, size: [...size], usage });
  if (!contents) return texture;
  let start = 0;
  for (const piece of piecesOf({ origin: [0, 0, 0], size }, (size) => bytesIn(image, size) <= PIECE_BYTES)) {
    const end = start + bytesIn(image, piece.size);
    uploadPixels(device, texture, piece, contents.subarray(start, end));
    start = end;
  }
  return texture;
}

/** Hands tightly packed pixels to the device's queue, ahead of commands that have not been submitted. */
export function uploadPixels(device: GPUDevice, texture: GPUTexture, { origin, size }: Box, bytes: Uint8Array): void {
  const layout = { bytesPerRow: bytes.length / size[1] / size[2], rowsPerImage: size[1] };
  device.queue.writeTexture({ texture, origin: [...origin] }, unshared(bytes), layout, [...size]);
}

/** Halves a box until its pieces fit: slices first, then rows, so that the pieces follow each other in memory. */
export function piecesOf({ origin, size }: Box, fits: (size: Size3) => boolean): Box[] {
  if (fits(size)) return [{ origin, size }];
  const axis = size.findLastIndex((length) => length > 1);
  const half = Math.ceil(size[axis] / 2);
  const changed = (list: Size3, value: number): Size3 => list.with(axis, value) as unknown as Size3;
  const first = { origin, size: changed(size, half) };
  const second = { origin: changed(origin, origin[axis] + half), size: changed(size, size[axis] - half) };
  return [...piecesOf(first, fits), ...piecesOf(second, fits)];
}
