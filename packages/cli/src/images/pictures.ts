/** Converts between the samples of a PNG and the pixels of an image. */
import { ArgumentError, type ComputeImage, fromHalf, type ImageFormat, toHalf } from '@kernelport/core';
import { IMAGE_FORMATS } from '@kernelport/core/plugin';
import { SCALARS } from '../scalars.js';
import type { Picture } from './png.js';

const WHITE_16 = 0xffff;

/** Integer formats take a sample as it is. The others take it as a share of white. */
function converterTo(format: ImageFormat, white: number): (sample: number) => number {
  const { encoding, scalar } = IMAGE_FORMATS[format];
  if (encoding === 'float') return (sample) => (scalar === 'half' ? toHalf(sample / white) : sample / white);
  if (encoding === 'unorm') return (sample) => Math.round((sample * 255) / white);
  if (encoding === 'snorm') return (sample) => Math.round((sample * 127) / white);
  const largest = 256 ** SCALARS[scalar].array.BYTES_PER_ELEMENT / (encoding === 'sint' ? 2 : 1) - 1;
  if (white > largest) throw new ArgumentError(`its samples go up to ${white}, which ${format} cannot hold`);
  return (sample) => sample;
}

/** A format with fewer channels takes the first of them. */
export function pixelsOf({ width, height, samples }: Picture, format: ImageFormat): ArrayBufferView {
  const { order, scalar } = IMAGE_FORMATS[format];
  const convert = converterTo(format, 256 ** samples.BYTES_PER_ELEMENT - 1);
  const pixels = new SCALARS[scalar].array(width * height * order.length);
  for (const [channel, name] of [...order].entries()) {
    const from = 'rgba'.indexOf(name);
    for (let i = 0; i < width * height; i++) pixels[i * order.length + channel] = convert(samples[4 * i + from]);
  }
  return pixels;
}

/** Throws unless a PNG can hold the image. */
export function checkPicture({ format, dimension, size }: ComputeImage): void {
  const { encoding, scalar } = IMAGE_FORMATS[format];
  const fits = encoding === 'float' || scalar === 'uchar' || scalar === 'ushort';
  if (fits && size[2] === 1) return;
  throw new ArgumentError(`A PNG cannot hold ${fits ? `a ${dimension} image` : format}. Save it as .npy`);
}

/** Floats become 16 bits, with 0 as black and 1 as white. Two channels become red and green. */
export async function pictureOf(image: ComputeImage): Promise<Picture> {
  const { order, encoding, scalar } = IMAGE_FORMATS[image.format];
  const [width, height] = image.size;
  const pixels = (await image.read()) as ArrayLike<number>;
  const channels = order === 'r' ? 1 : 4;
  const samples = new (scalar === 'uchar' ? Uint8Array : Uint16Array)(width * height * channels);
  const convert = (value: number): number => {
    if (encoding !== 'float') return value;
    return Math.round(Math.min(Math.max(scalar === 'half' ? fromHalf(value) : value, 0), 1) * WHITE_16);
  };
  for (const [channel, name] of [...'rgba'.slice(0, channels)].entries()) {
    const from = order.indexOf(name);
    const missing = name === 'a' ? WHITE_16 : 0;
    for (let i = 0; i < width * height; i++) {
      samples[i * channels + channel] = from < 0 ? missing : convert(pixels[i * order.length + from]);
    }
  }
  return { width, height, channels, samples };
}
