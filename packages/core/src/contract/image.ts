import type { ScalarName } from './data-type.js';
import type { Size3 } from './device.js';

/** The channels of a pixel and how each is stored, by WebGPU's name for them. */
export type ImageFormat =
  | `${'r' | 'rg' | 'rgba'}${'8unorm' | '8snorm' | `${8 | 16 | 32}${'uint' | 'sint'}` | `${16 | 32}float`}`
  | 'bgra8unorm';

/** What a kernel gets from a pixel. */
export type SampleType = 'float' | 'uint' | 'sint';

/** What a format's name stands for. */
export interface ImageFormatInfo {
  /** The channels in the order of memory. */
  readonly order: 'r' | 'rg' | 'rgba' | 'bgra';
  /** What one channel is stored as. */
  readonly scalar: ScalarName;
  /** `unorm` and `snorm` are integers that stand for 0 to 1, and -1 to 1. */
  readonly encoding: SampleType | 'unorm' | 'snorm';
  readonly sampleType: SampleType;
  readonly pixelBytes: number;
}

/** The shape of an image. */
export type ImageDimension = '1d' | '1d-array' | '2d' | '2d-array' | '3d';

/** What an image is, on every device. */
export interface ImageDescription {
  readonly format: ImageFormat;
  readonly dimension: ImageDimension;
  /**
   * Pixels along each coordinate, and 1 along those that it lacks. An array's layers come after its last coordinate:
   * `[width, layers, 1]` or `[width, height, layers]`.
   */
  readonly size: Size3;
}

/** How a kernel reads an image. */
export interface Sampler {
  /** `nearest` by default. */
  readonly filter?: 'nearest' | 'linear';
  /** What lies outside the image; `clamp-to-edge` by default. `clamp` is a border of zeros, and `none` is undefined. */
  readonly address?: 'none' | 'clamp' | 'clamp-to-edge' | 'repeat' | 'mirrored-repeat';
  /** Whether coordinates run from 0 to 1, as the repeating modes need. By default they count pixels, if the language can. */
  readonly normalized?: boolean;
}

/** A browser's `ImageBitmap`, `ImageData` or `VideoFrame`, a canvas, or an `<img>` or `<video>` element. */
export type Picture =
  | { readonly width: number; readonly height: number }
  | { readonly displayWidth: number; readonly displayHeight: number };

/** A `<canvas>` element or an `OffscreenCanvas`. */
export interface Canvas {
  width: number;
  height: number;
  getContext(kind: '2d'): unknown;
}
