/** OpenCL C 2.0 and 3.0 through clc, beyond the conformance suite's cases. */
import { clc } from '@kernelport/clc';
import type { ComputeContext } from '@kernelport/core';
import { webgpu } from '@kernelport/webgpu';
import { describe, expect, test } from 'vitest';
import { open, openWasm } from '../wasm/devices.js';

const builtIn = await openWasm();
const webGpu = await open([webgpu(), clc()]);
const checked = await openWasm({ checked: true, byteOrder: 'big' });

function build(context: ComputeContext, source: string, version = '2.0') {
  return context.createProgram(source).build({ options: `-cl-std=CL${version}` });
}

async function run(context: ComputeContext, source: string, words: number, version?: string): Promise<number[]> {
  const out = context.createBuffer('int', words);
  (await build(context, source, version)).createKernel('k').launchTask([out]);
  return [...(await out.read())];
}

describe.each([
  ['the built-in device', builtIn],
  ['the checked, big-endian device', checked],
  ['WebGPU', webGpu],
])('on %s', (_, context) => {
  test.each([
    ['1.1', [110, 0]],
    ['1.2', [120, 0]],
    ['2.0', [200, 1]],
    ['3.0', [300, 1]],
  ])('-cl-std=CL%s sets the version and the feature macros', async (version, expected) => {
    const source = `kernel void k(global int* p) {
      p[0] = __OPENCL_C_VERSION__;
      #if __opencl_c_generic_address_space && __opencl_c_subgroups && defined(cl_khr_subgroups) && !__opencl_c_pipes
      p[1] = 1;
      #endif
    }`;
    expect(await run(context, source, 2, version)).toEqual(expected);
  });

  test('generic pointers are stored, compared, subtracted, cast and turned into integers', async () => {
    const source = `
      const int table[] = {4, 5, 6};
      int* pick(int* choices[2], int which) { return choices[which]; }
      int last(const int* numbers) { return numbers[2]; }
      kernel void k(global int* p) {
        local atomic_int counter;
        int own[2] = {0, 0};
        int* choices[2] = {own, p};
        int* chosen = pick(choices, p[0] + 1);
        p[1] = (chosen == p) + 2 * (chosen + 3 - p);
        ((global int*)chosen)[2] = last(table);
        *(int*)((uintptr_t)p + 12) = get_fence(chosen) + 10 * (to_private(pick(choices, p[0])) == own);
        atomic_store(&counter, 8);
        atomic_int* either = p[0] ? (atomic_int*)own : (atomic_int*)&counter;
        p[4] = atomic_fetch_or(either, 1) + atomic_exchange(either, 0);
        p[5] = to_global((const int*)table) != NULL;
      }`;
    expect(await run(context, source, 6)).toEqual([0, 7, 6, 12, 17, 1]);
  });

  test('halves are loaded and stored through generic pointers', async () => {
    const source = `
      float twice(half* stored, float x) {
        vstore_half_rtz(x, 0, stored);
        vstorea_half2((float2)(2 * vload_half(0, stored), 1), 0, stored);
        return vloada_half2(0, stored).x;
      }
      kernel void k(global int* p) {
        local int shared;
        int own;
        half* places[] = {(half*)p, (half*)&shared, (half*)&own};
        for (int i = 0; i < 3; i++) p[i] = twice(places[i], 2049 + 2 * i);
      }`;
    expect(await run(context, source, 3)).toEqual([4096, 4100, 4104]);
  });

  test('a kernel that requires a size of sub-group that the device lacks fails alone', async () => {
    const source = `
      __attribute__((intel_reqd_sub_group_size(256))) kernel void wide(global int* p) { *p = sub_group_any(1); }
      kernel void k(global int* p) { *p = sub_group_reduce_add(7); }`;
    expect(await run(context, source, 1)).toEqual([7]);
    const program = await build(context, source);
    expect(() => program.createKernel('wide')).toThrow(/one of the sizes/);
  });

  test.each([
    ['kernel void k(read_only pipe int p) {}', /pipes are not supported/],
    ['kernel void k(global int* p) { queue_t q = get_default_queue(); }', /device-side enqueue is not supported/],
    ['kernel void k(global int* p) { void (^block)(void) = ^{ *p = 1; }; }', /blocks are not supported/],
    [
      'kernel void k(global int* p) { enqueue_kernel(0, 0, ndrange_1D(1), ^{ *p = 1; }); }',
      /device-side enqueue is not supported/,
    ],
    ['typedef struct { global int* next; } Node; kernel void k(Node n) {}', /holds a pointer/],
    ['kernel void k(global int* global* p) {}', /pointer to a pointer/],
    [
      'kernel void k(global int* p) { int x = 0; atomic_work_item_fence(1, 5, memory_scope_all_svm_devices); }',
      /shared virtual memory/,
    ],
    ['kernel void k(int* p) {}', /must be global, constant or local/],
    ['kernel void k(constant int* c) { const int* p = c; }', /different address spaces/],
    ['kernel void k(global int* p) { int* any = p; global int* back = any; }', /different address spaces/],
    ['kernel void k(global atomic_float* p) { atomic_fetch_add(p, 1); }', /needs an atomic integer/],
  ])('refuses %s', (source, message) => expect(build(context, source)).rejects.toThrow(message));
});

test('a program of OpenCL C 1.2 may use the names that 2.0 took', async () => {
  const source = `
    typedef struct { int n; } atomic_int;
    enum memory_order { memory_order_relaxed = 9 };
    int atomic_load(atomic_int* a) { return a->n; }
    int ctz(int pipe) { return pipe + 1; }
    kernel void k(global int* p) { atomic_int generic = {3}; *p = ctz(atomic_load(&generic)) + memory_order_relaxed; }`;
  expect(await run(builtIn, source, 1, '1.2')).toEqual([13]);
  await expect(run(builtIn, 'kernel void k(global int* p) { atomic_load(p); }', 1, '1.2')).rejects.toThrow(
    /-cl-std=CL2\.0/,
  );
});

test('a program of OpenCL C 3.0 that would take sub-groups for a sign of more keeps its other way', async () => {
  const source = `kernel void k(global int* p) {
    #ifdef __opencl_c_subgroups
    *p = sub_group_clustered_reduce_add(1, 4);
    #else
    *p = 4;
    #endif
  }`;
  expect(await run(builtIn, source, 1, '3.0')).toEqual([4]);
});

test('a program-scope variable lasts between launches on the built-in device, and is refused on WebGPU', async () => {
  const source = `
    global atomic_long total = ATOMIC_VAR_INIT(40);
    int next(void) { static int calls; return ++calls; }
    kernel void k(global int* p) { *p = atomic_fetch_add(&total, next()); }`;
  const kernel = (await build(builtIn, source)).createKernel('k');
  const out = builtIn.createBuffer('int', 1);
  for (let i = 0; i < 4; i++) kernel.launchTask([out]);
  expect([...(await out.read())]).toEqual([46]);
  await expect(build(webGpu, source)).rejects.toThrow(/'total' would last from launch to launch/);
});
