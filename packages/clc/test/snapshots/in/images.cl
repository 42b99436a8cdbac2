constant sampler_t smooth = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;

float4 shifted(image2d_t picture, sampler_t how, float2 point) {
  return read_imagef(picture, how, point + 0.25f);
}

kernel void blend(read_only image2d_t picture, write_only image2d_t result) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  float2 point = convert_float2(at) / convert_float2(get_image_dim(result));
  write_imagef(result, at, shifted(picture, smooth, point) + read_imagef(picture, CLK_ADDRESS_CLAMP, at));
}
