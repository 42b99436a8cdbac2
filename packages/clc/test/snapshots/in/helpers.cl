typedef struct { float3 origin, direction; } Ray;
constant float weights[3] = {0.25f, 0.5f, 0.25f};

uint next_random(uint* state) {
  *state = *state * 1664525u + 1013904223u;
  return *state >> 8;
}

float blur(global const float* row, int x) {
  float sum = 0;
  for (int tap = 0; tap < 3; tap++) sum += weights[tap] * row[x + tap];
  return sum;
}

kernel void shade(global float4* pixels, global const float* heights, int width, float3 eye) {
  int x = get_global_id(0), y = get_global_id(1);
  uint seed = x ^ y;
  Ray ray = {eye, (float3)(x, y, blur(heights + y * width, x))};
  if (next_random(&seed) & 1) ray.direction.z = -ray.direction.z;
  pixels[y * width + x] = (float4)(ray.direction - ray.origin, 1);
}
