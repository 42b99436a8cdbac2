/** Logarithms: x = 2^k * m with m near 1, and ln(m) = 2 atanh(s) for s = (m - 1) / (m + 1). None of them branches. */
import type { NumericType } from '../../../ir/index.js';
import { type Definition, floats, generic, scalar } from '../definition.js';
import { ln2, log10Of2, logOfStep } from './constants.js';
import { splitForExponents } from './exponential.js';
import { polynomial } from './series.js';

/** Declares `k` and `m` such that `x` = 2^k * m, with m from `least` up to twice that. */
function reduce(x: string, least = Math.SQRT1_2): string {
  return `Truth subnormal = as_I(${x}) < LEAST_NORMAL_BITS;
    I above = as_I(subnormal ? convert_T(as_I(${x})) : ${x}) - as_I((T)${least});
    T m = as_T((above & (LEAST_NORMAL_BITS - 1)) + as_I((T)${least}));
    T k = convert_T(above >> MANTISSA_BITS) - (subnormal ? (T)(BIAS + MANTISSA_BITS - 1) : (T)0);`;
}

/** (2 atanh(s) - 2s) / s^3, as a polynomial in z = s^2. */
function atanhTail(type: NumericType, largest: number, weight: number): string {
  return polynomial(type, 'z', { term: (k) => 2 / (2 * k + 3), interval: [0, largest * largest], weight });
}

/** k ln(2) + ln(1 + f) + extra, summed from the smallest part up. */
function naturalSum(type: NumericType, extra = ''): string {
  const [high, low] = splitForExponents(type, ln2);
  return `k * ${high} + (f - (__log_deficit(f) - (k * ${low}${extra})))`;
}

export const logarithmFunctions: readonly Definition[] = [
  // f - ln(1 + f). It is small beside f, so the error of the division hardly shows in the logarithm.
  generic(
    floats,
    'T __log_deficit(T f)',
    (type) => `T s = f / (2 + f), z = s * s;
    return s * (f - z * ${atanhTail(type, 0.1716, 0.06)});`,
  ),
  generic(
    floats,
    'T __log_result(T x, T value)',
    `T special = __magnitude(x) == 0 ? (T)-INFINITY : signbit(x) ? (T)NAN : x;
    return as_U(x) - 1 < (U)(INFINITY_BITS - 1) ? value : special;`,
  ),

  generic(
    floats,
    'T log(T x)',
    (type) => `${reduce('x')}
    T f = __fence(m - 1);
    return __log_result(x, ${naturalSum(type)});`,
  ),
  generic(
    floats,
    'T log2(T x)',
    `${reduce('x')}
    T f = __fence(m - 1);
    return __log_result(x, k + (f - __log_deficit(f)) * ${Math.LOG2E});`,
  ),
  generic(floats, 'T log10(T x)', (type) => {
    const [high, low] = splitForExponents(type, log10Of2);
    return `${reduce('x')}
      T f = __fence(m - 1);
      return __log_result(x, k * ${high} + (k * ${low} + (f - __log_deficit(f)) * ${Math.LOG10E}));`;
  }),
  generic(
    floats,
    'T log1p(T x)',
    (type) => `T sum = __fence(1 + x);
    ${reduce('sum')}
    T f = k == 0 ? x : __fence(m - 1);
    T lost = k == 0 || k > BITS ? (T)0 : __fence(x - __fence(sum - 1)) / sum;
    return __log_result(sum, copysign(${naturalSum(type, ' + lost')}, x));`,
  ),

  // ln(x) for a positive finite x, as a head of half the digits and a tail, with about ten bits more than a T holds.
  // m is measured from the nearest of 3/4, 1 and 5/4, so that all but a five-hundredth of the sum is in 2s.
  scalar(floats, 'S2 __log_extended(T x)', (type) => {
    const [two, fourThirds, fiveFourths] = [1, 3, 4].map((n) => splitForExponents(type, logOfStep(n)));
    const base = (piece: number) =>
      `k * ${two[piece]} + (centre < 1 ? ${-fourThirds[piece]} : centre > 1 ? ${fiveFourths[piece]} : 0)`;
    return `${reduce('x', 0.6875)}
      T centre = rint(4 * m) * 0.25;
      T numerator = __fence(m - centre), inverse = 1 / (m + centre);
      T denominatorHigh = __upper_half(m + centre), denominatorLow = m - __fence(denominatorHigh - centre);
      T sHigh = __upper_half(numerator * inverse);
      T sLow = (__fence(numerator - sHigh * denominatorHigh) - sHigh * __fence(denominatorLow)) * inverse;
      T s = sHigh + sLow, z = s * s;
      T small = __fence(2 * sLow + s * z * ${atanhTail(type, 0.077, 2)} + (${base(1)}));
      T large = __fence(${base(0)});
      T head = __upper_half(large + 2 * sHigh + small);
      return (S2)(head, __fence(__fence(large - head) + 2 * sHigh) + small);`;
  }),
];
