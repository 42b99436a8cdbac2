/**
 * Both factors are first packed into panels: TILE_M rows of A, or TILE_N columns of B, with the elements of one depth
 * side by side, and zeros beyond the edges. The product then reads memory in order, and knows nothing of transposes.
 */
import { groupSource } from '../group-kernels.js';

const packing = `${groupSource}
#define SQUARE 32

/* A line is a row of A or a column of B. Depth is the dimension that the two share. */
#define FACTOR global const float *matrix, uint start, uint lines, uint depth, uint line_stride, uint depth_stride, \\
               uint padded_depth, global float *panels

/* Goes through local memory, so that reads follow the matrix's order and writes follow the panel's. */
INLINE void pack_square(FACTOR, uint width, local float *square) {
  uint first_line = (uint)get_group_id(0) * SQUARE, first_level = (uint)get_group_id(1) * SQUARE;
  uint padded_lines = (lines + width - 1) / width * width;
  for (uint i = 0; i < SQUARE * SQUARE / GROUP; i++) {
    uint at = i * GROUP + (uint)get_local_id(0);
    uint x = depth_stride == 1 ? at / SQUARE : at % SQUARE, y = depth_stride == 1 ? at % SQUARE : at / SQUARE;
    uint line = first_line + x, level = first_level + y;
    square[y * (SQUARE + 1) + x] = line < lines && level < depth ? matrix[start + line * line_stride + level * depth_stride] : 0;
  }
  sync_group();
  for (uint i = 0; i < SQUARE * SQUARE / GROUP; i++) {
    uint at = i * GROUP + (uint)get_local_id(0), line = first_line + at % SQUARE, level = first_level + at / SQUARE;
    if (line < padded_lines && level < padded_depth) {
      panels[(line / width * padded_depth + level) * width + line % width] = square[at + at / SQUARE];
    }
  }
}

GROUP_KERNEL pack_a(FACTOR) {
  local float square[SQUARE * (SQUARE + 1)];
  pack_square(matrix, start, lines, depth, line_stride, depth_stride, padded_depth, panels, TILE_M, square);
}

GROUP_KERNEL pack_b(FACTOR) {
  local float square[SQUARE * (SQUARE + 1)];
  pack_square(matrix, start, lines, depth, line_stride, depth_stride, padded_depth, panels, TILE_N, square);
}

#define RESULT global float *c, uint start, uint stride, uint rows, uint columns, float alpha, float beta
#define STORE(sums, row, column) store_quad(sums, row, column, c, start, stride, rows, columns, alpha, beta)

/* A beta of 0 leaves C unread, so that a NaN in it does no harm. */
INLINE void store_one(float sum, global float *to, float beta) { *to = beta == 0 ? sum : sum + beta * *to; }

INLINE void store_quad(float4 sums, uint row, uint column, RESULT) {
  if (row >= rows || column >= columns) return;
  uint at = start + row * stride + column;
  sums *= alpha;
#if ALIGNED_ROWS
  global float4 *to = (global float4 *)c + at / 4;
  if (beta != 0) sums += beta * *to;
  *to = sums;
#else
  store_one(sums.x, c + at, beta);
  if (column + 1 < columns) store_one(sums.y, c + at + 1, beta);
  if (column + 2 < columns) store_one(sums.z, c + at + 2, beta);
  if (column + 3 < columns) store_one(sums.w, c + at + 3, beta);
#endif
}
`;

/** For a GROUP of 1: a tile is as much as the vector registers hold. */
export const serialMatmulSource = `${packing}
typedef PASTE(float, TILE_N) Row;

GROUP_KERNEL multiply(global const float *a, global const Row *b, uint depth, RESULT) {
  uint tile_row = get_group_id(0), tile_column = get_group_id(1);
  a += tile_row * depth * TILE_M;
  b += tile_column * depth;
  Row sums[TILE_M];
  UNROLLED for (uint i = 0; i < TILE_M; i++) sums[i] = 0;
  for (uint level = 0; level < depth; level++) {
    Row right = b[level];
    UNROLLED for (uint i = 0; i < TILE_M; i++) sums[i] += a[i] * right;
    a += TILE_M;
  }
  UNROLLED for (uint i = 0; i < TILE_M; i++) {
    uint row = tile_row * TILE_M + i, column = tile_column * TILE_N;
    STORE(sums[i].s0123, row, column);
    STORE(sums[i].s4567, row, column + 4);
#if TILE_N == 16
    STORE(sums[i].s89ab, row, column + 8);
    STORE(sums[i].scdef, row, column + 12);
#endif
  }
}
`;

