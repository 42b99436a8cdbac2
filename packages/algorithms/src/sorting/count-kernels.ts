/**
 * A pass of a least-significant-digit radix sort moves each tile of GROUP × ITEMS keys to the places that follow from
 * the digits of the other tiles. Here are the counting of those digits, and the pass for a GROUP of 1.
 */

/** Needs ITEMS. Follows `groupScanSource`, for sums of `uint`, and `keySource`. */
export const digitSource = `
#define RADIX 256
#define TILE (GROUP * ITEMS)
#define LAST_SHIFT (KEY_BITS - 8)

/* From the first pass to the last, a key travels as a code: its raw ordinal. NaNs are merged if only indices are wanted. */
INLINE KEY encode(KEY key) { return INDICES ? merge_nans(RAW_ORDINAL(key)) : RAW_ORDINAL(key); }
INLINE KEY loaded(KEY word, bool is_first) { return is_first ? encode(word) : word; }
INLINE KEY stored(KEY code, bool is_last) { return is_last ? key_of(code, 0) : code; }
INLINE uint digit_of(KEY code, uint shift) { return (uint)((INDICES ? code : merge_nans(code)) >> shift) % RADIX; }

/* Tables of counts have a row for each digit, in the order of the output. This also gives the digit of a row. */
INLINE uint row_of(uint digit, uint descending) { return descending ? RADIX - 1 - digit : digit; }

#if VALUE_BITS
#define VALUES , global const VALUE *values, global VALUE *sorted_values
#else
#define VALUES
#endif
#define PASS global const KEY *keys, uint length, uint shift, uint descending
`;

/**
 * Before each pass, each group counts the digits of its tile, and the counts are scanned, a digit at a time. No group
 * waits for another. `counts` has a row for each digit with an entry for each tile, and then a total for each digit.
 */
export const countSource = `
INLINE void count_quad(KeyQuad quad, uint shift, local uint *tally) {
  if (shift == 0) quad = RAW_ORDINAL(quad);
#if KEY_KIND == FLOAT
  if (!INDICES || shift == 0) quad |= PASTE(as_, PASTE(KEY, 4))(quad > INFINITE_ORDINAL);
#endif
  uint4 digits = convert_uint4(quad >> shift) & (RADIX - 1);
  INCREMENT(tally[digits.x]);
  INCREMENT(tally[digits.y]);
  INCREMENT(tally[digits.z]);
  INCREMENT(tally[digits.w]);
}

#define QUADS ((ITEMS + 3) / 4)

GROUP_KERNEL count_digits(PASS, global uint *counts) {
  local uint tally[RADIX];
  uint id = get_local_id(0), group = get_group_id(0), begin = group * TILE, end = min(length, begin + TILE);
  for (uint digit = id; digit < RADIX; digit += GROUP) tally[digit] = 0;
  sync_group();
#if GROUP == 1
  for (uint at = begin / 4; at < end / 4; at++) count_quad(((global const KeyQuad *)keys)[at], shift, tally);
#else
  KeyQuad quads[QUADS];
  uint first = begin / 4 + id;
  UNROLLED for (uint i = 0; i < QUADS; i++) {
    quads[i] = first + i * GROUP < end / 4 ? ((global const KeyQuad *)keys)[first + i * GROUP] : (KeyQuad)(0);
  }
  UNROLLED for (uint i = 0; i < QUADS; i++) {
    if (first + i * GROUP < end / 4) count_quad(quads[i], shift, tally);
  }
#endif
  for (uint at = end / 4 * 4 + id; at < end; at += GROUP) INCREMENT(tally[digit_of(loaded(keys[at], shift == 0), shift)]);
  sync_group();
  for (uint row = id; row < RADIX; row += GROUP) counts[row * (uint)get_num_groups(0) + group] = tally[row_of(row, descending)];
}

/* How many neighbouring counts an item scans at a time. */
#define RUN 2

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

/** For a GROUP of 1. Follows `countSource`. */
export const serialScatterSource = `
#if VALUE_BITS
#define MOVE_VALUE(is_first) sorted_values[place] = INDICES && is_first ? at : values[at]
#else
#define MOVE_VALUE(is_first)
#endif

/* A macro, so that each kind of pass has a loop with no tests in it. */
#define MOVE_KEYS(is_first, is_last) \\
  for (uint at = begin; at < end; at++) { \\
    KEY code = loaded(keys[at], is_first); \\
    uint place = next[digit_of(code, shift)]++; \\
    if (!(INDICES && is_last)) sorted_keys[place] = stored(code, is_last); \\
    MOVE_VALUE(is_first); \\
  }

GROUP_KERNEL scatter(PASS, global const uint *counts, global KEY *sorted_keys VALUES) {
  local uint next[RADIX];
  uint group = get_group_id(0), begin = group * TILE, end = min(length, begin + TILE);
  uint tiles = get_num_groups(0), earlier = 0;
  for (uint row = 0; row < RADIX; row++) {
    next[row_of(row, descending)] = earlier + counts[row * tiles + group];
    earlier += counts[RADIX * tiles + row];
  }
  if (shift == 0) MOVE_KEYS(true, false)
  else if (shift < LAST_SHIFT) MOVE_KEYS(false, false)
  else MOVE_KEYS(false, true)
}
`;
