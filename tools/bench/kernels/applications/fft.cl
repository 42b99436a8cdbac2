// Transforms of 512 points, in place, in three passes of radix 8. A group of 64 items does one.
#define POINTS 512
#define ITEMS 64
#define PITCH 72

inline float2 times(float2 a, float2 b) { return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
inline float2 phasor(float angle) { return (float2)(cos(angle), sin(angle)); }

#define BUTTERFLY(p, q) { float2 first = *(p); *(p) = first + *(q); *(q) = first - *(q); }

#define RADIX4(v) {                          \
  BUTTERFLY(&(v)[0], &(v)[2]);               \
  BUTTERFLY(&(v)[1], &(v)[3]);               \
  (v)[3] = times((v)[3], (float2)(0, -1));   \
  BUTTERFLY(&(v)[0], &(v)[1]);               \
  BUTTERFLY(&(v)[2], &(v)[3]);               \
}

// It leaves the results in bit-reversed order.
#define RADIX8(v) {                                      \
  BUTTERFLY(&v[0], &v[4]);                               \
  BUTTERFLY(&v[1], &v[5]);                               \
  BUTTERFLY(&v[2], &v[6]);                               \
  BUTTERFLY(&v[3], &v[7]);                               \
  v[5] = times(v[5], (float2)(1, -1)) * M_SQRT1_2_F;     \
  v[6] = times(v[6], (float2)(0, -1));                   \
  v[7] = times(v[7], (float2)(-1, -1)) * M_SQRT1_2_F;    \
  RADIX4(v);                                             \
  RADIX4(v + 4);                                         \
}

#define BIT_REVERSED {0, 4, 2, 6, 1, 5, 3, 7}

#define TWIDDLE(v, position, length) {                                                                      \
  int order[] = BIT_REVERSED;                                                                               \
  for (int k = 1; k < 8; k++) v[k] = times(v[k], phasor(-2 * M_PI_F * order[k] / (length) * (position)));  \
}

inline void fetch(float2* v, global float2* from, int stride) {
  for (int k = 0; k < 8; k++) v[k] = from[k * stride];
}

inline void deliver(float2* v, global float2* to, int stride) {
  int order[] = BIT_REVERSED;
  for (int k = 0; k < 8; k++) to[k * stride] = v[order[k]];
}

#define DEFINE_EXCHANGE(part)                                                                                \
  inline void exchange_##part(float2* v, local float* to, int toStride, local float* from, int fromStride) { \
    int order[] = BIT_REVERSED;                                                                              \
    for (int k = 0; k < 8; k++) to[k * toStride] = v[order[k]].part;                                         \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                            \
    for (int k = 0; k < 8; k++) v[k].part = from[k * fromStride];                                            \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                            \
  }

DEFINE_EXCHANGE(x)
DEFINE_EXCHANGE(y)

kernel void fft(global float2* signals) {
  local float shared[8 * PITCH];
  int item = get_local_id(0), row = item >> 3, column = item & 7;
  float2 v[8];
  signals = signals + get_group_id(0) * POINTS + item;

  fetch(v, signals, ITEMS);
  RADIX8(v);
  TWIDDLE(v, item, POINTS);
  exchange_x(v, &shared[item], 66, &shared[column * 66 + row], 8);
  exchange_y(v, &shared[item], 66, &shared[column * 66 + row], 8);
  RADIX8(v);
  TWIDDLE(v, row, ITEMS);
  exchange_x(v, &shared[item], PITCH, &shared[row * PITCH + column], 8);
  exchange_y(v, &shared[item], PITCH, &shared[row * PITCH + column], 8);
  RADIX8(v);
  deliver(v, signals, ITEMS);
}
