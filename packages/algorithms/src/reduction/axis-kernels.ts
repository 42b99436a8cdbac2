/**
 * One pass of a reduction along an axis of a matrix. Where a row or column is too long for one group, each group takes a
 * span of it, and `totals` is a smaller matrix for the next pass. All need COMMUTATIVE.
 */
import { groupScanSource } from '../group-kernels.js';
import { teamSource } from './team-kernels.js';

const common = `${groupScanSource}
INLINE Quad combine_lanes(Quad a, Quad b) {
#if COMMUTATIVE
  return (COMBINE);
#else
  return (Quad)(combine(a.x, b.x), combine(a.y, b.y), combine(a.z, b.z), combine(a.w, b.w));
#endif
}
`;

/** For a GROUP of 1. Each item takes a block of the matrix: `span` along the axis, and `breadth` across it. */
export const serialAxisSource = `${common}
#define BLOCK global const T *restrict input, uint rows, uint columns, uint span, uint breadth, T identity, global T *restrict totals

INLINE Quad combine_four_quads(global const T *first, size_t stride) {
  Quad upper = combine_lanes(vload4(0, first), vload4(0, first + stride));
  return combine_lanes(upper, combine_lanes(vload4(0, first + 2 * stride), vload4(0, first + 3 * stride)));
}

GROUP_KERNEL reduce_rows(BLOCK) {
  uint spans = (columns - 1) / span + 1, part = get_group_id(0) % spans, first_row = get_group_id(0) / spans * breadth;
  uint length = min(span, columns - part * span), last_row = min(rows, first_row + breadth);
  for (uint row = first_row; row < last_row; row++) {
    global const T *from = input + row * columns + part * span;
    T total = identity;
    uint at = 0;
    if (COMMUTATIVE && length >= 16) {
      Quad lanes = (Quad)(identity);
      for (; at + 16 <= length; at += 16) lanes = combine_lanes(lanes, combine_four_quads(from + at, 4));
      total = combine_quad(lanes);
    }
    for (; at + 4 <= length; at += 4) total = combine(total, combine_quad(vload4(0, from + at)));
    for (; at < length; at++) total = combine(total, from[at]);
    totals[row * spans + part] = total;
  }
}

GROUP_KERNEL reduce_columns(BLOCK) {
  uint spans = (rows - 1) / span + 1, part = get_group_id(0) % spans, first_column = get_group_id(0) / spans * breadth;
  uint width = min(breadth, columns - first_column), row = part * span, last_row = min(rows, row + span);
  global T *to = totals + part * columns + first_column;
  for (uint at = 0; at < width; at++) to[at] = identity;
  for (; row + 4 <= last_row; row += 4) {
    global const T *from = input + row * columns + first_column;
    uint at = 0;
    for (; at + 4 <= width; at += 4) vstore4(combine_lanes(vload4(0, to + at), combine_four_quads(from + at, columns)), 0, to + at);
    for (; at < width; at++) {
      Quad below = (Quad)(from[at], from[at + columns], from[at + 2 * columns], from[at + 3 * columns]);
      to[at] = combine(to[at], combine_quad(below));
    }
  }
  for (; row < last_row; row++) {
    for (uint at = 0; at < width; at++) to[at] = combine(to[at], input[row * columns + first_column + at]);
  }
}
`;

