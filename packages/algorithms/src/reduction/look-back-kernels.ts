/**
 * Merrill and Garland's decoupled look-back, which lets a scan take one pass. It follows `groupScanSource`, and needs PTX.
 *
 * A group waits for the tiles before its own. Its tile's number must come from a counter, so that it waits only for
 * groups that have started, and NVIDIA guarantees that those make progress. No other device gets this code.
 * `states` starts as zeros, and has a word for each tile: a value in the low half, a status in the high.
 */
export const lookBackSource = `
enum { PENDING, TILE_TOTAL, RUNNING_TOTAL };

INLINE uint ballot(bool vote) {
  uint votes;
  __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }" : "=r"(votes) : "r"((uint)vote));
  return votes;
}

INLINE ulong state_of(uint meaning, T value) { return upsample(meaning, as_uint(value)); }

INLINE void publish(global ulong *to, ulong state) {
  __asm__ volatile("st.relaxed.gpu.global.u64 [%0], %1;" :: "l"(to), "l"(state) : "memory");
}

INLINE ulong observe(global ulong *from) {
  ulong state;
  __asm__ volatile("ld.relaxed.gpu.global.u64 %0, [%1];" : "=l"(state) : "l"(from) : "memory");
  return state;
}

/* One warp reads back, a tile for each lane, until it meets a running total. */
INLINE T look_back(global ulong *states, uint tile, T total, T identity) {
  uint lane = get_local_id(0), complete = 0;
  if (lane == 0) publish(states + tile, state_of(TILE_TOTAL, total));
  T prefix = identity;
  for (int at = (int)(tile + lane) - WARP; complete == 0; at -= WARP) {
    ulong state;
    do state = at >= 0 ? observe(states + at) : state_of(RUNNING_TOTAL, identity);
    while (ballot(state >> 32 == PENDING) != 0);
    complete = ballot(state >> 32 == RUNNING_TOTAL);
    bool superseded = complete >> lane > 1;
    T value = superseded ? identity : PASTE(as_, T)((uint)state);
    prefix = combine(from_lane(scan_warp(value, lane), WARP - 1), prefix);
  }
  if (lane == 0) publish(states + tile, state_of(RUNNING_TOTAL, combine(prefix, total)));
  return prefix;
}
`;
