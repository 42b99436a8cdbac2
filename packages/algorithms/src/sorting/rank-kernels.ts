/**
 * Puts a tile's keys into the stage, in local memory, in the order of their digits. Each warp takes ITEMS rounds of 32
 * neighbouring keys, and its `tally` holds its next slot for each digit.
 *
 * `stage_keys` gives each key's slot, and whether the warp speculated, in which case the stage must be checked.
 *
 * Needs BALLOTS (with PTX or SUB_GROUPS only) and SPECULATIVE (with BALLOTS and no values only). Without BALLOTS a warp
 * is just 32 items, which barriers keep in step.
 */
export const rankSource = `
#define EACH_ITEM UNROLLED for (uint i = 0; i < ITEMS; i++)

#define PUT_32(slot, item) stage[slot] = (item)
#define PUT_64(slot, item) stage[slot] = as_uint2(item).x, stage[TILE + (slot)] = as_uint2(item).y
#define GET_32(slot) stage[slot]
#define GET_64(slot) as_ulong((uint2)(stage[slot], stage[TILE + (slot)]))
#define PUT_KEY PASTE(PUT_, KEY_BITS)
#define GET_KEY PASTE(GET_, KEY_BITS)

#if BALLOTS
#if !SUB_GROUPS
#define BALLOT ptx_ballot
INLINE uint ptx_ballot(bool vote) {
  uint votes;
  __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }" : "=r"(votes) : "r"((uint)vote));
  return votes;
}
#endif

/* The lanes whose vote is the same as this one's. As one piece of PTX it needs no selection. */
INLINE uint lanes_alike(uint vote) {
#if SUB_GROUPS
  return BALLOT(vote) ^ (vote ? 0 : ~0u);
#else
  uint alike;
  __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; @!p not.b32 %0, %0; }"
                   : "=r"(alike) : "r"(vote));
  return alike;
#endif
}

/* The last of the lanes that have one digit takes slots for them all, and tells the others. */
INLINE uint take_slot(uint digit, uint lane, local uint *tally) {
  uint peers = ~0u, first = 0;
  UNROLLED for (uint bit = 1; bit < RADIX; bit *= 2) peers &= lanes_alike(digit & bit);
  uint before = popcount(peers & ((1u << lane) - 1));
  if (peers >> lane == 1) first = atomic_add(&tally[digit], before + 1);
  return from_lane(first, 31 - clz(peers)) + before;
}

/* Whether the item's keys are alike in one digit, as small numbers are in their high bytes. */
INLINE bool has_one_digit(const KEY *held, uint shift) {
  KEY differences = 0;
  EACH_ITEM differences |= held[i] ^ held[0];
  return (uchar)(differences >> shift) == 0;
}

INLINE bool has_nan(const KEY *held) {
  KEY greatest = 0;
  EACH_ITEM greatest = max(greatest, held[i]);
  return is_nan(greatest);
}

/* Up to this many lanes may share a digit. Ballots cost more in WGSL. */
#define MAX_PEERS (PTX ? 5 : 14)

/*
 * To speculate is to take slots by atomic increments, in far fewer instructions than ballots need. That is stable only if
 * lanes with one digit are served in their order, which NVIDIA's GPUs do but do not promise. The check cannot order NaNs
 * or padding, and atomics on one address take turns, so ballots are used for those, and where many digits are equal.
 */
INLINE bool stage_keys(const KEY *held, uint *slots, bool is_whole, uint shift, local uint *tally, local uint *stage) {
  uint lane = get_local_id(0) % WARP, digit = digit_of(held[0], shift);
  uint peers = popcount(BALLOT(digit == from_lane(digit, 0)));
  bool are_numbers = KEY_KIND != FLOAT || INDICES ? true : BALLOT(has_nan(held)) == 0;
  if (are_numbers && peers == WARP && BALLOT(has_one_digit(held, shift)) == ~0u) {
    uint first = tally[digit] + lane;
    EACH_ITEM slots[i] = first + i * WARP, PUT_KEY(slots[i], held[i]);
    return false;
  }
#if SPECULATIVE
  if (are_numbers && is_whole && peers <= MAX_PEERS) {
    EACH_ITEM slots[i] = atomic_inc(&tally[digit_of(held[i], shift)]), PUT_KEY(slots[i], held[i]);
    return true;
  }
#endif
  EACH_ITEM slots[i] = take_slot(digit_of(held[i], shift), lane, tally), PUT_KEY(slots[i], held[i]);
  return false;
}

#else
/* Until all have their slots, the stage holds a mask of lanes for each warp and digit. The masks start as zeros. */
INLINE bool stage_keys(const KEY *held, uint *slots, bool is_whole, uint shift, local uint *tally, local uint *stage) {
  uint lane = get_local_id(0) % WARP;
  local uint *masks = stage + get_local_id(0) / WARP * RADIX;
  EACH_ITEM {
    uint digit = digit_of(held[i], shift);
    atomic_or(&masks[digit], 1u << lane);
    sync_group();
    uint peers = masks[digit];
    slots[i] = tally[digit] + popcount(peers & ((1u << lane) - 1));
    sync_group();
    if (peers >> lane == 1) {
      tally[digit] = slots[i] + 1;
      masks[digit] = 0;
    }
    sync_group();
  }
  EACH_ITEM PUT_KEY(slots[i], held[i]);
  return false;
}
#endif

#if SPECULATIVE
/* After a stable pass, keys are in the order of this. */
INLINE KEY digits_so_far(KEY key, uint shift, uint descending) {
  return (merge_nans(key) ^ spread_bit(descending)) << (LAST_SHIFT - shift);
}

/* Checks the item's own run of slots. With an odd ITEMS, lanes use different banks. */
INLINE bool is_in_order(uint shift, uint descending, local const uint *stage) {
  uint first = get_local_id(0) * ITEMS;
  KEY previous = digits_so_far(GET_KEY(max(first, 1u) - 1), shift, descending);
  bool is_sorted = true;
  EACH_ITEM {
    KEY next = digits_so_far(GET_KEY(first + i), shift, descending);
    is_sorted &= previous <= next;
    previous = next;
  }
  return is_sorted;
}

/* An insertion sort of one digit's slots. */
INLINE void repair(uint begin, uint end, uint shift, uint descending, local uint *stage) {
  for (uint next = begin + 1; next < end; next++) {
    KEY key = GET_KEY(next);
    uint slot = next;
    for (; slot > begin; slot--) {
      KEY before = GET_KEY(slot - 1);
      if (digits_so_far(before, shift, descending) <= digits_so_far(key, shift, descending)) break;
      PUT_KEY(slot, before);
    }
    PUT_KEY(slot, key);
  }
}
#endif
`;