/**
 * A group computes TILE_M × TILE_N of C, and each item ITEM_M × ITEM_N of that, in registers. Slices of depth TILE_K
 * alternate between two buffers in local memory, so that the next slice loads while one is multiplied.
 */
export const tiledMatmulSource = `${packing}
#define STAGES 2
#define ITEMS_DOWN (TILE_M / ITEM_M)
#define ITEMS_ACROSS (TILE_N / ITEM_N)
#define A_SLICE (TILE_K * TILE_M / 4)
#define B_SLICE (TILE_K * TILE_N / 4)
#define EACH(i, count) UNROLLED for (uint i = 0; i < (count); i++)
#define SUM(i, j) sums[(i) * (ITEM_N / 4) + (j)]

INLINE void multiply_slice(float4 *sums, local const float4 *a, local const float4 *b) {
  EACH(level, TILE_K) {
    float4 right[ITEM_N / 4];
    EACH(j, ITEM_N / 4) right[j] = b[level * (TILE_N / 4) + j * ITEMS_ACROSS];
    EACH(i, ITEM_M / 4) {
      float4 left = a[level * (TILE_M / 4) + i * ITEMS_DOWN];
      EACH(j, ITEM_N / 4) {
        SUM(4 * i, j) += left.x * right[j];
        SUM(4 * i + 1, j) += left.y * right[j];
        SUM(4 * i + 2, j) += left.z * right[j];
        SUM(4 * i + 3, j) += left.w * right[j];
      }
    }
  }
}

GROUP_KERNEL multiply(global const float4 *a, global const float4 *b, uint depth, RESULT) {
  local float4 a_stages[STAGES * A_SLICE], b_stages[STAGES * B_SLICE];
  uint id = get_local_id(0), tile_row = get_group_id(0), tile_column = get_group_id(1), slices = depth / TILE_K;
  /* A warp covers 4 × 8 items, so that it reads few distinct quads of either factor. */
  uint warp = id / WARP, y = warp / (ITEMS_ACROSS / 8) * 4 + id % WARP / 8, x = warp % (ITEMS_ACROSS / 8) * 8 + id % 8;
  a += tile_row * slices * A_SLICE + id;
  b += tile_column * slices * B_SLICE + id;
  float4 sums[ITEM_M * ITEM_N / 4];
  EACH(i, ITEM_M * ITEM_N / 4) sums[i] = 0;

  float4 next_a[A_SLICE / GROUP], next_b[B_SLICE / GROUP];
  EACH(i, A_SLICE / GROUP) next_a[i] = a[i * GROUP];
  EACH(i, B_SLICE / GROUP) next_b[i] = b[i * GROUP];
  for (uint slice = 0; slice < slices; slice++) {
    uint stage = slice % STAGES, following = min(slice + 1, slices - 1);
    EACH(i, A_SLICE / GROUP) a_stages[stage * A_SLICE + i * GROUP + id] = next_a[i];
    EACH(i, B_SLICE / GROUP) b_stages[stage * B_SLICE + i * GROUP + id] = next_b[i];
    EACH(i, A_SLICE / GROUP) next_a[i] = a[following * A_SLICE + i * GROUP];
    EACH(i, B_SLICE / GROUP) next_b[i] = b[following * B_SLICE + i * GROUP];
    sync_group();
    multiply_slice(sums, a_stages + stage * A_SLICE + y, b_stages + stage * B_SLICE + x);
  }

  EACH(i, ITEM_M) EACH(j, ITEM_N / 4) {
    uint row = tile_row * TILE_M + (i / 4 * ITEMS_DOWN + y) * 4 + i % 4;
    STORE(SUM(i, j), row, tile_column * TILE_N + (j * ITEMS_ACROSS + x) * 4);
  }
}
`;
