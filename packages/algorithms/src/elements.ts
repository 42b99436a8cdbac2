/** The types that the algorithms compute with. */
import { ArgumentError, type BufferOf, type ComputeBuffer, type Device, type ScalarName } from '@kernelport/core';

/** The arrays of the types that `reduce`, `scan` and `sort` take. */
export type NumberArray = Int32Array | Uint32Array | Float32Array | BigInt64Array | BigUint64Array | Float64Array;

/** A buffer whose elements are single numbers, and so neither vectors nor structs. */
export type ScalarBuffer<T extends NumberArray> = ComputeBuffer<T> & BufferOf<ScalarName>;

export const WORD_TYPES = ['int', 'uint', 'float', 'long', 'ulong', 'double'] as const;
export const ALL_TYPES = ['char', 'uchar', 'short', 'ushort', ...WORD_TYPES] as const;

export type ElementName = (typeof ALL_TYPES)[number];

export interface Element {
  readonly name: ElementName;
  readonly kind: 'signed' | 'unsigned' | 'float';
  readonly bits: number;
  readonly lowest: number | bigint;
  readonly highest: number | bigint;
}

function integer(name: ElementName, kind: 'signed' | 'unsigned', bits: number): Element {
  const count = 1n << BigInt(bits);
  const lowest = kind === 'signed' ? -count / 2n : 0n;
  const convert = bits === 64 ? BigInt : Number;
  return { name, kind, bits, lowest: convert(lowest), highest: convert(lowest + count - 1n) };
}

export const ELEMENTS: Readonly<Record<ElementName, Element>> = {
  char: integer('char', 'signed', 8),
  uchar: integer('uchar', 'unsigned', 8),
  short: integer('short', 'signed', 16),
  ushort: integer('ushort', 'unsigned', 16),
  int: integer('int', 'signed', 32),
  uint: integer('uint', 'unsigned', 32),
  long: integer('long', 'signed', 64),
  ulong: integer('ulong', 'unsigned', 64),
  float: { name: 'float', kind: 'float', bits: 32, lowest: -Infinity, highest: Infinity },
  double: { name: 'double', kind: 'float', bits: 64, lowest: -Infinity, highest: Infinity },
};

/** The unsigned type as which elements of so many bits are moved. */
export const wordType = (bits: number): 'uint' | 'ulong' => (bits === 64 ? 'ulong' : 'uint');

/** A device that runs OpenCL C by translation computes `double` in software. */
export function checkArithmetic({ name }: Element, device: Device, algorithm: string): void {
  if (name === 'double' && !device.features.has('fp64') && device.nativeLanguages.includes('opencl-c')) {
    throw new ArgumentError(`${algorithm} of double needs the feature fp64, which ${device.id} lacks`);
  }
}
