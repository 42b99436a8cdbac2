/**
 * A pass of any length, so that a new length builds nothing. A group copies its lines to local memory, where each stage
 * takes one factor of the length, from one half of that memory to the other. On a CPU the group is one item, and its
 * lines are the lanes of vectors.
 *
 * Needs TILE, the most elements in a group's lines, and SUMS_ONLY, which trades speed for less code.
 */
export const generalSource = `
#if LANES == 1
#define EACH_LANE(f) f(0)
#elif LANES == 4
#define EACH_LANE(f) f(0), f(1), f(2), f(3)
#else
#define EACH_LANE(f) f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7)
#endif

/* "span" is the product of the earlier stages' radices. Element i of a line is at i * lines + line. */
#define STAGE local const complex *from, local complex *to, local const element *roots, uint length, uint lines, uint span

INLINE void stage_of_butterflies(STAGE, uint radix) {
  uint count = length / radix * lines, stride = span * lines;
  for (uint i = (uint)get_local_id(0); i < count; i += GROUP) {
    uint j = i / stride, first = i + j * stride * (radix - 1);
    complex v[MAX_RADIX];
    REPEAT(r, 0, radix, MAX_RADIX) v[r] = from[i + r * count];
    transform_short(v, radix);
    to[first] = v[0];
    REPEAT(r, 1, radix, MAX_RADIX) to[first + r * stride] = times(v[r], spread(roots[j * span * r]));
  }
}

/* For a radix that is not a constant: each output is a sum over the inputs of its butterfly. */
INLINE void stage_of_sums(STAGE, uint radix) {
  uint count = length / radix * lines, stride = span * lines;
  for (uint i = (uint)get_local_id(0); i < length * lines; i += GROUP) {
    uint r = i / stride % radix, j = i / stride / radix, first = j * stride + i % stride;
    uint k = j * span * r, step = length / radix * r;
    complex sum = 0;
    for (uint term = 0; term < radix; term++) {
      sum += times(from[first + term * count], spread(roots[k]));
      k += k + step < length ? step : step - length;
    }
    to[i] = sum;
  }
}

INLINE uint next_radix(uint rest) {
  uint radix = rest % 4 == 0 ? 4 : 2;
  while (rest % radix != 0) radix++;
  return radix;
}

#define LANE_OF(value, lane) (element)(((T *)&value)[lane], ((T *)&value)[LANES + lane])

/* An item's line within its group and its first element. Neighbouring items take what is adjacent in global memory. */
INLINE uint2 place_of(uint lines, uint stride) {
  uint id = (uint)get_local_id(0), items = GROUP / lines;
  return stride == 1 ? (uint2)(id / items, id % items) : (uint2)(id % lines, id / lines);
}

/* "lines" divides GROUP. Lines past the end repeat the last, and are not stored. */
GROUP_KERNEL pass(PASS, uint length, T length_unit, uint lines) {
  local complex tiles[2 * TILE];
  local element roots[TILE + LANES - 1];
  uint first_line = (uint)get_group_id(0) * lines, starts[LANES];
#define LINE(lane) min((first_line + place.x) * LANES + lane, line_count - 1)

  uint2 place = place_of(lines, source_stride);
  ROLLED for (uint lane = 0; lane < LANES; lane++) starts[lane] = start_of(LINE(lane), length, source_stride);
  for (uint i = place.y; i < length; i += GROUP / lines) {
#define LOAD(lane) AS_ELEMENT(source[starts[lane] + i * source_stride])
    complex pairs = (complex)(EACH_LANE(LOAD));
    tiles[i * lines + place.x] = (complex)(pairs.even, pairs.odd * sign);
  }
  for (uint i = (uint)get_local_id(0) * LANES; i < length; i += GROUP * LANES) {
#define INDEX(lane) (int)min(i + lane, length)
    complex value = root((ints)(EACH_LANE(INDEX)), length, length_unit);
    UNROLLED for (uint lane = 0; lane < LANES; lane++) roots[i + lane] = LANE_OF(value, lane);
  }
  /* In place, an item stores where another has loaded. */
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

  uint current = 0;
  for (uint span = 1; span < length;) {
    uint radix = next_radix(length / span);
#define RUN(stage, radix) stage(tiles + current, tiles + (TILE - current), roots, length, lines, span, radix)
    switch (radix) {
#if !SUMS_ONLY
      case 2: RUN(stage_of_butterflies, 2); break;
      case 3: RUN(stage_of_butterflies, 3); break;
      case 4: RUN(stage_of_butterflies, 4); break;
      case 5: RUN(stage_of_butterflies, 5); break;
#endif
      default: RUN(stage_of_sums, radix);
    }
    sync_group();
    current = TILE - current;
    span *= radix;
  }

  place = place_of(lines, target_stride);
  int positions[LANES];
  ROLLED for (uint lane = 0; lane < LANES; lane++) {
    starts[lane] = start_of(LINE(lane), length, target_stride);
    positions[lane] = LINE(lane) % source_stride / target_stride;
  }
#define POSITION(lane) positions[lane]
  ints position = (ints)(EACH_LANE(POSITION));
  for (uint i = place.y; i < length; i += GROUP / lines) {
    complex value = tiles[current + i * lines + place.x];
    if (turn > length) value = times(value, root(position * (int)i, turn, unit));
    value *= spread((element)(scale, scale * sign));
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
      if ((first_line + place.x) * LANES + lane < line_count) target[starts[lane] + i * target_stride] = LANE_OF(value, lane);
    }
  }
}
`;
