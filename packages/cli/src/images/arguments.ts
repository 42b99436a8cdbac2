/** Turns `@photo.png`, `@volume.npy:r32float` and `zeros:640,480` into images, and words into samplers. */
import {
  ArgumentError,
  type ComputeContext,
  type ComputeImage,
  type ImageDimension,
  type ImageFormat,
  type ImageParameter,
  type Sampler,
  type SampleType,
  typeOf,
} from '@kernelport/core';
import { IMAGE_FORMATS } from '@kernelport/core/plugin';
import type { NdArray } from '../nd-array.js';
import { readNpy } from '../npy/file.js';
import { flatten, SCALARS } from '../scalars.js';
import { parseCounts } from '../sizes.js';
import { pixelsOf } from './pictures.js';
import { readPng } from './png.js';

const LENGTHS: Readonly<Record<ImageDimension, readonly string[]>> = {
  '1d': ['width'],
  '1d-array': ['width', 'layers'],
  '2d': ['width', 'height'],
  '2d-array': ['width', 'height', 'layers'],
  '3d': ['width', 'height', 'depth'],
};

/** The formats of images whose format nothing names, for 8-bit and for 16-bit samples. */
const USUAL_FORMATS: Readonly<Record<SampleType, readonly [ImageFormat, ImageFormat]>> = {
  float: ['rgba8unorm', 'rgba32float'],
  uint: ['rgba8uint', 'rgba16uint'],
  sint: ['rgba16sint', 'rgba32sint'],
};

interface Contents {
  readonly format: ImageFormat;
  /** Width first. */
  readonly size: readonly number[];
  readonly data?: ArrayBufferView | ArrayBuffer;
}

/** Takes a format off the end of a value. Anything else after a colon is part of a file's name. */
export function splitFormat(text: string): [rest: string, format?: ImageFormat] {
  const colon = text.lastIndexOf(':');
  const name = text.slice(colon + 1);
  return colon >= 0 && Object.hasOwn(IMAGE_FORMATS, name) ? [text.slice(0, colon), name as ImageFormat] : [text];
}

/** A native driver does not tell how a kernel takes an image's pixels, so this goes by the functions that a source names. */
function guessSampleType(source: string, { access }: ImageParameter): SampleType {
  const names = (suffix: string) =>
    new RegExp(`\\b${access === 'write' ? 'write' : 'read'}_image${suffix}\\b`).test(source);
  if (names('[fh]')) return 'float';
  return names('ui') ? 'uint' : names('i') ? 'sint' : 'float';
}

/** An array's axes are the image's lengths, last first, and then its channels, which may be left out if there is one. */
function fromArray({ item, shape, bytes }: NdArray, axes: number, type: SampleType, named?: ImageFormat): Contents {
  const channels = shape[axes] ?? 1;
  const suits = (format: ImageFormat): boolean =>
    IMAGE_FORMATS[format].scalar === item.name && IMAGE_FORMATS[format].order.length === channels;
  const candidates = named ? [named] : (Object.keys(IMAGE_FORMATS) as ImageFormat[]);
  const suitable = candidates.filter(suits);
  const format = suitable.find((name) => IMAGE_FORMATS[name].sampleType === type) ?? suitable[0];
  if (format && (shape.length === axes || shape.length === axes + 1)) {
    return { format, size: shape.slice(0, axes).reverse(), data: bytes.buffer };
  }
  const dtype = item.kind === 'scalar' ? SCALARS[item.name].dtype : 'records';
  const wanted = named
    ? `${IMAGE_FORMATS[named].order.length} channels of ${SCALARS[IMAGE_FORMATS[named].scalar].dtype}`
    : '1, 2 or 4 channels of up to 32 bits';
  throw new ArgumentError(`it takes ${axes} axes and then ${wanted}; got ${dtype} of shape (${shape.join(', ')})`);
}

async function contentsOf(parameter: ImageParameter, value: string, source: string): Promise<Contents> {
  const [text, format = parameter.format] = splitFormat(value);
  const type = parameter.sampleType ?? guessSampleType(source, parameter);
  const lengths = LENGTHS[parameter.dimension];
  if (/^@.*\.npy$/i.test(text)) return fromArray(await readNpy(text.slice(1)), lengths.length, type, format);
  if (text.startsWith('@')) {
    const picture = await readPng(text.slice(1));
    if (lengths.length === 1 && picture.height > 1) throw new ArgumentError('a PNG for a 1D image has one row');
    const chosen = format ?? USUAL_FORMATS[type][picture.samples.BYTES_PER_ELEMENT - 1];
    return { format: chosen, size: [picture.width, picture.height, 1], data: pixelsOf(picture, chosen) };
  }
  const size = text.startsWith('zeros:') ? parseCounts(text.slice('zeros:'.length)) : undefined;
  if (size?.length === lengths.length) return { format: format ?? USUAL_FORMATS[type][0], size };
  const zeros = `zeros:${lengths.join().toUpperCase()}`;
  throw new ArgumentError(`it takes @file.png, @file.npy or ${zeros}, which may end in a format such as :r32float`);
}

/** `source` is the text of the kernel's file. */
export async function makeImage(
  context: ComputeContext,
  parameter: ImageParameter,
  value: string,
  source: string,
): Promise<ComputeImage> {
  const { format, size, data } = await contentsOf(parameter, value, source);
  const lengths = Object.fromEntries(LENGTHS[parameter.dimension].map((name, i) => [name, size[i]]));
  return context.createImage({ format, data, width: size[0], ...lengths });
}

/** The reverse of `fromArray`. */
export async function imageAsArray(image: ComputeImage): Promise<NdArray> {
  const { order, scalar } = IMAGE_FORMATS[image.format];
  const axes = image.size.slice(0, LENGTHS[image.dimension].length).reverse();
  const bytes = new Uint8Array((await image.read()).buffer as ArrayBuffer);
  return { item: flatten(typeOf(scalar)).item, shape: order === 'r' ? axes : [...axes, order.length], bytes };
}

/** Takes `linear,repeat,normalized`, or the same with names: `{filter:linear,normalized:true}`. Core checks the values. */
export function parseSampler(text: string): Sampler {
  const entries = (text.match(/[^\s,{}:"']+(["']?\s*:\s*["']?[\w-]+)?/g) ?? []).map((word) => {
    const [name, value] = word.split(/["'\s]*:["'\s]*/);
    if (value !== undefined) return [name, value === 'true' || (value !== 'false' && value)];
    if (name === 'normalized') return [name, true];
    return [name === 'linear' || name === 'nearest' ? 'filter' : 'address', name];
  });
  const sampler = Object.fromEntries(entries);
  if (Object.keys(sampler).length < entries.length) {
    throw new ArgumentError('it takes one filter and one address mode, such as linear,repeat,normalized');
  }
  return sampler;
}
