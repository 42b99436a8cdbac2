import { type DataType, type ScalarName, typeOf } from '@kernelport/core';

/** Each scalar's typed array, and NumPy's code for it. */
export const SCALARS = {
  char: { array: Int8Array, code: 'i1', dtype: 'int8' },
  uchar: { array: Uint8Array, code: 'u1', dtype: 'uint8' },
  short: { array: Int16Array, code: 'i2', dtype: 'int16' },
  ushort: { array: Uint16Array, code: 'u2', dtype: 'uint16' },
  int: { array: Int32Array, code: 'i4', dtype: 'int32' },
  uint: { array: Uint32Array, code: 'u4', dtype: 'uint32' },
  long: { array: BigInt64Array, code: 'i8', dtype: 'int64' },
  ulong: { array: BigUint64Array, code: 'u8', dtype: 'uint64' },
  half: { array: Uint16Array, code: 'f2', dtype: 'float16' },
  float: { array: Float32Array, code: 'f4', dtype: 'float32' },
  double: { array: Float64Array, code: 'f8', dtype: 'float64' },
} as const satisfies Record<ScalarName, unknown>;

export function isFloat(scalar: ScalarName): boolean {
  return SCALARS[scalar].code.startsWith('f');
}

/** A type seen as an array of its innermost scalar or struct. */
export interface Flattened {
  readonly item: Exclude<DataType, { kind: 'vector' | 'array' }>;
  readonly shape: readonly number[];
}

export function flatten(type: DataType): Flattened {
  if (type.kind === 'array') {
    const { item, shape } = flatten(type.element);
    return { item, shape: [type.length, ...shape] };
  }
  if (type.kind !== 'vector') return { item: type, shape: [] };
  return { item: typeOf(type.component) as Flattened['item'], shape: [type.length] };
}

export function product(shape: readonly number[]): number {
  return shape.reduce((count, size) => count * size, 1);
}
