/** Rounding to whole numbers, choosing between two values, and square roots. */
import { type Definition, floats, generic, lanewise, widening } from '../definition.js';

export const elementaryFunctions: readonly Definition[] = [
  ...['floor', 'ceil', 'trunc', 'rint', 'sqrt'].map((name) =>
    generic(floats, `T ${name}(T x)`, `return __${name}(x);`),
  ),
  generic(floats, 'T rsqrt(T x)', 'return 1 / __sqrt(x);'),
  generic(floats, 'T mad(T x, T y, T z)', 'return x * y + z;'),
  lanewise(floats, 'T hypot(T x, T y)', 'return isinf(x) || isinf(y) ? (T)INFINITY : length((S2)(x, y));'),

  generic(
    floats,
    'T round(T x)',
    `T whole = trunc(x);
    return copysign(fabs(x - whole) >= 0.5 ? fabs(whole) + 1 : whole, x);`,
  ),
  generic(
    floats,
    'T fract(T x, T *whole)',
    `*whole = floor(x);
    T part = min(x - floor(x), as_T(as_I((T)1) - 1));
    return __is_regular(x) ? part : isinf(x) ? copysign((T)0, x) : x;`,
  ),
  generic(
    floats,
    'T modf(T x, T *whole)',
    `*whole = trunc(x);
    return copysign(isinf(x) ? (T)0 : x - trunc(x), x);`,
  ),

  generic(floats, 'T fmin(T x, T y)', 'return isnan(x) ? y : isnan(y) ? x : min(x, y);'),
  widening(floats, 'T fmin(T x, S y)'),
  generic(floats, 'T fmax(T x, T y)', 'return isnan(x) ? y : isnan(y) ? x : max(x, y);'),
  widening(floats, 'T fmax(T x, S y)'),
  generic(
    floats,
    'T minmag(T x, T y)',
    `I xSize = __magnitude(x), ySize = __magnitude(y);
    return xSize == ySize ? fmin(x, y) : xSize < ySize ? x : y;`,
  ),
  generic(
    floats,
    'T maxmag(T x, T y)',
    `I xSize = __magnitude(x), ySize = __magnitude(y);
    return xSize == ySize || isunordered(x, y) ? fmax(x, y) : xSize > ySize ? x : y;`,
  ),
  generic(floats, 'T fdim(T x, T y)', 'return isunordered(x, y) ? (T)NAN : x > y ? x - y : (T)0;'),
];
