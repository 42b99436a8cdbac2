/** The steps of `topK`. A chunk is 2^chunk_bits neighbouring keys, at least four. Needs QUADS, and follows `keySource`. */
export const topKSource = `
#define SPAN (GROUP * QUADS * 4)

/* It does not matter which of a chunk's NaNs stands for it. */
#define ORDINAL(key) (RAW_ORDINAL(key) ^ spread_bit(descending))

INLINE KEY least_of_quad(KeyQuad quad) { return min(min(quad.x, quad.y), min(quad.z, quad.w)); }

INLINE KEY least_of_range(global const KEY *keys, uint begin, uint end, uint descending) {
  KeyQuad lanes = LAST_ORDINAL;
  for (uint at = begin / 4; at < end / 4; at++) {
    KeyQuad quad = ((global const KeyQuad *)keys)[at];
    lanes = min(lanes, ORDINAL(quad));
  }
  KEY least = least_of_quad(lanes);
  for (uint at = max(begin, end / 4 * 4); at < end; at++) least = min(least, ORDINAL(keys[at]));
  return least;
}

#if GROUP == 1
GROUP_KERNEL best_of_chunks(global const KEY *keys, uint length, uint descending, uint chunk_bits, global KEY *best) {
  uint first = get_group_id(0) * SPAN, end = min(length, first + SPAN), chunk = 1u << chunk_bits;
  for (uint at = first; at < end; at += chunk) {
    best[at >> chunk_bits] = key_of(least_of_range(keys, at, min(at + chunk, end), descending), descending);
  }
}

#else
/* Items load quads GROUP apart, so that global memory is read in whole lines, and then each takes a chunk's quads. */
GROUP_KERNEL best_of_chunks(global const KEY *keys, uint length, uint descending, uint chunk_bits, global KEY *best) {
  local KEY quads[PADDED(GROUP * QUADS)];
  uint id = get_local_id(0), first = get_group_id(0) * SPAN, size = min(length - first, (uint)SPAN);
  if (size == SPAN) {
    KeyQuad held[QUADS];
    UNROLLED for (uint i = 0; i < QUADS; i++) held[i] = ((global const KeyQuad *)keys)[first / 4 + i * GROUP + id];
    UNROLLED for (uint i = 0; i < QUADS; i++) quads[PADDED(i * GROUP + id)] = least_of_quad(ORDINAL(held[i]));
  } else {
    for (uint quad = id; quad < GROUP * QUADS; quad += GROUP) {
      uint at = first + quad * 4;
      quads[PADDED(quad)] = least_of_range(keys, at, min(at + 4, length), descending);
    }
  }
  sync_group();
  uint chunk_quads = 1u << (chunk_bits - 2);
  for (uint chunk = id; chunk << chunk_bits < size; chunk += GROUP) {
    KEY least = LAST_ORDINAL;
    for (uint i = 0; i < chunk_quads; i++) least = min(least, quads[PADDED(chunk * chunk_quads + i)]);
    best[(first >> chunk_bits) + chunk] = key_of(least, descending);
  }
}
#endif

#define EACH_OF(count) \\
  for (uint at = get_group_id(0) * SPAN + get_local_id(0), end = min(count, ((uint)get_group_id(0) + 1) * SPAN); at < end; at += GROUP)

/* The index in the input of a position in the listed chunks. With no chunk_bits, the two are the same. */
INLINE uint index_at(uint position, global const uint *chunks, uint chunk_bits) {
  if (chunk_bits == 0) return position;
  return (chunks[position >> chunk_bits] << chunk_bits) + (position & ((1u << chunk_bits) - 1));
}

/* The input's last chunk is padded with keys that sort last. */
GROUP_KERNEL gather_chunks(global const KEY *keys, uint length, uint descending, global const uint *chunks, uint chunk_bits,
                           uint count, global KEY *gathered) {
  EACH_OF(count) {
    uint index = index_at(at, chunks, chunk_bits);
    gathered[at] = index < length ? keys[index] : key_of(LAST_ORDINAL, descending);
  }
}

GROUP_KERNEL take_first(global const KEY *keys, global const uint *positions, uint k, global const uint *chunks,
                        uint chunk_bits, global uint *indices, global KEY *best) {
  EACH_OF(k) {
    uint index = index_at(positions[at], chunks, chunk_bits);
    indices[at] = index;
    best[at] = keys[index];
  }
}
`;
