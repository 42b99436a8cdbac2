import { groupSource } from '../group-kernels.js';
import { randomHeader } from './random-header.js';

/**
 * Needs T, the type that is stored; LANES, how many of them one block of the generator gives; FROM_BITS, the function that
 * makes them; BLOCKS, how many blocks an item takes; IS_DOUBLE; and MIXES_STORES.
 */
export const randomSource = `${groupSource}
#if IS_DOUBLE
#define KP_RANDOM_DOUBLE
#endif
${randomHeader}
typedef PASTE(T, LANES) Block;

#if LANES == 4
INLINE Block integers(uint4 bits) { return PASTE(PASTE(convert_, T), 4)(bits); }
#else
INLINE ulong2 integers(uint4 bits) { return upsample(bits.odd, bits.even); }
#endif

INLINE ushort4 half_bits(float4 values) {
  ushort4 rounded;
  vstore_half4(values, 0, (half *)&rounded);
  return rounded;
}

/* A half has 11 significant bits. Rounding more of them could give 1. */
INLINE ushort4 uniform_halves(uint4 bits) { return half_bits(kp_uniform(bits & 0xffe00000u)); }
INLINE ushort4 normal_halves(uint4 bits) { return half_bits(kp_normal(bits)); }

INLINE uint block_of_item(uint turn) { return ((uint)get_group_id(0) * BLOCKS + turn) * GROUP + (uint)get_local_id(0); }

/* Stores those of a block's values that fall within 'out'. A place before its start wraps around to one past its end. */
INLINE void store_within(Block values, global T *out, uint at, uint length) {
  if (at < length) out[at] = values.x;
  if (at + 1 < length) out[at + 1] = values.y;
#if LANES == 4
  if (at + 2 < length) out[at + 2] = values.z;
  if (at + 3 < length) out[at + 3] = values.w;
#endif
}

/* For a view that is aligned for blocks. Unless MIXES_STORES, it leaves out the values after the last whole block. */
GROUP_KERNEL fill_blocks(global T *out, uint length, ulong seed, ulong first_block) {
  for (uint turn = 0; turn < BLOCKS; turn++) {
    uint block = block_of_item(turn);
    if (block >= length / LANES) break;
    ((global Block *)out)[block] = FROM_BITS(kp_random_bits(seed, 0, first_block + block));
  }
#if MIXES_STORES
  uint last = length / LANES;
  if (get_global_id(0) == 0 && length % LANES > 0) {
    store_within(FROM_BITS(kp_random_bits(seed, 0, first_block + last)), out, last * LANES, length);
  }
#endif
}

/* For any view. It leaves out the first block's first 'skipped' values. */
GROUP_KERNEL fill_values(global T *out, uint length, ulong seed, ulong first_block, uint skipped) {
  for (uint turn = 0; turn < BLOCKS; turn++) {
    uint block = block_of_item(turn);
    if (block * LANES >= length + skipped) break;
    store_within(FROM_BITS(kp_random_bits(seed, 0, first_block + block)), out, block * LANES - skipped, length);
  }
}
`;
