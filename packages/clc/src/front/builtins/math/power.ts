/** Powers and roots, as e^(y ln x). The product needs extra digits, so both factors come in two parts. */
import { type Definition, floats, lanewise, scalar } from '../definition.js';

export const powerFunctions: readonly Definition[] = [
  // |x|^(y + extra), where y is not 0, neither is NaN, and `extra` is small beside y. An infinite y is made large.
  scalar(
    floats,
    'T __power(T x, T y, T extra)',
    `if (!__is_regular(x)) return isinf(x) == signbit(y) ? (T)0 : (T)INFINITY;
    y = copysign(as_T(min(__magnitude(y), as_I(0x1p70))), y);
    S2 logarithm = __log_extended(as_T(__magnitude(x)));
    T yHigh = __upper_half(y);
    T rest = (__fence(y - yHigh) + extra) * logarithm.x + (y + extra) * logarithm.y;
    return __exp_extended(yHigh * logarithm.x, rest);`,
  ),

  // Squares are common, and with a constant y the rest folds away.
  lanewise(
    floats,
    'T pow(T x, T y)',
    `if (as_I(y) == as_I(2.0)) return x * x;
    if (__magnitude(y) == 0 || as_I(x) == as_I(1.0)) return 1;
    int whole = trunc(y) == y;
    if (isunordered(x, y) || (signbit(x) && __is_regular(x) && !whole)) return NAN;
    T size = __power(x, y, 0.0);
    return whole && trunc(y * 0.5) != y * 0.5 ? copysign(size, x) : size;`,
  ),
  lanewise(
    floats,
    'T powr(T x, T y)',
    `if (isunordered(x, y) || (signbit(x) && __magnitude(x) != 0)) return NAN;
    if (__magnitude(y) == 0) return __is_regular(x) ? (T)1 : (T)NAN;
    return isinf(y) && x == 1 ? (T)NAN : __power(x, y, 0.0);`,
  ),
  lanewise(
    floats,
    'T pown(T x, intn n)',
    `if (n == 0) return 1;
    if (n == 2) return x * x;
    if (isnan(x)) return x;
    int extra = abs(n) > 0x1000000 ? n & 255 : 0;
    T size = __power(x, (T)(n - extra), (T)extra);
    return n & 1 ? copysign(size, x) : size;`,
  ),
  lanewise(
    floats,
    'T rootn(T x, intn n)',
    `if (n == 0 || isnan(x) || (signbit(x) && __magnitude(x) != 0 && !(n & 1))) return NAN;
    T degree = n, y = __upper_half(1 / degree);
    T size = __power(x, y, __fence(1 - y * degree) / degree);
    return n & 1 ? copysign(size, x) : size;`,
  ),
  lanewise(floats, 'T cbrt(T x)', 'return rootn(x, 3);'),
];
