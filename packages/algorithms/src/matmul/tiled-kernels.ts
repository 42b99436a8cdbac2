/**
 * The portable kernel for GPUs. A group computes TILE_M × TILE_N of C, and each item ITEM_M × ITEM_N of that, in
 * registers. Slices of depth TILE_K alternate between two stages in local memory, so that the next slice loads while one
 * is multiplied.
 */
import { commonSource } from './common-kernels.js';
import { packingSource } from './panel-kernels.js';

/** Needs A_LAYOUT and B_LAYOUT, each one of the first four macros, and A_TYPE and B_TYPE, the types in memory. */
const tiles = `
#define PANELS 0
#define BY_LINES 1
#define BY_LEVELS 2
#define BY_LEVELS_ALIGNED 3

#define ITEMS_DOWN (TILE_M / ITEM_M)
#define ITEMS_ACROSS (TILE_N / ITEM_N)
#define SUM(i, j) sums[(i) * (ITEM_N / 4) + (j)]

/* A stage has a row of quads for each level. Where neighbouring items fill different rows, a spare quad shifts the banks. */
#define ROW(layout, tile) ((tile) / 4 + (layout == BY_LINES))
#define A_ROW ROW(A_LAYOUT, TILE_M)
#define B_ROW ROW(B_LAYOUT, TILE_N)
#define A_QUADS (TILE_K * TILE_M / 4 / GROUP)
#define B_QUADS (TILE_K * TILE_N / 4 / GROUP)

/* The quad and level of a slice that an item loads in its turn i. Neighbouring items take neighbours in memory. */
INLINE uint2 place_of(uint layout, uint tile, uint id, uint i) {
  if (layout == BY_LINES) return (uint2)(id / TILE_K + i * (GROUP / TILE_K), id % TILE_K);
  return (uint2)(id % (tile / 4), id / (tile / 4) + i * (GROUP / (tile / 4)));
}

/* Past an edge it repeats the last line or level, since a branch would make each load wait for the one before. */
#define DEFINE_FETCH(name, type, layout, tile) \\
  INLINE Quad name(global const type *from, uint start, uint pitch, uint first_line, uint lines, uint first_level, \\
                   uint depth, uint id, uint i) { \\
    if (layout == PANELS) { \\
      return ((global const Quad *)from + ((start + first_line * pitch + first_level * tile) / 4 + id))[i * GROUP]; \\
    } \\
    uint2 place = place_of(layout, tile, id, i); \\
    uint line = first_line + place.x * 4, level = min(first_level + place.y, depth - 1); \\
    if (layout == BY_LEVELS_ALIGNED) return LOAD_QUAD(type, from, start + level * pitch + min(line, lines - 4)); \\
    uint4 four = min(line + (uint4)(0, 1, 2, 3), lines - 1); \\
    uint4 at = layout == BY_LINES ? start + level + four * pitch : start + level * pitch + four; \\
    return (Quad)(LOAD(type, from, at.x), LOAD(type, from, at.y), LOAD(type, from, at.z), LOAD(type, from, at.w)); \\
  }
DEFINE_FETCH(fetch_a, A_TYPE, A_LAYOUT, TILE_M)
DEFINE_FETCH(fetch_b, B_TYPE, B_LAYOUT, TILE_N)

/* Lines past the edge reach no stored sum, so they may hold anything. Levels past it must be zeros. */
INLINE void put(local Quad *stage, Quad quad, uint levels, uint layout, uint tile, uint id, uint i) {
  uint2 place = place_of(layout, tile, id, i);
  stage[place.y * ROW(layout, tile) + place.x] = layout == PANELS || place.y < levels ? quad : (Quad)0;
}

#define FETCH(level) \\
  EACH(i, A_QUADS) next_a[i] = fetch_a(a, a_start, a_pitch, first_row, rows, level, depth, id, i); \\
  EACH(i, B_QUADS) next_b[i] = fetch_b(b, b_start, b_pitch, first_column, columns, level, depth, id, i)
#define PUT(stage, level) \\
  EACH(i, A_QUADS) put(a_stages + (stage) * TILE_K * A_ROW, next_a[i], depth - (level), A_LAYOUT, TILE_M, id, i); \\
  EACH(i, B_QUADS) put(b_stages + (stage) * TILE_K * B_ROW, next_b[i], depth - (level), B_LAYOUT, TILE_N, id, i); \\
  sync_group()
#define READ(stage, level, into) \\
  EACH(i, ITEM_M / 4) into[i] = (a_stages + ((stage) * TILE_K * A_ROW + y))[(level) * A_ROW + i * ITEMS_DOWN]; \\
  EACH(j, ITEM_N / 4) into[ITEM_M / 4 + j] = (b_stages + ((stage) * TILE_K * B_ROW + x))[(level) * B_ROW + j * ITEMS_ACROSS]

/* The operands are an item's quads of A, and then its quads of B. */
INLINE void multiply_level(Quad *sums, const Quad *operands) {
  const Quad *left = operands, *right = operands + ITEM_M / 4;
  EACH(i, ITEM_M / 4) EACH(j, ITEM_N / 4) {
    SUM(4 * i, j) += left[i].x * right[j];
    SUM(4 * i + 1, j) += left[i].y * right[j];
    SUM(4 * i + 2, j) += left[i].z * right[j];
    SUM(4 * i + 3, j) += left[i].w * right[j];
  }
}

GROUP_KERNEL multiply(FACTOR(A_TYPE, a), FACTOR(B_TYPE, b), uint depth, RESULT) {
  local Quad a_stages[2 * TILE_K * A_ROW], b_stages[2 * TILE_K * B_ROW];
  uint id = get_local_id(0) % GROUP, slices = (depth - 1) / TILE_K + 1;
  uint first_row = get_group_id(0) * TILE_M, first_column = get_group_id(1) * TILE_N;
  /* A warp covers 4 × 8 items, so that it reads few distinct quads of either factor. */
  uint warp = id / WARP, y = warp / (ITEMS_ACROSS / 8) * 4 + id % WARP / 16 * 2 + id % 2;
  uint x = warp % (ITEMS_ACROSS / 8) * 8 + id / 2 % 8;
  a_start += MATRIX * a_step;
  b_start += MATRIX * b_step;
  Quad sums[ITEM_M * ITEM_N / 4], next_a[A_QUADS], next_b[B_QUADS], even[(ITEM_M + ITEM_N) / 4], odd[(ITEM_M + ITEM_N) / 4];
  EACH(i, ITEM_M * ITEM_N / 4) sums[i] = 0;

  FETCH(0);
  PUT(0, 0);
  READ(0, 0, even);
  for (uint slice = 0; slice < slices; slice++) {
    uint stage = slice % 2, following = min(slice + 1, slices - 1) * TILE_K;
    FETCH(following);
#if SOFTWARE_SUMS
    /* Each operation on a software double is a long routine, whose copies are slow to build. */
    for (uint level = 0; level < TILE_K; level++) {
      READ(stage, level, even);
      multiply_level(sums, even);
    }
    PUT(stage ^ 1, following);
#else
    /* Each level is read while the one before it is multiplied, across the barrier too. */
    EACH(pair, TILE_K / 2 - 1) {
      READ(stage, 2 * pair + 1, odd);
      multiply_level(sums, even);
      READ(stage, 2 * pair + 2, even);
      multiply_level(sums, odd);
    }
    READ(stage, TILE_K - 1, odd);
    multiply_level(sums, even);
    PUT(stage ^ 1, following);
    READ(stage ^ 1, 0, even);
    multiply_level(sums, odd);
#endif
  }

  /* A copy, so that the sums stay in registers even if the last loop is too long for a compiler to unroll. */
  Quad results[ITEM_M * ITEM_N / 4];
  EACH(i, ITEM_M * ITEM_N / 4) results[i] = sums[i];
#if !SOFTWARE_SUMS
  UNROLLED
#endif
  for (uint at = 0; at < ITEM_M * ITEM_N / 4; at++) {
    uint i = at / (ITEM_N / 4), j = at % (ITEM_N / 4);
    STORE(results[at], first_row + (i / 4 * ITEMS_DOWN + y) * 4 + i % 4, first_column + (j * ITEMS_ACROSS + x) * 4);
  }
}
`;

export const directSource = commonSource + tiles;
export const packedSource = packingSource + tiles;
