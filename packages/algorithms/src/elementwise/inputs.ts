/** The buffers and numbers that an expression names. */
import { ArgumentError, ComputeBuffer, type DataType, LimitError, type TypedArray } from '@kernelport/core';
import { checkTyped, describe } from '../checks.js';
import type { NumberKind } from './language/translate.js';

/** Buffers of one length, and numbers, by the names that an expression calls them. */
export type InputsLike<Given> = { readonly [Name in keyof Given]: ComputeBuffer | number | bigint };

type Buffers<Given> = Extract<Given[keyof Given], ComputeBuffer>;
/** Of an intersection of buffer types, `infer` gives the arrays of all its sides. This keeps those that suit the whole. */
type Suiting<Buffer, T extends TypedArray> = T extends unknown ? (Buffer extends ComputeBuffer<T> ? T : never) : never;
type ArrayOf<Buffer> =
  Buffer extends ComputeBuffer<infer T, infer _>
    ? [Suiting<Buffer, T>] extends [never]
      ? T
      : Suiting<Buffer, T>
    : never;
type ElementOf<Buffer> = Buffer extends ComputeBuffer<infer _, infer Element> ? Element : never;

/** The type checker does not know the order of an object's keys, so the first buffer has the type of any of them. */
export type FirstBuffer<Given> = ComputeBuffer<ArrayOf<Buffers<Given>>, ElementOf<Buffers<Given>>>;
export type FirstArray<Given> = ArrayOf<Buffers<Given>>;

export interface CheckedInputs {
  readonly names: readonly string[];
  readonly values: readonly (ComputeBuffer | number | bigint)[];
  /** A buffer's element, or a number's kind. */
  readonly types: readonly (DataType | NumberKind)[];
  readonly buffers: readonly ComputeBuffer[];
}

/** With their other arguments, these fit in the 1,024 bytes that every OpenCL driver allows a kernel. */
const MAX_INPUTS = 32;
const MAX_NAME_LENGTH = 100;
const NAME = /^[A-Za-z]\w*$/;

function kindOf(value: unknown, name: string): NumberKind {
  if (typeof value === 'number') {
    if (!Number.isSafeInteger(value)) return 'real';
    if (value < 0) return value >= -(2 ** 31) ? 'negative' : 'long';
    return value < 2 ** 31 ? 'int' : value < 2 ** 32 ? 'uint' : 'long';
  }
  if (typeof value !== 'bigint') {
    throw new ArgumentError(`The input ${name} must be a buffer or a number; got ${describe(value)}`);
  }
  if (BigInt.asIntN(64, value) === value) return 'bigint';
  if (BigInt.asUintN(64, value) === value) return 'unsigned bigint';
  throw new ArgumentError(`The input ${name} is a bigint that does not fit in 64 bits`);
}

function checkName(name: string): void {
  if (name === 'i') throw new ArgumentError('An input cannot be named i, which is the index');
  if (name.length > MAX_NAME_LENGTH || !NAME.test(name)) {
    throw new ArgumentError(
      `An input cannot be named ${describe(name)}. A name has up to ${MAX_NAME_LENGTH} ASCII letters, digits and underscores, and starts with a letter`,
    );
  }
}

function elementOf(buffer: ComputeBuffer, name: string, first: ComputeBuffer | undefined): DataType {
  const subject = `The input ${name}`;
  const type = checkTyped(buffer, subject, first);
  if (first && buffer.length !== first.length) {
    throw new ArgumentError(
      `${subject} must have ${first.length} elements, as the first buffer has; it has ${buffer.length}`,
    );
  }
  return type;
}

export function checkInputs(inputs: unknown, algorithm: string): CheckedInputs {
  const isObject = typeof inputs === 'object' && inputs !== null && !Array.isArray(inputs);
  if (!isObject || inputs instanceof ComputeBuffer || ArrayBuffer.isView(inputs)) {
    throw new ArgumentError(`${algorithm} takes its inputs by name, as in { x, a: 2 }; got ${describe(inputs)}`);
  }
  const names = Object.keys(inputs);
  if (names.length > MAX_INPUTS) {
    throw new LimitError(`${algorithm} has ${names.length} inputs, over the limit of ${MAX_INPUTS}`);
  }
  const values = Object.values(inputs);
  const types: (DataType | NumberKind)[] = [];
  const buffers: ComputeBuffer[] = [];
  for (let i = 0; i < names.length; i++) {
    const value = values[i];
    checkName(names[i]);
    const type = value instanceof ComputeBuffer ? elementOf(value, names[i], buffers[0]) : kindOf(value, names[i]);
    if (typeof type === 'object') buffers.push(value);
    types.push(type);
  }
  return { names, values, types, buffers };
}

export function firstBuffer({ buffers }: CheckedInputs, algorithm: string): ComputeBuffer {
  if (buffers.length === 0) throw new ArgumentError(`${algorithm} needs a buffer among its inputs`);
  return buffers[0];
}
