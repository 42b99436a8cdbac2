import type { ByteOrder } from '@kernelport/core/plugin';
import { deviceDefines } from './options.js';

/** What the device that a program is compiled for can do. */
export interface TargetFeatures {
  /** Whether `double` exists, is an error (the default), or is another name for `float`. */
  readonly fp64?: 'native' | 'none' | 'narrow';
  readonly int64Atomics?: boolean;
  /** It decides only `__ENDIAN_LITTLE__`: the IR is the same for both. Little by default. */
  readonly byteOrder?: ByteOrder;
}

const LIMIT_MACROS = 'DIG MANT_DIG MAX_10_EXP MAX_EXP MIN_10_EXP MIN_EXP MAX MIN EPSILON'.split(' ');

/** The OpenCL extensions that a program has on this target. */
export function extensionsOf({ fp64 = 'none', int64Atomics }: TargetFeatures): string[] {
  const atomics = ['global_int32', 'local_int32', ...(int64Atomics ? ['int64'] : [])];
  return [
    'cl_khr_byte_addressable_store',
    ...atomics.flatMap((kind) => [`cl_khr_${kind}_base_atomics`, `cl_khr_${kind}_extended_atomics`]),
    ...(fp64 === 'none' ? [] : ['cl_khr_fp64']),
  ];
}

export function targetDefines(target: TargetFeatures): string[] {
  const narrowed = target.fp64 === 'narrow' ? LIMIT_MACROS.map((name) => `DBL_${name} FLT_${name}`) : [];
  return [...deviceDefines(extensionsOf(target), target.byteOrder ?? 'little'), ...narrowed];
}
