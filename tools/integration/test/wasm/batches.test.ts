/** Items that run side by side in SIMD lanes must compute what they would one at a time. */
import type { ComputeContext } from '@kernelport/core';
import { describe, expect, test } from 'vitest';
import { randomBarrierKernels } from '../clc/random-barriers.js';
import { kernelOf, openPocl, openWasm } from './devices.js';
import { INPUT_LENGTH, randomDivergentKernels, SLOTS } from './random-divergence.js';

const [plain, checked, pocl] = await Promise.all([openWasm(), openWasm({ checked: true }), openPocl()]);
const input = Uint32Array.from(
  { length: INPUT_LENGTH },
  (_, index) => (Math.imul(index + 1, 0x9e3779b9) >>> 3) ^ index,
);

describe('random kernels whose items diverge', async () => {
  const source = randomDivergentKernels(18, 1);
  const build = (context: ComputeContext, options = '') => context.createProgram(source).build({ options });
  const programs = await Promise.all([build(plain), build(checked), build(pocl, '-cl-opt-disable')]);

  async function outputOf(program: (typeof programs)[number], name: string, global: number) {
    const { context } = program;
    const out = context.createBuffer('uint', SLOTS * global);
    program.createKernel(name).launch([out, context.createBuffer(input), 977 * global], { global });
    return out.read();
  }

  // A checked device runs one item at a time. 53 leaves the last batch partly empty.
  test.each(programs[0].kernelNames.map((name, index) => [name, [48, 53, 8][index % 3]] as const))(
    '%s on %i items',
    async (name, global) => {
      expect(await outputOf(programs[0], name, global)).toEqual(await outputOf(programs[1], name, global));
    },
  );

  test.each(programs[0].kernelNames.slice(0, 3))('%s agrees with PoCL', async (name) => {
    expect(await outputOf(programs[0], name, 48)).toEqual(await outputOf(programs[2], name, 48));
  });
});

describe('random kernels with barriers in every kind of control flow', async () => {
  const source = randomBarrierKernels(11, 2);
  const programs = await Promise.all([plain, checked].map((context) => context.createProgram(source).build()));

  test.each(programs[0].kernelNames)('%s', async (name) => {
    const [batched, alone] = await Promise.all(
      programs.map((program) => {
        const out = program.context.createBuffer('uint', 1024);
        program.createKernel(name).launch([out, program.context.createBuffer(input)], { global: 32, local: 8 });
        return out.read();
      }),
    );
    expect(batched).toEqual(alone);
  });
});

test.each([1, 3, 4, 10, 16, 100, 1024])('a barrier in a helper in a loop, with groups of %i', async (local) => {
  const kernel = await kernelOf(
    plain,
    `int rotate(local int* ring, int value) {
      ring[get_local_id(0)] = value;
      barrier(CLK_LOCAL_MEM_FENCE);
      int next = ring[(get_local_id(0) + 1) % get_local_size(0)];
      barrier(CLK_LOCAL_MEM_FENCE);
      return next;
    }
    kernel void k(global int* out, int turns) {
      local int ring[1024];
      int history[8], value = get_global_id(0);
      for (int turn = 0; turn < turns; turn++) history[turn] = value = rotate(ring, value);
      out[get_global_id(0)] = history[value & 1] + value;
    }`,
  );
  const out = plain.createBuffer('int', 3 * local);
  kernel.launch([out, 5], { global: 3 * local, local });
  const after = (id: number, turns: number) => id - (id % local) + ((id + turns) % local);
  expect([...(await out.read())]).toEqual(
    Array.from({ length: 3 * local }, (_, id) => after(id, 1 + (after(id, 5) & 1)) + after(id, 5)),
  );
});

test('items that return before a barrier leave the others to go on, as on a GPU', async () => {
  const kernel = await kernelOf(
    plain,
    `kernel void k(global int* out, int n) {
      local int tile[32];
      int i = get_global_id(0);
      if (i >= n) return;
      tile[i] = i;
      barrier(CLK_LOCAL_MEM_FENCE);
      out[i] = tile[i ^ 1];
    }`,
  );
  const out = plain.createBuffer(new Int32Array(32).fill(-1));
  kernel.launch([out, 22], { global: 32, local: 32 });
  expect([...(await out.read())]).toEqual(Array.from({ length: 32 }, (_, i) => (i < 22 ? i ^ 1 : -1)));
});

