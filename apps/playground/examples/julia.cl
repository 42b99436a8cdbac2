// The playground runs `draw` once for each pixel. It may take:
//   global uchar4* pixels          the picture, row by row
//   global const uchar4* previous  the last frame's picture
//   float time, uint frame         seconds and frames so far
//   float2 pointer                 the mouse, from 0 to 1
// "Photo lens" and "Wet paint" show images and samplers.

#define STEPS 160

float3 palette(float t) {
  float3 phase = (float3)(3.0f, 3.6f, 4.1f);
  return 0.5f + 0.5f * native_cos(t + phase);
}

kernel void draw(global uchar4* pixels, float time,
                 float2 pointer) {
  int x = get_global_id(0), y = get_global_id(1);
  int size = get_global_size(0);

  float2 z = 3.0f * ((float2)(x, y) / size - 0.5f);
  float2 c = (float2)(-0.79f, 0.15f) + 0.2f * (pointer - 0.5f);
  c.y += 0.02f * native_sin(0.5f * time);

  int n = 0;
  for (; n < STEPS && dot(z, z) < 256.0f; n++) {
    z = (float2)(z.x * z.x - z.y * z.y, 2.0f * z.x * z.y) + c;
  }

  float3 color = 0.0f;
  if (n < STEPS) {
    // A fraction of a step smooths the bands away.
    float steps = n + 4.0f - native_log2(native_log2(dot(z, z)));
    color = palette(0.75f * native_sqrt(steps) - 1.0f);
  }
  pixels[y * size + x] =
      convert_uchar4_sat(255.0f * (float4)(color, 1.0f));
}
