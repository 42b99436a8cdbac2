/**
 * The kernel for NVIDIA's tensor cores. A group computes TILE_M × TILE_N of C, and each warp WARP_M × WARP_N of that.
 * Slices of depth TILE_K are copied, as they lie in the matrices, into a ring of STAGES in local memory.
 *
 * A chunk is 16 bytes of a stored row. A fragment is 16 lines by STEP levels, spread over a warp's registers as the
 * instruction `mma` wants them: four blocks, each of 8 lines by half a step.
 */
import { instructionSource } from './tensor-instruction-kernels.js';

/** Needs A_BY_LINES and B_BY_LINES, if a stored row is a line, and A_ALIGNED and B_ALIGNED, if it is whole chunks. */
export const tensorSource = `${instructionSource}
#define CHUNK (16 / FACTOR_BYTES)
#define STAGE ((TILE_M + TILE_N) * TILE_K)
#define STEPS (TILE_K / STEP)

/*
 * Where an element is in a slice, given its stored row and column as a sum of two parts. Each row's chunks are permuted,
 * so that the rows of a block lie in different banks. That repeats every 8 rows and 8 chunks, so most of the fixed part
 * becomes an offset in the instruction, and takes no register.
 */
INLINE local Bits *place_of(local Bits *slice, uint2 own, uint2 fixed, bool by_lines, uint tile) {
  /* The chunks in a row, and those that a warp reads from one row at once. */
  uint width = (by_lines ? TILE_K : tile) / CHUNK, spread = FACTOR_BYTES >= (by_lines ? 8 : 4) ? 2 : 1;
  uint2 near = fixed % (uint2)(8, 8 * CHUNK), far = fixed - near, at = own + near;
  uint shift = at.x / max(8 / width, 1u) * spread % min(width, 8u);
  return slice + (at.x * width * CHUNK + (at.y ^ shift * CHUNK)) + (far.x * width * CHUNK + far.y);
}

/* Lines past the edge reach no stored sum, so they may hold anything. Levels past it must be zeros. */
INLINE void copy_slice(local Bits *to, global const Bits *from, uint pitch, uint first_line, uint lines, uint first_level,
                       uint depth, bool by_lines, bool is_aligned, uint tile) {
  uint id = get_local_id(0) % GROUP, each = is_aligned ? CHUNK : 1, width = (by_lines ? TILE_K : tile) / each;
  uint levels = first_level < depth ? depth - first_level : 0;
  uint2 own = (uint2)(id / width, id % width * each);
  from += by_lines ? first_level : first_level * pitch;
  EACH(i, tile * TILE_K / each / GROUP) {
    uint2 turn = (uint2)(i * GROUP / width, i * GROUP % width * each), at = own + turn;
    uint offset = by_lines ? min(first_line + at.x, lines - 1) * pitch + at.y
                           : at.x * pitch + min(first_line + at.y, lines - each);
    local Bits *place = place_of(to, own, turn, by_lines, tile);
    bool is_inside = (by_lines ? at.y : at.x) < levels;
    if (is_aligned) start_copy(place, from + offset, is_inside);
    else start_copy_of_one(place, from + offset, is_inside);
  }
}

/* The line and level at which a block of a fragment starts. A's blocks go down first, and B's along the depth. */
INLINE uint2 block_of(uint block, bool is_a) {
  return (is_a ? (uint2)(block % 2, block / 2) : (uint2)(block / 2, block % 2)) * (uint2)(8, STEP / 2);
}

/* The corner is a line, counted from the warp's first, and a level. */
INLINE Fragment load_fragment(local Bits *slice, uint warp_line, uint2 corner, bool is_a, bool by_lines, uint tile) {
  uint lane = get_local_id(0) % WARP;
#define STORED(place) (by_lines ? (place) : (place).yx)
#if FACTOR_BYTES == 2
  uint2 own = STORED(block_of(lane / 8, is_a) + (uint2)(warp_line, 0)) + (uint2)(lane % 8, 0);
  return load_blocks(place_of(slice, own, STORED(corner), by_lines, tile), !by_lines);
#else
  uint2 own = STORED((uint2)(warp_line + lane / 4, lane % 4));
#define BLOCK(block) *place_of(slice, own, STORED(corner + block_of(block, is_a)), by_lines, tile)
  return (Fragment)(BLOCK(0), BLOCK(1), BLOCK(2), BLOCK(3));
#endif
}

#define COPY(slice, stage) \\
  copy_slice(a_stages + (stage), left, a_pitch, first_row, rows, (slice) * TILE_K, depth, A_BY_LINES, A_ALIGNED, TILE_M); \\
  copy_slice(b_stages + (stage), right, b_pitch, first_column, columns, (slice) * TILE_K, depth, B_BY_LINES, B_ALIGNED, TILE_N); \\
  end_slice()
#define CORNER(i, step) (uint2)(16 * (i), (step) * STEP)
#define LOAD_STEP(step, set) \\
  EACH(i, WARP_M / 16) a_fragments[set][i] = load_fragment(a_stages + stage, y, CORNER(i, step), true, A_BY_LINES, TILE_M); \\
  EACH(j, WARP_N / 16) b_fragments[set][j] = load_fragment(b_stages + stage, x, CORNER(j, step), false, B_BY_LINES, TILE_N)
#define MULTIPLY_STEP(set) \\
  EACH(i, WARP_M / 16) EACH(j, WARP_N / 16) { \\
    multiply_add(sums[i][2 * j], a_fragments[set][i], b_fragments[set][j].xy); \\
    multiply_add(sums[i][2 * j + 1], a_fragments[set][i], b_fragments[set][j].zw); \\
  }

GROUP_KERNEL multiply(FACTOR(FACTOR_TYPE, a), FACTOR(FACTOR_TYPE, b), uint depth, RESULT) {
  local Bits ring[STAGES * STAGE] __attribute__((aligned(128)));
  local Bits *a_stages = ring, *b_stages = ring + TILE_M * TILE_K;
  uint warp = get_local_id(0) % GROUP / WARP, lane = get_local_id(0) % WARP, slices = (depth - 1) / TILE_K + 1;
  uint y = warp / (TILE_N / WARP_N) * WARP_M, x = warp % (TILE_N / WARP_N) * WARP_N;
  uint first_row = get_group_id(0) * TILE_M, first_column = get_group_id(1) * TILE_N;
  global const Bits *left = (global const Bits *)a + (a_start + MATRIX * a_step);
  global const Bits *right = (global const Bits *)b + (b_start + MATRIX * b_step);
  Fragment a_fragments[2][WARP_M / 16], b_fragments[2][WARP_N / 16];
  Sum sums[WARP_M / 16][WARP_N / 8][4];
  EACH(i, WARP_M / 16) EACH(j, WARP_N / 8) EACH(e, 4) sums[i][j][e] = 0;

  /* Halves are multiplied a step after they are loaded, which hides that wait. Wider types have no registers to spare. */
  const uint lag = FACTOR_BYTES == 2;
  EACH(i, WARP_M / 16) a_fragments[1][i] = 0;
  EACH(j, WARP_N / 16) b_fragments[1][j] = 0;
  EACH(slice, STAGES - 1) { COPY(slice, slice * STAGE); }
  for (uint slice = 0, stage = (STAGES - 1) * STAGE; slice < slices; slice++) {
    uint freed = stage;
    stage = stage == (STAGES - 1) * STAGE ? 0 : stage + STAGE;
    await_oldest_slice();
    if (!lag) { COPY(slice + STAGES - 1, freed); }
    EACH(step, STEPS) {
      LOAD_STEP(step, step % 2);
      if (lag && step == 0) { COPY(slice + STAGES - 1, freed); }
      MULTIPLY_STEP((step + lag) % 2);
    }
  }
  if (lag) MULTIPLY_STEP(1);
  await_all_slices();

  /* A lane has two neighbouring sums in each 8 columns. Pairs of lanes trade them, so that each has a quad to store. */
  bool is_odd = lane % 2;
  EACH(i, WARP_M / 16) EACH(down, 2) EACH(j, WARP_N / 16) {
    const Sum *low = sums[i][2 * j] + 2 * down, *high = sums[i][2 * j + 1] + 2 * down;
    Quad own = (Quad)(low[0], low[1], high[0], high[1]);
    Sum first = SWAP(is_odd ? own.x : own.z), second = SWAP(is_odd ? own.y : own.w);
    Quad quad = is_odd ? (Quad)(first, second, own.zw) : (Quad)(own.xy, first, second);
    STORE(quad, first_row + y + 16 * i + 8 * down + lane / 4, first_column + x + 16 * j + lane % 2 * 8 + lane % 4 / 2 * 4);
  }
}
`;
