import type { DataType, StructType } from '../contract/data-type.js';
import type { ByteOrder } from '../contract/device.js';
import { describe } from '../describe.js';
import { ArgumentError } from '../errors.js';
import { bytesFor, scalarOfArray } from './arrays.js';
import { HOST_ORDER } from './swap.js';
import { componentOf, SCALAR_BYTES, strideOf, type TypeLike, typeOf } from './types.js';
import type { StructInput, ValueOf } from './typing.js';
import { explainMismatch, isList, readValue, type Value, writeValue } from './values.js';

/** One value as a buffer's element, padding included. */
export function packOne(type: DataType, value: unknown, order: ByteOrder, subject: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(strideOf(type));
  try {
    writeValue(new DataView(bytes.buffer), 0, type, value, order === 'little');
  } catch (error) {
    throw explainMismatch(error, subject);
  }
  return bytes;
}

/** Values as a buffer's elements. */
export function packAll(type: DataType, values: unknown, order: ByteOrder): Uint8Array<ArrayBuffer> {
  if (!isList(values)) throw new ArgumentError(`Expected a list of ${type.name} values; got ${describe(values)}`);
  const stride = strideOf(type);
  const view = new DataView(new ArrayBuffer(values.length * stride));
  let i = 0;
  try {
    for (; i < values.length; i++) writeValue(view, i * stride, type, values[i], order === 'little');
  } catch (error) {
    throw explainMismatch(error, `Element ${i}`);
  }
  return new Uint8Array(view.buffer);
}

/** Lays values out as a buffer of `type` holds them on the host, padding included. */
export function pack<Fields = never, Given extends Value = Value>(
  type: TypeLike | StructType<Fields>,
  values: ArrayLike<StructInput<Fields, Given>>,
): Uint8Array<ArrayBuffer> {
  return packAll(typeOf(type), values, HOST_ORDER);
}

/** Turns what a buffer of a struct read into objects. */
export function unpack<Fields, T extends ValueOf<Fields>>(
  type: StructType<Fields>,
  data: ArrayBufferView | ArrayBufferLike,
): T[];
/** Turns what a buffer of `type` read, or its bytes, into numbers, lists and objects. `T` is your type for one. */
export function unpack<T extends Value = Value>(type: TypeLike, data: ArrayBufferView | ArrayBufferLike): T[];
export function unpack(type: TypeLike, data: ArrayBufferView | ArrayBufferLike): Value[] {
  const element = typeOf(type);
  const bytes = bytesFor(scalarOfArray(data) === 'uchar' ? undefined : element, data, 'The data to unpack');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const length = countElements(bytes.length, element);
  return Array.from({ length }, (_, i) => readValue(view, i * strideOf(element), element, HOST_ORDER === 'little'));
}

/** Whether a type is a three-component vector with the stride of four, or a matrix or array of them. */
export function triplesIn(type: DataType): boolean {
  if (type.kind === 'array') return triplesIn(type.element);
  return type.kind === 'vector' && type.length === 3 && strideOf(type) === 4 * SCALAR_BYTES[type.component];
}

/** Why a length that suits packed triples does not suit `type`, if that is what went wrong. */
export function explainTriples(byteLength: number, type: DataType): string | undefined {
  const component = componentOf(type);
  if (!component || !triplesIn(type)) return undefined;
  const stride = strideOf(type);
  if (byteLength % stride === 0 || byteLength % (stride * 0.75) !== 0) return undefined;
  return (
    `${byteLength / SCALAR_BYTES[component]} values look like tightly packed triples, but ${type.name} has a stride of four ` +
    'components in memory. padTriples(array) adds the padding'
  );
}

/** How many elements a number of bytes holds. It must be whole. */
export function countElements(byteLength: number, type: DataType | undefined): number {
  if (!type) return byteLength;
  const stride = strideOf(type);
  if (byteLength % stride === 0) return byteLength / stride;
  throw new ArgumentError(
    explainTriples(byteLength, type) ??
      `${byteLength} bytes are not a whole number of ${type.name}, of ${stride} bytes each`,
  );
}
