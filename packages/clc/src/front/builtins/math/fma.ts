/** `fma`, rounded once as the specification demands. A writer whose target is known to fuse should use that instead. */
import { type Definition, lanewise, scalar } from '../definition.js';

/** The product is exact as a double. Rounding the sum to odd keeps the second rounding from meeting a false tie. */
const throughDouble = `double product = (double)x * y;
  double sum = product + z;
  double zPart = sum - product;
  double error = (product - (sum - zPart)) + (z - zPart);
  long bits = as_long(sum);
  if (fabs(error) > 0) bits = (bits - ((error < 0) != (sum < 0))) | 1;
  return as_double(bits);`;

/**
 * A float's, with no branch, since some drivers take long to compile those. Both terms have their leading one at about
 * bit 61 of two words. A subnormal's is lower, but there are enough bits below it that it need not be normalized.
 */
const inTwoWords = `uint xSize = __magnitude(x), ySize = __magnitude(y), zSize = __magnitude(z);
  uint xField = max(xSize >> 23, 1u), yField = max(ySize >> 23, 1u), zField = max(zSize >> 23, 1u);
  uint a = xSize - ((xField - 1) << 23), b = ySize - ((yField - 1) << 23), c = zSize - ((zField - 1) << 23);
  uint aHigh = a >> 12, aLow = a & 0xfff, bHigh = b >> 12, bLow = b & 0xfff;
  uint high = aHigh * bHigh + ((aHigh * bLow + aLow * bHigh + (aLow * bLow >> 12)) >> 12);
  uint2 product = (uint2)(a * b << 14, high << 6 | (a * b >> 18 & 63)), addend = (uint2)(0, c << 6);
  int lead = min(a, b) == 0 ? 0 : as_int(xField + yField - 126 - zField);
  uint productSign = as_uint(x) ^ as_uint(y), field = zField + max(lead, 0);

  uint2 large = lead > 0 ? product : addend;
  uint2 small = __shift_right_sticky(lead > 0 ? addend : product, max(lead, -lead));
  uint subtracts = as_int(productSign ^ as_uint(z)) >> 31, low = large.lo + ((small.lo ^ subtracts) - subtracts);
  uint carry = subtracts ? low <= large.lo : low < large.lo, upper = large.hi + (small.hi ^ subtracts) + carry;
  uint negative = as_int(upper) >> 31;
  uint2 sum = (uint2)((low ^ negative) - negative, (upper ^ negative) - (low == 0 ? negative : 0));

  uint shift = min(__leading_zeros(sum), field + 1);
  uint2 digits = as_uint2(as_ulong(sum) << shift);
  uint roundsUp = (((digits.hi & 0xff) | min(digits.lo, 1u)) + (digits.hi >> 8 & 1) + 0x7f) >> 8;
  uint size = min(((field + 1 - shift) << 23) + (digits.hi >> 8) + roundsUp, 0x7f800000u);
  uint sign = (lead > 0 ? productSign : as_uint(z)) ^ negative;
  uint bits = (sum.lo | sum.hi) != 0 ? size | (sign & 0x80000000) : productSign & as_uint(z) & 0x80000000;

  uint larger = max(xSize, ySize);
  int isInvalid = (min(a, b) == 0) | (zSize + (subtracts & 1) > INFINITY_BITS);
  uint notFinite = isInvalid ? 0x7fc00000 : larger | (productSign & 0x80000000);
  uint withAddend = zField == 255 ? as_uint(z) : bits;
  return as_T(larger < INFINITY_BITS ? withAddend : notFinite);`;

/** A double's adds in two words, `.hi` and `.lo`. Both terms start just under the top bit, which leaves room for a carry. */
const throughIntegers = `if (!__is_regular(x) || !__is_regular(y)) return x * y + z;
  if (!isfinite(z)) return z;
  U xDigits = __digits(x) << (BITS - 2 - MANTISSA_BITS), yDigits = __digits(y) << (BITS - 1 - MANTISSA_BITS);
  U2 product = (U2)(xDigits * yDigits, mul_hi(xDigits, yDigits));
  T productSign = __flip_sign(x, y);
  int productExponent = __exponent(x) + __exponent(y) + 1;

  int present = __magnitude(z) != 0;
  U2 addend = (U2)((U)0, present ? __digits(z) << (BITS - 2 - MANTISSA_BITS) : 0);
  int addendExponent = present ? __exponent(z) : productExponent;

  int exponent = max(productExponent, addendExponent);
  product = __shift_sticky(product, exponent - productExponent);
  addend = __shift_sticky(addend, exponent - addendExponent);
  int productLeads = product.hi == addend.hi ? product.lo > addend.lo : product.hi > addend.hi;
  U2 large = productLeads ? product : addend, small = productLeads ? addend : product;

  U2 sum;
  if (signbit(productSign) == signbit(z)) {
    sum = large + small;
    sum.hi += sum.lo < large.lo;
  } else {
    sum = large - small;
    sum.hi -= large.lo < small.lo;
  }
  if ((sum.hi | sum.lo) == 0) return 0;
  int excess = BITS - clz(sum.hi);
  int scale = exponent - (2 * BITS - 2) + excess;
  return __compose(__shift_sticky(sum, excess).lo, scale, productLeads ? productSign : z);`;

export const fmaFunctions: readonly Definition[] = [
  // Shifts two words to the right. The lowest bit records whether any set bit fell off.
  scalar(
    ['ulong'],
    'S2 __shift_sticky(S2 value, int count)',
    `if (count >= BITS) {
      value = (S2)(value.hi | (value.lo != 0), (S)0);
      count -= BITS;
    }
    if (count >= BITS) return (S2)((S)(value.lo != 0), (S)0);
    if (count == 0) return value;
    S lost = value.lo << (BITS - count);
    return (S2)(value.hi << (BITS - count) | value.lo >> count | (lost != 0), value.hi >> count);`,
  ),
  lanewise(['float'], 'T fma(T x, T y, T z)', (_, { fp64, softwareDoubles }) =>
    fp64 && !softwareDoubles ? throughDouble : inTwoWords,
  ),
  lanewise(['double'], 'T fma(T x, T y, T z)', throughIntegers),
];
