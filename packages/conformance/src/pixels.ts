/** Pixels on the host, for cases to compare images with. */
import type { ComputeContext, ComputeImage, ImageFormat, ImageOptions, Size3, TypedArray } from '@kernelport/core';
import { IMAGE_FORMATS } from '@kernelport/core/plugin';
import { series } from './assert.js';

export type Shape = Pick<ImageOptions, 'width' | 'height' | 'depth' | 'layers'>;

/** One image of each dimension. No row is a multiple of four bytes in every format. */
export const SHAPES = {
  '1d': { width: 7 },
  '1d-array': { width: 7, layers: 4 },
  '2d': { width: 7, height: 5 },
  '2d-array': { width: 7, height: 5, layers: 3 },
  '3d': { width: 7, height: 5, depth: 3 },
} as const satisfies Record<string, Shape>;

export const FORMATS = Object.keys(IMAGE_FORMATS) as ImageFormat[];

const ARRAYS: Readonly<Record<string, new (values: readonly number[]) => TypedArray>> = {
  char: Int8Array,
  uchar: Uint8Array,
  short: Int16Array,
  ushort: Uint16Array,
  half: Uint16Array,
  int: Int32Array,
  uint: Uint32Array,
  float: Float32Array,
};

/** Values in the array that an image of the format reads as. */
export function arrayOf(format: ImageFormat, values: readonly number[]): TypedArray {
  return new ARRAYS[IMAGE_FORMATS[format].scalar](values);
}

/** Values for a number of pixels, which use every byte of a channel and are finite as floats of either width. */
export function valuesFor(format: ImageFormat, pixels: number, seed = 0): number[] {
  const { order, scalar } = IMAGE_FORMATS[format];
  const mask = scalar === 'half' ? 0xbfff : -1;
  const words = series(pixels * order.length, (i) => (Math.imul(i + 1 + 1000 * seed, 0x9e3779b1) >> 1) & mask);
  return Array.from(arrayOf(format, words) as ArrayLike<number>);
}

export const volumeOf = ([x, y, z]: Size3): number => x * y * z;

/** The positions of a box's values among those of a grid with `width` values to an element. */
export function positionsOf(extent: Size3, origin: Size3, size: Size3, width = 1): number[] {
  return series(volumeOf(size) * width, (i) => {
    const element = Math.floor(i / width);
    const x = origin[0] + (element % size[0]);
    const y = origin[1] + (Math.floor(element / size[0]) % size[1]);
    const z = origin[2] + Math.floor(element / (size[0] * size[1]));
    return (x + extent[0] * (y + extent[1] * z)) * width + (i % width);
  });
}

/** An image with a copy of its values, which a case changes as it changes the image. */
export class ModelledImage {
  readonly image: ComputeImage;
  readonly values: number[];

  constructor(context: ComputeContext, format: ImageFormat, shape: Shape, seed = 0) {
    const { width, height = 1, depth = 1, layers = 1 } = shape;
    this.values = valuesFor(format, width * height * depth * layers, seed);
    this.image = context.createImage({ format, ...shape, data: arrayOf(format, this.values) });
  }

  get(origin: Size3, size: Size3): number[] {
    return this.#positions(origin, size).map((at) => this.values[at]);
  }

  /** `values` repeat if they are too few. */
  set(origin: Size3, size: Size3, values: readonly number[]): void {
    for (const [i, at] of this.#positions(origin, size).entries()) this.values[at] = values[i % values.length];
  }

  #positions(origin: Size3, size: Size3): number[] {
    return positionsOf(this.image.size, origin, size, IMAGE_FORMATS[this.image.format].order.length);
  }
}
