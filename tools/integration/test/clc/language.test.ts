import { readFileSync } from 'node:fs';
import { PluginRegistry, type Program } from '@kernelport/core';
import { parseFilter } from '@kernelport/device-filter';
import { opencl } from '@kernelport/opencl-native';
import { describe, expect, test } from 'vitest';
import { closeAfterTests, kernelOf, openWebGpu } from './devices.js';
import { randomBarrierKernels } from './random-barriers.js';

const WORDS = 1024;
const INPUT = Uint32Array.from({ length: WORDS }, (_, i) => Math.imul(i + 1, 0x9e3779b1) ^ (i << 7));
const RANDOM_KERNELS = Number(process.env.BARRIER_KERNELS ?? 12);

const webgpu = await openWebGpu();
const drivers = new PluginRegistry([opencl()]);

/** Both buffers start `skip` words into their allocations. */
async function outputOf(program: Program, kernel: string, skip: number): Promise<number[]> {
  const [out, input] = [0, 1].map(() => program.context.createBuffer('uint', WORDS + skip).subarray(skip));
  await input.write(INPUT);
  program.createKernel(kernel).launch([out, input], { global: 16, local: 8 });
  return [...(await out.read())];
}

const fixture = (name: string) => readFileSync(new URL(name, import.meta.url), 'utf8');

// Oclgrind, an interpreter, takes any legal use of barriers; it has no tables of pointers.
describe.each([
  { title: 'memory', source: fixture('memory.cl'), driver: 'opencl', skips: [0, 16] },
  { title: 'barriers', source: fixture('barriers.cl'), driver: 'name=oclgrind', skips: [0] },
  { title: 'random barriers', source: randomBarrierKernels(RANDOM_KERNELS, 1), driver: 'name=oclgrind', skips: [0] },
])('$title', async ({ source, driver, skips }) => {
  const reference = closeAfterTests(await drivers.createContext({ filter: parseFilter(driver) }));
  const translated = await webgpu.createProgram(source).build();
  const native = await reference.createProgram(source).build({ options: '-cl-opt-disable' });

  test.each(translated.kernelNames)('%s gives what an OpenCL driver gives', async (kernel) => {
    const expected = await outputOf(native, kernel, 0);
    expect(expected.some((word) => word !== 0)).toBe(true);
    for (const skip of skips) expect(await outputOf(translated, kernel, skip)).toEqual(expected);
  });
});

test('items that return before a barrier leave the others to go on, as on GPU drivers', async () => {
  const kernel = await kernelOf(
    webgpu,
    `kernel void k(global int* out, int n) {
      local int tile[8];
      int i = get_global_id(0);
      if (i >= n) return;
      tile[i % 8] = i;
      barrier(CLK_LOCAL_MEM_FENCE);
      out[i] = tile[i % 8 ^ 1];
    }`,
  );
  const out = webgpu.createBuffer('int', 12);
  kernel.launch([out, 10], { global: 24, local: 8 });
  expect([...(await out.read())]).toEqual([1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 0, 0]);
});

test('long chains and deep expressions stay within what WGSL compilers parse', async () => {
  const numbers = Array.from({ length: 150 }, (_, i) => i);
  const kernel = await kernelOf(
    webgpu,
    `kernel void k(global int* out) {
      int i = get_global_id(0);
      ${numbers.map((n) => `if (i == ${n}) out[i] = ${n * n};`).join(' else ')}
      char c = i;
      out[i] += ${numbers.slice(0, 60).reduce((inner) => `(char)(c + ${inner})`, 'c')};
    }`,
  );
  const out = webgpu.createBuffer('int', 150);
  kernel.launch([out], { global: 150 });
  expect([...(await out.read())]).toEqual(numbers.map((n) => n * n + (((n * 61) << 24) >> 24)));
});

test.each(['char', 'uint', 'long'])('a float made from a %s compares with zero as the integer does', async (type) => {
  const kernel = await kernelOf(
    webgpu,
    `kernel void k(global int4* out) {
      int i = get_global_id(0);
      ${type} n = i - 1;
      int2 lanes = convert_float2((${type}2)(n, 0)) > 0.0f;
      out[i] = (int4)(!(float)n, 0.0f > (float)n, lanes);
    }`,
  );
  const out = webgpu.createBuffer('int4', 3);
  kernel.launch([out], { global: 3 });
  const minusOne = type === 'uint' ? [0, 0, -1, 0] : [0, 1, 0, 0];
  expect([...(await out.read())]).toEqual([...minusOne, 1, 0, 0, 0, 0, 0, -1, 0]);
});
