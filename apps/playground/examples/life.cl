// Conway's Game of Life. Each frame reads the one before: a cell
// lives while its red is full, and then fades. The mouse adds cells.

#define CELL 4

bool is_alive(global const uchar4* picture, int2 p, int size) {
  p = (p + size) % size;
  return picture[p.y * size + p.x].x == 255;
}

kernel void draw(global uchar4* pixels,
                 global const uchar4* previous,
                 uint frame, float2 pointer) {
  int2 p = (int2)(get_global_id(0), get_global_id(1));
  int size = get_global_size(0);

  int around = 0;
  for (int dy = -CELL; dy <= CELL; dy += CELL) {
    for (int dx = -CELL; dx <= CELL; dx += CELL) {
      around += is_alive(previous, p + (int2)(dx, dy), size);
    }
  }
  bool alive = around == 3 ||
               (around == 4 && is_alive(previous, p, size));

  int2 cell = p / CELL;
  float reach = fast_distance(convert_float2(cell * CELL), pointer * size);
  if (frame == 0 || reach < 3 * CELL) {
    uint bits = (cell.y * size + cell.x + frame * 77) * 0x9e3779b1u;
    alive = (bits ^ bits >> 15) * 0x85ebca6bu < 0x50000000u;
  }

  int i = p.y * size + p.x;
  float4 fade = (float4)(0.5f, 0.8f, 0.95f, 0.0f);
  float4 trail = convert_float4(previous[i]) * fade;
  pixels[i] = alive ? (uchar4)(255, 240, 200, 255)
                    : (uchar4)(convert_uchar3(trail.xyz), 255);
}
