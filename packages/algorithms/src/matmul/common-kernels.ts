/**
 * What the kernels of `matmul` share. A line is a row of A or a column of B. Depth is the dimension that the two share,
 * and a level is a place along it.
 */
import { groupSource } from '../group-kernels.js';

/**
 * Needs FACTOR_TYPE, SUM_TYPE and RESULT_TYPE, and ALIGNED_ROWS if each row of the result is whole, aligned quads.
 * HAS_HALF_INSTRUCTIONS is for NVIDIA's driver, whose `vstore_half` is slow.
 * A factor's `pitch` is the distance between its rows as they are stored, and `step` that between its matrices.
 */
export const commonSource = `${groupSource}
typedef SUM_TYPE Sum;
typedef PASTE(SUM_TYPE, 4) Quad;

#define EACH(i, count) UNROLLED for (uint i = 0; i < (count); i++)

/* Without an extension, only built-in functions can reach a half. A quad of them moves as words, in one access. */
INLINE float4 from_halves(uint2 bits) { return vloada_half4(0, (const half *)&bits); }

INLINE uint2 to_halves(float4 values) {
#if HAS_HALF_INSTRUCTIONS
  uint low, high;
  __asm__ volatile("cvt.rn.f16x2.f32 %0, %3, %2; cvt.rn.f16x2.f32 %1, %5, %4;"
                   : "=r"(low), "=r"(high) : "f"(values.x), "f"(values.y), "f"(values.z), "f"(values.w));
  return (uint2)(low, high);
#else
  uint2 bits;
  vstorea_half4(values, 0, (half *)&bits);
  return bits;
#endif
}

#define LOAD_half(from, at) vload_half(at, from)
#define LOAD_QUAD_half(from, at) from_halves(((global const uint2 *)(from))[(at) / 4])
#if HAS_HALF_INSTRUCTIONS
#define STORE_half(value, to, at) ((global ushort *)(to))[at] = to_halves((float4)(value)).x
#else
#define STORE_half(value, to, at) vstore_half(value, at, to)
#endif
#define STORE_QUAD_half(value, to, at) ((global uint2 *)(to))[(at) / 4] = to_halves(value)
#define LOAD_float(from, at) (from)[at]
#define LOAD_QUAD_float(from, at) ((global const float4 *)(from))[(at) / 4]
#define STORE_float(value, to, at) (to)[at] = (value)
#define STORE_QUAD_float(value, to, at) ((global float4 *)(to))[(at) / 4] = convert_float4(value)
#define LOAD_double LOAD_float
#define LOAD_QUAD_double(from, at) ((global const double4 *)(from))[(at) / 4]
#define STORE_double STORE_float
#define STORE_QUAD_double(value, to, at) ((global double4 *)(to))[(at) / 4] = (value)
#define LOAD(type, from, at) PASTE(LOAD_, type)(from, at)
#define LOAD_QUAD(type, from, at) PASTE(convert_, PASTE(SUM_TYPE, 4))(PASTE(LOAD_QUAD_, type)(from, at))

#define FACTOR(type, x) global const type *x, uint x##_start, uint x##_pitch, uint x##_step
#define RESULT global RESULT_TYPE *c, uint c_start, uint c_pitch, uint c_step, uint rows, uint columns, Sum alpha, Sum beta
#define STORE(sums, row, column) store_quad(sums, row, column, c, c_start, c_pitch, c_step, rows, columns, alpha, beta)
#define MATRIX ((uint)get_group_id(2))

/* A beta of 0 leaves C unread, so that a NaN in it does no harm. */
INLINE void store_one(Sum sum, global RESULT_TYPE *c, uint at, Sum beta) {
  if (beta != 0) sum += beta * LOAD(RESULT_TYPE, c, at);
  PASTE(STORE_, RESULT_TYPE)(sum, c, at);
}

INLINE void store_quad(Quad sums, uint row, uint column, RESULT) {
  if (row >= rows || column >= columns) return;
  uint at = c_start + MATRIX * c_step + row * c_pitch + column;
  sums *= alpha;
#if ALIGNED_ROWS
  if (beta != 0) sums += beta * LOAD_QUAD(RESULT_TYPE, c, at);
  PASTE(STORE_QUAD_, RESULT_TYPE)(sums, c, at);
#else
  store_one(sums.x, c, at, beta);
  if (column + 1 < columns) store_one(sums.y, c, at + 1, beta);
  if (column + 2 < columns) store_one(sums.z, c, at + 2, beta);
  if (column + 3 < columns) store_one(sums.w, c, at + 3, beta);
#endif
}
`;

/** An item computes one element, for matrices that would leave most of a tile empty. */
export const elementSource = `${commonSource}
GROUP_KERNEL multiply(global const FACTOR_TYPE *a, uint a_line, uint a_level, uint a_step, global const FACTOR_TYPE *b,
                      uint b_line, uint b_level, uint b_step, uint depth, global RESULT_TYPE *c, uint length, uint rows,
                      uint columns, Sum alpha, Sum beta) {
  if (get_global_id(0) >= length) return;
  uint at = get_global_id(0), row = at / columns, matrix = row / rows;
  uint left = matrix * a_step + (row - matrix * rows) * a_line, right = matrix * b_step + (at - row * columns) * b_line;
  Sum sum = 0;
  for (uint level = 0; level < depth; level++) {
    sum += LOAD(FACTOR_TYPE, a, left + level * a_level) * LOAD(FACTOR_TYPE, b, right + level * b_level);
  }
  store_one(alpha * sum, c, at, beta);
}
`;
