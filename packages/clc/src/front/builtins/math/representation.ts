/** Functions that take a float apart or put one together. They work on its bits, so subnormals are safe everywhere. */
import { type Definition, floats, generic, lanewise, scalar, widening } from '../definition.js';

const helpers: readonly Definition[] = [
  // Orders as |x| does, with infinity and then NaN on top.
  generic(floats, 'I __magnitude(T x)', 'return as_I(x) & MAGNITUDE_MASK;'),
  generic(floats, 'T __flip_sign(T x, T by)', 'return as_T(as_I(x) ^ (as_I(by) & ~MAGNITUDE_MASK));'),

  // Gives x back, in a way that no compiler can reorder or fuse arithmetic across: it only turns one NaN into another.
  // A writer whose arithmetic is strict may drop the call, and that of `double` is strict everywhere.
  generic(['float'], 'T __fence(T x)', 'return as_T(min(as_U(x), (U)0xfffffffe));'),
  generic(['double'], 'T __fence(T x)', 'return x;'),

  // The upper half of the digits. The product of two such values is exact.
  scalar(floats, 'T __upper_half(T x)', 'return as_T(as_I(x) & -((I)1 << (MANTISSA_BITS + 2) / 2));'),

  // For a finite x other than 0: |x| = __digits(x) * 2^(__exponent(x) - MANTISSA_BITS), with the leading digit set.
  scalar(floats, 'T __normalized(T x)', 'return __magnitude(x) < LEAST_NORMAL_BITS ? (T)__magnitude(x) : x;'),
  scalar(floats, 'U __digits(T x)', 'return (as_I(__normalized(x)) & (LEAST_NORMAL_BITS - 1)) | LEAST_NORMAL_BITS;'),
  scalar(
    floats,
    'int __exponent(T x)',
    `int field = __magnitude(__normalized(x)) >> MANTISSA_BITS;
    return field - (__magnitude(x) < LEAST_NORMAL_BITS ? 2 * BIAS + MANTISSA_BITS - 1 : BIAS);`,
  ),
  generic(floats, 'Truth __is_regular(T x)', 'return __magnitude(x) != 0 && isfinite(x);'),

  // digits * 2^scale with the sign of `like`, rounded to nearest even.
  scalar(
    floats,
    'T __compose(U digits, int scale, T like)',
    `int zeros = clz(digits);
    int field = scale - zeros + BITS - 1 + BIAS;
    if (digits == 0 || field < -MANTISSA_BITS) return copysign((T)0, like);
    if (field > 2 * BIAS) return copysign((T)INFINITY, like);
    digits <<= zeros;
    int excess = BITS - 1 - MANTISSA_BITS + max(1 - field, 0);
    U bits = ((U)max(field - 1, 0) << MANTISSA_BITS) + (digits >> 1 >> (excess - 1));
    U rest = digits << (BITS - excess);
    return copysign(as_T(bits + ((rest | (bits & 1)) > (U)1 << (BITS - 1))), like);`,
  ),

  lanewise(floats, 'intn __frexp_exponent(T x)', 'return __is_regular(x) ? __exponent(x) + 1 : 0;'),
  lanewise(
    floats,
    'T __frexp_fraction(T x)',
    'return __is_regular(x) ? copysign(as_T(__digits(x) + as_U(0.25)), x) : x;',
  ),
];

export const representationFunctions: readonly Definition[] = [
  ...helpers,
  generic(floats, 'T fabs(T x)', 'return __fabs(x);'),
  generic(floats, 'T copysign(T x, T y)', 'return as_T(__magnitude(x) | (as_I(y) & ~MAGNITUDE_MASK));'),
  generic(
    floats,
    'T nan(U code)',
    'return as_T((as_I(code) & MAGNITUDE_MASK) | INFINITY_BITS | LEAST_NORMAL_BITS / 2);',
  ),

  lanewise(
    floats,
    'intn ilogb(T x)',
    `if (__is_regular(x)) return __exponent(x);
    return isfinite(x) ? FP_ILOGB0 : INT_MAX;`,
  ),
  lanewise(
    floats,
    'T logb(T x)',
    `if (__is_regular(x)) return __exponent(x);
    return isfinite(x) ? (T)-INFINITY : as_T(__magnitude(x));`,
  ),
  generic(
    floats,
    'T frexp(T x, intn *exponent)',
    `*exponent = __frexp_exponent(x);
    return __frexp_fraction(x);`,
  ),
  lanewise(
    floats,
    'T ldexp(T x, intn n)',
    `if (!__is_regular(x)) return x;
    return __compose(__digits(x), __exponent(x) - MANTISSA_BITS + clamp(n, -4 * BIAS, 4 * BIAS), x);`,
  ),
  widening(floats, 'T ldexp(T x, int n)'),

  lanewise(
    floats,
    'T nextafter(T x, T y)',
    `if (isunordered(x, y)) return NAN;
    I from = signbit(x) ? -__magnitude(x) : __magnitude(x);
    I to = signbit(y) ? -__magnitude(y) : __magnitude(y);
    if (from == to) return y;
    return copysign(as_T(abs(from < to ? from + 1 : from - 1)), from == 0 ? y : x);`,
  ),
];
