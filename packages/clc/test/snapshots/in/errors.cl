#define SCALE(v) ((v) * factor)

int countdown(int n) { return n ? countdown(n - 1) : 0; }

kernel void broken(global float* out, int* stray) {
  float2 pair = (1, 2);
  out[0] = SCALE(pair.x);
  out[1] = pair.z;
  out[2] = sqrtf(2);
}
