/**
 * One pass of a least-significant-digit radix sort. Each group counts the digits of its tile; the counts are scanned,
 * a digit at a time; each group then moves its tile to the places that follow from them. No group waits for another.
 * `counts` has a row for each digit with an entry for each tile, and then a total for each digit.
 *
 * Needs ITEMS, KEY_BITS, KEY_KIND and VALUE_BITS (0 without values). T is the counts' type.
 */
import { groupScanSource } from '../group-kernels.js';

const counting = `${groupScanSource}
#define RADIX 256
#define TILE (GROUP * ITEMS)
#define UNSIGNED 0
#define SIGNED 1
#define FLOAT 2

#if KEY_BITS == 32
#define KEY uint
#define INFINITE 0x7f800000u
#else
#define KEY ulong
#define INFINITE 0x7ff0000000000000ul
#endif
#define SIGN ((KEY)1 << (KEY_BITS - 1))

#if VALUE_BITS == 64
#define VALUE ulong
#else
#define VALUE uint
#endif

#if VALUE_BITS
#define VALUES , global const VALUE *values, global VALUE *sorted_values
#else
#define VALUES
#endif

/* Keys keep their bits. Only their digits come from a form whose unsigned order is the keys' order. */
INLINE uint digit_of(KEY key, uint shift) {
#if KEY_KIND == SIGNED
  key ^= SIGN;
#elif KEY_KIND == FLOAT
  key = (key & ~SIGN) > INFINITE ? ~(KEY)0 : key ^ (key >= SIGN ? ~(KEY)0 : SIGN);
#endif
  return (uint)(key >> shift) % RADIX;
}

GROUP_KERNEL count_digits(global const KEY *keys, uint length, uint shift, global uint *counts) {
  local uint tally[RADIX];
  uint id = get_local_id(0), group = get_group_id(0), begin = group * TILE, end = min(length, begin + TILE);
  for (uint digit = id; digit < RADIX; digit += GROUP) tally[digit] = 0;
  sync_group();
  #pragma unroll 4
  for (uint at = begin / 4 + id; at < end / 4; at += GROUP) {
    PASTE(KEY, 4) quad = ((global const PASTE(KEY, 4) *)keys)[at];
    INCREMENT(tally[digit_of(quad.x, shift)]);
    INCREMENT(tally[digit_of(quad.y, shift)]);
    INCREMENT(tally[digit_of(quad.z, shift)]);
    INCREMENT(tally[digit_of(quad.w, shift)]);
  }
  for (uint at = end / 4 * 4 + id; at < end; at += GROUP) INCREMENT(tally[digit_of(keys[at], shift)]);
  sync_group();
  for (uint digit = id; digit < RADIX; digit += GROUP) counts[digit * (uint)get_num_groups(0) + group] = tally[digit];
}

/* How many neighbouring counts an item scans at a time. */
#define RUN 4

GROUP_KERNEL scan_counts(global uint *counts, uint tiles) {
  local uint shared[SCAN_SLOTS];
  uint id = get_local_id(0), digit = get_group_id(0), row = digit * tiles, earlier = 0;
  for (uint first = 0; first < tiles; first += GROUP * RUN) {
    uint at = first + id * RUN, own[RUN], share = 0, total;
    UNROLLED for (uint i = 0; i < RUN; i++) {
      own[i] = at + i < tiles ? counts[row + at + i] : 0;
      share += own[i];
    }
    uint running = earlier + scan_group(share, 0, shared, &total);
    UNROLLED for (uint i = 0; i < RUN; i++) {
      if (at + i < tiles) counts[row + at + i] = running;
      running += own[i];
    }
    earlier += total;
    sync_group();
  }
  if (id == 0) counts[RADIX * tiles + digit] = earlier;
}
`;

/** For a GROUP of 1. */
export const serialSortSource = `${counting}
GROUP_KERNEL scatter(global const KEY *keys, uint length, uint shift, global const uint *counts,
                     global KEY *sorted_keys VALUES) {
  local uint next[RADIX];
  uint group = get_group_id(0), begin = group * TILE, end = min(length, begin + TILE);
  uint tiles = get_num_groups(0), smaller_keys = 0;
  for (uint digit = 0; digit < RADIX; digit++) {
    next[digit] = smaller_keys + counts[digit * tiles + group];
    smaller_keys += counts[RADIX * tiles + digit];
  }
  for (uint at = begin; at < end; at++) {
    KEY key = keys[at];
    uint place = next[digit_of(key, shift)]++;
    sorted_keys[place] = key;
#if VALUE_BITS
    sorted_values[place] = values[at];
#endif
  }
}
`;

/**
 * `rank_in_warp` counts the keys of the same digit that the item's warp has met before this one, and adds the round's
 * keys to `tally`. Without PTX or SUB_GROUPS a warp is just 32 items, which barriers keep in step.
 */
