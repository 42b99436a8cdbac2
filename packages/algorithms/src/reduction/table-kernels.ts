/**
 * `reduceByKey` where the keys lie close together. Each item combines its values in a table of its own, which has a slot
 * for each offset. The tables are then combined in order, and the slots that no key used are left out.
 */
import { groupScanSource } from '../group-kernels.js';
import { ordinalSource } from './key-kernels.js';

const common = `${groupScanSource}${ordinalSource}
#define ROWS_OF_SPAN global const KEY *restrict keys, global const T *restrict values, uint length, uint span, KEY lowest, uint slots
#define RESULTS KEY lowest, global KEY *restrict kept_keys, global T *restrict kept_values, global uint *count
`;

/** For a GROUP of 1. The tables start `stride` slots apart. Needs Total, the type of a slot. */
export const serialTablesSource = `${common}
INLINE Total combine_totals(Total a, Total b) { return (COMBINE); }

GROUP_KERNEL fill_tables(ROWS_OF_SPAN, uint stride, T identity, global Total *restrict tables, global uchar *restrict used) {
  uint group = get_group_id(0), at = group * span, end = min(length, at + span);
  tables += group * stride, used += group * stride;
  for (uint slot = 0; slot < slots; slot++) tables[slot] = identity, used[slot] = 0;
#define TAKE(at) { \\
    uint slot = (uint)(ORDINAL(keys[at]) - lowest); \\
    tables[slot] = combine_totals(tables[slot], values[at]); \\
    used[slot] = 1; \\
  }
  for (; at + 4 <= end; at += 4) {
    UNROLLED for (uint i = 0; i < 4; i++) TAKE(at + i)
  }
  for (; at < end; at++) TAKE(at)
}

GROUP_KERNEL keep_used(global const Total *tables, global const uchar *used, uint table_count, uint stride, uint slots, RESULTS) {
  uint kept = 0;
  for (uint slot = 0; slot < slots; slot++) {
    Total total = tables[slot];
    uint is_used = used[slot];
    for (uint at = slot + stride; at < table_count * stride; at += stride) total = combine_totals(total, tables[at]), is_used |= used[at];
    if (is_used) kept_keys[kept] = key_of(lowest + slot), kept_values[kept++] = (T)total;
  }
  *count = kept;
}
`;

/** The tables are in local memory, interleaved so that the items of a warp use different banks. Needs CAPACITY, in slots. */
export const localTablesSource = `${common}
#define LOADS 4

INLINE void take(KEY key, T value, KEY lowest, local T *table, local uint *uses) {
  uint slot = (uint)(ORDINAL(key) - lowest);
  table[slot * GROUP] = combine(table[slot * GROUP], value);
  atomic_inc(&uses[slot]);
}

/* The span is a multiple of 4 × GROUP. Each group leaves a row of \`totals\`. \`used\` starts as zeros. */
GROUP_KERNEL fill_tables(ROWS_OF_SPAN, T identity, global T *restrict totals, global uint *used) {
  local T tables[CAPACITY * GROUP];
  local uint uses[CAPACITY];
  uint id = get_local_id(0), group = get_group_id(0), begin = group * span, end = min(length, begin + span);
  for (uint slot = 0; slot < slots; slot++) tables[slot * GROUP + id] = identity;
  for (uint slot = id; slot < slots; slot += GROUP) uses[slot] = 0;
  sync_group();

  /* Where the order matters, each item takes consecutive quads. */
  uint own = span / 4 / GROUP, step = COMMUTATIVE ? GROUP : 1;
  uint at = begin / 4 + (COMMUTATIVE ? id : id * own), stop = min(end / 4, at + own * step);
  #pragma unroll 1
  for (; at < stop; at += LOADS * step) {
    PASTE(KEY, 4) k[LOADS];
    Quad v[LOADS];
    UNROLLED for (uint i = 0; i < LOADS; i++) {
      uint quad = min(at + i * step, stop - 1);
      k[i] = ((global const PASTE(KEY, 4) *)keys)[quad], v[i] = ((global const Quad *)values)[quad];
    }
    UNROLLED for (uint i = 0; i < LOADS; i++) {
      if (at + i * step < stop) {
        take(k[i].x, v[i].x, lowest, tables + id, uses), take(k[i].y, v[i].y, lowest, tables + id, uses);
        take(k[i].z, v[i].z, lowest, tables + id, uses), take(k[i].w, v[i].w, lowest, tables + id, uses);
      }
    }
  }
  if (id == GROUP - 1) {
    for (at = end / 4 * 4; at < end; at++) take(keys[at], values[at], lowest, tables + id, uses);
  }
  sync_group();

  for (uint slot = id; slot < slots; slot += GROUP) {
    T total = identity;
    /* Starting at different tables keeps the items in different banks. */
    #pragma unroll 8
    for (uint i = 0; i < GROUP; i++) total = combine(total, tables[slot * GROUP + (COMMUTATIVE ? id + i : i) % GROUP]);
    totals[group * slots + slot] = total;
    if (uses[slot] > 0) atomic_or(&used[slot], 1);
  }
}

/* One group. */
GROUP_KERNEL keep_used(global const T *totals, global const uint *used, uint slots, RESULTS) {
  local uint is_used[CAPACITY];
  for (uint slot = get_local_id(0); slot < slots; slot += GROUP) is_used[slot] = used[slot];
  sync_group();
  uint kept = 0, before = 0;
  for (uint slot = get_local_id(0); slot < slots; slot += GROUP) {
    for (; before < slot; before++) kept += is_used[before];
    if (is_used[slot]) kept_keys[kept] = key_of(lowest + slot), kept_values[kept] = totals[slot];
    if (slot == slots - 1) *count = kept + is_used[slot];
  }
}
`;
