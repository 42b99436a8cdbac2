/** `fma`, rounded once as the specification demands. A writer whose target is known to fuse should use that instead. */
import { scalars } from '../../../ir/index.js';
import { type Definition, floats, lanewise, scalar } from '../definition.js';

/** The product is exact as a double. Rounding the sum to odd keeps the second rounding from meeting a false tie. */
const throughDouble = `double product = (double)x * y;
  double sum = product + z;
  double zPart = sum - product;
  double error = (product - (sum - zPart)) + (z - zPart);
  long bits = as_long(sum);
  if (fabs(error) > 0) bits = (bits - ((error < 0) != (sum < 0))) | 1;
  return as_double(bits);`;

/** Adds in two words, `.hi` and `.lo`. Both terms start just under the top bit, which leaves room for a carry. */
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
    ['uint', 'ulong'],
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
  lanewise(floats, 'T fma(T x, T y, T z)', (type, { fp64, softwareDoubles }) =>
    fp64 && !softwareDoubles && type === scalars.float ? throughDouble : throughIntegers,
  ),
];
