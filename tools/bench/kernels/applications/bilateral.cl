// An edge-preserving blur of a stack of images, written as for an array library whose sizes are 64-bit.
typedef struct {
  long sizes[4];
  long strides[4];
  long start;
} Shape;

int flatten(int x, int y, int xStride, int yStride) { return x * xStride + y * yStride; }

float pixel_at(global const float* image, int x, int y, int width, int height, int xStride, int yStride) {
  return image[flatten(clamp(x, 0, width - 1), clamp(y, 0, height - 1), xStride, yStride)];
}

kernel void bilateral(global float* results, Shape to, global const float* images, Shape from, local float* tile,
                      local float* nearness, float spatialSigma, float tonalSigma, int groupsAcross, int groupsDown) {
  const int radius = max((int)(1.5f * spatialSigma), 1);
  const int window = 2 * radius + 1;
  const int tileSide = get_local_size(0) + 2 * radius;
  const float tonalScale = -0.5f / (tonalSigma * tonalSigma);

  unsigned layer = get_group_id(0) / groupsAcross, stack = get_group_id(1) / groupsDown;
  global const float* image = images + (from.start + layer * from.strides[2] + stack * from.strides[3]);
  global float* result = results + (to.start + layer * to.strides[2] + stack * to.strides[3]);
  const int column = get_local_id(0), row = get_local_id(1);
  const int x = (get_group_id(0) - layer * groupsAcross) * get_local_size(0) + column;
  const int y = (get_group_id(1) - stack * groupsDown) * get_local_size(1) + row;

  if (column < window && row < window) {
    int dx = column - radius, dy = row - radius;
    nearness[row * window + column] = exp((dx * dx + dy * dy) / (-2.0f * spatialSigma * spatialSigma));
  }
  for (int v = row; v < tileSide; v += get_local_size(1)) {
    for (int u = column; u < tileSide; u += get_local_size(0)) {
      tile[flatten(u, v, 1, tileSide)] = pixel_at(image, x - column + u - radius, y - row + v - radius, from.sizes[0],
                                                  from.sizes[1], from.strides[0], from.strides[1]);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (x < from.sizes[0] && y < from.sizes[1]) {
    const float centre = tile[flatten(column + radius, row + radius, 1, tileSide)];
    float sum = 0, total = 0;
    int inTile = flatten(column, row, 1, tileSide), inWindow = 0;
#pragma unroll
    for (int v = 0; v < window; ++v) {
#pragma unroll
      for (int u = 0; u < window; ++u) {
        const float value = tile[inTile + u], difference = value - centre;
        const float weight = nearness[inWindow + u] * exp(difference * difference * tonalScale);
        sum += weight * value;
        total += weight;
      }
      inTile += tileSide;
      inWindow += window;
    }
    result[y * to.strides[1] + x * to.strides[0]] = sum / total;
  }
}
