/** Where an image's pixels are kept. `routines.ts` is written over this interface, and so serves both back ends. */
import type { ImageFormat, ImageFormatInfo, ImageParameter, Sampler, SampleType } from '@kernelport/core/plugin';
import { type FunctionDefinition, type PointerType, pointerTo, scalars, type Type, vectorOf } from '../ir/index.js';
import type { Shape } from './functions.js';

/** OpenCL C text, with the functions without a body that it calls. */
export interface Snippet {
  readonly text: string;
  readonly natives?: readonly FunctionDefinition[];
}

/**
 * A **texel** is the channels that a pixel has, in the order red, green, blue, alpha, as `float`, `int` or `uint`.
 * Arguments are OpenCL C expressions; `at` has one `int` for each coordinate, the layer included.
 */
export interface PixelStorage {
  /** For pixels in memory, the type of the variable `pixels` that the snippets use. */
  readonly pointer?: PointerType;
  /** An expression for a texel inside the image. */
  load(at: readonly string[]): Snippet;
  /** A statement that rounds and saturates a texel, and stores it inside the image. */
  store(at: readonly string[], texel: string): Snippet;
  /** An expression for a filtered texel, if the hardware can compute it. `at` has `float`s, and an `int` layer. */
  sample?(at: readonly string[], sampler: Required<Sampler>): Snippet | undefined;
}

/** Gives the storage of the image that is a kernel's argument at `position`. */
export type StorageChooser = (
  parameter: ImageParameter,
  position: number,
  format: ImageFormat,
  type: Type,
) => PixelStorage;

export const sampleScalars = { float: scalars.float, sint: scalars.int, uint: scalars.uint } satisfies Record<
  SampleType,
  unknown
>;

/** The name of the type of a format's texels. */
export function texelType({ order, sampleType }: ImageFormatInfo): string {
  return vectorOf(sampleScalars[sampleType], order.length).name;
}

/** What a normalised format stores for 1.0. */
export const SCALES = { unorm: '255.0f', snorm: '127.0f' } as const;

/** The whole numbers, as floats, that a normalised format stores for a texel. NaN becomes 0. */
export function quantized(format: ImageFormatInfo, texel: string): string {
  if (format.encoding === 'unorm') return `rint(clamp(${texel}, 0.0f, 1.0f) * ${SCALES.unorm})`;
  const type = texelType(format);
  return `rint(clamp((isnan(${texel}) ? (${type})0 : ${texel}) * ${SCALES.snorm}, -128.0f, 127.0f))`;
}

/** The nearest integers that a format's channels can hold. */
export function saturated(format: ImageFormatInfo, texel: string): string {
  const bits = 8 * scalars[format.scalar].size;
  if (bits === 32) return texel;
  if (format.encoding === 'uint') return `min(${texel}, ${2 ** bits - 1}u)`;
  return `clamp(${texel}, ${-(2 ** (bits - 1))}, ${2 ** (bits - 1) - 1})`;
}

/** Pixels in global memory, row after row, where each row starts at a multiple of `rowAlignment` bytes. */
export function inMemory(format: ImageFormatInfo, { axes, layered }: Shape, rowAlignment: number): PixelStorage {
  const { order, scalar, encoding, pixelBytes } = format;
  const stored = vectorOf(scalars[scalar === 'half' ? 'ushort' : scalar], order.length);
  const type = texelType(format);
  const swap = order === 'bgra' ? '.zyxw' : '';
  const step = rowAlignment / pixelBytes;
  const pitch = step > 1 ? `((size.x + ${step - 1}) & -${step})` : 'size.x';

  function pixel([x, y, z]: readonly string[]): string {
    const count = axes + Number(layered);
    if (count === 1) return `pixels[${x}]`;
    return `pixels[${count === 2 ? y : `(${z} * size.y + ${y})`} * ${pitch} + ${x}]`;
  }

  function decoded(value: string): string {
    if (scalar === 'half') return `__from_half_pixel(${value})`;
    const number = `convert_${type}(${value}${swap})`;
    if (encoding === 'snorm') return `max(${number} / ${SCALES.snorm}, -1.0f)`;
    return encoding === 'unorm' ? `(${number} / ${SCALES.unorm})` : number;
  }

  function encoded(texel: string): string {
    if (scalar === 'half') return `convert_${stored.name}(__to_half_pixel(${texel}))`;
    if (encoding === 'float') return texel;
    const number = encoding.endsWith('norm') ? quantized(format, texel) : saturated(format, texel);
    return `convert_${stored.name}(${number})${swap}`;
  }

  return {
    pointer: pointerTo(stored, 'global'),
    load: (at) => ({ text: decoded(pixel(at)) }),
    store: (at, texel) => ({ text: `${pixel(at)} = ${encoded(texel)};` }),
  };
}
