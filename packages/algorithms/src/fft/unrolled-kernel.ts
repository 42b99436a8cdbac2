/**
 * A pass of one length, for much data on a GPU. Each item keeps its elements in registers: the first stage loads them
 * from global memory, the last stores them there, and local memory only hands them from one stage to the next.
 *
 * Needs LENGTH and its LENGTH_UNIT; LINES in a group, ITEMS for each, and HELD, the most elements that an item holds;
 * PAD_EVERY and PITCH, which spread local memory over its banks; and the flags LOADS_ROWS, STORES_ROWS, TWIDDLES and
 * STORES_OVER_OTHERS, which says that an item may store where another has loaded.
 */

const opening = `
/* Neighbouring items take what is adjacent in global memory: one line's elements if that is a row, or else several lines. */
#define LINE(in_rows) (in_rows ? (uint)get_local_id(0) / ITEMS : (uint)get_local_id(0) % LINES)
#define ITEM(in_rows) (in_rows ? (uint)get_local_id(0) % ITEMS : (uint)get_local_id(0) / LINES)

/* Every stride between a butterfly's elements is 1 or a multiple of PAD_EVERY, so their slots are evenly spaced too. */
#define SLOT(i) ((i) + (i) / PAD_EVERY)

/* A stage has a RADIX, and a SPAN that is the product of the earlier stages' radices. */
#define IS_FIRST (SPAN == 1)
#define IS_LAST (SPAN * RADIX == LENGTH)
#define BUTTERFLIES (LENGTH / RADIX)
#define ROUNDS_OF(radix) ((LENGTH / radix + ITEMS - 1) / ITEMS)
#define ROUNDS ROUNDS_OF(RADIX)
#define HAS_BUTTERFLY(i, radix) (LENGTH / radix % ITEMS == 0 || i < LENGTH / radix)
#define IN_ROWS (IS_FIRST ? LOADS_ROWS : STORES_ROWS)
/* A butterfly is two short transforms. */
#define OUTER (RADIX % 4 == 0 ? 4 : RADIX % 2 == 0 ? 2 : RADIX % 3 == 0 ? 3 : RADIX)
#define INNER (RADIX / OUTER)

/* Multiplies v[r] by root(start + r * step). Each factor is a product of at most five roots, so little error builds up. */
INLINE void twiddle(complex *v, uint radix, bool has_start, uint start, uint step, uint turn, T unit) {
  complex factors[MAX_RADIX], base = 0;
  if (has_start) {
    factors[0] = root(start, turn, unit);
    v[0] = times(v[0], factors[0]);
  }
  REPEAT(r, 1, radix, MAX_RADIX) {
    uint power = r < 2 ? 1 : r < 4 ? 2 : r < 8 ? 4 : 8;
    if (r == power) base = root(step * power, turn, unit);
    factors[r] = r > power || has_start ? times(factors[r - power], base) : base;
    v[r] = times(v[r], factors[r]);
  }
}

/* Lines past the end are zeros, and are not stored. */
GROUP_KERNEL pass(PASS) {
  local T tile[LINES * PITCH];
  complex values[HELD];
  UNROLLED for (uint i = 0; i < HELD; i++) values[i] = 0;
  if (LOADS_ROWS) source_stride = 1;
  if (STORES_ROWS) target_stride = 1;
  uint first_line = (uint)get_group_id(0) * LINES;
  uint loaded_line = first_line + LINE(LOADS_ROWS), stored_line = first_line + LINE(STORES_ROWS);
  uint source_start = start_of(loaded_line, LENGTH, source_stride);
  uint target_start = start_of(stored_line, LENGTH, target_stride), position = stored_line % source_stride / target_stride;
`;

const loading = `
  UNROLLED for (uint round = 0; round < ROUNDS; round++) {
    uint i = ITEM(IN_ROWS) + round * ITEMS;
    if (HAS_BUTTERFLY(i, RADIX) && loaded_line < line_count) {
      UNROLLED for (uint r = 0; r < RADIX; r++) {
        element loaded = AS_ELEMENT(source[source_start + (i + r * BUTTERFLIES) * source_stride]);
        values[round * RADIX + r] = loaded * (complex)((T)1, sign);
      }
    }
  }
`;

