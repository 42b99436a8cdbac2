/** How programs come by sub-groups: macros, required sizes and errors, on each kind of device. */
import { clc } from '@kernelport/clc';
import { type BuildOptions, type ComputeContext, local } from '@kernelport/core';
import { parseFilter } from '@kernelport/device-filter';
import { opencl } from '@kernelport/opencl-native';
import { webgpu } from '@kernelport/webgpu';
import { describe, expect, test } from 'vitest';
import { clcAsOnGpu } from '../clc/as-gpu.mjs';
import { open, openPocl, openWasm } from '../wasm/devices.js';

const devices = {
  'the built-in device': await openWasm(),
  WebGPU: await open([webgpu(), clc()]),
  'a driver without sub-groups': await open([opencl()], { filter: parseFilter('platform=oclgrind') }),
};

async function build(context: ComputeContext, source: string, options?: BuildOptions) {
  return context.createProgram(source, { name: 'test.cl' }).build(options);
}

/** The word that a kernel writes, when one group of 128 items runs it. */
async function run(context: ComputeContext, source: string, name = 'k'): Promise<number[]> {
  const out = context.createBuffer('int', 1);
  (await build(context, source)).createKernel(name).launch([out], { global: 128, local: 128 });
  return [...(await out.read())];
}

const WITH_FALLBACK = `
kernel void k(global int* out) {
#ifdef cl_khr_subgroups
  int path = sub_group_any(1) ? 2 : 0;
#else
  int path = 1;
#endif
  if (get_local_id(0) == 0) *out = path;
}`;

const BY_VENDOR = `
#ifdef cl_intel_required_subgroup_size
#pragma OPENCL EXTENSION cl_intel_required_subgroup_size : enable
#define WIDTH 16
#endif
int count(void) { return sub_group_reduce_add(1); }
__attribute__((intel_reqd_sub_group_size(WIDTH))) kernel void narrow(global int* out) {
  int n = count();
  if (get_local_id(0) == 0) *out = n;
}
__attribute__((qcom_reqd_sub_group_size("half"))) kernel void wide(global int* out) {
  int n = count();
  if (get_local_id(0) == 0) *out = n;
}`;

describe.each(Object.entries(devices))('on %s', (_, context) => {
  test('a program with its own way of doing without sub-groups keeps it, unless it enables them', async () => {
    expect(await run(context, WITH_FALLBACK)).toEqual([1]);
    expect(await run(context, `#pragma OPENCL EXTENSION cl_khr_subgroups : enable${WITH_FALLBACK}`)).toEqual([2]);
    expect(await run(context, `#ifndef cl_khr_subgroups\n#error needed\n#endif${WITH_FALLBACK}`)).toEqual([2]);
  });

  test("a program's own function of such a name stays its own", async () => {
    const source = 'int sub_group_elect(int x) { return 7; } kernel void k(global int* p) { *p = sub_group_elect(1); }';
    expect(await run(context, source)).toEqual([7]);
  });

  test('two kernels that share a helper each get the size that they require', async () => {
    await build(context, BY_VENDOR, { options: '-Werror' });
    expect(await run(context, BY_VENDOR, 'narrow')).toEqual([16]);
    expect(await run(context, BY_VENDOR, 'wide')).toEqual([64]);
  });

  test.each([
    ['__attribute__((intel_reqd_sub_group_size(24)))', 'sub_group_any(1)', /test\.cl:1:16: .*one of the sizes 1, 2, 4/],
    ['', 'sub_group_reduce_add(gain)', /test\.cl:3:29: error: unknown name 'gain'/],
    ['', 'sub_group_reduce_add((int2)1).x', /test\.cl:3:8: .*cannot take 'int2': it needs a scalar/],
  ])('a mistake is reported at its line: %s %s', async (attribute, call, message) => {
    const source = `${attribute}\nkernel void k(global int* p) {\n  *p = ${call};\n}`;
    await expect(build(context, source)).rejects.toThrow(message);
  });

  test('the rest of the language works beside them', async () => {
    const source = `
      typedef struct __attribute__((packed)) { char tag; int value; } Entry;
      typedef union { float number; uint bits; } Word;
      constant short table[2][2] = {{1, 2}, {3, -4}};
      constant sampler_t nearest = CLK_FILTER_NEAREST | CLK_ADDRESS_CLAMP_TO_EDGE;
      float total(read_only image2d_t image) { return work_group_reduce_add(read_imagef(image, nearest, (int2)(0, 9)).x); }
      kernel void k(global int* out, global const Entry* entries, Entry extra, local int* shared, read_only image2d_t image) {
        uint i = get_local_id(0);
        if (i == 0) *shared = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        atomic_add(shared, entries[i % 2].value + extra.tag);
        barrier(CLK_LOCAL_MEM_FENCE);
        Word word = {.number = 1.0f};
        int own[3] = {i};
        switch (i) {
          case 1: own[1] = (int)sqrt(16.0f * word.number);
          case 2: own[2] = table[1][i / 2] + (word.bits >> 23); break;
          default: break;
        }
        int sum = work_group_reduce_add(own[0] + own[1] + own[2]), pixels = total(image);
        if (i == 0) vstore3((int3)(sum, *shared, pixels), 0, out);
      }`;
    const kernel = (await build(context, source)).createKernel('k');
    const memory = context.createBuffer('int', 4);
    const entries = context.createBuffer(
      kernel.parameters[1].element,
      [5, 256].map((value) => ({ tag: 0, value })),
    );
    const image = context.createImage({ format: 'r32float', width: 1, height: 2, data: Float32Array.of(1, 3) });
    const args = [memory.subarray(1), entries, { tag: 2, value: 0 }, local(4), image];
    kernel.launch(args, { global: 4, local: 4 });
    expect([...(await memory.read())]).toEqual([0, 6 + 4 + 130 + 123, 2 * (5 + 256) + 8, 12]);
  });
});

