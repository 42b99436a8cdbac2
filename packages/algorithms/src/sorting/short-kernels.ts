/**
 * Sorts up to GROUP × ITEMS keys with one group, in one launch. Keys stay with their items, which only learn their
 * positions in the sorted order. Follows `keySource`.
 */
export const shortSortSource = `
#if GROUP == 1
#define EACH_OWN for (uint i = 0, at = 0; i < count; i++, at++)

/* A radix sort of the keys' numbers. */
INLINE void find_positions(const KEY *held, uint *positions, uint count, uint descending, local KEY *ordinals) {
  ushort orders[2][ITEMS];
  EACH_OWN {
    ordinals[i] = ordinal_of(held[i], descending);
    orders[0][i] = i;
  }
  for (uint shift = 0, from = 0; shift < KEY_BITS; shift += 8, from ^= 1) {
    uint next[256] = {0};
    EACH_OWN next[(uchar)(ordinals[i] >> shift)]++;
    for (uint digit = 0, smaller = 0; digit < 256; digit++) {
      uint equal = next[digit];
      next[digit] = smaller;
      smaller += equal;
    }
    EACH_OWN orders[from ^ 1][next[(uchar)(ordinals[orders[from][i]] >> shift)]++] = orders[from][i];
  }
  EACH_OWN positions[orders[0][i]] = i;
}

#else
#define EACH_OWN UNROLLED for (uint i = 0, at = get_local_id(0); i < ITEMS; i++, at += GROUP) if (at < count)

/* A binary search finds how many keys of the neighbouring run go before this one. Equal keys of an earlier run do. */
INLINE uint merged_position(KEY ordinal, uint position, uint width, local const KEY *runs) {
  bool is_later = position & width;
  KEY limit = ordinal + is_later;
  uint other = (position ^ width) & -width, found = other;
  for (uint step = width / 2; step > 0; step /= 2) found += runs[PADDED(found + step - 1)] < limit ? step : 0;
  found += runs[PADDED(found)] < limit;
  return (position & ~width) + (limit < ordinal ? width : found - other);
}

/* A merge sort. The runs are filled up with ordinals that go before no key. */
INLINE void find_positions(const KEY *held, uint *positions, uint count, uint descending, local KEY *runs) {
  KEY ordinals[ITEMS];
  EACH_OWN ordinals[i] = ordinal_of(held[i], descending), positions[i] = at;
  for (uint at = count + get_local_id(0); at < GROUP * ITEMS; at += GROUP) runs[PADDED(at)] = LAST_ORDINAL;
  for (uint width = 1; width < count; width *= 2) {
    EACH_OWN runs[PADDED(positions[i])] = ordinals[i];
    sync_group();
    EACH_OWN positions[i] = merged_position(ordinals[i], positions[i], width, runs);
    sync_group();
  }
}
#endif

#if !INDICES
#if VALUE_BITS
#define VALUES , global VALUE *values
#else
#define VALUES
#endif

GROUP_KERNEL sort_in_place(uint count, uint descending, global KEY *keys VALUES) {
  local KEY runs[PADDED(GROUP * ITEMS)];
  KEY held[ITEMS];
  uint positions[ITEMS];
  EACH_OWN held[i] = keys[at];
#if VALUE_BITS
  VALUE carried[ITEMS];
  EACH_OWN carried[i] = values[at];
#endif
  find_positions(held, positions, count, descending, runs);
  barrier(CLK_GLOBAL_MEM_FENCE);
  EACH_OWN keys[positions[i]] = held[i];
#if VALUE_BITS
  EACH_OWN values[positions[i]] = carried[i];
#endif
}

#else
/* Chunks have at least this many keys. */
#define MIN_CHUNK 8

/*
 * Writes the indices of the first k keys in sorted order, and those keys unless best is null. It considers all the keys
 * if chunks is null, and otherwise the k chunks of 2^chunk_bits keys that are listed there, in any order.
 */
GROUP_KERNEL select_first(global const KEY *keys, uint length, uint descending, uint k, global const uint *chunks,
                          uint chunk_bits, global uint *indices, global KEY *best) {
  local KEY runs[PADDED(GROUP * ITEMS)];
  local uint starts[GROUP * ITEMS / MIN_CHUNK];
  uint id = get_local_id(0), count = chunk_bits > 0 ? k << chunk_bits : length;
  if (chunk_bits > 0) {
    /* Ties go to the lower index, so the chunks must be taken in order. */
    for (uint at = id; at < k; at += GROUP) runs[at] = chunks[at];
    sync_group();
    for (uint at = id; at < k; at += GROUP) {
      uint chunk = runs[at], earlier = 0;
      for (uint other = 0; other < k; other++) earlier += (uint)runs[other] < chunk;
      starts[earlier] = chunk << chunk_bits;
    }
    sync_group();
  }
  KEY held[ITEMS];
  uint sources[ITEMS], positions[ITEMS];
  EACH_OWN {
    sources[i] = chunk_bits > 0 ? starts[at >> chunk_bits] + (at & ((1u << chunk_bits) - 1)) : at;
    held[i] = sources[i] < length ? keys[sources[i]] : key_of(LAST_ORDINAL, descending);
  }
  find_positions(held, positions, count, descending, runs);
  EACH_OWN {
    if (positions[i] >= k) continue;
    indices[positions[i]] = sources[i];
    if (best) best[positions[i]] = held[i];
  }
}
#endif
`;
