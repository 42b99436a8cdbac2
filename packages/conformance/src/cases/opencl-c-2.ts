/** Generic pointers and C11's atomics. A native OpenCL driver decides for itself whether it has them. */
import { local } from '@kernelport/core';
import { equal, series } from '../assert.js';
import { type Cases, owesNewerOpenCLC, when } from '../case.js';
import type { Fixture } from '../fixture.js';

const POINTERS = `
typedef struct { int* first; generic int* second; } Pair;
void add(int* to, int amount) { *to += amount; }
int space(const int* p) { return (to_global(p) != NULL) + 2 * (to_local(p) != NULL) + 4 * (to_private(p) != NULL); }

kernel void test(global int* out, local int* given) {
  local int declared[4];
  int own[4] = {1, 2, 3, 4};
  uint i = get_local_linear_id();
  global int* results = out + 5 * get_global_linear_id();
  declared[i] = 10;
  given[i] = 20;
  results[0] = 30;
  int* chosen = i == 0 ? (int*)&declared[i] : i == 1 ? (int*)&given[i] : i == 2 ? (int*)results : (int*)&own[i];
  add(chosen, 100);
  Pair pair = {chosen, own};
  add(pair.second + 1, 5);
  results[1] = *pair.first;
  results[2] = space(chosen);
  results[3] = vload2(0, pair.second).y;
  float whole;
  float* generic_whole = &whole;
  fract(7.5f, generic_whole);
  results[4] = whole + ctz(8u << i);
}`;

const ATOMICS = `
void add_float(volatile atomic_float* sum, float amount) {
  float seen = atomic_load_explicit(sum, memory_order_relaxed);
  while (!atomic_compare_exchange_weak_explicit(sum, &seen, seen + amount, memory_order_relaxed, memory_order_relaxed)) {}
}

kernel void test(global atomic_int* counts, global atomic_float* sum, global atomic_flag* flag) {
  local atomic_uint in_group;
  if (get_local_id(0) == 0) atomic_init(&in_group, 0);
  work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group);
  int id = get_global_id(0);
  atomic_fetch_add_explicit(&in_group, 1, memory_order_relaxed, memory_scope_work_group);
  atomic_fetch_sub(&counts[0], id);
  atomic_fetch_min(&counts[1], 40 - id);
  if (!atomic_flag_test_and_set(flag)) atomic_fetch_add(&counts[2], 1);
  add_float(sum, 0.5f);
  work_group_barrier(CLK_LOCAL_MEM_FENCE);
  if (id > 0) return;
  atomic_store(&counts[3], atomic_load(&in_group));
  int expected = 7;
  bool swapped = atomic_compare_exchange_strong(&counts[3], &expected, 99);
  atomic_store(&counts[4], swapped ? -1 : expected);
}`;

async function kernelOf(fixture: Fixture, source: string, standard: string) {
  return (await fixture.program(source).build({ options: `-cl-std=${standard}` })).createKernel('test');
}

export const openclC2Cases: Cases = when(
  (fixture) => owesNewerOpenCLC(fixture) && fixture.device.backend !== 'opencl',
  {
    async 'a generic pointer leads into any memory, and tells which'(fixture) {
      const out = fixture.context.createBuffer('int', 20);
      (await kernelOf(fixture, POINTERS, 'CL2.0')).launch([out, local(16)], { global: 4, local: 4, offset: 3 });
      const expected = [
        [30, 110, 2, 7, 10],
        [30, 120, 2, 7, 11],
        [130, 130, 1, 7, 12],
        [30, 104, 4, 7, 13],
      ];
      equal(await out.read(), expected.flat());
    },

    async "C11's atomics count, compare and exchange"(fixture) {
      const { context } = fixture;
      const [counts, sum] = [context.createBuffer('int', 5), context.createBuffer('float', 1)];
      const kernel = await kernelOf(fixture, ATOMICS, 'CL3.0');
      kernel.launch([counts, sum, context.createBuffer('int', 1)], { global: 96, local: 32 });
      equal(await counts.read(), [-series(96).reduce((total, id) => total + id), -55, 1, 32, 32]);
      equal(await sum.read(), [48]);
    },
  },
);