/** Needs TILE: the elements that a group can hold, a multiple of 4 × GROUP. */
export const rowsSource = `${common}
#define LOADS 4
#define Share T
#define combine_shares combine
${teamSource}
/* Up to three elements, which do not fill a quad. */
INLINE T combine_few(global const T *input, uint begin, uint end, T identity) {
  T a = begin < end ? input[begin] : identity, b = begin + 1 < end ? input[begin + 1] : identity;
  return combine(combine(a, b), begin + 2 < end ? input[begin + 2] : identity);
}

/* One of \`size\` items that take the range's whole quads in turn. The first also takes the elements around those. */
INLINE T combine_range(global const T *input, uint begin, uint end, uint place, uint size, T identity) {
  uint head_end = min(end, (begin + 3) & ~3u), tail_begin = max(head_end, end & ~3u);
  T share = identity, tail = identity;
  if (place == 0 && ((begin | end) & 3) != 0) {
    share = combine_few(input, begin, head_end, identity);
    tail = combine_few(input, tail_begin, end, identity);
  }
  #pragma unroll 1
  for (uint at = (begin + 3) / 4 + place; at < end / 4; at += LOADS * size) {
    Quad loaded[LOADS];
    UNROLLED for (uint i = 0; i < LOADS; i++) {
      loaded[i] = at + i * size < end / 4 ? ((global const Quad *)input)[at + i * size] : (Quad)(identity);
    }
    T total = combine_quad(loaded[0]);
    UNROLLED for (uint i = 1; i < LOADS; i++) total = combine(total, combine_quad(loaded[i]));
    share = combine(share, total);
  }
  return combine(share, tail);
}

/* A team takes a span of one row. Its size is a power of two, and divides the span. */
GROUP_KERNEL reduce_rows(global const T *restrict input, uint rows, uint columns, uint span, uint spans, uint team_size,
                         T identity, global T *restrict totals) {
  local T shared[GROUP];
  uint team = (uint)get_global_id(0) / team_size, place = (uint)get_local_id(0) & (team_size - 1), row = team / spans;
  T share = identity;
  if (row < rows) {
    uint begin = row * columns + team % spans * span, end = min(begin + span, (row + 1) * columns);
#if COMMUTATIVE
    share = combine_range(input, begin, end, place, team_size, identity);
#else
    uint own = span / team_size;
    begin = min(end, begin + place * own);
    share = combine_range(input, begin, min(end, begin + own), 0, 1, identity);
#endif
  }
  share = combine_team(share, place, team_size, 1, shared);
  if (place == 0 && row < rows) totals[team] = share;
}

#define PADDED(slot) ((slot) + (slot) / WARP)

/* A group loads \`breadth\` rows, a multiple of 4, in whole lines of memory. Then each item takes whole rows of those. */
GROUP_KERNEL reduce_short_rows(global const T *restrict input, uint rows, uint columns, uint breadth, T identity,
                               global T *restrict totals) {
  local T tile[PADDED(TILE)];
  uint id = get_local_id(0), first_row = (uint)get_group_id(0) * breadth, count = min(breadth, rows - first_row);
  uint begin = first_row * columns, length = count * columns;
  Quad loaded[TILE / 4 / GROUP];
  UNROLLED for (uint i = 0; i < TILE / 4 / GROUP; i++) {
    uint quad = i * GROUP + id;
    loaded[i] = quad < length / 4 ? ((global const Quad *)input)[begin / 4 + quad] : (Quad)(identity);
  }
  UNROLLED for (uint i = 0; i < TILE / 4 / GROUP; i++) {
    uint quad = i * GROUP + id, slot = PADDED(quad * 4);
    if (quad < length / 4) tile[slot] = loaded[i].x, tile[slot + 1] = loaded[i].y, tile[slot + 2] = loaded[i].z, tile[slot + 3] = loaded[i].w;
  }
  uint rest = length / 4 * 4 + id;
  if (rest < length) tile[PADDED(rest)] = input[begin + rest];
  sync_group();
  for (uint row = id; row < count; row += GROUP) {
    T total = identity;
    for (uint at = row * columns; at < (row + 1) * columns; at++) total = combine(total, tile[PADDED(at)]);
    totals[first_row + row] = total;
  }
}
`;

/** Needs WIDTH: 4 to take the columns by quads, which `columns` then counts, or else 1. */
export const columnsSource = `${common}
#if WIDTH == 4
#define LOADS 4
#define Share Quad
#define combine_shares combine_lanes
#else
#define LOADS 8
#define Share T
#define combine_shares combine
#endif
${teamSource}
/* A group takes \`breadth\` columns, and has a team for each. A team takes \`own\` rows for each of its items. */
GROUP_KERNEL reduce_columns(global const Share *restrict input, uint rows, uint columns, uint own, uint breadth,
                            uint team_size, T identity, global Share *restrict totals) {
  local Share shared[GROUP];
  uint id = get_local_id(0), place = id / breadth, tiles = (columns - 1) / breadth + 1, part = get_group_id(0) / tiles;
  uint column = get_group_id(0) % tiles * breadth + id % breadth, step = COMMUTATIVE ? team_size : 1;
  uint row = part * own * team_size + (COMMUTATIVE ? place : place * own), end = min(rows, row + own * step);
  if (place >= team_size || column >= columns) end = 0;
  Share share = (Share)(identity);
  #pragma unroll 1
  for (; row < end; row += LOADS * step) {
    Share loaded[2 * LOADS];
    UNROLLED for (uint i = 0; i < LOADS; i++) {
      loaded[LOADS + i] = row + i * step < end ? input[(row + i * step) * columns + column] : (Share)(identity);
    }
    UNROLLED for (uint i = LOADS - 1; i > 0; i--) loaded[i] = combine_shares(loaded[2 * i], loaded[2 * i + 1]);
    share = combine_shares(share, loaded[1]);
  }
  share = combine_team(share, place, team_size, breadth, shared);
  if (place == 0 && column < columns) totals[part * columns + column] = share;
}
`;
