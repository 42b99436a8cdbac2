// Has the same kernels as kernels.wgsl, and some of its own. assert(0) in a comment is left alone.
#include "checks.h"
#define LIMIT 6
#define TRACE PRINT

void greet(void);

kernel void prints(global int* out) {
  uint i = get_global_id(0) + 4 * get_global_id(1);
  PRINT("item %u: %d %5.2f %#x 100%% \"assert(0)\" // é", i, -(int)i, i / 4.0f, 0xffffffffu - i);
  greet();
  PRINT_IF(i == 5, "%v3hlf|%v2hld|%4s", (float3)(0.5f, -1, i), (int2)(-1, i), "ok");
  out[i] = i;
}

void greet(void) { TRACE("hello"); }

kernel void floats(global const float* specials) {
  PRINT("%f %g %e %g", specials[0], specials[1], specials[2], specials[3]);
}

kernel void compares(global int* out, int n, float x) {
  uint i = get_global_id(0);
  assert(i < LIMIT);
  assert_msg(i != 2, "item %u of %d", i, n);
  if (i == 1) {
    assert_eq(n, -3);
    assert_ne(0xfffffffeu + i, 4294967295u);
    assert_lt(x, 0);
    assert_le(n, 8);
    assert_gt(n, 8);
    assert_ge(n, 8);
    assert_near(x, 0.25f, 0.125f);
    assert_near(x, 0.125f, 0.125f);
    assert_near(i, 3, 1);
  }
  out[i] = 1;
}

kernel void before_barrier(global int* out) {
  local int shared[8];
  int i = get_local_id(0);
  assert(i != 3);
  shared[i] = i;
  barrier(CLK_LOCAL_MEM_FENCE);
  PRINT_IF(i == 0, "%d", shared[3]);
  out[i] = shared[7 - i];
}

kernel void flood(uint start) {
  uint i = get_global_id(0);
  PRINT("%u", i);
  assert(i < start);
  assert(i + 1 < get_global_size(0));
}

int bump(global int* out) { return ++out[0]; }

kernel void effects(global int* out) {
  assert_eq(bump(out), 1);
  assert_msg(bump(out) > 0, "%d", bump(out));
  PRINT_IF(bump(out) < 0, "%d", bump(out));
#ifdef NDEBUG
  out[1] = 1;
#endif
}

int sum_of_two(global const int* values, int i, int n) { return element(values, i, n) + element(values, i + 1, n); }

#define SUMMING_KERNEL(name) kernel void name(global int* values, int n) { values[0] = sum_of_two(values, n - 1, n); }
SUMMING_KERNEL(nested)

kernel void calls_kernel(global int* values, int n) { nested(values, n); }

kernel void wide(long least, ulong most) {
  PRINT("%ld %lu %v2lx %hhd %c", least, most, (ulong2)(most, 1), 200, 'k');
  PRINT("%v8hd", (short8)(-1, 2, 3, 4, 5, 6, 7, 8));
  assert_lt(most, get_global_size(0));
}
