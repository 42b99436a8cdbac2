// One step of heat diffusion on a grid whose edges repeat outward. One item for each cell.
float cell(global const float* grid, int x, int y, int width, int height) {
  return grid[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)];
}

kernel void stencil(global float* next, global const float* grid, int width, int height) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;
  float around = cell(grid, x - 1, y, width, height) + cell(grid, x + 1, y, width, height) +
                 cell(grid, x, y - 1, width, height) + cell(grid, x, y + 1, width, height);
  next[y * width + x] = 0.2f * (grid[y * width + x] + around);
}
