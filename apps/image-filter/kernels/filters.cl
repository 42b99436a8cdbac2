// Image filters. Each group copies its tile, and the border that the filter reaches into, to local memory, so that a
// pixel is read from the image about once and not once for each tap.
//
// The build defines TILE (a group is TILE x TILE items), RADIUS (of the blur) and DEPTH (bits in a channel).

// Beyond the image, its edge repeats.
constant sampler_t repeat_edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

// An 8-bit image gives and takes colours from 0 to 1. No 16-bit format does, so those pictures are held as integers.
#if DEPTH == 16
#define read_colour(image, at) (convert_float4(read_imageui(image, repeat_edge, at)) / 65535.0f)
#define write_colour(image, at, colour) write_imageui(image, at, convert_uint4(convert_ushort4_sat_rte(colour * 65535.0f)))
#else
#define read_colour(image, at) read_imagef(image, repeat_edge, at)
#define write_colour write_imagef
#endif

#define SPAN (TILE + 2 * RADIUS)

// Colours are weighted by their alpha, or else invisible pixels would bleed into their neighbours.
float4 load(read_only image2d_t image, int x, int y) {
  float4 colour = read_colour(image, (int2)(x, y));
  return (float4)(colour.xyz * colour.w, colour.w);
}

void store(write_only image2d_t image, int x, int y, float4 weighted) {
  float4 colour = (float4)(weighted.w > 0.0f ? weighted.xyz / weighted.w : (float3)(0.0f), weighted.w);
  write_colour(image, (int2)(x, y), colour);
}

// A Gaussian blur is separable: first along the rows, then along the columns.
kernel void blur_rows(write_only image2d_t result, read_only image2d_t image, constant float* weights) {
  local float4 tile[TILE][SPAN];
  int x = get_global_id(0), y = get_global_id(1);
  int column = get_local_id(0), row = get_local_id(1);
  for (int i = column; i < SPAN; i += TILE) {
    tile[row][i] = load(image, x - column - RADIUS + i, y);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (x >= get_image_width(result) || y >= get_image_height(result)) return;

  float4 sum = 0.0f;
  for (int tap = 0; tap <= 2 * RADIUS; tap++) sum += weights[tap] * tile[row][column + tap];
  write_imagef(result, (int2)(x, y), sum);
}

kernel void blur_columns(write_only image2d_t result, read_only image2d_t rows, constant float* weights) {
  local float4 tile[SPAN][TILE];
  int x = get_global_id(0), y = get_global_id(1);
  int column = get_local_id(0), row = get_local_id(1);
  for (int i = row; i < SPAN; i += TILE) {
    tile[i][column] = read_imagef(rows, repeat_edge, (int2)(x, y - row - RADIUS + i));
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (x >= get_image_width(result) || y >= get_image_height(result)) return;

  float4 sum = 0.0f;
  for (int tap = 0; tap <= 2 * RADIUS; tap++) sum += weights[tap] * tile[row + tap][column];
  store(result, x, y, sum);
}

// The Sobel operator on brightness, as an opaque grey image. A step from black to white gives white.
kernel void edges(write_only image2d_t result, read_only image2d_t image) {
  local float tile[TILE + 2][TILE + 2];
  int x = get_global_id(0), y = get_global_id(1);
  int column = get_local_id(0), row = get_local_id(1);
  for (int j = row; j < TILE + 2; j += TILE) {
    for (int i = column; i < TILE + 2; i += TILE) {
      float4 colour = load(image, x - column - 1 + i, y - row - 1 + j);
      tile[j][i] = dot(colour.xyz, (float3)(0.2126f, 0.7152f, 0.0722f));
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (x >= get_image_width(result) || y >= get_image_height(result)) return;

  float2 slope = 0.0f;
  for (int k = 0; k < 3; k++) {
    float weight = k == 1 ? 0.5f : 0.25f;
    slope.x += weight * (tile[row + k][column + 2] - tile[row + k][column]);
    slope.y += weight * (tile[row + 2][column + k] - tile[row][column + k]);
  }
  store(result, x, y, (float4)((float3)(length(slope)), 1.0f));
}
