/**
 * IEEE 754 arithmetic on `double`, in integers. Every result is rounded to nearest even, subnormals included.
 *
 * A value is taken apart as two words, `.lo` and `.hi`. Its **field** is its exponent as stored, and its **digits** are
 * its mantissa with the leading one. A **sticky** bit, the lowest, records that set bits were dropped below it.
 * Drivers inline every call, so the routines choose by `?:`, and branch only to skip the work for subnormals.
 */
import type { ScalarName } from '../../../ir/index.js';
import { type Definition, generic, lanewise, scalar } from '../definition.js';

const DOUBLE: readonly ScalarName[] = ['double'];

const SIGN = '0x80000000';
const INFINITE = '0x7ff00000';
const QUIET_NAN = '0x7ff80000';

/** A helper over plain words. */
function helper(signature: string, body: string): Definition {
  return scalar(['uint'], signature, body);
}

const helpers: readonly Definition[] = [
  // The operand of greater magnitude, which is a NaN if either is, and then the other.
  scalar(
    DOUBLE,
    'uint4 __f64_ordered(T x, T y)',
    `uint2 a = as_uint2(x), b = as_uint2(y);
    return (a.hi & ~${SIGN}) < (b.hi & ~${SIGN}) + (a.lo < b.lo) ? (uint4)(b, a) : (uint4)(a, b);`,
  ),
  // The digits, with the leading one at bit 52 unless all are zero, and the field that goes with them.
  helper(
    'uint3 __f64_normalized(uint2 x)',
    `uint field = x.hi << 1 >> 21;
    uint3 parts = (uint3)(x.lo, (x.hi & 0xfffff) | 0x100000, field);
    if (field == 0) {
      x.hi &= 0xfffff;
      uint shift = __leading_zeros(x) - 11;
      parts = (uint3)(as_uint2(as_ulong(x) << shift), 1 - shift);
    }
    return parts;`,
  ),

  // Rounds digits whose leading one is at bit 63. It adds one to the field, which a subnormal's lower one does not.
  helper(
    'uint2 __f64_round(uint2 digits, uint field)',
    `uint kept = digits.lo >> 11 | digits.hi << 21;
    uint low = kept + (((digits.lo & 0x7ff) + (kept & 1) + 0x3ff) >> 11);
    uint high = (field << 20) + (digits.hi >> 11) + (low < kept);
    return (uint2)(high < ${INFINITE} ? low : 0, min(high, ${INFINITE}u));`,
  ),
  // The same for a product or a quotient, whose leading one may be at bit 62, and whose field may be negative.
  helper(
    'uint2 __f64_round_any(uint2 digits, int field)',
    `uint shift = ~digits.hi >> 31;
    digits = (uint2)(digits.lo << shift, digits.hi << shift | (digits.lo >> 31 & shift));
    field -= shift;
    if (field < 0) digits = __shift_right_sticky(digits, -field);
    return __f64_round(digits, max(field, 0));`,
  ),
];

/** The digits of both terms go just under the top bit, which leaves room for a carry. */
const add = `uint4 both = __f64_ordered(x, y);
  uint2 large = both.lo, small = both.hi;
  uint largeField = max(large.hi << 1 >> 21, 1u), smallField = max(small.hi << 1 >> 21, 1u);
  uint2 a = (uint2)(large.lo << 10, (large.hi - ((largeField - 1) << 20)) << 11 >> 1 | large.lo >> 22);
  uint2 b = (uint2)(small.lo << 10, (small.hi - ((smallField - 1) << 20)) << 11 >> 1 | small.lo >> 22);
  b = __shift_right_sticky(b, largeField - smallField);

  uint subtracts = as_int(large.hi ^ small.hi) >> 31;
  uint low = a.lo + ((b.lo ^ subtracts) - subtracts);
  uint carry = subtracts ? low <= a.lo : low < a.lo;
  uint2 sum = (uint2)(low, a.hi + (b.hi ^ subtracts) + carry);

  uint shift = min(__leading_zeros(sum), largeField);
  uint2 result = __f64_round(as_uint2(as_ulong(sum) << shift), largeField - shift);
  result.hi = (sum.lo | sum.hi) != 0 ? result.hi | (large.hi & ${SIGN}) : large.hi & small.hi & ${SIGN};
  uint2 special = (uint2)(large.lo, large.hi | (smallField == 2047 ? subtracts & ${QUIET_NAN} : 0));
  return as_T(largeField == 2047 ? special : result);`;

/** Declares the digits in `parts` as four limbs, which are short enough for a column of their products to fit a word. */
function limbs(name: string, parts: string): string {
  return `uint ${name}0 = ${parts}.x & 0x3fff, ${name}1 = ${parts}.x >> 14 & 0x3fff;
    uint ${name}2 = (${parts}.x >> 28 | ${parts}.y << 4) & 0x3fff, ${name}3 = ${parts}.y >> 10;`;
}

