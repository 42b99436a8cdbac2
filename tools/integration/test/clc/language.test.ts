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

describe('a row of 70 guards is not a nest', () => {
  const row = (guard: (n: number) => string, glue = '\n') => Array.from({ length: 70 }, (_, n) => guard(n)).join(glue);
  const wait = 'barrier(CLK_LOCAL_MEM_FENCE);';
  const leave = (n: number, jump: string) => `if (key == ${n}) { out[i] = ${n}; ${jump}; }`;

  test.each([
    ['returns', row((n) => leave(n, 'return'))],
    [
      'returns between barriers',
      row((n) => `int limit${n} = key - ${n}; ${wait} if (!limit${n}) { out[i] = key; return; }`),
    ],
    [
      'returns whose variables outlive a barrier',
      `${row((n) => `int next${n} = ${n ? `next${n - 1} + 1` : 0}; if (key == next${n}) { out[i] = next${n}; return; }`)}
      ${wait} if (next0 + next69 != 69) return;`,
    ],
    ['breaks', `do { ${row((n) => leave(n, n % 2 ? 'break' : 'continue'))} ${wait} } while (0); if (key < 70) return;`],
    [
      'else ifs with side effects',
      `int count = 0; ${row(() => 'if (key == count++) { out[i] = count - 1; return; }', ' else ')}`,
    ],
  ])('%s', async (_, guards) => {
    const kernel = await kernelOf(
      webgpu,
      `kernel void k(global int* out) {
        int i = get_global_id(0), key = out[i] / 2;
        ${guards}
        ${wait}
        out[i] = -1;
      }`,
    );
    const out = webgpu.createBuffer(Int32Array.of(2, 2, 138, 138, 140, 140));
    kernel.launch([out], { global: 6, local: 2 });
    expect([...(await out.read())]).toEqual([1, 1, 69, 69, -1, -1]);
  });
});
