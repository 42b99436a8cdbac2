/** JavaScript values to bytes and back, by type. */
import type { ArrayType, DataType, ScalarName, StructType, VectorType } from '../contract/data-type.js';
import { describe, listOf } from '../describe.js';
import { ArgumentError } from '../errors.js';
import { fromHalf, toHalf } from './half.js';
import { componentOf, SCALAR_BYTES } from './types.js';

/** A scalar, a list for a vector or array, or an object for a struct. */
export type Value = number | bigint | ArrayLike<number> | ArrayLike<bigint> | readonly Value[] | StructValue;

/** A struct's fields by name. The second form admits a value whose type is an `interface`, and no promise. */
export type StructValue = { readonly [field: string]: Value } | (object & { readonly then?: never });

/** A value that does not fit its type. It gathers its path on the way out, so that a value which fits costs nothing. */
class Mismatch {
  path = '';
  constructor(
    readonly expected: string,
    readonly value: unknown,
  ) {}
}

/** Turns what `writeValue` threw into an error about `subject`. */
export function explainMismatch(error: unknown, subject: string): unknown {
  if (!(error instanceof Mismatch)) return error;
  const place = error.path ? `, at ${error.path},` : '';
  return new ArgumentError(`${subject}${place} must be ${error.expected}; got ${describe(error.value)}`);
}

function integer(value: unknown, name: ScalarName, min: number, max: number): number {
  const number = typeof value === 'bigint' ? Number(value) : (value as number);
  if (Number.isInteger(number) && number >= min && number <= max) return number;
  throw new Mismatch(`a whole number from ${min} to ${max} (${name})`, value);
}

function wideInteger(value: unknown, name: ScalarName, min: bigint, max: bigint): bigint {
  const wide = Number.isSafeInteger(value) ? BigInt(value as number) : value;
  if (typeof wide === 'bigint' && wide >= min && wide <= max) return wide;
  throw new Mismatch(`a bigint or safe integer from ${min} to ${max} (${name})`, value);
}

function real(value: unknown, name: ScalarName): number {
  if (typeof value === 'number') return value;
  throw new Mismatch(`a number (${name})`, value);
}

function writeScalar(view: DataView, at: number, name: ScalarName, value: unknown, little: boolean): void {
  switch (name) {
    case 'float':
      view.setFloat32(at, real(value, name), little);
      break;
    case 'int':
      view.setInt32(at, integer(value, name, -0x80000000, 0x7fffffff), little);
      break;
    case 'uint':
      view.setUint32(at, integer(value, name, 0, 0xffffffff), little);
      break;
    case 'double':
      view.setFloat64(at, real(value, name), little);
      break;
    case 'long':
      view.setBigInt64(at, wideInteger(value, name, -0x8000000000000000n, 0x7fffffffffffffffn), little);
      break;
    case 'ulong':
      view.setBigUint64(at, wideInteger(value, name, 0n, 0xffffffffffffffffn), little);
      break;
    case 'char':
      view.setInt8(at, integer(value, name, -0x80, 0x7f));
      break;
    case 'uchar':
      view.setUint8(at, integer(value, name, 0, 0xff));
      break;
    case 'short':
      view.setInt16(at, integer(value, name, -0x8000, 0x7fff), little);
      break;
    case 'ushort':
      view.setUint16(at, integer(value, name, 0, 0xffff), little);
      break;
    case 'half':
      view.setUint16(at, toHalf(real(value, name)), little);
      break;
  }
}

