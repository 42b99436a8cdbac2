/** Steps of floating-point arithmetic in integers, on a pair of words `.lo` and `.hi`. None of them branches. */
import type { ScalarName } from '../../../ir/index.js';
import { type Definition, scalar } from '../definition.js';

const WORDS: readonly ScalarName[] = ['uint', 'ulong'];

export const wordPairFunctions: readonly Definition[] = [
  scalar(['uint'], 'uint __leading_zeros(T x)', 'return clz(x);'),
  scalar(['ulong'], 'uint __leading_zeros(T x)', 'return __leading_zeros((uint2)((uint)x, (uint)(x >> 32)));'),
  scalar(
    WORDS,
    'uint __leading_zeros(S2 x)',
    'return __leading_zeros(x.hi != 0 ? x.hi : x.lo) + (x.hi != 0 ? 0 : BITS);',
  ),

  scalar(
    WORDS,
    'S2 __shift_left(S2 x, uint count)',
    `S low = x.lo << count, high = x.hi << count | x.lo >> 1 >> ~count;
    return (S2)(count < BITS ? low : 0, count < BITS ? high : low);`,
  ),
  // The lowest bit of the result records whether any set bit fell off.
  scalar(
    WORDS,
    'S2 __shift_right_sticky(S2 x, uint places)',
    `uint count = min(places, 2u * BITS - 1);
    S low = count < BITS ? x.lo : x.hi, high = count < BITS ? x.hi : 0;
    S lost = low << 1 << ~count | (count < BITS ? 0 : x.lo);
    return (S2)(low >> count | high << 1 << ~count | (lost != 0), high >> count);`,
  ),
];
