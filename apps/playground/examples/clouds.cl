// Domain warping: noise, sampled at points that other noise displaces.

float chance(int2 cell) {
  uint bits = cell.x * 0x9e3779b1u ^ cell.y * 0x85ebca6bu;
  bits = (bits ^ bits >> 15) * 0xc2b2ae35u;
  return (bits >> 8) * 0x1p-24f;
}

float noise(float2 p) {
  int2 cell = convert_int2(floor(p));
  float2 t = smoothstep(0.0f, 1.0f, p - floor(p));
  return mix(
      mix(chance(cell), chance(cell + (int2)(1, 0)), t.x),
      mix(chance(cell + (int2)(0, 1)), chance(cell + 1), t.x),
      t.y);
}

float clouds(float2 p) {
  float sum = 0.0f;
  for (float weight = 0.5f; weight > 0.02f; weight *= 0.5f) {
    sum += weight * noise(p);
    p = (float2)(1.6f * p.x + 1.2f * p.y, 1.6f * p.y - 1.2f * p.x);
  }
  return sum;
}

kernel void draw(global uchar4* pixels, float time) {
  int x = get_global_id(0), y = get_global_id(1);
  int size = get_global_size(0);

  float2 p = 3.0f * (float2)(x, y) / size;
  float2 wind = (float2)(clouds(p + 0.1f * time), clouds(p + 7.0f));
  float ink = clouds(p + 4.0f * wind);

  float3 color = mix((float3)(0.0f, 0.5f, 0.8f),
                     (float3)(1.0f, 0.4f, 0.2f),
                     smoothstep(0.35f, 0.65f, wind.x));
  color = 2.0f * ink * ink * color + 1.2f * ink * ink * ink;
  pixels[y * size + x] =
      convert_uchar4_sat(255.0f * (float4)(color, 1.0f));
}
