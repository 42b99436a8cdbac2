/**
 * `HALF_MAX`, `M_PI_H` and the other constants of cl_khr_fp16. They are names and not macros, so that a program which
 * has its own keeps them.
 */
import { build, type Expression, scalars } from '../../ir/index.js';
import { MATH_CONSTANTS } from '../preprocessor/standard-macros.js';

const INTEGERS = new Map([
  ['HALF_DIG', 3],
  ['HALF_MANT_DIG', 11],
  ['HALF_MAX_10_EXP', 4],
  ['HALF_MAX_EXP', 16],
  ['HALF_MIN_10_EXP', -4],
  ['HALF_MIN_EXP', -13],
  ['HALF_RADIX', 2],
]);

const HALVES = new Map([
  ['HALF_MAX', 65_504],
  ['HALF_MIN', 2 ** -14],
  ['HALF_EPSILON', 2 ** -10],
  ...Object.entries(MATH_CONSTANTS).map(([name, value]): [string, number] => [`M_${name}_H`, value]),
]);

export function halfConstant(name: string): Expression | undefined {
  const value = INTEGERS.get(name) ?? HALVES.get(name);
  return value === undefined ? undefined : build.constant(INTEGERS.has(name) ? scalars.int : scalars.half, value);
}
