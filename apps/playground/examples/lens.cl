// A magnifying glass that follows the mouse. `pixels` may be an
// image, and `photo` is one. `sampler` blends neighbouring pixels,
// takes coordinates from 0 to 1, and mirrors the photo beyond them.

#define RADIUS 0.3f

kernel void draw(write_only image2d_t pixels,
                 read_only image2d_t photo, sampler_t sampler,
                 float time, float2 pointer) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  float2 p = (convert_float2(at) + 0.5f) / get_image_width(pixels);

  float2 offset = p - pointer;
  float reach = length(offset) / RADIUS;
  float bulge = fmax(1.0f - reach * reach, 0.0f);
  float2 shift = (0.55f + 0.1f * sin(time)) * sqrt(bulge) * offset;

  // Glass bends blue more than red.
  float3 color = (float3)(
      read_imagef(photo, sampler, p - 0.96f * shift).x,
      read_imagef(photo, sampler, p - shift).y,
      read_imagef(photo, sampler, p - 1.04f * shift).z);
  color *= smoothstep(0.0f, 0.04f, fabs(reach - 1.0f));
  write_imagef(pixels, at, (float4)(color, 1.0f));
}
