import type { ByteOrder } from '@kernelport/core/plugin';
import type { ImageSupport } from '../images/kernel.js';
import type { FunctionDefinition } from '../ir/index.js';
import type { NativeHalves } from '../transform/floats/half.js';
import { deviceDefines } from './options.js';

/** What the device that a program is compiled for can do. */
export interface TargetFeatures {
  /**
   * Whether `double` is the device's own, is done in software, or is another name for `float`. By default it is done in
   * software `where-named`: only the kernels that name it have it, and the others are compiled as if it did not exist.
   */
  readonly fp64?: 'native' | 'software' | 'narrow' | 'where-named';
  /** More extensions to tell the program of. `half` and software doubles work whether it is told or not. */
  readonly extensions?: readonly string[];
  /** Asked only if a kernel uses `half`. By default the device does nothing with it. */
  nativeHalves?(): NativeHalves | undefined;
  readonly int64Atomics?: boolean;
  /** Whether the device's own division and square root are correctly rounded. */
  readonly roundsCorrectly?: boolean;
  /** For a `driver`, the image functions are left without bodies. */
  readonly images?: ImageSupport | 'driver';
  /** It decides only `__ENDIAN_LITTLE__`: the IR is the same for both. Little by default. */
  readonly byteOrder?: ByteOrder;
  /** Whether a variable outside all functions can be changed. */
  readonly programVariables?: boolean;
  readonly groups?: GroupFeatures;
}

export interface SizeRange {
  readonly min: number;
  readonly max: number;
}

/** What the sub-group and work-group functions are made for. */
export interface GroupFeatures {
  /** The most work-items in a group. */
  readonly maxItems: number;
  /** The sizes that WGSL's sub-groups may have, if they can be used. */
  readonly deviceSizes?: SizeRange | undefined;
  /** Brings all the items of a group to each barrier of a kernel. Absent where the back end does that. */
  readonly converge?: (kernel: FunctionDefinition) => FunctionDefinition;
}

/** The optional features of OpenCL C 3.0 that every target has. */
const FEATURES = `generic_address_space int64 work_group_collective_functions atomic_order_acq_rel
  atomic_order_seq_cst atomic_scope_device images read_write_images 3d_image_writes`.split(/\s+/);

/** The macros of OpenCL C 2.0 and 3.0. */
export function version2Defines(target: TargetFeatures): string[] {
  const features = [...FEATURES];
  if (extensionsOf(target).includes('cl_khr_fp64')) features.push('fp64');
  if (target.extensions?.includes('cl_khr_subgroups')) features.push('subgroups');
  if (target.programVariables) features.push('program_scope_global_variables');
  return [
    ...features.map((name) => `__opencl_c_${name} 1`),
    '__OPENCL_VERSION__ 300',
    'ATOMIC_VAR_INIT(value) (value)',
    'ATOMIC_FLAG_INIT 0',
  ];
}

const LIMIT_MACROS = 'DIG MANT_DIG MAX_10_EXP MAX_EXP MIN_10_EXP MIN_EXP MAX MIN EPSILON'.split(' ');

/** The OpenCL extensions that a program has on this target. */
export function extensionsOf({ fp64, extensions = [], int64Atomics }: TargetFeatures): string[] {
  const atomics = ['global_int32', 'local_int32', ...(int64Atomics ? ['int64'] : [])];
  return [
    'cl_khr_3d_image_writes',
    'cl_khr_byte_addressable_store',
    ...atomics.flatMap((kind) => [`cl_khr_${kind}_base_atomics`, `cl_khr_${kind}_extended_atomics`]),
    ...(fp64 === 'native' || fp64 === 'narrow' ? ['cl_khr_fp64'] : []),
    ...extensions,
  ];
}

export function targetDefines(target: TargetFeatures): string[] {
  const narrowed = target.fp64 === 'narrow' ? LIMIT_MACROS.map((name) => `DBL_${name} FLT_${name}`) : [];
  return [...deviceDefines(extensionsOf(target), target.byteOrder ?? 'little'), ...narrowed];
}
