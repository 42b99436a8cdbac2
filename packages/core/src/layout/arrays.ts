/** Typed arrays, and the element types that they stand for. */
import type { DataType, ScalarName, TypeName } from '../contract/data-type.js';
import { describe } from '../describe.js';
import { ArgumentError, LimitError } from '../errors.js';
import { HALF_CONVERSION, holds, isNarrowedToHalf } from './compare.js';
import { componentOf } from './types.js';

/** The array that holds each scalar type. A `half` is held as its bits. */
export interface ScalarArrays {
  char: Int8Array<ArrayBuffer>;
  uchar: Uint8Array<ArrayBuffer>;
  short: Int16Array<ArrayBuffer>;
  ushort: Uint16Array<ArrayBuffer>;
  int: Int32Array<ArrayBuffer>;
  uint: Uint32Array<ArrayBuffer>;
  long: BigInt64Array<ArrayBuffer>;
  ulong: BigUint64Array<ArrayBuffer>;
  half: Uint16Array<ArrayBuffer>;
  float: Float32Array<ArrayBuffer>;
  double: Float64Array<ArrayBuffer>;
}

/** Any typed array. */
export type TypedArray =
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | BigInt64Array
  | BigUint64Array
  | Float32Array
  | Float64Array;

/** A `Float16Array`, in words that do not need TypeScript's `esnext.float16`. It holds elements of `half`. */
export interface HalfArray extends ArrayBufferView, ArrayLike<number> {
  readonly [Symbol.toStringTag]: 'Float16Array';
}

/** The array that a buffer of the named type reads as: `Float32Array` for `float` and for `float4`. */
export type ArrayFor<Name extends TypeName> = {
  [Scalar in ScalarName]: Name extends Scalar | `${Scalar}${number}` ? ScalarArrays[Scalar] : never;
}[ScalarName];

/** The plain array that a buffer made from a `T` reads as: `Uint8Array` for Node's `Buffer` or a clamped array. */
export type PlainArray<T extends TypedArray> = T extends Uint8ClampedArray
  ? ScalarArrays['uchar']
  : Extract<ScalarArrays[ScalarName], Pick<T, typeof Symbol.toStringTag>>;

interface ArrayClass {
  new (buffer: ArrayBuffer): TypedArray;
  new (length: number): TypedArray;
  readonly name: string;
  readonly BYTES_PER_ELEMENT: number;
}

const ARRAY_CLASSES: Readonly<Record<ScalarName, ArrayClass>> = {
  char: Int8Array,
  uchar: Uint8Array,
  short: Int16Array,
  ushort: Uint16Array,
  int: Int32Array,
  uint: Uint32Array,
  long: BigInt64Array,
  ulong: BigUint64Array,
  half: Uint16Array,
  float: Float32Array,
  double: Float64Array,
};

// By tag and not by `instanceof`, which fails for arrays from another realm.
const SCALARS_BY_TAG = new Map<unknown, ScalarName>([
  ...Object.entries(ARRAY_CLASSES).map(([scalar, { name }]) => [name, scalar as ScalarName] as const),
  ['Uint16Array', 'ushort'],
  ['Uint8ClampedArray', 'uchar'],
  ['Float16Array', 'half'],
]);

/** The scalar type of a typed array; nothing for any other value. */
export function scalarOfArray(value: unknown): ScalarName | undefined {
  return ArrayBuffer.isView(value) ? SCALARS_BY_TAG.get((value as TypedArray)[Symbol.toStringTag]) : undefined;
}

/** The array that holds data of a type. Structs and untyped data are bytes. */
export function arrayClassOf(type: DataType | undefined): ArrayClass {
  return ARRAY_CLASSES[(type && componentOf(type)) ?? 'uchar'];
}

/** A new array, or an error that says the host cannot hold it. */
export function newHostArray(Class: ArrayClass, length: number): TypedArray {
  try {
    return new Class(length);
  } catch (cause) {
    const size = `${length * Class.BYTES_PER_ELEMENT} bytes`;
    throw new LimitError(
      `This JavaScript engine cannot make one array of ${size}; use subarray() to take it in parts`,
      { cause },
    );
  }
}

/** Whether a value is an `ArrayBuffer` or a `SharedArrayBuffer`, of any realm. */
export function isArrayBuffer(value: unknown): value is ArrayBufferLike {
  return /ArrayBuffer]$/.test(Object.prototype.toString.call(value));
}

/** Exactly the bytes that an array or view covers, not copied. */
export function bytesOf(data: ArrayBufferView | ArrayBufferLike): Uint8Array {
  try {
    return ArrayBuffer.isView(data)
      ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
      : new Uint8Array(data);
  } catch (cause) {
    throw new ArgumentError('The array is detached: its memory was transferred elsewhere', { cause });
  }
}

/**
 * The bytes of host data meant for elements of `type`. A typed array must be of the type's own kind, which for a
 * struct is bytes or any scalar in it. An `ArrayBuffer` or a `DataView` is taken as it is.
 */
export function bytesFor(type: DataType | undefined, data: unknown, subject: string): Uint8Array {
  const scalar = scalarOfArray(data);
  const isRaw = scalar === undefined && (ArrayBuffer.isView(data) || isArrayBuffer(data));
  if (isRaw || (scalar && (!type || arraySuits(scalar, type)))) return bytesOf(data as ArrayBufferView);
  const expected = type ? `${describe(new (arrayClassOf(type))(0))}, for ${type.name} elements` : 'a typed array';
  const hint = hintFor(scalar, type, subject);
  throw new ArgumentError(`${subject} must be ${expected}, or an ArrayBuffer; got ${describe(data)}${hint}`);
}

function hintFor(given: ScalarName | undefined, type: DataType | undefined, subject: string): string {
  // The `buffer` of a Node Buffer is often a pool with other data in it, so that would be a bad way out.
  if (given === 'uchar') return '. To pass its bytes, give new DataView(a.buffer, a.byteOffset, a.byteLength)';
  if (!type || !isNarrowedToHalf(given, type)) return '';
  if (subject === 'into')
    return '. Read into a Float16Array, or convert the bits with Float32Array.from(bits, fromHalf)';
  return `. ${HALF_CONVERSION}`;
}

function arraySuits(scalar: ScalarName, type: DataType): boolean {
  if (holds(type, scalar)) return true;
  return scalar === 'ushort' ? holds(type, 'half') : scalar === 'uchar' && !componentOf(type);
}

/** Spreads tightly packed triples to the stride of four that `float3`, `uchar3` and their like have in memory. */
export function padTriples<T extends TypedArray | HalfArray>(triples: T): T {
  if (!scalarOfArray(triples) || triples.length % 3 !== 0) {
    const got = scalarOfArray(triples) ? `${triples.length} values` : describe(triples);
    throw new ArgumentError(`padTriples takes a typed array whose length is a multiple of 3; got ${got}`);
  }
  const length = (triples.length / 3) * 4;
  const padded = new (Reflect.get(globalThis, triples[Symbol.toStringTag]) as ArrayClass)(length);
  for (let i = 0; i < triples.length; i++) padded[i + Math.floor(i / 3)] = triples[i];
  return padded as T;
}
