/** Exponentials: each writes its result as 2^k * e^r, with a whole k and |r| at most ln(2) / 2. None of them branches. */
import type { NumericType } from '../../ir/index.js';
import { type Definition, floats, generic, scalar } from '../definition.js';
import { formatOf } from '../template.js';
import { type Fixed, ln2, log10Of2, split } from './constants.js';
import { factorial, polynomial } from './series.js';

/** A constant in two pieces, of which the first can be multiplied exactly by any binary exponent of `type`. */
export function splitForExponents(type: NumericType, constant: Fixed): number[] {
  const { mantissaBits, bias } = formatOf(type);
  return split(constant, mantissaBits - Math.log2(bias + 1) - 1);
}

/** The argument beyond which the result is surely 0 or infinite, if it doubles with each `step`. */
function limitOf(type: NumericType, step: number): number {
  const { mantissaBits, bias } = formatOf(type);
  return (bias + mantissaBits + 8) * step;
}

/** Declares `k` and `r` such that x = k * step + r. */
function reduce(type: NumericType, step: Fixed): string {
  const [high, low] = splitForExponents(type, step);
  const limit = limitOf(type, high + low);
  return `T bounded = min(max(x, (T)-${limit}), (T)${limit});
    T k = rint(bounded * ${1 / (high + low)});
    T r = __fence(bounded - k * ${high}) - k * ${low};`;
}

export const exponentialFunctions: readonly Definition[] = [
  generic(floats, 'T __expm1_reduced(T r)', (type) => {
    const tail = polynomial(type, 'r', { term: (k) => 1 / factorial(k + 2), interval: [-0.347, 0.347], weight: 0.4 });
    return `return r + r * r * ${tail};`;
  }),
  // 2^k may be out of range where the result is not, so it is applied in two halves.
  generic(
    floats,
    'T __exp_reduced(T r, T k)',
    `I n = convert_I(k);
    return as_T(as_I(1 + __expm1_reduced(r)) + (n >> 1 << MANTISSA_BITS)) * __power_of_two(n - (n >> 1));`,
  ),
  // e^(x + extra), where `extra` is small and holds digits that x has no room for.
  scalar(floats, 'T __exp_extended(T x, T extra)', (type) => {
    const [high, low] = splitForExponents(type, ln2);
    return `if (fabs(x) > ${limitOf(type, Math.LN2)}) return x < 0 ? (T)0 : (T)INFINITY;
      T k = rint((x + extra) * ${Math.LOG2E});
      return __exp_reduced(__fence(x - k * ${high}) + (extra - k * ${low}), k);`;
  }),
  // e^x / 2, which is finite for a little longer than e^x.
  generic(
    floats,
    'T __exp_halved(T x)',
    (type) => `${reduce(type, ln2)}
    return __exp_reduced(r, k - 1);`,
  ),

  generic(
    floats,
    'T exp(T x)',
    (type) => `${reduce(type, ln2)}
    return isnan(x) ? x : __exp_reduced(r, k);`,
  ),
  generic(floats, 'T exp2(T x)', (type) => {
    const limit = limitOf(type, 1);
    return `T bounded = min(max(x, (T)-${limit}), (T)${limit});
      T k = rint(bounded);
      return isnan(x) ? x : __exp_reduced(__fence(bounded - k) * ${Math.LN2}, k);`;
  }),
  generic(
    floats,
    'T exp10(T x)',
    (type) => `${reduce(type, log10Of2)}
    return isnan(x) ? x : __exp_reduced(__fence(r) * ${Math.LN10}, k);`,
  ),
  generic(
    floats,
    'T expm1(T x)',
    (type) => `${reduce(type, ln2)}
    T scale = __power_of_two(convert_I(max(k, (T)-BITS)));
    T value = k > BITS ? __exp_reduced(r, k) : scale * __expm1_reduced(r) + __fence(scale - 1);
    return isnan(x) ? x : copysign(value, x);`,
  ),
];
