/**
 * A pass of the radix sort on a GPU. It sorts each tile in local memory first, so that writes go to neighbouring
 * addresses. A slot is a key's position in the sorted tile, and a place its position in the output.
 *
 * Needs a GROUP of at least RADIX, and CHAINED. Follows `rankSource`, and `chainSource` or `countSource`.
 */
export const tiledScatterSource = `
#define WARPS (GROUP / WARP)
#define STAGE_WORDS (KEY_BITS == 64 || VALUE_BITS == 64 ? 2 * TILE : TILE)

/* A partial tile is padded with keys that sort last. */
INLINE void load_keys(KEY *held, global const KEY *from, int remaining, bool is_whole, uint shift, uint descending) {
  if (is_whole) {
    EACH_ITEM held[i] = from[i * WARP];
  } else {
    KEY last = key_of(LAST_ORDINAL, descending), padding = shift == 0 ? last : encode(last);
    EACH_ITEM held[i] = (int)(i * WARP) < remaining ? from[i * WARP] : padding;
  }
  if (shift == 0) {
    EACH_ITEM held[i] = encode(held[i]);
  }
}

INLINE uint count_digit(uint digit, local const uint *tallies) {
  uint count = 0;
  UNROLLED for (uint warp = 0; warp < WARPS; warp++) count += tallies[warp * RADIX + digit];
  return count;
}

/* Turns the warps' counts of a digit into their first slots for it. */
INLINE void share_slots(uint digit, uint slot, local uint *tallies) {
  UNROLLED for (uint warp = 0; warp < WARPS; warp++) {
    uint count = tallies[warp * RADIX + digit];
    tallies[warp * RADIX + digit] = slot;
    slot += count;
  }
}

INLINE void store_keys(global KEY *to, uint *places, uint size, uint shift, local const uint *stage,
                       local const uint *slot_to_place) {
  bool wants_keys = !INDICES || shift < LAST_SHIFT;
  EACH_ITEM {
    uint slot = i * GROUP + (uint)get_local_id(0);
    KEY key = GET_KEY(slot);
    places[i] = slot_to_place[digit_of(key, shift)] + slot;
    if (wants_keys && (size == TILE || slot < size)) to[places[i]] = stored(key, shift == LAST_SHIFT);
  }
}

#if CHAINED
#define COUNTS global uint *counts
#else
#define COUNTS global const uint *counts
#endif

GROUP_KERNEL scatter(PASS, COUNTS, global KEY *sorted_keys VALUES) {
  local uint stage[STAGE_WORDS], tallies[WARPS * RADIX], slot_to_place[RADIX], shared[SCAN_SLOTS];
  local uint ticket, needs_check, needs_repair;
  uint id = get_local_id(0), total;
  /* Each of the first RADIX items looks after a digit, whose row is the item's id. */
  uint digit = row_of(id, descending);
  bool has_digit = GROUP == RADIX || id < RADIX;
  local uint *tally = tallies + id / WARP * RADIX;
  UNROLLED for (uint i = 0; i < RADIX / WARP; i++) {
    tallies[i * GROUP + id] = 0;
    if (!BALLOTS) stage[i * GROUP + id] = 0;
  }
  if (id == 0) needs_check = needs_repair = 0;
#if CHAINED
  if (id == 0) ticket = atomic_inc(&counts[COUNTERS + shift / 8]);
  sync_group();
  uint tile = ticket;
#else
  uint tile = get_group_id(0), tiles = get_num_groups(0);
#endif

  uint size = min(length - tile * TILE, (uint)TILE), own = id / WARP * WARP * ITEMS + id % WARP;
  KEY held[ITEMS];
  load_keys(held, keys + tile * TILE + own, size - own, size == TILE, shift, descending);

#if CHAINED
  uint first_place = 0;
  if (tile == 0) first_place = scan_group(has_digit ? counts[shift / 8 * RADIX + id] : 0, 0, shared, &total);
#else
  uint first_place = has_digit ? counts[id * tiles + tile] : 0;
  first_place += scan_group(has_digit ? counts[RADIX * tiles + id] : 0, 0, shared, &total);
#endif
  EACH_ITEM atomic_inc(&tally[digit_of(held[i], shift)]);
  sync_group();

  uint count = has_digit ? count_digit(digit, tallies) : 0;
#if CHAINED
  global uint *states = counts + STATES + id;
  if (has_digit) publish(states + tile * RADIX, (tile == 0 ? RUNNING_TOTAL : TILE_TOTAL) + first_place + count, shift);
#endif
  uint first_slot = scan_group(count, 0, shared, &total);
  if (has_digit) share_slots(digit, first_slot, tallies);
  sync_group();

  /* This adds 0. Without it, compilers keep each key's digit in a register from the count on, and fewer groups fit. */
  EACH_ITEM held[i] += total - TILE;
  uint slots[ITEMS];
  bool has_speculated = stage_keys(held, slots, size == TILE, shift, tally, stage);
  if (has_speculated && id % WARP == 0) atomic_or(&needs_check, 1);

#if VALUE_BITS
  VALUE carried[ITEMS];
  if (INDICES && shift == 0) {
    EACH_ITEM carried[i] = tile * TILE + own + i * WARP;
  } else if (size == TILE) {
    EACH_ITEM carried[i] = (values + tile * TILE + own)[i * WARP];
  } else {
    EACH_ITEM carried[i] = values[tile * TILE + min(own + i * WARP, size - 1)];
  }
#endif

#if SPECULATIVE
  sync_group();
  if (shift > 0 && needs_check && !is_in_order(shift, descending, stage)) atomic_or(&needs_repair, 1);
#endif
#if CHAINED
  if (has_digit && tile > 0) {
    first_place = look_back(states, tile, shift);
    publish(states + tile * RADIX, RUNNING_TOTAL + first_place + count, shift);
  }
#endif
  if (has_digit) slot_to_place[digit] = first_place - first_slot;
  sync_group();

#if SPECULATIVE
  if (needs_repair) {
    repair(first_slot, first_slot + count, shift, descending, stage);
    for (uint i = 0; i < count; i++) {
      sorted_keys[first_place + i] = stored(GET_KEY(first_slot + i), shift == LAST_SHIFT);
    }
    return;
  }
#endif
  uint places[ITEMS];
  if (size == TILE) store_keys(sorted_keys, places, TILE, shift, stage, slot_to_place);
  else store_keys(sorted_keys, places, size, shift, stage, slot_to_place);

#if VALUE_BITS
  sync_group();
  EACH_ITEM PASTE(PUT_, VALUE_BITS)(slots[i], carried[i]);
  sync_group();
  EACH_ITEM {
    uint slot = i * GROUP + id;
    if (slot < size) sorted_values[places[i]] = PASTE(GET_, VALUE_BITS)(slot);
  }
#endif
}
`;
