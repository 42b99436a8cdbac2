// Each frame samples the one before from a little way upstream,
// so the photo runs like wet paint. The mouse stirs it.

// A kernel can also declare samplers of its own.
constant sampler_t CLAMPED = CLK_NORMALIZED_COORDS_TRUE |
    CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

kernel void draw(write_only image2d_t pixels,
                 read_only image2d_t previous,
                 read_only image2d_t photo, sampler_t sampler,
                 uint frame, float time, float2 pointer) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  float2 p = (convert_float2(at) + 0.5f) / get_image_width(pixels);

  float2 offset = p - pointer;
  float2 stir = (float2)(-offset.y, offset.x) *
                exp(-30.0f * dot(offset, offset));
  float2 flow = 0.002f * sin(9.0f * p.yx + time) + 0.06f * stir;

  float4 wet = read_imagef(previous, CLAMPED, p - flow);
  float4 fresh = read_imagef(photo, sampler, p);
  write_imagef(pixels, at, frame == 0 ? fresh : mix(wet, fresh, 0.04f));
}
