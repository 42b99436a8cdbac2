// Several steps of heat flow in a chip. A group keeps its tile in local memory, where each step spoils one more ring.
#define SIDE 16
#define AMBIENT 80.0f
#define WITHIN(x, low, high) ((x) >= (low) && (x) <= (high))

kernel void heat(global float* after, global float* before, global float* power, int width, int height, int steps,
                 float capacity, float lateral, float vertical) {
  local float current[SIDE][SIDE], next[SIDE][SIDE], source[SIDE][SIDE];
  int column = get_local_id(0), row = get_local_id(1);
  int left = (SIDE - 2 * steps) * get_group_id(0) - steps, top = (SIDE - 2 * steps) * get_group_id(1) - steps;
  int x = left + column, y = top + row;
  bool inChip = WITHIN(x, 0, width - 1) && WITHIN(y, 0, height - 1);
  if (inChip) {
    current[row][column] = before[y * width + x];
    source[row][column] = power[y * width + x];
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  int west = x > 0 ? column - 1 : column, east = x < width - 1 ? column + 1 : column;
  int north = y > 0 ? row - 1 : row, south = y < height - 1 ? row + 1 : row;
  bool valid = false;
  for (int step = 1; step <= steps; step++) {
    valid = inChip && WITHIN(column, step, SIDE - 1 - step) && WITHIN(row, step, SIDE - 1 - step);
    if (valid) {
      float here = current[row][column];
      float sideways = current[north][column] + current[south][column] + current[row][west] + current[row][east];
      next[row][column] = here + (source[row][column] + (sideways - 4 * here) / lateral + (AMBIENT - here) / vertical) / capacity;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (valid && step < steps) current[row][column] = next[row][column];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (valid) after[y * width + x] = next[row][column];
}
