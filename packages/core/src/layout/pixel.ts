/** One pixel, as `fill` takes it. */
import type { ByteOrder } from '../contract/device.js';
import type { ImageFormat } from '../contract/image.js';
import { describe } from '../describe.js';
import { ArgumentError } from '../errors.js';
import { bytesFor, scalarOfArray } from './arrays.js';
import { IMAGE_FORMATS } from './formats.js';
import { packAll } from './pack.js';
import { inOrder } from './swap.js';
import { typeOf } from './types.js';
import { isList } from './values.js';

function storedValue(format: ImageFormat, value: unknown): unknown {
  const { encoding } = IMAGE_FORMATS[format];
  if (!encoding.endsWith('norm')) return value;
  const [min, scale] = encoding === 'unorm' ? [0, 255] : [-1, 127];
  if (typeof value === 'number' && value >= min && value <= 1) return Math.round(value * scale);
  throw new ArgumentError(
    `A colour of ${format} is from ${min} to 1; got ${describe(value)}. Give stored values as a typed array`,
  );
}

/** A typed array of the channels' own type is the pixel as it is stored. Anything else is a colour, red first. */
export function packPixel(format: ImageFormat, value: unknown, byteOrder: ByteOrder): Uint8Array {
  const { order, scalar } = IMAGE_FORMATS[format];
  const type = typeOf(scalar);
  const given = scalarOfArray(value);
  const isStored = given === scalar || (given === 'ushort' && scalar === 'half');
  const list = isList(value) ? value : [value, value, value, value];
  if (list.length !== order.length && (isStored || list.length !== 4)) {
    throw new ArgumentError(`A pixel of ${format} has ${order.length} channels; got ${list.length} values`);
  }
  if (isStored) return inOrder(bytesFor(type, value, 'The pixel').slice(), type, byteOrder);
  const channels = [...order].map((channel) => storedValue(format, list['rgba'.indexOf(channel)]));
  return packAll(type, channels, byteOrder);
}
