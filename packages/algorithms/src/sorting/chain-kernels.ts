/**
 * Adinets and Merrill's Onesweep: one count of all the keys' digits, and a decoupled look-back in each pass.
 * Needs PTX and COUNTING_GROUP, and follows `digitSource`.
 *
 * A group waits for the tiles before its own. Its tile's number comes from a counter, so it waits only for groups that
 * have started, and NVIDIA guarantees that those make progress. No other device gets these kernels.
 * `counts` starts as zeros. It has a row of RADIX totals for each pass, a row with each pass's counter, and a row of
 * states for each tile. A state is a count of 30 bits under a status.
 */
export const chainSource = `
#define PASSES (KEY_BITS / 8)
#define COUNTERS (PASSES * RADIX)
#define STATES (COUNTERS + RADIX)

/* A tally has a column for each bank. Neighbouring lanes take their digits in different orders, so none share a column. */
INLINE void count_key(KEY ordinal, local uint *tallies) {
  uint lane = get_local_id(0) % WARP;
  UNROLLED for (uint i = 0; i < PASSES; i++) {
    uint column = lane ^ i;
    atomic_inc(&tallies[(uint)(ordinal >> column % PASSES * 8) % RADIX * WARP + column]);
  }
}

kernel __attribute__((reqd_work_group_size(COUNTING_GROUP, 1, 1)))
void count_all_digits(global const KEY *keys, uint length, uint descending, global uint *counts) {
  local uint tallies[RADIX * WARP];
  uint id = get_local_id(0), step = get_global_size(0), quads = length / 4;
  for (uint at = id; at < RADIX * WARP; at += COUNTING_GROUP) tallies[at] = 0;
  sync_group();
  for (uint first = get_global_id(0); first < quads; first += 4 * step) {
    KeyQuad held[4];
    UNROLLED for (uint i = 0; i < 4; i++) held[i] = ((global const KeyQuad *)keys)[min(first + i * step, quads - 1)];
    UNROLLED for (uint i = 0; i < 4; i++) {
      if (first + i * step >= quads) break;
      count_key(ordinal_of(held[i].x, descending), tallies);
      count_key(ordinal_of(held[i].y, descending), tallies);
      count_key(ordinal_of(held[i].z, descending), tallies);
      count_key(ordinal_of(held[i].w, descending), tallies);
    }
  }
  if (get_global_id(0) < length % 4) count_key(ordinal_of(keys[quads * 4 + id], descending), tallies);
  sync_group();
  for (uint at = id; at < PASSES * RADIX; at += COUNTING_GROUP) {
    uint digit = at / PASSES, pass = at % PASSES, total = 0;
    UNROLLED for (uint copy = 0; copy < WARP / PASSES; copy++) {
      total += tallies[digit * WARP + (copy + digit) * PASSES % WARP + pass];
    }
    if (total > 0) atomic_add(&counts[pass * RADIX + digit], total);
  }
}

#define TILE_TOTAL (1u << 30)
#define RUNNING_TOTAL (2u << 30)

/* Odd passes invert the top bit. The running totals that a pass leaves thus have no status in the next, with no clearing. */
INLINE uint for_pass(uint state, uint shift) { return state ^ (shift / 8 << 31); }

INLINE void publish(global uint *to, uint state, uint shift) {
  __asm__ volatile("st.relaxed.gpu.global.u32 [%0], %1;" :: "l"(to), "r"(for_pass(state, shift)) : "memory");
}

INLINE uint observe(global uint *from, uint shift) {
  uint state;
  __asm__ volatile("ld.relaxed.gpu.global.u32 %0, [%1];" : "=r"(state) : "l"(from) : "memory");
  return for_pass(state, shift);
}

/* Many tiles start during one load, so the states of several are loaded at once. */
#define WINDOW 4

/* Sums a digit's states back to a running total, which tile 0 always has. */
INLINE uint look_back(global uint *states, uint tile, uint shift) {
  uint sum = 0;
  for (int at = tile - 1;;) {
    uint seen[WINDOW];
    UNROLLED for (int i = 0; i < WINDOW; i++) seen[i] = observe(states + max(at - i, 0) * RADIX, shift);
    UNROLLED for (int i = 0; i < WINDOW; i++) {
      if (seen[i] < TILE_TOTAL) break;
      sum += seen[i] % TILE_TOTAL;
      if (seen[i] >= RUNNING_TOTAL) return sum;
      at--;
    }
  }
}
`;
