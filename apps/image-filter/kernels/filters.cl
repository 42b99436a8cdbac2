// Image filters. Each group copies its tile, and the border that the filter reaches into, to local memory, so that a
// pixel is read from global memory about once and not once for each tap.
//
// The build defines TILE (a group is TILE x TILE items), RADIUS (of the blur) and DEPTH (bits in a channel).

#if DEPTH == 16
typedef ushort4 Pixel;
#define WHITE 65535.0f
#define round_to_pixel convert_ushort4_sat_rte
#else
typedef uchar4 Pixel;
#define WHITE 255.0f
#define round_to_pixel convert_uchar4_sat_rte
#endif

#define SPAN (TILE + 2 * RADIUS)

// Colours are weighted by their alpha, or else invisible pixels would bleed into their neighbours.
float4 premultiply(Pixel pixel) {
  float4 colour = convert_float4(pixel) / WHITE;
  return (float4)(colour.xyz * colour.w, colour.w);
}

Pixel unpremultiply(float4 colour) {
  float3 plain = colour.w > 0.0f ? colour.xyz / colour.w : (float3)(0.0f);
  return round_to_pixel((float4)(plain, colour.w) * WHITE);
}

// Beyond the image, its edge repeats.
int index_of(int x, int y, int width, int height) {
  return clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1);
}

// A Gaussian blur is separable: first along the rows, then along the columns.
kernel void blur_rows(global float4* result, global const Pixel* image, constant float* weights, int width, int height) {
  local float4 tile[TILE][SPAN];
  int x = get_global_id(0), y = get_global_id(1);
  int column = get_local_id(0), row = get_local_id(1);
  for (int i = column; i < SPAN; i += TILE) {
    tile[row][i] = premultiply(image[index_of(x - column - RADIUS + i, y, width, height)]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (x >= width || y >= height) return;

  float4 sum = 0.0f;
  for (int tap = 0; tap <= 2 * RADIUS; tap++) sum += weights[tap] * tile[row][column + tap];
  result[y * width + x] = sum;
}

kernel void blur_columns(global Pixel* result, global const float4* rows, constant float* weights, int width, int height) {
  local float4 tile[SPAN][TILE];
  int x = get_global_id(0), y = get_global_id(1);
  int column = get_local_id(0), row = get_local_id(1);
  for (int i = row; i < SPAN; i += TILE) {
    tile[i][column] = rows[index_of(x, y - row - RADIUS + i, width, height)];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (x >= width || y >= height) return;

  float4 sum = 0.0f;
  for (int tap = 0; tap <= 2 * RADIUS; tap++) sum += weights[tap] * tile[row + tap][column];
  result[y * width + x] = unpremultiply(sum);
}

// The Sobel operator on brightness, as an opaque grey image. A step from black to white gives white.
kernel void edges(global Pixel* result, global const Pixel* image, int width, int height) {
  local float tile[TILE + 2][TILE + 2];
  int x = get_global_id(0), y = get_global_id(1);
  int column = get_local_id(0), row = get_local_id(1);
  for (int j = row; j < TILE + 2; j += TILE) {
    for (int i = column; i < TILE + 2; i += TILE) {
      float4 colour = premultiply(image[index_of(x - column - 1 + i, y - row - 1 + j, width, height)]);
      tile[j][i] = dot(colour.xyz, (float3)(0.2126f, 0.7152f, 0.0722f));
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (x >= width || y >= height) return;

  float2 slope = 0.0f;
  for (int k = 0; k < 3; k++) {
    float weight = k == 1 ? 0.5f : 0.25f;
    slope.x += weight * (tile[row + k][column + 2] - tile[row + k][column]);
    slope.y += weight * (tile[row + 2][column + k] - tile[row][column + k]);
  }
  result[y * width + x] = unpremultiply((float4)((float3)(length(slope)), 1.0f));
}
