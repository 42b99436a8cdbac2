/** Sums of weights. Each group takes one span of the input. Both sources need Weight, the weights' type. */
import { atomicFloatHeader } from '../random/atomic-float-header.js';
import { binningSource } from './kernels.js';

const common = `${binningSource}
#define WEIGHTED global const T *restrict input, global const Weight *restrict weights, uint length, uint span, BINS
`;

/** For a GROUP of 1. Each item adds to a table of its own, of the type Total, which starts as zeros. They start `stride` sums apart. */
export const weightTablesSource = `${common}
GROUP_KERNEL add_spans(WEIGHTED, uint stride, global Total *restrict tables) {
  uint group = get_group_id(0), end = min(length, (group + 1) * span);
  tables += group * stride;
  for (uint at = group * span; at < end; at++) {
    T bits = input[at];
    if (!has_bin(bits, PASS_BINS)) continue;
    uint bin = bin_of(bits, PASS_BINS);
    tables[bin] += weights[at];
  }
}

/* Each item takes \`span\` bins. */
GROUP_KERNEL add_tables(global const Total *tables, uint count, uint stride, uint bins, uint span, global Weight *sums) {
  uint group = get_group_id(0), end = min(bins, (group + 1) * span);
  for (uint bin = group * span; bin < end; bin++) {
    Total sum = 0;
    for (uint table = 0; table < count; table++) sum += tables[table * stride + bin];
    sums[bin] = (Weight)sum;
  }
}
`;

/** Adds with atomics, to tallies as those of `histogramSource`. Needs CAPACITY, COPIES, WEIGHT_BITS and FLOAT_WEIGHTS. */
export const atomicWeightsSource = `${common}
#if WEIGHT_BITS == 64
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif

#if !FLOAT_WEIGHTS && WEIGHT_BITS == 32
#define add_local atomic_add
#define add_global atomic_add
#elif !FLOAT_WEIGHTS
#define add_local atom_add
#define add_global atom_add
#elif WEIGHT_BITS == 32
${atomicFloatHeader}
#define add_local kp_atomic_add_local
#define add_global kp_atomic_add_global
#else
#define ADD_DOUBLE(space) \\
  INLINE void add_##space(__##space double *sum, double weight) { \\
    ulong expected, found = 0; \\
    do { \\
      expected = found; \\
      found = atom_cmpxchg((volatile __##space ulong *)sum, expected, as_ulong(as_double(expected) + weight)); \\
    } while (found != expected); \\
  }
ADD_DOUBLE(local)
ADD_DOUBLE(global)
#endif

#if COPIES
#define ADD(bin, weight) add_local(&tally[(bin) * COPIES + id % COPIES], weight)
#else
#define ADD(bin, weight) add_global(&sums[bin], weight)
#endif
#define LOADS 4

GROUP_KERNEL add_spans(WEIGHTED, global Weight *sums) {
  uint id = get_local_id(0), begin = (uint)get_group_id(0) * span, end = min(length, begin + span);
#if COPIES
  local Weight tally[CAPACITY * COPIES];
  for (uint slot = id; slot < bins * COPIES; slot += GROUP) tally[slot] = 0;
  sync_group();
#endif
  /* An item holds its sum back while its bin stays the same, so that a crowded bin does not keep all items waiting. */
  uint held_bin = 0;
  Weight held = 0;
  #pragma unroll 1
  for (uint at = begin + id; at < end; at += LOADS * GROUP) {
    T bits[LOADS];
    Weight loaded[LOADS];
    UNROLLED for (uint i = 0; i < LOADS; i++) {
      bits[i] = input[min(at + i * GROUP, end - 1)], loaded[i] = weights[min(at + i * GROUP, end - 1)];
    }
    UNROLLED for (uint i = 0; i < LOADS; i++) {
      if (at + i * GROUP < end && has_bin(bits[i], PASS_BINS)) {
        uint bin = bin_of(bits[i], PASS_BINS);
        if (bin != held_bin && held != 0) ADD(held_bin, held), held = 0;
        held_bin = bin, held += loaded[i];
      }
    }
  }
  if (held != 0) ADD(held_bin, held);
#if COPIES
  sync_group();
  for (uint bin = id; bin < bins; bin += GROUP) {
    Weight sum = 0;
    for (uint copy = 0; copy < COPIES; copy++) sum += tally[bin * COPIES + (bin + copy) % COPIES];
    if (sum != 0) add_global(&sums[bin], sum);
  }
#endif
}
`;
