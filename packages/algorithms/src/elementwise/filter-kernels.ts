/**
 * Kernels that keep some elements, in order. All need INDICES; without it they copy elements as UNITS values of UNIT.
 *
 * In two passes, `mark` makes a word of flags for each 32 elements and counts those of each tile, `add_counts` turns the
 * counts into running totals, and `pack` copies. Only `mark` depends on the expression.
 */

/** A tile has WORDS words of flags: one for each item, unless GROUP is 1. */
export const markSource = `
INLINE uint mark_word(PARAMETERS, uint word, uint length) {
  uint begin = word * 32, count = min(length - min(length, begin), 32u), flags = 0;
  for (uint bit = 0; bit < count; bit++) flags |= evaluate_at(ARGUMENTS, begin + bit) << bit;
  return flags;
}

INLINE uint mark_quad(PARAMETERS, uint quad) {
  uint4 flags = evaluate_quad(ARGUMENTS, quad);
  return flags.x | flags.y << 1 | flags.z << 2 | flags.w << 3;
}

GROUP_KERNEL mark(PARAMETERS, uint length, global uint *words, global uint *counts) {
  uint tile = get_group_id(0), id = get_local_id(0), count = 0;
#if GROUP == 1
  for (uint word = tile * WORDS; word < min((tile + 1) * WORDS, (length + 31) / 32); word++) {
    uint flags = 0;
    if (word < length / 32) for (uint i = 0; i < 8; i++) flags |= mark_quad(ARGUMENTS, word * 8 + i) << 4 * i;
    else flags = mark_word(ARGUMENTS, word, length);
    words[word] = flags;
    count += popcount(flags);
  }
#else
  local uint gathered[GROUP], shared[SCAN_SLOTS];
  uint flags = 0;
  if (tile < length / (GROUP * 32)) {
    /* Neighbouring items read neighbouring quads, so a word's flags come from eight items. */
    UNROLLED for (uint i = 0; i < 8; i++) flags |= mark_quad(ARGUMENTS, (tile * 8 + i) * GROUP + id) << 4 * i;
    gathered[id] = flags;
    sync_group();
    uint row = id / (GROUP / 8), from = id % (GROUP / 8) * 8;
    flags = 0;
    UNROLLED for (uint i = 0; i < 8; i++) flags |= (gathered[from + i] >> 4 * row & 15) << 4 * i;
  } else {
    flags = mark_word(ARGUMENTS, tile * GROUP + id, length);
  }
  words[tile * GROUP + id] = flags;
  scan_group(popcount(flags), 0, shared, &count);
#endif
  if (id == 0) counts[tile] = count;
}
`;

export const packSource = `
#if INDICES
#define SOURCE uint first
#define LOAD(at) (first + (at))
#else
#define SOURCE global const UNIT *source
#define LOAD(at) source[at]
#endif
#define COPY(to, from) for (uint unit = 0; unit < UNITS; unit++) out[(to) * UNITS + unit] = LOAD((from) * UNITS + unit)
#define BATCH 8

/* One group does it all, in rounds in which each item takes a few consecutive counts. */
GROUP_KERNEL add_counts(global const uint *counts, uint tiles, global uint *totals) {
  local uint shared[SCAN_SLOTS];
  for (uint round = 0, before = 0; round < tiles; round += GROUP * BATCH) {
    uint begin = round + (uint)get_local_id(0) * BATCH, running[BATCH], sum = 0, all;
    UNROLLED for (uint i = 0; i < BATCH; i++) running[i] = sum += counts[min(begin + i, tiles - 1)];
    uint start = before + scan_group(sum, 0, shared, &all);
    UNROLLED for (uint i = 0; i < BATCH; i++) if (begin + i < tiles) totals[begin + i] = start + running[i];
    before += all;
    sync_group();
  }
}

GROUP_KERNEL pack(SOURCE, uint length, global const uint *words, global const uint *totals, global UNIT *out) {
  /* The last tiles go first, while the cache still holds what \`mark\` read of them. */
  uint tile = get_num_groups(0) - 1 - get_group_id(0), start = tile > 0 ? totals[tile - 1] : 0;
#if GROUP == 1
  for (uint word = tile * WORDS; word < min((tile + 1) * WORDS, (length + 31) / 32); word++) {
    for (uint flags = words[word]; flags != 0; flags &= flags - 1, start++) {
      COPY(start, word * 32 + popcount(~flags & (flags - 1)));
    }
  }
#else
  local uint2 places[GROUP];
  local uint shared[SCAN_SLOTS];
  uint id = get_local_id(0), own = words[tile * GROUP + id], bit = 1u << id % 32, count;
  places[id] = (uint2)(own, start + scan_group(popcount(own), 0, shared, &count));
  sync_group();
  if (count == 0) return;
  /* Neighbouring items copy neighbouring elements, with several loads in flight. */
  for (uint batch = 0; batch < 32 / BATCH; batch++) {
    uint slot = batch * BATCH * GROUP + id, at = tile * GROUP * 32 + slot;
#if UNITS == 1
    UNIT loaded[BATCH];
    UNROLLED for (uint i = 0; i < BATCH; i++) loaded[i] = LOAD(min(at + i * GROUP, length - 1));
#endif
    UNROLLED for (uint i = 0; i < BATCH; i++) {
      uint2 place = places[slot / 32 + i * (GROUP / 32)];
      uint to = place.y + popcount(place.x & (bit - 1));
#if UNITS == 1
      if (place.x & bit) out[to] = loaded[i];
#else
      if (place.x & bit) COPY(to, at + i * GROUP);
#endif
    }
  }
#endif
}
`;
