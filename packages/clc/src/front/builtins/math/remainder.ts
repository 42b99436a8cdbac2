/** `fmod`, `remainder` and `remquo`, which are exact: long division of the digits, several bits to a step. */
import { type Definition, floats, generic, lanewise, scalar } from '../definition.js';

export const remainderFunctions: readonly Definition[] = [
  // The remainder, and the low seven bits of the quotient's size. Counts in halves of y's last place.
  scalar(
    floats,
    'S2 __divide(T x, T y, int toNearest)',
    `if (!isfinite(x) || isnan(y) || __magnitude(y) == 0) return (S2)((T)NAN, (T)0);
    int places = __exponent(x) - __exponent(y) + 1;
    if (isinf(y) || __magnitude(x) == 0 || places < 0) return (S2)(x, (T)0);
    U rest = __digits(x), divisor = 2 * __digits(y), quotient = 0;
    while (places > 0) {
      int count = min(places, BITS - MANTISSA_BITS - 2);
      U part = (rest << count) / divisor;
      rest = (rest << count) - part * divisor;
      quotient = (quotient << count) + part;
      places -= count;
    }
    if (toNearest && 2 * rest + (quotient & 1) > divisor) {
      rest = divisor - rest;
      quotient++;
      x = __flip_sign(x, -1.0);
    }
    return (S2)(__compose(rest, __exponent(y) - MANTISSA_BITS - 1, x), (T)(quotient & 127));`,
  ),
  lanewise(floats, 'intn __quotient(T x, T y)', 'return __flip_sign(__divide(x, y, 1).y, __flip_sign(x, y));'),

  lanewise(floats, 'T fmod(T x, T y)', 'return __divide(x, y, 0).x;'),
  lanewise(floats, 'T remainder(T x, T y)', 'return __divide(x, y, 1).x;'),
  generic(
    floats,
    'T remquo(T x, T y, intn *quotient)',
    `*quotient = __quotient(x, y);
    return remainder(x, y);`,
  ),
];
