/** `<kernelport/random.h>`. Names that start with `kp_internal_` are not part of its interface. */
export const randomHeader = `#ifndef KERNELPORT_RANDOM_H
#define KERNELPORT_RANDOM_H

/* Philox4x32-10, from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3" (2011). */
static inline uint4 kp_philox(uint4 counter, uint2 key) {
  uint x = counter.x, y = counter.y, z = counter.z, w = counter.w;
  #pragma unroll
  for (uint i = 0; i < 10; i++) {
    ulong first = (ulong)x * 0xD2511F53u, second = (ulong)z * 0xCD9E8D57u;
    x = (uint)(second >> 32) ^ y ^ (key.x + i * 0x9E3779B9u);
    y = (uint)second;
    z = (uint)(first >> 32) ^ w ^ (key.y + i * 0xBB67AE85u);
    w = (uint)first;
  }
  return (uint4)(x, y, z, w);
}

/* One block of 128 random bits. A seed has 2^64 streams of 2^64 blocks. */
static inline uint4 kp_random_bits(ulong seed, ulong stream, ulong block) {
  uint4 counter = (uint4)((uint)block, (uint)(block >> 32), (uint)stream, (uint)(stream >> 32));
  return kp_philox(counter, (uint2)((uint)seed, (uint)(seed >> 32)));
}

/* Multiples of 2^-24 in [0, 1). Nothing is rounded, so every device gives the same. */
static inline float4 kp_uniform(uint4 bits) {
  return convert_float4(as_int4(bits >> 8)) * 0x1p-24f;
}

/*
 * The logarithm, sine and cosine below are minimax polynomials. The built-in ones spend most of their time on arguments
 * that cannot occur here, and their native_ forms have no stated accuracy.
 */

/* -2 ln(u), for u = (bits | 1) / 2^32 as a float. That is written as 2^-halvings * (1 + x), with 1 + x near 1. */
static inline float kp_internal_squared_radius(uint bits) {
  int scaled = as_int((float)(bits | 1));
  int exponent = (scaled - as_int(M_SQRT1_2_F)) >> 23;
  float halvings = (float)(32 - exponent), x = as_float(scaled - (exponent << 23)) - 1.0f;
  float p = mad(mad(mad(0.20164916f, x, -0.3236129f), x, 0.34486514f), x, -0.3981374f);
  p = mad(mad(mad(mad(p, x, 0.49942452f), x, -0.6666943f), x, 1.0000064f), x, -2.0f);
  return mad(p, x, halvings * (2 * M_LN2_F));
}

/* The Box-Muller transform. The angle is pi * t with t within 1/2 of zero, or the opposite direction. */
static inline float2 kp_internal_normal_pair(uint radius_bits, uint angle_bits) {
  uint opposite = (angle_bits + 0x40000000u) & 0x80000000u;
  float radius = as_float(as_uint(sqrt(kp_internal_squared_radius(radius_bits))) ^ opposite);
  float t = (float)as_int(angle_bits << 1) * 0x1p-32f, s = t * t;
  float cosine = mad(mad(mad(mad(0.22008018f, s, -1.3320937f), s, 4.058451f), s, -4.9347954f), s, 1.0f);
  float sine = mad(mad(mad(mad(0.07801211f, s, -0.59851253f), s, 2.5501251f), s, -5.167714f), s, M_PI_F) * t;
  return (float2)(radius * cosine, radius * sine);
}

/* Four independent values of mean 0 and variance 1, all within 6.67 of zero. */
static inline float4 kp_normal(uint4 bits) {
  return (float4)(kp_internal_normal_pair(bits.x, bits.y), kp_internal_normal_pair(bits.z, bits.w));
}

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
/* KP_RANDOM_DOUBLE is for devices that compute doubles in software, and so do not define cl_khr_fp64. */
#if defined(cl_khr_fp64) || defined(KP_RANDOM_DOUBLE)

/* Multiples of 2^-53 in [0, 1). */
static inline double2 kp_uniform_double(uint4 bits) {
  return convert_double2(as_long2(upsample(bits.odd, bits.even) >> 11)) * 0x1p-53;
}

/* Two independent values of mean 0 and variance 1, both within 8.58 of zero. */
static inline double2 kp_normal_double(uint4 bits) {
  double2 u = kp_uniform_double(bits);
  double cosine, sine = sincos(6.283185307179586 * u.y, &cosine);
  return sqrt(-2 * log(u.x + 0x1p-53)) * (double2)(cosine, sine);
}

#endif
#endif
`;