/** Only the smaller factor is normalized: if the larger is subnormal too, the product is 0 whatever its digits. */
const multiply = `uint4 both = __f64_ordered(x, y);
  uint3 large = (uint3)(both.x, (both.y & 0xfffff) | 0x100000, both.y << 1 >> 21), small = __f64_normalized(both.hi);
  ${limbs('a', 'large')}
  ${limbs('b', 'small')}
  uint c0 = a0 * b0;
  uint c1 = (c0 >> 14) + a0 * b1 + a1 * b0;
  uint c2 = (c1 >> 14) + a0 * b2 + a1 * b1 + a2 * b0;
  uint c3 = (c2 >> 14) + a0 * b3 + a1 * b2 + a2 * b1 + a3 * b0;
  uint c4 = (c3 >> 14) + a1 * b3 + a2 * b2 + a3 * b1;
  uint c5 = (c4 >> 14) + a2 * b3 + a3 * b2;
  uint low = (c3 & 0x3fff) | (c4 & 0x3fff) << 14 | c5 << 28 | min((c0 | c1 | c2) & 0x3fff, 1u);
  uint2 result = __f64_round_any((uint2)(low, (c5 >> 4) + (a3 * b3 << 10)), large.z + small.z - 1023);

  result.hi = small.y == 0 ? 0 : result.hi;
  result = large.z == 2047 ? (uint2)(both.x, (both.y & ~${SIGN}) | (small.y == 0 ? ${QUIET_NAN} : 0)) : result;
  return as_T((uint2)(result.lo, result.hi | ((both.y ^ both.w) & ${SIGN})));`;

/**
 * Long division in three steps. A float estimates each step's digits to within about one, on either side, and the next
 * step makes up for the error. What is left over is small, so it can be worked out modulo 2^64.
 */
const divide = `uint3 a = __f64_normalized(as_uint2(x)), b = __f64_normalized(as_uint2(y));
  long rest = as_long(a.xy), divisor = as_long(b.xy);
  float inverse = 0x1p18f / (int)(b.y << 8 | b.x >> 24 | 0x10000000);
  int first = rint((int)(rest >> 23) * inverse);
  rest = (rest << 19) - (uint)first * divisor;
  int second = rint((int)(rest >> 24) * inverse);
  rest = (rest << 18) - second * divisor;
  int third = rint((int)(rest >> 24) * inverse);
  rest = (rest << 18) - third * divisor;
  long quotient = ((long)first << 36) + ((long)second << 18) + (third - (rest < 0));
  uint2 result = __f64_round_any(as_uint2(quotient << 8 | (rest != 0)), a.z - b.z + 1022);

  int vanishes = (a.y == 0) | (b.z == 2047), overflows = (b.y == 0) | (a.z == 2047);
  uint special = (vanishes & overflows) | isunordered(x, y) ? ${QUIET_NAN} : overflows ? ${INFINITE} : 0;
  result = vanishes | overflows ? (uint2)(0, special) : result;
  return as_T((uint2)(result.lo, result.hi | ((as_uint2(x).hi ^ as_uint2(y).hi) & ${SIGN})));`;

/** A float's root gives 22 digits, and two of Newton's steps add 17 and 16, each from an exact remainder. */
const squareRoot = `uint3 parts = __f64_normalized(as_uint2(x));
  long square = as_long(parts.xy) << (~parts.z & 1);
  float rough = sqrt((float)((int)(square >> 24) | 1)), inverse = 1 / rough;
  long root = (long)(int)rint(rough * 128) << 17;
  root += (int)rint((int)(((square << 24) - root * root) >> 32) * inverse * 128);
  root = (root << 16) + (int)rint((int)(((square << 24) - root * root) >> 12) * inverse * 8);
  long rest = (square << 56) - root * root;
  uint2 result = __f64_round(as_uint2((root - (rest < 0)) << 9 | (rest != 0)), (parts.z + 1021) >> 1);

  uint2 special = signbit(x) & (parts.y != 0) ? (uint2)(0, ${QUIET_NAN}) : as_uint2(x);
  return as_T(signbit(x) | (parts.y == 0) | (parts.z == 2047) ? special : result);`;

/** `carry` is what to add before the bits of `fraction` are cleared. `reachesOne` decides for magnitudes below 1. */
function toWholeNumber(name: string, carry: string, reachesOne: string): Definition {
  return lanewise(
    DOUBLE,
    `T __f64_${name}(T x)`,
    `I size = __magnitude(x), fraction = (LEAST_NORMAL_BITS - 1) >> clamp((int)(size >> 52) - BIAS, 0, 52);
    I whole = (size + (${carry})) & ~fraction, small = ${reachesOne} ? as_I(1.0) : 0;
    I rounded = size < as_I(1.0) ? small : whole;
    return as_T(rounded | (as_I(x) & ~MAGNITUDE_MASK));`,
  );
}

