#pragma once

// A counter-based generator: each number is a pure function of the pixel, the sample and the numbers drawn so far, so
// the picture does not depend on which device took which samples.
typedef struct {
  uint2 key;
  uint2 counter;
} Random;

// Threefry-2x32 (Salmon et al., "Parallel random numbers: as easy as 1, 2, 3"), at 16 rounds.
uint2 mix_round(uint2 x, uint distance) {
  x.x += x.y;
  x.y = rotate(x.y, distance) ^ x.x;
  return x;
}

uint2 threefry(uint2 key, uint2 x) {
  uint3 schedule = (uint3)(key, key.x ^ key.y ^ 0x1bd11bdau);
  x += schedule.xy;
  for (uint i = 1; i <= 4; i++) {
    uint4 distances = (i & 1) ? (uint4)(13, 15, 26, 6) : (uint4)(17, 29, 16, 24);
    x = mix_round(mix_round(mix_round(mix_round(x, distances.x), distances.y), distances.z), distances.w);
    schedule = schedule.yzx;
    x += schedule.xy + (uint2)(0, i);
  }
  return x;
}

// Two numbers from 0 up to 1.
float2 draw(Random *random) {
  uint2 bits = threefry(random->key, random->counter);
  random->counter.y++;
  return convert_float2(bits >> 8) * 0x1p-24f;
}
