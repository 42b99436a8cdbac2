import { groupSource } from './group.js';

/**
 * Each group counts one span of the input, a multiple of 16 bytes.
 *
 * Needs T, BITS, DIFFERENCE (a type in which value - lowest cannot overflow), UNIT_BINS (one integer for each bin),
 * WHOLE_RANGE (every value has a bin), and CAPACITY and COPIES. A group keeps COPIES tallies of CAPACITY bins in local
 * memory, interleaved so that the items of a warp use different banks. With no COPIES it counts in global memory.
 */
export const histogramSource = `${groupSource}
#define PER_LOAD (128 / BITS)
#define BINS T lowest, T highest, uint bins, float scale, global const T *edges

#if COPIES
#define TALLY local uint *tally
#define COUNT_IN(bin) INCREMENT(tally[(bin) * COPIES + (uint)get_local_id(0) % COPIES])
#else
#define TALLY global uint *tally
#define COUNT_IN(bin) atomic_inc(&tally[bin])
#endif

INLINE void count_value(T value, BINS, TALLY) {
  if (!WHOLE_RANGE && !(value >= lowest && value <= highest)) return;
  DIFFERENCE offset = (DIFFERENCE)value - (DIFFERENCE)lowest;
#if UNIT_BINS
  uint bin = (uint)offset;
#else
  /* The estimate is rounded; the edges are exact. */
  uint bin = (uint)fmin((float)offset * scale, (float)(bins - 1));
  while (value < edges[bin]) bin--;
  while (bin + 1 < bins && value >= edges[bin + 1]) bin++;
#endif
  COUNT_IN(bin);
}

#define COUNT(value) count_value(value, lowest, highest, bins, scale, edges, tally)

#if BITS == 8
#define COUNT_WORD(word) COUNT((T)(word)), COUNT((T)((word) >> 8)), COUNT((T)((word) >> 16)), COUNT((T)((word) >> 24))
#elif BITS == 16
#define COUNT_WORD(word) COUNT((T)(word)), COUNT((T)((word) >> 16))
#else
#define COUNT_WORD(word) COUNT(PASTE(as_, T)(word))
#endif

INLINE void count_span(global const T *input, uint length, uint span, BINS, TALLY) {
  uint id = get_local_id(0), begin = (uint)get_group_id(0) * span, end = min(length, begin + span);
#if UNIT_BINS
  #pragma unroll 2
#endif
  for (uint at = begin / PER_LOAD + id; at < end / PER_LOAD; at += GROUP) {
    uint4 words = ((global const uint4 *)input)[at];
#if BITS == 64
    COUNT_WORD(words.xy), COUNT_WORD(words.zw);
#else
    COUNT_WORD(words.x), COUNT_WORD(words.y), COUNT_WORD(words.z), COUNT_WORD(words.w);
#endif
  }
  for (uint at = end / PER_LOAD * PER_LOAD + id; at < end; at += GROUP) COUNT(input[at]);
}

GROUP_KERNEL count_spans(global const T *input, uint length, uint span, BINS, global uint *counts) {
#if COPIES
  local uint tally[CAPACITY * COPIES];
  uint id = get_local_id(0);
  for (uint slot = id; slot < bins * COPIES; slot += GROUP) tally[slot] = 0;
  sync_group();
  count_span(input, length, span, lowest, highest, bins, scale, edges, tally);
  sync_group();
  for (uint bin = id; bin < bins; bin += GROUP) {
    uint count = 0;
    for (uint copy = 0; copy < COPIES; copy++) count += tally[bin * COPIES + (bin + copy) % COPIES];
    if (count > 0) atomic_add(&counts[bin], count);
  }
#else
  count_span(input, length, span, lowest, highest, bins, scale, edges, counts);
#endif
}
`;