const butterflies = `
  UNROLLED for (uint round = 0; round < ROUNDS; round++) {
    uint i = ITEM(IN_ROWS) + round * ITEMS;
    complex between[OUTER][INNER], v[RADIX];
    UNROLLED for (uint j = 0; j < INNER; j++) {
      complex column[OUTER];
      UNROLLED for (uint r = 0; r < OUTER; r++) column[r] = values[round * RADIX + j + r * INNER];
      transform_short(column, OUTER);
      UNROLLED for (uint r = 0; r < OUTER; r++) {
        if (j * r == 0) between[r][j] = column[r];
        else if (4 * j * r == RADIX) between[r][j] = times_minus_i(column[r]);
        else between[r][j] = times(column[r], RADIX_ROOT(j * r, RADIX));
      }
    }
    UNROLLED for (uint r = 0; r < OUTER; r++) {
      transform_short(between[r], INNER);
      UNROLLED for (uint j = 0; j < INNER; j++) v[r + j * OUTER] = between[r][j];
    }
#if IS_LAST
    if (HAS_BUTTERFLY(i, RADIX) && stored_line < line_count) {
      if (TWIDDLES) twiddle(v, RADIX, true, position * i, position * BUTTERFLIES, turn, unit);
      UNROLLED for (uint r = 0; r < RADIX; r++) {
        target[target_start + (i + r * BUTTERFLIES) * target_stride] = v[r] * (complex)(scale, scale * sign);
      }
    }
#else
    twiddle(v, RADIX, false, 0, i / SPAN * SPAN, LENGTH, LENGTH_UNIT);
    UNROLLED for (uint r = 0; r < RADIX; r++) values[round * RADIX + r] = v[r];
#endif
  }
`;

/**
 * Hands the values to the items of the next stage, whose radix is NEXT. Real and imaginary parts take turns in the tile,
 * so that twice as many groups can run at once where local memory is scarce, as it is through NVIDIA's Vulkan driver.
 */
const exchange = `
  UNROLLED for (uint part = 0; part < 2; part++) {
    if (!(IS_FIRST && part == 0)) sync_group();
    UNROLLED for (uint round = 0; round < ROUNDS; round++) {
      uint i = ITEM(IN_ROWS) + round * ITEMS, slot = LINE(IN_ROWS) * PITCH + SLOT(i + i / SPAN * SPAN * (RADIX - 1));
      if (HAS_BUTTERFLY(i, RADIX)) {
        UNROLLED for (uint r = 0; r < RADIX; r++) {
          complex value = values[round * RADIX + r];
          tile[slot + r * SLOT(SPAN)] = part == 0 ? value.x : value.y;
        }
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE | (IS_FIRST && STORES_OVER_OTHERS ? CLK_GLOBAL_MEM_FENCE : 0));
    UNROLLED for (uint round = 0; round < ROUNDS_OF(NEXT); round++) {
      uint i = ITEM(STORES_ROWS) + round * ITEMS, slot = LINE(STORES_ROWS) * PITCH + SLOT(i);
      if (HAS_BUTTERFLY(i, NEXT)) {
        UNROLLED for (uint r = 0; r < NEXT; r++) {
          T value = tile[slot + r * SLOT(LENGTH / NEXT)];
          if (part == 0) values[round * NEXT + r].x = value;
          else values[round * NEXT + r].y = value;
        }
      }
    }
  }
`;

/** The stage is repeated as text. In a function, LLVM may unroll its loops before it knows their bounds, and spill. */
export function unrolledSource(radices: readonly number[]): string {
  let span = 1;
  const stages = radices.map((radix, i) => {
    const next = radices[i + 1];
    const macros = `#define RADIX ${radix}\n#define SPAN ${span}\n#define NEXT ${next ?? 1}`;
    span *= radix;
    const code = (i === 0 ? loading : '') + butterflies + (next ? exchange : '');
    return `${macros}${code}#undef RADIX\n#undef SPAN\n#undef NEXT\n`;
  });
  return `${opening}${stages.join('')}}\n`;
}
