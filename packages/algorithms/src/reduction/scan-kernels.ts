/**
 * Scans of tiles of GROUP × QUADS × 4 elements. All need EXCLUSIVE and IN_PLACE.
 *
 * `prefixes` holds the inclusive scan of the tiles' totals, from an earlier pass, so no group waits for another.
 */
import { lookBackSource } from './look-back-kernels.js';
import { reduceSource } from './reduce-kernels.js';

const common = `${reduceSource}
#define TILE (GROUP * QUADS * 4)

#if IN_PLACE
#define DATA global T *output
#define input output
#else
#define DATA global T *output, global const T *input
#endif
`;

/** For a GROUP of 1. */
export const serialScanSource = `${common}
GROUP_KERNEL scan_tiles(DATA, uint length, T identity, global const T *prefixes, uint first_tile) {
  uint group = get_group_id(0), tile = first_tile + group, end = min(length, (group + 1) * TILE);
  T prefix = tile > 0 ? prefixes[tile - 1] : identity;
  /* The tile's own running total. Added to a large prefix one by one, small floats would be rounded away. */
  T running = identity;
  uint at = group * TILE;
  for (; at + 4 <= end; at += 4) {
    T a = input[at], ab = combine(a, input[at + 1]), c = input[at + 2], abc = combine(ab, c);
    T abcd = combine(ab, combine(c, input[at + 3])), before = combine(prefix, running);
    output[at] = EXCLUSIVE ? before : combine(before, a);
    output[at + 1] = combine(before, EXCLUSIVE ? a : ab);
    output[at + 2] = combine(before, EXCLUSIVE ? ab : abc);
    output[at + 3] = combine(before, EXCLUSIVE ? abc : abcd);
    running = combine(running, abcd);
  }
  for (; at < end; at++) {
    T next = combine(running, input[at]);
    output[at] = combine(prefix, EXCLUSIVE ? running : next);
    running = next;
  }
}
`;

/** Items hold quads GROUP apart, so that global memory is read and written in whole lines. */
const tileSteps = `${common}
#define PADDED(slot) ((slot) + (slot) / WARP)
#define TILE_SLOTS PADDED(GROUP * QUADS)

INLINE void load_tile(Quad *quads, global const T *from, uint tile, uint length, bool whole, T identity) {
  UNROLLED for (uint i = 0; i < QUADS; i++) {
    uint quad = (tile * QUADS + i) * GROUP + (uint)get_local_id(0), at = quad * 4;
    if (whole || at + 4 <= length) {
      quads[i] = ((global const Quad *)from)[quad];
    } else {
      quads[i] = (Quad)(identity);
      if (at < length) quads[i].x = from[at];
      if (at + 1 < length) quads[i].y = from[at + 1];
      if (at + 2 < length) quads[i].z = from[at + 2];
    }
  }
}

/* Leaves in \`before\` what precedes each quad within the tile, to be read after a barrier. Gives the tile's total. */
INLINE T scan_quads(const Quad *quads, T identity, local T *before, local T *shared) {
  uint id = get_local_id(0);
  UNROLLED for (uint i = 0; i < QUADS; i++) before[PADDED(i * GROUP + id)] = combine_quad(quads[i]);
  sync_group();
  T share = identity, total;
  UNROLLED for (uint i = 0; i < QUADS; i++) share = combine(share, before[PADDED(id * QUADS + i)]);
  T running = scan_group(share, identity, shared, &total);
  UNROLLED for (uint i = 0; i < QUADS; i++) {
    T next = before[PADDED(id * QUADS + i)];
    before[PADDED(id * QUADS + i)] = running;
    running = combine(running, next);
  }
  return total;
}

INLINE Quad scan_quad(Quad q, T before) {
  T xy = combine(q.x, q.y);
  T first = combine(before, q.x), second = combine(before, xy), third = combine(before, combine(xy, q.z));
  return EXCLUSIVE ? (Quad)(before, first, second, third) : (Quad)(first, second, third, combine(before, combine_quad(q)));
}

INLINE void store_tile(const Quad *quads, global T *to, uint tile, T prefix, local const T *before) {
  UNROLLED for (uint i = 0; i < QUADS; i++) {
    uint slot = i * GROUP + (uint)get_local_id(0);
    ((global Quad *)to)[tile * (TILE / 4) + slot] = scan_quad(quads[i], combine(prefix, before[PADDED(slot)]));
  }
}

INLINE void store_partial_tile(const Quad *quads, global T *to, uint tile, uint length, T prefix, local const T *before) {
  UNROLLED for (uint i = 0; i < QUADS; i++) {
    uint slot = i * GROUP + (uint)get_local_id(0), at = tile * TILE + slot * 4;
    Quad q = scan_quad(quads[i], combine(prefix, before[PADDED(slot)]));
    if (at < length) to[at] = q.x;
    if (at + 1 < length) to[at + 1] = q.y;
    if (at + 2 < length) to[at + 2] = q.z;
    if (at + 3 < length) to[at + 3] = q.w;
  }
}
`;

/** The last, partial tile has a kernel of its own: in WGSL, one scalar store would make every store scalar. */
export const tiledScanSource = `${tileSteps}
GROUP_KERNEL scan_tiles(DATA, uint length, T identity, global const T *prefixes, uint first_tile) {
  local T before[TILE_SLOTS], shared[SCAN_SLOTS];
  uint tile = get_group_id(0);
  T prefix = first_tile + tile > 0 ? prefixes[first_tile + tile - 1] : identity;
  Quad quads[QUADS];
  load_tile(quads, input, tile, length, true, identity);
  scan_quads(quads, identity, before, shared);
  sync_group();
  store_tile(quads, output, tile, prefix, before);
}

GROUP_KERNEL scan_partial_tile(DATA, uint length, T identity, global const T *prefixes, uint first_tile) {
  local T before[TILE_SLOTS], shared[SCAN_SLOTS];
  uint tile = length / TILE;
  T prefix = first_tile + tile > 0 ? prefixes[first_tile + tile - 1] : identity;
  Quad quads[QUADS];
  load_tile(quads, input, tile, length, false, identity);
  scan_quads(quads, identity, before, shared);
  sync_group();
  store_partial_tile(quads, output, tile, length, prefix, before);
}
`;

/**
 * One pass, in which each group looks back at the tiles before its own. Needs PTX.
 * `states` starts as zeros: the counter of tiles, then a state for each.
 */
export const chainedScanSource = `${tileSteps}${lookBackSource}
GROUP_KERNEL scan_tiles(DATA, uint length, T identity, global ulong *states, uint first_tile) {
  local T before[TILE_SLOTS], shared[SCAN_SLOTS], prefix;
  local uint ticket;
  uint id = get_local_id(0);
  /* A single tile needs no states, so the host need not zero them. */
  bool alone = first_tile == 0 && length <= TILE;
  if (id == 0) ticket = alone ? 0 : atomic_inc((global uint *)states);
  sync_group();
  uint tile = ticket - first_tile;
  bool whole = tile < length / TILE;
  Quad quads[QUADS];
  if (whole) load_tile(quads, input, tile, length, true, identity);
  else load_tile(quads, input, tile, length, false, identity);
  T total = scan_quads(quads, identity, before, shared);
  if (id < WARP) {
    T found = alone ? identity : look_back(states + 1, first_tile + tile, total, identity);
    if (id == 0) prefix = found;
  }
  sync_group();
  if (whole) store_tile(quads, output, tile, prefix, before);
  else store_partial_tile(quads, output, tile, length, prefix, before);
}
`;