function comparison(name: string, operator: string): Definition {
  return generic(
    DOUBLE,
    `Truth __f64_${name}(T x, T y)`,
    `return (__f64_rank(x) ${operator} __f64_rank(y)) & isordered(x, y);`,
  );
}

const conversions: readonly Definition[] = [
  lanewise(
    ['float'],
    'doublen __f64_from(T x)',
    `uint size = as_uint(x) & ~${SIGN}, shift = max(__leading_zeros(size), 8u) - 8, digits = size << shift;
    uint high = (digits >> 3) + (size < 0x7f800000 ? (896 - shift) << 20 : 0x70000000);
    return as_double((uint2)(digits << 29, (size == 0 ? 0 : high) | (as_uint(x) & ${SIGN})));`,
  ),
  lanewise(
    ['int', 'uint'],
    'doublen __f64_from(T x)',
    `uint size = x < 0 ? -as_uint(x) : as_uint(x), shift = __leading_zeros(size), digits = size << shift;
    uint high = ((1053 - shift) << 20) + (digits >> 11) + (x < 0 ? ${SIGN} : 0);
    return as_double((uint2)(digits << 21, size == 0 ? 0 : high));`,
  ),
  lanewise(
    ['long', 'ulong'],
    'doublen __f64_from(T x)',
    `ulong size = abs(x);
    uint shift = __leading_zeros(as_uint2(size));
    uint2 result = __f64_round(as_uint2(size << shift), shift == 64 ? 0 : 1085 - shift);
    return as_double((uint2)(result.lo, result.hi | (x < 0 ? ${SIGN} : 0)));`,
  ),

  lanewise(
    DOUBLE,
    'floatn __f64_to_float(T x)',
    `uint2 words = as_uint2(x);
    int field = (words.hi << 1 >> 21) - (1023 - 127);
    uint digits = 0x40000000 | words.hi << 12 >> 2 | words.lo >> 22 | min(words.lo << 10, 1u);
    uint excess = 7 + max(1 - field, 0);
    uint rounded = (digits + (1u << (excess - 1)) - 1 + (digits >> excess & 1)) >> excess;
    uint size = excess > 31 ? 0 : (max(field - 1, 0) << 23) + rounded, special = isnan(x) ? 0x7fc00000 : 0x7f800000;
    return as_float((field < 255 ? size : special) | (words.hi & ${SIGN}));`,
  ),
  lanewise(
    DOUBLE,
    'uintn __f64_to_uint(T x)',
    `uint2 words = as_uint2(x);
    uint field = words.hi << 1 >> 21, digits = ${SIGN} | words.hi << 11 | words.lo >> 21;
    uint size = field < 1023 ? 0 : digits >> (1054 - field);
    return words.hi & ${SIGN} ? -size : size;`,
  ),
  lanewise(
    DOUBLE,
    'U __f64_to_ulong(T x)',
    `uint high = as_uint2(x).hi, field = high << 1 >> 21;
    U size = field < 1023 ? 0 : (as_U(x) << 11 | ~MAGNITUDE_MASK) >> (1086 - field);
    return high & ${SIGN} ? -size : size;`,
  ),
];

export const doubleRoutines: readonly Definition[] = [
  ...helpers,
  ...conversions,
  lanewise(DOUBLE, 'T __f64_add(T x, T y)', add),
  lanewise(DOUBLE, 'T __f64_multiply(T x, T y)', multiply),
  lanewise(DOUBLE, 'T __f64_divide(T x, T y)', divide),
  lanewise(DOUBLE, 'T __f64_sqrt(T x)', squareRoot),
  generic(DOUBLE, 'T __f64_fabs(T x)', 'return as_T(__magnitude(x));'),

  toWholeNumber('trunc', '0', '0'),
  toWholeNumber('floor', 'as_I(x) < 0 ? fraction : 0', '(as_I(x) < 0) & (size != 0)'),
  toWholeNumber('ceil', 'as_I(x) < 0 ? 0 : fraction', 'as_I(x) > 0'),
  toWholeNumber('rint', '((fraction >> 1) + ((size & (fraction + 1)) != 0)) & fraction', 'size > as_I(0.5)'),

  // An integer that orders as the value does, and is the same for both zeros.
  generic(DOUBLE, 'I __f64_rank(T x)', 'return as_I(x) < 0 ? ~MAGNITUDE_MASK - as_I(x) : as_I(x);'),
  comparison('equal', '=='),
  comparison('less', '<'),
  comparison('at_most', '<='),
];
