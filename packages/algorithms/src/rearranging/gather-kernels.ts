import { groupSource } from '../group-kernels.js';

/**
 * Each group fills one span of `out`, which counts in parts and is a multiple of LOADS × GROUP. Needs Part, PARTS, Index and LOADS.
 *
 * Every group writes a report of three words: the position of its first index that is out of range, or NONE, and that
 * index's low and high words. So nothing has to be cleared first, and the lowest position is found whatever the timing.
 */
export const gatherSource = `${groupSource}
#define NONE UINT_MAX

GROUP_KERNEL gather_spans(global const Part *restrict input, uint length, global const Index *restrict indices,
                          global Part *restrict out, uint out_parts, uint span, global uint *reports) {
  local uint first_bad;
  uint id = get_local_id(0), begin = get_group_id(0) * span, end = min(out_parts, begin + span), own_bad = NONE;
  if (id == 0) first_bad = NONE;
  sync_group();

#if GROUP == 1
  for (uint at = begin; at < end; at++) {
    // A negative index becomes a huge one.
    ulong index = indices[at / PARTS];
    if (index >= length) {
      own_bad = at / PARTS;
      break;
    }
    out[at] = input[(size_t)index * PARTS + at % PARTS];
  }
#else
  // The loads have no condition, so that they can be in flight together.
  for (uint at = begin + id; at < end; at += LOADS * GROUP) {
    Part loaded[LOADS];
    UNROLLED for (uint i = 0; i < LOADS; i++) {
      uint part = min(at + i * GROUP, end - 1), position = part / PARTS;
      ulong index = indices[position];
      if (index >= length) own_bad = min(own_bad, position);
      loaded[i] = input[(size_t)(index < length ? (uint)index : 0) * PARTS + part % PARTS];
    }
    UNROLLED for (uint i = 0; i < LOADS; i++) if (at + i * GROUP < end) out[at + i * GROUP] = loaded[i];
  }
#endif

  if (own_bad != NONE) atomic_min(&first_bad, own_bad);
  sync_group();
  if (id == 0) {
    ulong index = first_bad == NONE ? 0 : (ulong)indices[first_bad];
    vstore3((uint3)(first_bad, (uint)index, (uint)(index >> 32)), get_group_id(0), reports);
  }
}
`;
