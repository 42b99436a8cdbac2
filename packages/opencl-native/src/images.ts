/**
 * Makes OpenCL images. Two things keep one from being simply what it was asked to be. A driver may lack formats of two
 * channels, as PoCL does, and such an image is then widened to four. And OpenCL has two types of 1D image, where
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
  /** Whether its two channels are held as four, of which the last two are 0 and 1. */
  readonly widened: boolean;
  /** Whether it is an `image1d_buffer_t`. */
  readonly buffered: boolean;
  /** The `image1d_buffer_t` that stands in for an `image1d_t`, once a kernel has needed one. */
  standIn?: ImageAllocation;
}

function channelsOf(format: ImageFormat, widened: boolean): [order: number, type: number] {
  const { order } = IMAGE_FORMATS[format];
  return [CHANNEL_ORDERS[widened ? 'rgba' : order], CHANNEL_TYPES[format.slice(order.length)]];
}

function needsWidening({ addon, context, device }: Connection, format: ImageFormat): boolean {
  const has = (widened: boolean): boolean => addon.hasImageFormat(context, ...channelsOf(format, widened));
  if (has(false)) return false;
  if (IMAGE_FORMATS[format].order === 'rg' && has(true)) return true;
  throw new ArgumentError(`The OpenCL driver of ${device.name} has no images of ${format}`);
}

export function byteLengthOf(format: ImageFormat, [width, height, depth]: readonly number[]): number {
  return width * height * depth * IMAGE_FORMATS[format].pixelBytes;
}

/** Its pixels are undefined. */
export function createImage(connection: Connection, image: ImageDescription, asBuffer = false): ImageAllocation {
  const { addon, context, device } = connection;
  const { format, dimension, size } = image;
  const widened = needsWidening(connection, format);
  const buffered = asBuffer || (dimension === '1d' && size[0] > device.maxImage2dSize);
  const type = buffered ? IMAGE_1D_BUFFER : IMAGE_TYPES[dimension];
  const handle = addon.createImage(context, type, ...channelsOf(format, widened), ...size);
  return { handle, byteLength: byteLengthOf(format, size) * (widened ? 2 : 1), image, widened, buffered };
}

/** The bytes of a widened pixel whose own two channels are zeros. */
export function widenedZero(format: ImageFormat, littleEndian: boolean): Uint8Array {
  const { encoding, scalar, pixelBytes } = IMAGE_FORMATS[format];
  const one = { unorm: 0xff, snorm: 0x7f, uint: 1, sint: 1, float: scalar === 'half' ? 0x3c00 : 0x3f800000 }[encoding];
  const alpha = Uint8Array.from({ length: pixelBytes / 2 }, (_, i) => one >>> (8 * i));
  const pixel = new Uint8Array(2 * pixelBytes);
  pixel.set(littleEndian ? alpha : alpha.reverse(), pixel.length - alpha.length);
  return pixel;
}
