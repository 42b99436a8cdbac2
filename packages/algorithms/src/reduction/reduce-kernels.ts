import { groupScanSource } from '../group-kernels.js';

/** The terms of a reduction of one buffer. Another source may define the same macros to compute its terms. */
export const bufferTermsSource = `
#define INPUTS global const T *restrict input
#define PASS_INPUTS input
#define TERM(at) input[at]
#define QUAD_OF_TERMS(quad) ((global const Quad *)input)[quad]
`;

/**
 * Each group combines one span of the terms, a multiple of 4 × GROUP. It follows `groupScanSource` and the macros of the
 * terms. Needs COMMUTATIVE, and may be given LOADS, a power of two: how many quads an item loads before it uses any.
 */
export const spansSource = `
#ifndef LOADS
#define LOADS 8
#endif

#if COMMUTATIVE
INLINE Quad combine_lanes(Quad a, Quad b) { return (COMBINE); }

/* Neighbouring items read neighbouring quads. */
INLINE T combine_share(INPUTS, uint begin, uint end, uint span, T identity) {
  uint id = get_local_id(0), at = begin / 4 + id;
  Quad lanes = (Quad)(identity);
  #pragma unroll 1
  for (; at + (LOADS - 1) * GROUP < end / 4; at += LOADS * GROUP) {
    Quad loaded[2 * LOADS];
    UNROLLED for (uint i = 0; i < LOADS; i++) loaded[LOADS + i] = QUAD_OF_TERMS((size_t)at + i * GROUP);
    UNROLLED for (uint i = LOADS - 1; i > 0; i--) loaded[i] = combine_lanes(loaded[2 * i], loaded[2 * i + 1]);
    lanes = combine_lanes(lanes, loaded[1]);
  }
  for (; at < end / 4; at += GROUP) lanes = combine_lanes(lanes, QUAD_OF_TERMS(at));
  T share = combine_quad(lanes);
  for (at = end / 4 * 4 + id; at < end; at += GROUP) share = combine(share, TERM(at));
  return share;
}

#else
/* The order matters, so each item takes consecutive terms. */
INLINE T combine_share(INPUTS, uint begin, uint end, uint span, T identity) {
  uint at = begin + (uint)get_local_id(0) * (span / GROUP), stop = min(end, at + span / GROUP);
  T share = identity;
  for (; at + 4 <= stop; at += 4) share = combine(share, combine_quad(QUAD_OF_TERMS(at / 4)));
  for (; at < stop; at++) share = combine(share, TERM(at));
  return share;
}
#endif

GROUP_KERNEL reduce_spans(INPUTS, uint length, uint span, T identity, global T *totals, uint first_span) {
  local T shared[SCAN_SLOTS];
  uint group = get_group_id(0), begin = group * span;
  T total;
  scan_group(combine_share(PASS_INPUTS, begin, min(length, begin + span), span, identity), identity, shared, &total);
  if (get_local_id(0) == 0) totals[first_span + group] = total;
}
`;

export const reduceSource = `${groupScanSource}${bufferTermsSource}${spansSource}`;
