/**
 * A filter in one pass, in which each tile looks back for its place, by Merrill and Garland's method.
 *
 * A group waits for the tiles before its own. Its tile's number comes from a counter, so it waits only for groups that
 * have started, and NVIDIA guarantees that those make progress. No other device gets this kernel.
 * Unlike the scan's, a tile's state fits in one word, a count above a status of two bits, so WebGPU can run it too.
 *
 * Needs SUB_GROUPS; STEPS, the elements for each item, a multiple of BATCH; and KEPT(at), a UNIT, which may read SOURCE.
 * `states` starts as zeros: the tiles' counter, the number of kept elements, and then each tile's state.
 */
export const chainedFilterSource = `
#define TILE (GROUP * STEPS)
enum { PENDING, TILE_TOTAL, RUNNING_TOTAL };

INLINE uint count_below(uint votes, uint lane) { return popcount(votes & ((1u << lane) - 1)); }

/* One warp reads back, ROWS tiles for each lane at a time, until it meets a running total. */
INLINE uint look_back(volatile global uint *states, uint tile, uint count, uint lane) {
  if (lane == 0) states[tile] = count << 2 | TILE_TOTAL;
  uint sum = 0, complete = 0;
#if SLEEP
  __asm__ volatile("nanosleep.u32 %0;" :: "r"(SLEEP));
#endif
  for (int at = (int)tile - 1 - (int)lane; complete == 0; at -= ROWS * WARP) {
    uint seen[ROWS], least;
    do {
      least = RUNNING_TOTAL;
      UNROLLED for (int i = 0; i < ROWS; i++) seen[i] = states[max(at - i * WARP, 0)];
      UNROLLED for (int i = 0; i < ROWS; i++) {
        if (at < i * WARP) seen[i] = RUNNING_TOTAL;
        least = min(least, seen[i]);
      }
#if SLEEP
      if (BALLOT(least == PENDING) != 0) __asm__ volatile("nanosleep.u32 %0;" :: "r"(SLEEP));
#endif
    } while (BALLOT(least == PENDING) != 0);
    UNROLLED for (int i = 0; i < ROWS; i++) {
      uint votes = BALLOT(seen[i] & RUNNING_TOTAL);
      if (complete == 0 && count_below(votes, lane) == 0) sum += seen[i] >> 2;
      complete |= votes;
    }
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
#if HELD
  UNIT kept[STEPS];
  uint flags[(STEPS + 31) / 32] = {0};
  if (tile < length / TILE) {
    size_t begin = tile * TILE + row + lane;
    UNROLLED for (uint i = 0; i < STEPS; i++) kept[i] = KEPT(begin + i * WARP);
    UNROLLED for (uint i = 0; i < STEPS; i++) flags[i / 32] |= evaluate_at(ARGUMENTS, begin + i * WARP) << i % 32;
  } else {
    UNROLLED for (uint i = 0; i < STEPS; i++) {
      uint at = tile * TILE + row + lane + i * WARP, last = min(at, length - 1);
      kept[i] = KEPT(last);
      flags[i / 32] |= (evaluate_at(ARGUMENTS, last) & (at == last)) << i % 32;
    }
  }
  UNROLLED for (uint i = 0; i < (STEPS + 31) / 32; i++) count += popcount(flags[i]);
  count = sub_group_reduce_add(count);
#else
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
#if FENCE
    sync_group();
#endif
    UNROLLED for (uint i = 0; i < BATCH; i++) {
      uint votes = BALLOT(flags[i]);
      if (flags[i]) packed[row + count + count_below(votes, lane)] = loaded[i];
      count += popcount(votes);
    }
  }
#endif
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
#if HELD
  UNROLLED for (uint i = 0; i < STEPS; i++) {
    uint flag = flags[i / 32] >> i % 32 & 1, votes = BALLOT(flag);
    if (flag) out[start + count_below(votes, lane)] = kept[i];
    start += popcount(votes);
  }
#else
  /* A warp's stores start at the edges of lines of memory. */
  #pragma unroll 4
  for (int i = (int)lane - (int)(start % WARP); i < (int)count; i += WARP) {
    if (i >= 0) out[start + i] = packed[row + i];
  }
#endif
}
`;
