/**
 * `reduceByKey` of sorted offsets, where a run is the rows of one key. Each group sums up its tile of GROUP × ITEMS rows;
 * one group scans those summaries; each group then writes the runs that end in its tile. Needs ITEMS and Offset, their type.
 */
import { groupScanSource } from '../group-kernels.js';
import { ordinalSource } from './key-kernels.js';

export const runsSource = `${groupScanSource}${ordinalSource}
#define SORTED global const Offset *restrict offsets, global const T *restrict values, uint length, T identity

/* Of some consecutive rows: how many runs end there, and the combination of the values after the last of those. */
typedef struct { uint ends; T open; } Summary;

INLINE Summary join(Summary a, Summary b) {
  Summary both = { a.ends + b.ends, b.ends > 0 ? b.open : combine(a.open, b.open) };
  return both;
}

/* Gives each item the summary of those before it. */
INLINE Summary scan_summaries(Summary own, T identity, local uint *ends, local T *open) {
  Summary before = { 0, identity };
#if GROUP > 1
  uint id = get_local_id(0), side = 0;
  /* The steps use the arrays' two halves in turn, so one barrier each is enough. */
  for (uint distance = 1; distance < GROUP; distance *= 2, side ^= GROUP) {
    ends[side + id] = own.ends, open[side + id] = own.open;
    sync_group();
    if (id >= distance) {
      Summary earlier = { ends[side + id - distance], open[side + id - distance] };
      own = join(earlier, own), before = join(earlier, before);
    }
  }
#endif
  return before;
}

#define SUMMARY_SLOTS local uint ends[2 * GROUP]; local T open[2 * GROUP]

#if GROUP == 1
#define EACH_ROW for (uint at = get_global_id(0) * ITEMS, end = min(length, at + ITEMS); at < end; at++)
#else
#define EACH_ROW UNROLLED for (uint i = 0, at = get_global_id(0) * ITEMS; i < ITEMS; i++, at++) if (at < length)
#endif

INLINE bool ends_run(global const Offset *offsets, uint at, uint length) {
  return (offsets[at] != offsets[min(at + 1, length - 1)]) | (at + 1 == length);
}

INLINE Summary summarize_rows(SORTED) {
  Summary own = { 0, identity };
  EACH_ROW {
    bool is_end = ends_run(offsets, at, length);
    T total = combine(own.open, values[at]);
    own.ends += is_end, own.open = is_end ? identity : total;
  }
  return own;
}

GROUP_KERNEL summarize_tiles(SORTED, global uint *tile_ends, global T *tile_open) {
  SUMMARY_SLOTS;
  Summary own = summarize_rows(offsets, values, length, identity);
  Summary tile = join(scan_summaries(own, identity, ends, open), own);
  if (get_local_id(0) == GROUP - 1) tile_ends[get_group_id(0)] = tile.ends, tile_open[get_group_id(0)] = tile.open;
}

/* One group replaces each tile's summary by that of the tiles before it, and then leaves the count of all runs. */
GROUP_KERNEL scan_tiles(uint tiles, T identity, global uint *tile_ends, global T *tile_open) {
  SUMMARY_SLOTS;
  uint each = (tiles - 1) / GROUP + 1, begin = (uint)get_local_id(0) * each, end = min(tiles, begin + each);
  Summary own = { 0, identity };
  for (uint at = begin; GROUP > 1 && at < end; at++) own = join(own, (Summary){ tile_ends[at], tile_open[at] });
  Summary running = scan_summaries(own, identity, ends, open);
  for (uint at = begin; at < end; at++) {
    Summary tile = { tile_ends[at], tile_open[at] };
    tile_ends[at] = running.ends, tile_open[at] = running.open;
    running = join(running, tile);
  }
  if (get_local_id(0) == GROUP - 1) tile_ends[tiles] = running.ends;
}

GROUP_KERNEL write_runs(SORTED, global const uint *tile_ends, global const T *tile_open, KEY lowest,
                        global KEY *restrict kept_keys, global T *restrict kept_values) {
  Summary before = { tile_ends[get_group_id(0)], tile_open[get_group_id(0)] };
#if GROUP > 1
  SUMMARY_SLOTS;
  before = join(before, scan_summaries(summarize_rows(offsets, values, length, identity), identity, ends, open));
#endif
  /* It starts afresh, since small floats that are added to a large total one by one would be rounded away. */
  T total = identity;
  EACH_ROW {
    total = combine(total, values[at]);
    if (ends_run(offsets, at, length)) {
      kept_keys[before.ends] = key_of(lowest + offsets[at]);
      kept_values[before.ends++] = combine(before.open, total);
      before.open = total = identity;
    }
  }
}
`;
