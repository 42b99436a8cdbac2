// The corners of this picture are wrong. The failed assertion
// names the line and the pixels, and stops the animation. With
// "Asserts and prints" off, it and PRINT vanish from the kernel.
// Mend the bug by passing fmin(radius, 1.0f).

uchar to_byte(float level) {
  assert(level >= 0.0f && level <= 1.0f);
  return (uchar)(int)(255.0f * level);
}

kernel void draw(global uchar4* pixels, float time) {
  int x = get_global_id(0), y = get_global_id(1);
  int size = get_global_size(0);

  float2 p = 2.0f * (float2)(x, y) / size - 1.0f;
  float radius = length(p);
  float ripple = 0.5f + 0.5f * cos(20.0f * radius - 2.0f * time);

  if (x == y && x % (size / 4) == 0) {
    PRINT("p = %.2v2hlf, radius = %.3f", p, radius);
  }
  pixels[y * size + x] =
      (uchar4)(to_byte(radius), to_byte(0.6f * ripple), 160, 255);
}