test('PoCL runs a call in a plain loop, which it would crash on if the loop could be entered in its middle', async () => {
  const source = `kernel void k(global int* out) {
    int sum = 0;
    for (int turn = 0; turn < 4; turn++) {
      sum += sub_group_reduce_add(turn);
      if (get_local_id(0) == 0) *out = sum;
    }
  }`;
  expect(await run(await openPocl(), source)).toEqual([6 * 32]);
});

describe('on WebGPU', () => {
  const source = 'kernel void k(global int* p) { int n = sub_group_reduce_add(1); if (get_local_id(0) == 0) *p = n; }';

  test("the device's own sub-groups are used, once they have passed the check", async () => {
    expect(await run(devices.WebGPU, source)).toEqual([devices.WebGPU.primaryDevice.limits.minSubgroupSize]);
  });

  test('a device that fails the check gets sub-groups of 32 that are made of barriers', async () => {
    const failing = (runOnce) => async (program, bytes) =>
      program.text.includes('subgroup') ? bytes : runOnce(program, bytes);
    expect(await run(await open([webgpu(), clcAsOnGpu(failing)]), source)).toEqual([32]);
  });
});

describe('the checked device', async () => {
  const context = await openWasm({ checked: true });
  const kernelOf = (body: string) => `kernel void k(global int* out) {
    local int sums[4];
    uint id = get_sub_group_id(), lane = get_sub_group_local_id();
    ${body}
  }`;

  test.each([
    [
      'a race that only a sub-group function stands in the way of',
      'if (lane == 0) sums[id] = 1; int n = sub_group_reduce_add(1); if (lane == 0) sums[3 - id] = n;',
      'race',
    ],
    [
      'a barrier that only one sub-group reaches',
      'if (id == 0) { sub_group_any(1); barrier(CLK_LOCAL_MEM_FENCE); }',
      'divergent-barrier',
    ],
  ])('finds %s', async (_, body, kind) => {
    const failure = await run(context, kernelOf(body)).catch((error) => error);
    expect(failure.findings).toMatchObject([{ kind, line: 4 }]);
  });

  test('finds nothing in an exchange behind a sub-group barrier, or in a shuffle from a lane that is elsewhere', async () => {
    const body = `if (lane < 3) sub_group_shuffle(1, 9);
      if (lane == 5) sums[id] = 7;
      sub_group_barrier(CLK_LOCAL_MEM_FENCE);
      if (get_local_id(0) == 40) *out = sums[id];`;
    expect(await run(context, kernelOf(body))).toEqual([7]);
  });
});