const ARRAYS = { char: Int8Array, ushort: Uint16Array, int: Int32Array, float: Float32Array, double: Float64Array };

describe.each([
  ['little', plain],
  ['big', await openWasm({ byteOrder: 'big' })],
])('%s-endian', (_, context) => {
  test.each(Object.keys(ARRAYS).flatMap((type) => [1, 2, 3, 4, 16].map((lanes) => [type, lanes] as const)))(
    'loads, masked stores and gathers of %s x %i',
    async (type, lanes) => {
      const name = type + (lanes > 1 ? lanes : '');
      // The loop makes a batch worth its cost even where the loads and stores alone would not.
      const kernel = await kernelOf(
        context,
        `kernel void k(global ${name}* out, global const ${name}* in, int rounds) {
          int i = get_global_id(0), sum = 0;
          for (int a = 0; a < rounds; a++) for (int b = 0; b < rounds; b++) for (int c = 0; c < rounds; c++) sum = sum * sum + i;
          if (i % 5 != 2) out[sum] = in[i] + in[i * 7 % 37];
        }`,
      );
      const stride = lanes === 3 ? 4 : lanes;
      const values = ARRAYS[type].from({ length: 37 * stride }, (_, index) => index % 50);
      const out = context.createBuffer(new ARRAYS[type](37 * stride).fill(99));
      kernel.launch([out, context.createBuffer(values), 1], { global: 37 });
      const expected = values.map((value, index) => {
        const [i, lane] = [Math.floor(index / stride), index % stride];
        return i % 5 === 2 || lane >= lanes ? 99 : value + values[((i * 7) % 37) * stride + lane];
      });
      expect(await out.read()).toEqual(expected);
    },
  );
});

test('a comparison whose side wraps within a batch is decided for each item', async () => {
  const kernel = await kernelOf(
    plain,
    'kernel void k(global int* out, uint start) { if (start + get_global_id(0) < 100u) out[get_global_id(0)] = 1; }',
  );
  const out = plain.createBuffer('int', 32);
  kernel.launch([out, 2 ** 32 - 5], { global: 32 });
  expect([...(await out.read())]).toEqual(Array.from({ length: 32 }, (_, i) => Number(i >= 5)));
});

test('idle items do not load from their wild addresses, and no division traps', async () => {
  const kernel = await kernelOf(
    plain,
    `kernel void k(global int* out, global const int* in, int zero) {
      int i = get_global_id(0), far = i & 1 ? i : 0x30000000;
      long quotient = (long)i / zero + INT_MIN / (zero - 1) + LONG_MIN % (zero - 1);
      if (i & 1) out[i] = in[far] + (zero ? quotient : 0);
    }`,
  );
  const values = Int32Array.from({ length: 32 }, (_, i) => 3 * i);
  const out = plain.createBuffer('int', 32);
  kernel.launch([out, plain.createBuffer(values), 0], { global: 32 });
  expect(await out.read()).toEqual(values.map((value, i) => (i & 1 ? value : 0)));
});

test('calls that would be too much to inline stay calls, with structs, pointers and ids', async () => {
  const levels = Array.from(
    { length: 14 },
    (_, level) => `Pair f${level + 1}(Pair p, int* calls) { return f${level}(f${level}(p, calls), calls); }`,
  );
  const kernel = await kernelOf(
    plain,
    `typedef struct { int count; float2 sum; } Pair;
    Pair f0(Pair p, int* calls) { ++*calls; p.count += get_global_id(0); p.sum.y += 1; return p; }
    ${levels.join('\n')}
    kernel void k(global int* out) {
      int calls = 0;
      Pair p = f14((Pair){1, (float2)(0)}, &calls);
      out[get_global_id(0)] = p.count + calls + p.sum.y;
    }`,
  );
  const out = plain.createBuffer('int', 8);
  kernel.launch([out], { global: 8 });
  expect([...(await out.read())]).toEqual(Array.from({ length: 8 }, (_, id) => 1 + 2 ** 14 * (id + 2)));
});
