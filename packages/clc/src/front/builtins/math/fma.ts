/** `fma`, rounded once as the specification demands. A writer whose target is known to fuse should use that instead. */
import { scalars } from '../../../ir/index.js';
import { type Definition, floats, lanewise } from '../definition.js';

/** The product is exact as a double. Rounding the sum to odd keeps the second rounding from meeting a false tie. */
const throughDouble = `double product = (double)x * y;
  double sum = product + z;
  double zPart = sum - product;
  double error = (product - (sum - zPart)) + (z - zPart);
  long bits = as_long(sum);
  if (fabs(error) > 0) bits = (bits - ((error < 0) != (sum < 0))) | 1;
  return as_double(bits);`;

/**
 * Adds in a pair of words, with no branch, since some drivers take long to compile those. Both terms have their leading
 * one two or three places under the top. A subnormal's is lower, but enough bits lie below it that it can stay there.
 */
const throughIntegers = `U xSize = __magnitude(x), ySize = __magnitude(y), zSize = __magnitude(z);
  int xField = max((int)(xSize >> MANTISSA_BITS), 1), yField = max((int)(ySize >> MANTISSA_BITS), 1);
  int zField = max((int)(zSize >> MANTISSA_BITS), 1);
  U a = xSize - ((U)(xField - 1) << MANTISSA_BITS), b = ySize - ((U)(yField - 1) << MANTISSA_BITS);
  U c = zSize - ((U)(zField - 1) << MANTISSA_BITS);
  const int spare = BITS - 1 - MANTISSA_BITS;
  U aTop = a << (spare - 1), bTop = b << (spare - 1);
  U productLow = aTop * bTop, productHigh = mul_hi(aTop, bTop), addendHigh = c << (spare - 2);
  int vanishes = (a == 0) | (b == 0), lead = vanishes ? 0 : xField + yField - (BIAS - 1) - zField;
  U productSign = as_U(x) ^ as_U(y), signBit = ~MAGNITUDE_MASK;

  U largeLow = lead > 0 ? productLow : 0, largeHigh = lead > 0 ? productHigh : addendHigh;
  U2 small = __shift_right_sticky((U2)(lead > 0 ? 0 : productLow, lead > 0 ? addendHigh : productHigh), max(lead, -lead));
  U subtracts = as_I(productSign ^ as_U(z)) >> (BITS - 1), low = largeLow + ((small.lo ^ subtracts) - subtracts);
  int carry = (low < largeLow) | ((low == largeLow) & (int)subtracts);
  U high = largeHigh + (small.hi ^ subtracts) + carry, negative = as_I(high) >> (BITS - 1);
  U2 sum = (U2)((low ^ negative) - negative, (high ^ negative) - (low == 0 ? negative : 0));

  uint field = zField + max(lead, 0) + 1, shift = min(__leading_zeros(sum), field);
  U2 digits = __shift_left(sum, shift);
  uint rest = ((uint)digits.hi & ((1 << spare) - 1)) | (digits.lo != 0), isOdd = (uint)digits.hi >> spare & 1;
  U size = ((U)(field - shift) << MANTISSA_BITS) + (digits.hi >> spare) + (rest + isOdd > 1 << (spare - 1));
  U sign = (lead > 0 ? productSign : as_U(z)) ^ negative, bounded = size < INFINITY_BITS ? size : INFINITY_BITS;
  U bits = (low | high) != 0 ? bounded | (sign & signBit) : productSign & as_U(z) & signBit;

  U larger = xSize > ySize ? xSize : ySize, withAddend = zSize < INFINITY_BITS ? bits : as_U(z);
  int isInvalid = vanishes | (zSize + (subtracts & 1) > INFINITY_BITS);
  U notFinite = isInvalid ? as_U((T)NAN) : larger | (productSign & signBit);
  return as_T(larger < INFINITY_BITS ? withAddend : notFinite);`;

export const fmaFunctions: readonly Definition[] = [
  lanewise(floats, 'T fma(T x, T y, T z)', (type, { fp64, softwareDoubles }) =>
    fp64 && !softwareDoubles && type === scalars.float ? throughDouble : throughIntegers,
  ),
];