const ranking = `
#if PTX
INLINE void sync_warp(void) { __asm__ volatile("bar.warp.sync -1;" ::: "memory"); }
#else
INLINE void sync_warp(void) { sync_group(); }
#endif

#if SUB_GROUPS
/* WGSL has no barrier for a warp, so the last of the peers updates the tally, and tells the others what it held. */
INLINE uint rank_in_warp(uint digit, uint lane, local uint *tally, local uint *masks) {
  uint peers = ~0u, met = 0;
  UNROLLED for (uint bit = 1; bit < RADIX; bit *= 2) peers &= BALLOT(digit & bit) ^ (digit & bit ? 0 : ~0u);
  uint before = popcount(peers & ((1u << lane) - 1));
  if (peers >> lane == 1) met = atomic_add(&tally[digit], before + 1);
  return SHUFFLE(met, 31 - clz(peers)) + before;
}
#elif BALLOTS
INLINE uint rank_in_warp(uint digit, uint lane, local uint *tally, local uint *masks) {
  uint peers = ~0u;
  UNROLLED for (uint bit = 1; bit < RADIX; bit *= 2) {
    uint alike;
    __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; @!p not.b32 %0, %0; }"
                 : "=r"(alike) : "r"(digit & bit));
    peers &= alike;
  }
  uint rank = tally[digit] + popcount(peers & ((1u << lane) - 1));
  sync_warp();
  if (peers >> lane == 1) tally[digit] = rank + 1;
  sync_warp();
  return rank;
}
#else
INLINE uint rank_in_warp(uint digit, uint lane, local uint *tally, local uint *masks) {
  atomic_or(&masks[digit], 1u << lane);
  sync_warp();
  uint peers = masks[digit], rank = tally[digit] + popcount(peers & ((1u << lane) - 1));
  sync_warp();
  if (peers >> lane == 1) {
    tally[digit] = rank + 1;
    masks[digit] = 0;
  }
  sync_warp();
  return rank;
}
#endif
`;

/**
 * Sorts each tile of GROUP × ITEMS keys in local memory first, so that writes go to neighbouring addresses.
 * Needs a GROUP of at least 256, and BALLOTS (with PTX or SUB_GROUPS only).
 */
export const tiledSortSource = `${counting}${ranking}
#define WARPS (GROUP / WARP)
#define WIDE (KEY_BITS == 64 || VALUE_BITS == 64)
#define STAGE_WORDS (WIDE ? 2 * TILE : TILE)
#define EACH_ITEM UNROLLED for (uint i = 0; i < ITEMS; i++)

/* A key that sorts last, to pad a partial tile. */
#define LAST_KEY (KEY_KIND == UNSIGNED ? ~(KEY)0 : ~SIGN)

#define PUT_32(slot, item) stage[slot] = (item)
#define PUT_64(slot, item) stage[slot] = as_uint2(item).x, stage[TILE + (slot)] = as_uint2(item).y
#define GET_32(slot) stage[slot]
#define GET_64(slot) (uint2)(stage[slot], stage[TILE + (slot)])

/* Turns the warps' tallies into their first slots in the sorted tile. Item d gets digit d's first slot. */
INLINE uint place_digits(local uint *tallies, local uint *shared) {
  uint digit = get_local_id(0), count = 0, total;
  if (digit < RADIX) {
    UNROLLED for (uint warp = 0; warp < WARPS; warp++) count += tallies[warp * RADIX + digit];
  }
  uint first = scan_group(count, 0, shared, &total), slot = first;
  if (digit < RADIX) {
    UNROLLED for (uint warp = 0; warp < WARPS; warp++) {
      uint tally = tallies[warp * RADIX + digit];
      tallies[warp * RADIX + digit] = slot;
      slot += tally;
    }
  }
  return first;
}

GROUP_KERNEL scatter(global const KEY *keys, uint length, uint shift, global const uint *counts,
                     global KEY *sorted_keys VALUES) {
  /* While keys are ranked, the stage holds the warps' masks. */
  local uint stage[STAGE_WORDS], tallies[WARPS * RADIX], slot_to_place[RADIX], shared[SCAN_SLOTS];
  uint id = get_local_id(0), lane = id % WARP, warp = id / WARP, tile = get_group_id(0), tiles = get_num_groups(0);
  uint first_item = warp * WARP * ITEMS + lane, count = length - tile * TILE;

  KEY held[ITEMS];
  global const KEY *own_keys = keys + tile * TILE + first_item;
  if (count >= TILE) {
    EACH_ITEM held[i] = own_keys[i * WARP];
  } else {
    EACH_ITEM held[i] = first_item + i * WARP < count ? own_keys[i * WARP] : LAST_KEY;
  }
  UNROLLED for (uint i = 0; i < RADIX / WARP; i++) {
    tallies[i * GROUP + id] = 0;
    if (!BALLOTS) stage[i * GROUP + id] = 0;
  }
  uint all_keys, first_place = id < RADIX ? counts[id * tiles + tile] : 0;
  first_place += scan_group(id < RADIX ? counts[RADIX * tiles + id] : 0, 0, shared, &all_keys);

  uint slots[ITEMS];
  EACH_ITEM slots[i] = rank_in_warp(digit_of(held[i], shift), lane, tallies + warp * RADIX, stage + warp * RADIX);
  sync_group();

  uint first_slot = place_digits(tallies, shared);
  if (id < RADIX) slot_to_place[id] = first_place - first_slot;
  sync_group();

  EACH_ITEM {
    slots[i] += tallies[warp * RADIX + digit_of(held[i], shift)];
    PASTE(PUT_, KEY_BITS)(slots[i], held[i]);
  }
  sync_group();

  uint places[ITEMS];
  EACH_ITEM {
    uint slot = i * GROUP + id;
    KEY key = PASTE(as_, KEY)(PASTE(GET_, KEY_BITS)(slot));
    places[i] = slot_to_place[digit_of(key, shift)] + slot;
    if (slot < count) sorted_keys[places[i]] = key;
  }

#if VALUE_BITS
  sync_group();
  EACH_ITEM {
    if (first_item + i * WARP < count) {
      VALUE value = values[tile * TILE + first_item + i * WARP];
      PASTE(PUT_, VALUE_BITS)(slots[i], value);
    }
  }
  sync_group();
  EACH_ITEM {
    uint slot = i * GROUP + id;
    if (slot < count) sorted_values[places[i]] = PASTE(as_, VALUE)(PASTE(GET_, VALUE_BITS)(slot));
  }
#endif
}
`;