/** Whether a value is an array or a typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

function within(error: unknown, step: string): unknown {
  if (error instanceof Mismatch) error.path = step + error.path;
  return error;
}

function writeVector(view: DataView, at: number, type: VectorType, value: unknown, little: boolean): void {
  if (!isList(value) || value.length !== type.length)
    throw new Mismatch(`a list of ${type.length} (${type.name})`, value);
  let i = 0;
  try {
    for (; i < type.length; i++)
      writeScalar(view, at + i * SCALAR_BYTES[type.component], type.component, value[i], little);
  } catch (error) {
    throw within(error, `[${i}]`);
  }
}

/** A matrix may come as one flat list, column after column. */
function elementsOf(type: ArrayType, value: unknown): ArrayLike<unknown> {
  if (isList(value) && value.length === type.length) return value;
  const { element } = type;
  if (isList(value) && 'length' in element && componentOf(element) && value.length === type.length * element.length) {
    const flat = Array.from(value);
    return Array.from({ length: type.length }, (_, i) => flat.slice(i * element.length, (i + 1) * element.length));
  }
  throw new Mismatch(`a list of ${type.length} (${type.name})`, value);
}

function writeArray(view: DataView, at: number, type: ArrayType, value: unknown, little: boolean): void {
  const elements = elementsOf(type, value);
  let i = 0;
  try {
    for (; i < type.length; i++) writeValue(view, at + i * type.stride, type.element, elements[i], little);
  } catch (error) {
    throw within(error, `[${i}]`);
  }
}

function writeStruct(view: DataView, at: number, type: StructType, value: unknown, little: boolean): void {
  const isObject = typeof value === 'object' && value !== null && !isList(value);
  const keys = isObject ? Object.keys(value) : [];
  const stray = keys.find((key) => !type.fields.some((field) => field.name === key));
  const isUnion = type.kind === 'union';
  if (!isObject || stray !== undefined || (isUnion && keys.length !== 1)) {
    const fields = `${isUnion ? 'one of ' : ''}the fields ${listOf(type.fields.map((field) => field.name))}`;
    throw new Mismatch(`an object with ${fields}${stray === undefined ? '' : `, and no ${describe(stray)}`}`, value);
  }
  // The bytes may be reused, and a short member must not leave an earlier value showing.
  if (isUnion) new Uint8Array(view.buffer, view.byteOffset + at, type.size).fill(0);
  for (const field of type.fields) {
    if (isUnion && field.name !== keys[0]) continue;
    try {
      writeValue(view, at + field.offset, field.type, (value as Record<string, unknown>)[field.name], little);
    } catch (error) {
      throw within(error, `.${field.name}`);
    }
  }
}

/** Checks a value against its type and writes it. Pass what it throws to `explainMismatch`. */
export function writeValue(view: DataView, at: number, type: DataType, value: unknown, little: boolean): void {
  if (type.kind === 'scalar') writeScalar(view, at, type.name, value, little);
  else if (type.kind === 'vector') writeVector(view, at, type, value, little);
  else if (type.kind === 'array') writeArray(view, at, type, value, little);
  else writeStruct(view, at, type, value, little);
}

const READERS: Readonly<Record<ScalarName, (view: DataView, at: number, little: boolean) => number | bigint>> = {
  char: (view, at) => view.getInt8(at),
  uchar: (view, at) => view.getUint8(at),
  short: (view, at, little) => view.getInt16(at, little),
  ushort: (view, at, little) => view.getUint16(at, little),
  int: (view, at, little) => view.getInt32(at, little),
  uint: (view, at, little) => view.getUint32(at, little),
  long: (view, at, little) => view.getBigInt64(at, little),
  ulong: (view, at, little) => view.getBigUint64(at, little),
  half: (view, at, little) => fromHalf(view.getUint16(at, little)),
  float: (view, at, little) => view.getFloat32(at, little),
  double: (view, at, little) => view.getFloat64(at, little),
};

/** Reads a value. A union gives every one of its fields. */
export function readValue(view: DataView, at: number, type: DataType, little: boolean): Value {
  switch (type.kind) {
    case 'scalar':
      return READERS[type.name](view, at, little);
    case 'vector':
      return Array.from({ length: type.length }, (_, i) =>
        READERS[type.component](view, at + i * SCALAR_BYTES[type.component], little),
      );
    case 'array':
      return Array.from({ length: type.length }, (_, i) => readValue(view, at + i * type.stride, type.element, little));
    default:
      return Object.fromEntries(
        type.fields.map((field) => [field.name, readValue(view, at + field.offset, field.type, little)]),
      );
  }
}
