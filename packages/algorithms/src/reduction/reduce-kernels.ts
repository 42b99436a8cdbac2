import { groupScanSource } from '../group-kernels.js';

/** Each group combines one span of the input, a multiple of 4 × GROUP elements. Needs COMMUTATIVE. */
export const reduceSource = `${groupScanSource}
#if COMMUTATIVE
#define LOADS 8

INLINE Quad combine_lanes(Quad a, Quad b) { return (COMBINE); }

/* Neighbouring items read neighbouring quads, with several loads in flight. */
INLINE T combine_share(global const T *input, uint begin, uint end, uint span, T identity) {
  global const Quad *quads = (global const Quad *)input;
  uint id = get_local_id(0), at = begin / 4 + id;
  Quad lanes = (Quad)(identity);
  #pragma unroll 1
  for (; at + (LOADS - 1) * GROUP < end / 4; at += LOADS * GROUP) {
    Quad loaded[LOADS];
    UNROLLED for (uint i = 0; i < LOADS; i++) loaded[i] = (quads + at)[i * GROUP];
    UNROLLED for (uint i = 0; i < LOADS / 2; i++) loaded[i] = combine_lanes(loaded[i], loaded[i + LOADS / 2]);
    lanes = combine_lanes(lanes, combine_lanes(combine_lanes(loaded[0], loaded[1]), combine_lanes(loaded[2], loaded[3])));
  }
  for (; at < end / 4; at += GROUP) lanes = combine_lanes(lanes, quads[at]);
  T share = combine_quad(lanes);
  for (uint i = end / 4 * 4 + id; i < end; i += GROUP) share = combine(share, input[i]);
  return share;
}

#else
/* The order matters, so each item takes consecutive elements. */
INLINE T combine_share(global const T *input, uint begin, uint end, uint span, T identity) {
  global const Quad *quads = (global const Quad *)input;
  uint at = begin + (uint)get_local_id(0) * (span / GROUP), stop = min(end, at + span / GROUP);
  T share = identity;
  for (; at + 4 <= stop; at += 4) share = combine(share, combine_quad(quads[at / 4]));
  for (; at < stop; at++) share = combine(share, input[at]);
  return share;
}
#endif

GROUP_KERNEL reduce_spans(global const T *restrict input, uint length, uint span, T identity, global T *totals, uint first_span) {
  local T shared[SCAN_SLOTS];
  uint group = get_group_id(0), begin = group * span;
  T total;
  scan_group(combine_share(input, begin, min(length, begin + span), span, identity), identity, shared, &total);
  if (get_local_id(0) == 0) totals[first_span + group] = total;
}
`;
