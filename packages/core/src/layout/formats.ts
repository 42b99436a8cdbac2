/** The table of image formats, which core and every plugin share. */
import type { ScalarName } from '../contract/data-type.js';
import type { ImageFormat, ImageFormatInfo } from '../contract/image.js';

type Channel = readonly [bits: number, encoding: ImageFormatInfo['encoding'], scalar: ScalarName];

const CHANNELS: readonly Channel[] = [
  [8, 'unorm', 'uchar'],
  [8, 'snorm', 'char'],
  [8, 'uint', 'uchar'],
  [8, 'sint', 'char'],
  [16, 'uint', 'ushort'],
  [16, 'sint', 'short'],
  [16, 'float', 'half'],
  [32, 'uint', 'uint'],
  [32, 'sint', 'int'],
  [32, 'float', 'float'],
];

function entryOf(order: ImageFormatInfo['order'], [bits, encoding, scalar]: Channel): [string, ImageFormatInfo] {
  const sampleType = encoding === 'uint' || encoding === 'sint' ? encoding : 'float';
  return [order + bits + encoding, { order, scalar, encoding, sampleType, pixelBytes: (order.length * bits) / 8 }];
}

/** Every image format. */
export const IMAGE_FORMATS = Object.fromEntries([
  ...(['r', 'rg', 'rgba'] as const).flatMap((order) => CHANNELS.map((channel) => entryOf(order, channel))),
  entryOf('bgra', CHANNELS[0]),
]) as Readonly<Record<ImageFormat, ImageFormatInfo>>;
