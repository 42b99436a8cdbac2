/**
 * A filter in one pass, in which each tile looks back for its place, by Merrill and Garland's method.
 *
 * A group waits for the tiles before its own. Its tile's number comes from a counter, so it waits only for groups that
 * have started, and NVIDIA guarantees that those make progress. No other device gets this kernel.
 * Unlike the scan's, a tile's state fits in 32 bits: a count below 2³⁰, above a status of two bits.
 *
 * Needs SUB_GROUPS, PTX, KEPT(at), a UNIT that it may read from SOURCE, and STEPS, an item's elements, a multiple of BATCH.
 * `states` starts as zeros: the tiles' counter, the number of kept elements, and then each tile's state.
 */
export const chainedFilterSource = `
#define TILE (GROUP * STEPS)
enum { PENDING, TILE_TOTAL, RUNNING_TOTAL };

INLINE uint count_below(uint votes, uint lane) { return popcount(votes & ((1u << lane) - 1)); }

/* Tiles that ask too soon or too often slow down those that they wait for. */
INLINE void back_off(void) {
#if PTX
  __asm__ volatile("nanosleep.u32 %0;" :: "r"(800));
#endif
}

/* One warp reads back, a tile for each lane, until it meets a running total. */
INLINE uint look_back(volatile global uint *states, uint tile, uint count, uint lane) {
  if (lane == 0) states[tile] = count << 2 | TILE_TOTAL;
  uint sum = 0, complete = 0;
  back_off();
  for (int at = (int)tile - 1 - (int)lane; complete == 0; at -= WARP) {
    uint state;
    while (true) {
      state = states[max(at, 0)];
      if (at < 0) state = RUNNING_TOTAL;
      if (BALLOT(state == PENDING) == 0) break;
      back_off();
    }
    complete = BALLOT(state & RUNNING_TOTAL);
    if (count_below(complete, lane) == 0) sum += state >> 2;
  }
  uint before = sub_group_reduce_add(sum);
  if (lane == 0) states[tile] = (before + count) << 2 | RUNNING_TOTAL;
  return before;
}

/* Each warp packs its rows of 32 elements into local memory, which leaves registers for more groups while this one waits. */
GROUP_KERNEL keep(PARAMETERS, SOURCE uint length, global uint *states, global UNIT *out) {
  local uint counts[GROUP / WARP], ticket, prefix;
  uint id = get_local_id(0), lane = id % WARP, warp = id / WARP;
  bool is_alone = length <= TILE;
  if (id == 0) ticket = is_alone ? 0 : atomic_inc(states);
  sync_group();
  uint tile = ticket, row = warp * WARP * STEPS, count = 0;
  local UNIT packed[TILE];
  #pragma unroll 1
  for (uint step = 0; step < STEPS; step += BATCH) {
    UNIT loaded[BATCH];
    uint flags[BATCH];
    UNROLLED for (uint i = 0; i < BATCH; i++) {
      uint at = tile * TILE + row + (step + i) * WARP + lane, clamped = min(at, length - 1);
      loaded[i] = KEPT(clamped);
      flags[i] = evaluate_at(ARGUMENTS, clamped) & (at < length);
    }
    UNROLLED for (uint i = 0; i < BATCH; i++) {
      uint votes = BALLOT(flags[i]);
      if (flags[i]) packed[row + count + count_below(votes, lane)] = loaded[i];
      count += popcount(votes);
    }
  }
  if (lane == 0) counts[warp] = count;
  sync_group();
  uint start = 0, total = 0;
  UNROLLED for (uint other = 0; other < GROUP / WARP; other++) {
    if (other == warp) start = total;
    total += counts[other];
  }
  if (warp == 0) {
    uint before = is_alone ? 0 : look_back(states + 2, tile, total, lane);
    if (lane == 0) prefix = before;
    if (lane == 0 && tile == (length - 1) / TILE) states[1] = before + total;
  }
  sync_group();
  start += prefix;
  /* A warp's stores start at the edges of lines of memory. */
  #pragma unroll 4
  for (int i = (int)lane - (int)(start % WARP); i < (int)count; i += WARP) {
    if (i >= 0) out[start + i] = packed[row + i];
  }
}
`;
