constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t smooth = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

kernel void blur(read_only image2d_t source, write_only image2d_t target) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  float4 sum = 0;
  for (int y = -1; y <= 1; y++) {
    for (int x = -1; x <= 1; x++) sum += read_imagef(source, edge, at + (int2)(x, y));
  }
  write_imagef(target, at, sum / 9);
}

kernel void rotate_and_zoom(read_only image2d_t source, write_only image2d_t target) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  float2 p = (convert_float2(at) + 0.5f) / convert_float2(get_image_dim(target)) - 0.5f;
  float2 turned = (float2)(0.8f * p.x - 0.3f * p.y, 0.3f * p.x + 0.8f * p.y);
  write_imagef(target, at, read_imagef(source, smooth, turned + 0.5f));
}
