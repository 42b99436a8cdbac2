// Marches a ray to the nearest surface of a distance field.
// The mouse moves the light.

float blend(float a, float b) {
  float overlap = fmax(0.5f - fabs(a - b), 0.0f);
  return fmin(a, b) - 0.5f * overlap * overlap;
}

float field(float3 p, float time) {
  float nearest = p.y + 1.1f;
  for (int i = 1; i <= 5; i++) {
    float3 phase = i * (float3)(1.3f, 2.1f, 4.2f);
    float3 center = native_sin(phase + time * (0.3f + 0.1f * i));
    center *= (float3)(0.9f, 0.6f, 0.6f);
    nearest = blend(nearest, fast_distance(p, center) - 0.42f);
  }
  return nearest;
}

float3 shade(float3 p, float3 ray, float3 light, float time) {
  float2 e = (float2)(0.002f, 0.0f);
  float3 normal = fast_normalize((float3)(
      field(p + e.xyy, time), field(p + e.yxy, time),
      field(p + e.yyx, time)) - field(p, time));

  float lit = 1.0f;
  for (float t = 0.1f; t < 2.5f; t += 0.12f) {
    lit = fmin(lit, 4.0f * field(p + t * light, time) / t);
  }
  lit = fmax(lit, 0.0f) * fmax(dot(normal, light), 0.0f);

  float3 paint = mix((float3)(0.25f, 0.3f, 0.4f),
                     (float3)(1.0f, 0.25f, 0.1f),
                     smoothstep(-1.1f, -0.7f, p.y));
  float gloss = fmax(dot(normal, fast_normalize(light - ray)), 0.0f);
  return paint * (0.12f + 0.08f * normal.y + lit) +
         lit * native_powr(gloss, 80.0f);
}

kernel void draw(global uchar4* pixels, float time,
                 float2 pointer) {
  int x = get_global_id(0), y = get_global_id(1);
  int size = get_global_size(0);

  float2 screen = 0.5f - (float2)(x, y) / size;
  float3 eye = (float3)(0.0f, 0.7f, -4.0f);
  float3 ray = fast_normalize((float3)(screen.x, screen.y - 0.25f, 1.1f));
  float3 light = fast_normalize((float3)(
      3.0f - 4.0f * pointer.x, 2.5f - 2.0f * pointer.y, -1.0f));

  float t = 0.0f;
  for (int i = 0; i < 64 && t < 14.0f; i++) {
    float room = field(eye + t * ray, time);
    if (room < 0.002f) break;
    t += room;
  }

  float3 sky = (float3)(0.02f, 0.03f, 0.06f);
  float3 color = shade(eye + t * ray, ray, light, time);
  color = native_sqrt(mix(color, sky, smoothstep(4.0f, 12.0f, t)));
  pixels[y * size + x] =
      convert_uchar4_sat(255.0f * (float4)(color, 1.0f));
}
