/**
 * Division and square root of floats, correctly rounded on a device whose own are a few ulp off.
 *
 * The device estimates the result's 24 digits and one more. The remainder of that estimate is small, so 32-bit integers
 * give it exactly although the products wrap, and it tells how to correct the estimate and whether the result is exact.
 */
import { type Definition, lanewise } from '../definition.js';

export const correctlyRoundedFunctions: readonly Definition[] = [
  lanewise(
    ['float'],
    'T __rounded_divide(T x, T y)',
    `T sign = __flip_sign(x, y);
    if (isnan(x) || isnan(y)) return NAN;
    if (!__is_regular(x) || !__is_regular(y)) {
      if (__magnitude(x) == __magnitude(y)) return NAN;
      return copysign(__magnitude(x) > __magnitude(y) ? INFINITY : 0.0f, sign);
    }
    uint divisor = __digits(y);
    int doubled = __digits(x) < divisor;
    uint dividend = __digits(x) << doubled;
    uint quotient = (int)((float)(int)dividend / (int)divisor * 0x1p24f);
    int rest = (dividend << 24) - quotient * divisor;
    for (; rest < 0; rest += divisor) quotient--;
    for (; rest >= (int)divisor; rest -= divisor) quotient++;
    return __compose(quotient << 1 | (rest != 0), __exponent(x) - __exponent(y) - doubled - 25, sign);`,
  ),
  lanewise(
    ['float'],
    'T __rounded_sqrt(T x)',
    `if (__magnitude(x) == 0) return x;
    if (signbit(x)) return NAN;
    if (!isfinite(x)) return x;
    int odd = __exponent(x) & 1;
    uint digits = __digits(x) << odd;
    int root = __sqrt((float)(int)digits * 0x1p25f);
    int rest = (digits << 25) - (uint)root * root;
    for (; rest < 0; rest += 2 * root + 1) root--;
    for (; rest > 2 * root; rest -= 2 * root - 1) root++;
    return __compose((uint)(root << 1 | (rest != 0)), (__exponent(x) - odd) / 2 - 25, x);`,
  ),
];
