/**
 * A panel is TILE_M rows of A, or TILE_N columns of B, with the elements of one level side by side, and zeros beyond the
 * edges. A product of panels reads memory in order, and knows nothing of transposes. Their pitch is their depth.
 */
import { commonSource } from './common-kernels.js';

export const packingSource = `${commonSource}
#define SQUARE 32

#define PACKING global const FACTOR_TYPE *from, uint start, uint line_stride, uint depth_stride, uint from_step, uint lines, \\
                uint depth, uint padded_depth, global Sum *panels

/* Goes through local memory, so that reads follow the matrix's order and writes follow the panel's. */
INLINE void pack_square(PACKING, uint width, local Sum *square) {
  uint first_line = (uint)get_group_id(0) * SQUARE, first_level = (uint)get_group_id(1) * SQUARE;
  uint padded_lines = (lines + width - 1) / width * width;
  start += MATRIX * from_step;
  panels += MATRIX * padded_lines * padded_depth;
  for (uint i = 0; i < SQUARE * SQUARE / GROUP; i++) {
    uint at = i * GROUP + (uint)get_local_id(0);
    uint x = depth_stride == 1 ? at / SQUARE : at % SQUARE, y = depth_stride == 1 ? at % SQUARE : at / SQUARE;
    uint line = first_line + x, level = first_level + y;
    square[y * (SQUARE + 1) + x] =
        line < lines && level < depth ? LOAD(FACTOR_TYPE, from, start + line * line_stride + level * depth_stride) : 0;
  }
  sync_group();
  for (uint i = 0; i < SQUARE * SQUARE / GROUP; i++) {
    uint at = i * GROUP + (uint)get_local_id(0), line = first_line + at % SQUARE, level = first_level + at / SQUARE;
    if (line < padded_lines && level < padded_depth) {
      panels[(line / width * padded_depth + level) * width + line % width] = square[at + at / SQUARE];
    }
  }
}

GROUP_KERNEL pack_a(PACKING) {
  local Sum square[SQUARE * (SQUARE + 1)];
  pack_square(from, start, line_stride, depth_stride, from_step, lines, depth, padded_depth, panels, TILE_M, square);
}

GROUP_KERNEL pack_b(PACKING) {
  local Sum square[SQUARE * (SQUARE + 1)];
  pack_square(from, start, line_stride, depth_stride, from_step, lines, depth, padded_depth, panels, TILE_N, square);
}

#if CARRIES
/* Ends a product of halves whose sums were kept as floats. A group takes SQUARE elements of a row. */
GROUP_KERNEL round_sums(global const float *sums, uint sums_start, uint sums_pitch, uint sums_step, global half *c,
                        uint c_start, uint c_pitch, uint c_step, uint columns, float alpha, float beta) {
  uint row = get_group_id(1), first = get_group_id(0) * SQUARE;
  for (uint column = first + get_local_id(0); column < min(first + SQUARE, columns); column += GROUP) {
    uint at = c_start + MATRIX * c_step + row * c_pitch + column;
    float sum = alpha * sums[sums_start + MATRIX * sums_step + row * sums_pitch + column];
    vstore_half(beta == 0 ? sum : sum + beta * vload_half(at, c), at, c);
  }
}
#endif
`;

/** For a GROUP of 1: a tile is as much as the vector registers hold. */
export const serialSource = `${packingSource}
typedef PASTE(SUM_TYPE, TILE_N) Row;

GROUP_KERNEL multiply(FACTOR(Sum, a), FACTOR(Row, b), uint depth, RESULT) {
  uint tile_row = get_group_id(0), tile_column = get_group_id(1);
  a += MATRIX * a_step + tile_row * a_pitch * TILE_M;
  b += MATRIX * (b_step / TILE_N) + tile_column * b_pitch;
  Row sums[TILE_M];
  EACH(i, TILE_M) sums[i] = 0;
  for (uint level = 0; level < depth; level++) {
    Row right = b[level];
    EACH(i, TILE_M) sums[i] += a[i] * right;
    a += TILE_M;
  }
  EACH(i, TILE_M) {
    uint row = tile_row * TILE_M + i, column = tile_column * TILE_N;
    STORE(sums[i].s0123, row, column);
#if TILE_N >= 8
    STORE(sums[i].s4567, row, column + 4);
#endif
#if TILE_N == 16
    STORE(sums[i].s89ab, row, column + 8);
    STORE(sums[i].scdef, row, column + 12);
#endif
  }
}
`;
