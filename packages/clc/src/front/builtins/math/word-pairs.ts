/** Steps of floating-point arithmetic in integers, on 64 bits as the words `.lo` and `.hi`. None of them branches. */
import { type Definition, scalar } from '../definition.js';

export const wordPairFunctions: readonly Definition[] = [
  // A conversion to float finds the leading one in far fewer steps than Dawn's `clz`. With the next bit clear, it cannot
  // round up to the next power of two.
  scalar(
    ['uint'],
    'uint __quick_clz(uint x)',
    `uint field = as_uint((float)as_int(x & ~(x >> 1))) >> 23;
    return as_int(x) < 0 ? 0 : min(158 - field, 32u);`,
  ),
  scalar(
    ['uint'],
    'uint __leading_zeros(uint2 x)',
    'return __quick_clz(x.hi != 0 ? x.hi : x.lo) + (x.hi != 0 ? 0 : 32);',
  ),
  // The lowest bit of the result records whether any set bit fell off.
  scalar(
    ['uint'],
    'uint2 __shift_right_sticky(uint2 x, uint count)',
    `count = min(count, 63u);
    uint low = count < 32 ? x.lo : x.hi, high = count < 32 ? x.hi : 0;
    uint lost = low << 1 << ~count | (count < 32 ? 0 : x.lo);
    return (uint2)(low >> count | high << 1 << ~count | min(lost, 1u), high >> count);`,
  ),
];
