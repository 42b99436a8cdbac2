/** Exponentials: each writes its result as 2^k * e^r, with a whole k and |r| at most ln(2) / 2. */
import type { NumericType } from '../../../ir/index.js';
import { type Definition, floats, lanewise, scalar } from '../definition.js';
import { formatOf } from '../template.js';
import { type Fixed, ln2, log10Of2, split } from './constants.js';
import { factorial, polynomial } from './series.js';

/** A constant in two pieces, of which the first can be multiplied exactly by any binary exponent of `type`. */
export function splitForExponents(type: NumericType, constant: Fixed): number[] {
  const { mantissaBits, bias } = formatOf(type);
  return split(constant, mantissaBits - Math.log2(bias + 1) - 1);
}

/** Declares `k` and `r` such that x = k * step + r. For an x far out of range, only `k` means anything. */
function reduce(type: NumericType, step: Fixed): string {
  const [high, low] = splitForExponents(type, step);
  return `T k = rint(x * ${1 / (high + low)});
    T r = __fence(x - k * ${high}) - k * ${low};`;
}

const helpers: readonly Definition[] = [
  scalar(floats, 'T __expm1_reduced(T r)', (type) => {
    const tail = polynomial(type, 'r', { term: (k) => 1 / factorial(k + 2), interval: [-0.347, 0.347], weight: 0.4 });
    return `return r + r * r * ${tail};`;
  }),
  // A whole k in the place of the exponent. The sum leaves it in the low bits, more cheaply than a conversion would.
  scalar(floats, 'I __as_exponent(T k)', 'return as_I(k + (T)(3 * LEAST_NORMAL_BITS / 2)) << MANTISSA_BITS;'),
  // Near the ends of the range 2^k may not exist though the result does, so there it is applied in two steps.
  scalar(
    floats,
    'T __exp_reduced(T r, T k)',
    `I value = as_I(1 + __expm1_reduced(r));
    if (__magnitude(k) < as_I((T)(BIAS - 1))) return as_T(value + __as_exponent(k));
    if (__magnitude(k) > as_I((T)(BIAS + BITS))) return isnan(k) ? k : signbit(k) ? (T)0 : (T)INFINITY;
    return signbit(k) ? as_T(value + __as_exponent(k + 80)) * 0x1p-80 : as_T(value + __as_exponent(k - 80)) * 0x1p80;`,
  ),
  // e^(x + extra), where `extra` is small and holds digits that x has no room for.
  scalar(floats, 'T __exp_extended(T x, T extra)', (type) => {
    const [high, low] = splitForExponents(type, ln2);
    return `T k = rint((x + extra) * ${Math.LOG2E});
      return __exp_reduced(__fence(x - k * ${high}) + (extra - k * ${low}), k);`;
  }),
  // e^x / 2, which is finite for a little longer than e^x.
  scalar(
    floats,
    'T __exp_halved(T x)',
    (type) => `${reduce(type, ln2)}
    return __exp_reduced(r, k - 1);`,
  ),
  // e^x - 1 for |x| up to 40. Beyond that, one of the terms is lost beside the other.
  scalar(
    floats,
    'T __expm1_moderate(T x)',
    (type) => `${reduce(type, ln2)}
    T scale = as_T(as_I(1.0) + __as_exponent(k));
    return scale * __expm1_reduced(r) + __fence(scale - 1);`,
  ),
];

export const exponentialFunctions: readonly Definition[] = [
  ...helpers,
  lanewise(
    floats,
    'T exp(T x)',
    (type) => `${reduce(type, ln2)}
    return __exp_reduced(r, k);`,
  ),
  lanewise(floats, 'T exp2(T x)', `return __exp_reduced(__fence(x - rint(x)) * ${Math.LN2}, rint(x));`),
  lanewise(
    floats,
    'T exp10(T x)',
    (type) => `${reduce(type, log10Of2)}
    return __exp_reduced(__fence(r) * ${Math.LN10}, k);`,
  ),
  lanewise(
    floats,
    'T expm1(T x)',
    'return __magnitude(x) > as_I(40.0) ? exp(x) - 1 : copysign(__expm1_moderate(x), x);',
  ),
];
