/** Build options, and the macros that describe a device. */
import type { ByteOrder } from '@kernelport/core/plugin';
import type { MathOptions } from '../ir/index.js';

/** Options that allow something which this compiler does not do, or that ask for what it always does. */
const HARMLESS_FLAGS = new Set([
  '-cl-mad-enable',
  '-cl-no-signed-zeros',
  '-cl-denorms-are-zero',
  '-cl-strict-aliasing',
  '-cl-kernel-arg-info',
  '-cl-uniform-work-group-size',
  '-cl-no-subgroup-ifp',
  '-g',
]);

const MEANINGFUL_FLAGS = new Set([
  '-cl-fast-relaxed-math',
  '-cl-finite-math-only',
  '-cl-unsafe-math-optimizations',
  '-cl-single-precision-constant',
  '-cl-fp32-correctly-rounded-divide-sqrt',
  '-cl-opt-disable',
  '-w',
  '-Werror',
]);

const STANDARDS = /^-cl-std=CL(1\.[012]|[23]\.0)$/;

export interface Options {
  /** As `__OPENCL_C_VERSION__`. */
  readonly version: number;
  readonly math: MathOptions;
  readonly singlePrecisionConstants: boolean;
  readonly correctlyRounded: boolean;
  readonly optimises: boolean;
  readonly onWarning: 'report' | 'ignore' | 'fail';
  /** The macros that the options define. */
  readonly defines: readonly string[];
  readonly unknownFlags: readonly string[];
}

export function readFlags(flags: readonly string[]): Options {
  const relaxed = flags.includes('-cl-fast-relaxed-math');
  const finiteOnly = relaxed || flags.includes('-cl-finite-math-only');
  const standard = flags.findLast((flag) => flag.startsWith('-cl-std='))?.replace(/\D/g, '');
  const defines = [`__FINITE_MATH_ONLY__ ${Number(finiteOnly)}`];
  if (relaxed) defines.push('__FAST_RELAXED_MATH__ 1');
  if (standard) defines.push(`__OPENCL_C_VERSION__ ${standard}0`);
  const version = standard ? Number(standard) * 10 : 120;
  if (version >= 200) defines.push('generic __generic');
  const onWarning = flags.includes('-Werror') ? 'fail' : 'report';
  return {
    version,
    math: { relaxed, finiteOnly, unsafe: relaxed || flags.includes('-cl-unsafe-math-optimizations') },
    singlePrecisionConstants: flags.includes('-cl-single-precision-constant'),
    correctlyRounded: flags.includes('-cl-fp32-correctly-rounded-divide-sqrt'),
    optimises: !flags.includes('-cl-opt-disable'),
    onWarning: flags.includes('-w') ? 'ignore' : onWarning,
    defines,
    unknownFlags: flags.filter(
      (flag) => !HARMLESS_FLAGS.has(flag) && !MEANINGFUL_FLAGS.has(flag) && !STANDARDS.test(flag),
    ),
  };
}

/** The macros that tell a program about its device. */
export function deviceDefines(extensions: readonly string[], byteOrder: ByteOrder): string[] {
  const names = [...extensions];
  if (byteOrder === 'little') names.push('__ENDIAN_LITTLE__');
  if (extensions.includes('cl_khr_3d_image_writes')) names.push('__IMAGE_SUPPORT__');
  return names.filter((name) => /^[a-z_]\w*$/i.test(name)).map((name) => `${name} 1`);
}

/** The part of core's `Source` that the compiler reads. */
export interface SourceText {
  readonly text: string;
  readonly flags?: readonly string[];
}
