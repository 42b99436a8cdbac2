/** The integer functions. A scalar narrower than `int` is promoted and a vector is not; each body allows for both. */
import { elementOf } from '../../ir/index.js';
import { type Definition, generic, integers, signedIntegers, unsignedIntegers } from './definition.js';

const upTo32Bits = integers.filter((name) => !name.endsWith('long'));

export const integerFunctions: readonly Definition[] = [
  generic(signedIntegers, 'U abs(T x)', 'return x < (T)0 ? (U)0 - as_U(x) : as_U(x);'),
  generic(unsignedIntegers, 'T abs(T x)', 'return x;'),
  generic(integers, 'U abs_diff(T x, T y)', 'return as_U(max(x, y)) - as_U(min(x, y));'),

  generic(
    signedIntegers,
    'T add_sat(T x, T y)',
    `T sum = convert_T(as_U(x) + as_U(y));
    return ((x ^ sum) & (y ^ sum)) < (T)0 ? (x >> (BITS - 1)) ^ MAX : sum;`,
  ),
  generic(unsignedIntegers, 'T add_sat(T x, T y)', 'return x + min(y, (T)~x);'),
  generic(
    signedIntegers,
    'T sub_sat(T x, T y)',
    `T difference = convert_T(as_U(x) - as_U(y));
    return ((x ^ y) & (x ^ difference)) < (T)0 ? (x >> (BITS - 1)) ^ MAX : difference;`,
  ),
  generic(unsignedIntegers, 'T sub_sat(T x, T y)', 'return x - min(x, y);'),
  generic(integers, 'T hadd(T x, T y)', 'return (x & y) + ((x ^ y) >> 1);'),
  generic(integers, 'T rhadd(T x, T y)', 'return (x | y) - ((x ^ y) >> 1);'),

  // With casts in place of calls, a back end can see that the factors are narrow.
  generic(upTo32Bits, 'T mul_hi(T x, T y)', ({ kind }) =>
    kind === 'scalar' ? 'return (W)x * y >> BITS;' : 'return convert_T((convert_W(x) * convert_W(y)) >> BITS);',
  ),
  generic(
    ['ulong'],
    'T mul_hi(T x, T y)',
    `T xLow = x & 0xffffffff, xHigh = x >> 32, yLow = y & 0xffffffff, yHigh = y >> 32;
    T first = xHigh * yLow + ((xLow * yLow) >> 32);
    T second = xLow * yHigh + (first & 0xffffffff);
    return xHigh * yHigh + (first >> 32) + (second >> 32);`,
  ),
  generic(
    ['long'],
    'T mul_hi(T x, T y)',
    'return as_T(mul_hi(as_U(x), as_U(y)) - as_U((x >> 63) & y) - as_U((y >> 63) & x));',
  ),
  generic(integers, 'T mad_hi(T x, T y, T z)', 'return mul_hi(x, y) + z;'),
  generic(upTo32Bits, 'T mad_sat(T x, T y, T z)', 'return convert_T_sat(convert_W(x) * convert_W(y) + convert_W(z));'),
  generic(['ulong'], 'T mad_sat(T x, T y, T z)', 'return mul_hi(x, y) != 0 ? (T)MAX : add_sat(x * y, z);'),
  generic(
    ['long'],
    'T mad_sat(T x, T y, T z)',
    `U low = as_U(x) * as_U(y) + as_U(z);
    T high = mul_hi(x, y) + (z >> 63) + (low < as_U(z) ? (T)1 : (T)0);
    return high == as_T(low) >> 63 ? as_T(low) : (high >> 63) ^ MAX;`,
  ),
  // Operands beyond 24 bits are the implementation's choice, and the full product is the quickest.
  generic(['int', 'uint'], 'T mul24(T x, T y)', 'return x * y;'),
  generic(['int', 'uint'], 'T mad24(T x, T y, T z)', 'return x * y + z;'),

  generic(integers, 'T clz(T x)', (type) =>
    elementOf(type).size < 8
      ? 'return convert_T(__clz(convert_uintn(as_U(x))) - (32 - BITS));'
      : `uintn high = __clz(convert_uintn(x >> 32));
        return convert_T(high == 32 ? high + __clz(convert_uintn(x)) : high);`,
  ),
  generic(integers, 'T ctz(T x)', 'return popcount(convert_T(~as_U(x) & (as_U(x) - (U)1)));'),
  generic(integers, 'T popcount(T x)', (type) =>
    elementOf(type).size < 8
      ? 'return convert_T(__popcount(convert_uintn(as_U(x))));'
      : 'return convert_T(__popcount(convert_uintn(x >> 32)) + __popcount(convert_uintn(x)));',
  ),
  generic(
    integers,
    'T rotate(T x, T count)',
    `U left = as_U(count) & (U)(BITS - 1);
    U right = ((U)BITS - left) & (U)(BITS - 1);
    return convert_T((as_U(x) << left) | (as_U(x) >> right));`,
  ),
  generic(upTo32Bits, 'W upsample(T high, U low)', 'return (convert_W(high) << BITS) | convert_W(low);'),
];
