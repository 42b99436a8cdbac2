import { groupSource } from '../group-kernels.js';

/**
 * Finds an element's bin. It reads every type as integers and compares keys, which bins.ts defines; floating point serves
 * only to guess a bin. Needs T (the keys' type), BITS, IS_FLOAT, UNIT_BINS (one key for each bin) and WHOLE_RANGE (every
 * key has a bin).
 */
export const binningSource = `${groupSource}
#define BINS T lowest, T highest, uint bins, float first_bin, float scale, global const T *edges
#define PASS_BINS lowest, highest, bins, first_bin, scale, edges

#if BITS == 64
#define UNSIGNED ulong
#else
#define UNSIGNED uint
#endif

/* Turns an element's bits into its key, and a key back into the bits. */
INLINE T key_of(T bits) {
#if IS_FLOAT
  return bits ^ (bits >> (BITS - 1) & (T)(((UNSIGNED)1 << (BITS - 1)) - 1));
#else
  return bits;
#endif
}

/* Roughly the difference of two elements, from their bits. */
INLINE float difference(T upper, T lower) {
#if !IS_FLOAT
  return (float)((UNSIGNED)upper - (UNSIGNED)lower);
#elif BITS == 16
  /* A half's fields, moved to a float's places, make a number that is 2^112 times too small. */
  return (as_float((uint)upper << 13 & 0x8fffe000) - as_float((uint)lower << 13 & 0x8fffe000)) * 0x1p112f;
#elif BITS == 32
  return as_float(upper) - as_float(lower);
#elif HAS_DOUBLE
  return (float)(as_double(upper) - as_double(lower));
#else
  return 0;
#endif
}

/* Finds the last bin whose edge is not above the key. A guess that is d bins out costs about 2 log d more steps. */
INLINE uint search(T key, uint guess, uint bins, global const T *edges) {
  uint low = guess, high = guess + 1;
  for (uint step = 1; key < edges[low]; step *= 2) high = low, low -= min(step, low);
  for (uint step = 1; high < bins && key >= edges[high]; step *= 2) low = high, high = min(high + step, bins);
  while (high - low > 1) {
    uint middle = (low + high) / 2;
    if (key < edges[middle]) high = middle;
    else low = middle;
  }
  return low;
}

INLINE bool has_bin(T bits, BINS) { return WHOLE_RANGE || (key_of(bits) >= lowest && key_of(bits) <= highest); }

INLINE uint bin_of(T bits, BINS) {
  T key = key_of(bits);
#if UNIT_BINS
  return (uint)((UNSIGNED)key - (UNSIGNED)lowest);
#else
  uint bin = (uint)fmin(difference(bits, key_of(lowest)) * scale + first_bin, (float)(bins - 1));
  if (key < edges[bin] || (bin + 1 < bins && key >= edges[bin + 1])) bin = search(key, bin, bins, edges);
  return bin;
#endif
}
`;

/**
 * Each group counts one span of the input, a multiple of 16 bytes. Needs CAPACITY, COPIES and IN_FLIGHT, the
 * loads that an item makes before it uses any. A group keeps COPIES tallies of CAPACITY bins in local memory, interleaved
 * so that the items of a warp use different banks. With no COPIES it counts in global memory.
 */
export const histogramSource = `${binningSource}
#define PER_LOAD (128 / BITS)

#if COPIES
#define TALLY local uint *tally
#define COUNT_IN(bin) INCREMENT(tally[(bin) * COPIES + (uint)get_local_id(0) % COPIES])
#else
#define TALLY global uint *tally
#define COUNT_IN(bin) atomic_inc(&tally[bin])
#endif

/* Bytes are tallied by value, and the 256 values get their bins at the end. */
#define BY_VALUE (BITS == 8)

INLINE void count_value(T bits, BINS, TALLY) {
#if BY_VALUE
  COUNT_IN((uchar)bits);
#else
  if (!has_bin(bits, PASS_BINS)) return;
  uint bin = bin_of(bits, PASS_BINS);
  COUNT_IN(bin);
#endif
}

#define COUNT(bits) count_value(bits, PASS_BINS, tally)

#if BITS == 8
#define COUNT_WORD(word) COUNT((T)(word)), COUNT((T)((word) >> 8)), COUNT((T)((word) >> 16)), COUNT((T)((word) >> 24))
#elif BITS == 16
#define COUNT_WORD(word) COUNT((T)(word)), COUNT((T)((word) >> 16))
#else
#define COUNT_WORD(word) COUNT(PASTE(as_, T)(word))
#endif

INLINE void count_words(uint4 words, BINS, TALLY) {
#if BITS == 64
  COUNT_WORD(words.xy), COUNT_WORD(words.zw);
#else
  COUNT_WORD(words.x), COUNT_WORD(words.y), COUNT_WORD(words.z), COUNT_WORD(words.w);
#endif
}

INLINE void count_span(global const T *input, uint length, uint span, BINS, TALLY) {
  global const uint4 *vectors = (global const uint4 *)input;
  uint id = get_local_id(0), begin = (uint)get_group_id(0) * span, end = min(length, begin + span), at = begin / PER_LOAD + id;
#if IN_FLIGHT > 1
  #pragma unroll 1
  for (; at + (IN_FLIGHT - 1) * GROUP < end / PER_LOAD; at += IN_FLIGHT * GROUP) {
    uint4 loaded[IN_FLIGHT];
    UNROLLED for (uint i = 0; i < IN_FLIGHT; i++) loaded[i] = (vectors + at)[i * GROUP];
    UNROLLED for (uint i = 0; i < IN_FLIGHT; i++) count_words(loaded[i], PASS_BINS, tally);
  }
#endif
  #pragma unroll 1
  for (; at < end / PER_LOAD; at += GROUP) count_words(vectors[at], PASS_BINS, tally);
  for (at = end / PER_LOAD * PER_LOAD + id; at < end; at += GROUP) COUNT(input[at]);
}

/* A launch of one group may first zero \`stale\` counts. */
GROUP_KERNEL count_spans(global const T *input, uint length, uint span, BINS, global uint *counts, uint stale) {
  if (stale > 0) {
    for (uint bin = get_local_id(0); bin < stale; bin += GROUP) counts[bin] = 0;
#if GROUP > 1
    barrier(CLK_GLOBAL_MEM_FENCE);
#endif
  }
#if COPIES
  local uint tally[CAPACITY * COPIES];
  uint id = get_local_id(0), tallied = BY_VALUE ? 256 : bins;
  for (uint slot = id; slot < tallied * COPIES; slot += GROUP) tally[slot] = 0;
  sync_group();
  count_span(input, length, span, PASS_BINS, tally);
  sync_group();
  for (uint at = id; at < tallied; at += GROUP) {
    uint count = 0;
    for (uint copy = 0; copy < COPIES; copy++) count += tally[at * COPIES + (at + copy) % COPIES];
#if BY_VALUE
    if (count > 0 && has_bin((T)at, PASS_BINS)) atomic_add(&counts[bin_of((T)at, PASS_BINS)], count);
#else
    if (count > 0) atomic_add(&counts[at], count);
#endif
  }
#else
  count_span(input, length, span, PASS_BINS, counts);
#endif
}
`;
