/**
 * Makes OpenCL images. Two things keep one from being simply what it was asked to be. Drivers lack formats, as PoCL does
 * `rg` and NVIDIA `8snorm`, and such an image is held in a larger one. And OpenCL has two types of 1D image, where
 * Kernelport has one: an `image1d_t` is filtered, and an `image1d_buffer_t` can be much longer.
 */
import { ArgumentError } from '@kernelport/core';
import { IMAGE_FORMATS, type ImageDescription, type ImageFormat } from '@kernelport/core/plugin';
import type { Allocation } from './allocation.js';
import type { Connection } from './connection.js';

const IMAGE_TYPES = { '2d': 0x10f1, '3d': 0x10f2, '2d-array': 0x10f3, '1d': 0x10f4, '1d-array': 0x10f5 };
const IMAGE_1D_BUFFER = 0x10f6;
const CHANNEL_ORDERS = { r: 0x10b0, rg: 0x10b2, rgba: 0x10b5, bgra: 0x10b6 };
const CHANNEL_TYPES: Readonly<Record<string, number>> = {
  '8snorm': 0x10d0,
  '8unorm': 0x10d2,
  '8sint': 0x10d7,
  '16sint': 0x10d8,
  '32sint': 0x10d9,
  '8uint': 0x10da,
  '16uint': 0x10db,
  '32uint': 0x10dc,
  '16float': 0x10dd,
  '32float': 0x10de,
};

export interface ImageAllocation extends Allocation {
  readonly image: ImageDescription;
  /** The format that the driver has it in. */
  readonly held: ImageFormat;
  /** Whether it is an `image1d_buffer_t`. */
  readonly buffered: boolean;
  /** The `image1d_buffer_t` that stands in for an `image1d_t`, once a kernel has needed one. */
  standIn?: ImageAllocation;
}

function channelsOf(format: ImageFormat): [order: number, type: number] {
  const { order } = IMAGE_FORMATS[format];
  return [CHANNEL_ORDERS[order], CHANNEL_TYPES[format.slice(order.length)]];
}

/** The first format that the driver has among those that can hold this one's pixels. */
function chooseFormat({ addon, context, device }: Connection, format: ImageFormat): ImageFormat {
  const candidates = [format, format.replace('8snorm', '32float')].flatMap((name) => [
    name,
    name.replace(/^rg(?=\d)/, 'rgba'),
  ]) as ImageFormat[];
  const held = candidates.find((candidate) => addon.hasImageFormat(context, ...channelsOf(candidate)));
  if (held) return held;
  throw new ArgumentError(`The OpenCL driver of ${device.name} has no images of ${format}`);
}

/** Whether its two channels are held as four, of which the last two are 0 and 1. */
export function isWidened({ image, held }: ImageAllocation): boolean {
  return IMAGE_FORMATS[held].order !== IMAGE_FORMATS[image.format].order;
}

/** Whether its `8snorm` channels are held as floats. */
export function isExpanded({ image, held }: ImageAllocation): boolean {
  return IMAGE_FORMATS[held].scalar !== IMAGE_FORMATS[image.format].scalar;
}

export function byteLengthOf(format: ImageFormat, [width, height, depth]: readonly number[]): number {
  return width * height * depth * IMAGE_FORMATS[format].pixelBytes;
}

/** Its pixels are undefined. */
export function createImage(connection: Connection, image: ImageDescription, asBuffer = false): ImageAllocation {
  const { addon, context, device } = connection;
  const { format, dimension, size } = image;
  const held = chooseFormat(connection, format);
  const buffered = asBuffer || (dimension === '1d' && size[0] > device.maxImage2dSize);
  const type = buffered ? IMAGE_1D_BUFFER : IMAGE_TYPES[dimension];
  const handle = addon.createImage(context, type, ...channelsOf(held), ...size);
  return { handle, byteLength: byteLengthOf(held, size), image, held, buffered };
}

/** The bytes of a widened pixel whose own two channels are zeros. */
export function widenedZero(held: ImageFormat, littleEndian: boolean): Uint8Array {
  const { encoding, scalar, pixelBytes } = IMAGE_FORMATS[held];
  const one = { unorm: 0xff, snorm: 0x7f, uint: 1, sint: 1, float: scalar === 'half' ? 0x3c00 : 0x3f800000 }[encoding];
  const alpha = Uint8Array.from({ length: pixelBytes / 4 }, (_, i) => one >>> (8 * i));
  const pixel = new Uint8Array(pixelBytes);
  pixel.set(littleEndian ? alpha : alpha.reverse(), pixel.length - alpha.length);
  return pixel;
}
