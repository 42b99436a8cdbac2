/** OpenCL C's null pointers, and more buffers than a device binds at once. */
import { ArgumentError, type ComputeBuffer, local } from '@kernelport/core';
import { equal, rejects, series, throws } from '../assert.js';
import { type Cases, owesNewerOpenCLC, when } from '../case.js';
import type { Fixture } from '../fixture.js';

/** Few devices bind this many, and it is within the least that OpenCL allows. */
const MANY = 40;

const list = (item: (index: number) => string, separator = ', '): string => series(MANY, item).join(separator);

const NULL_SOURCE = `
typedef struct { global const int* bias; } Options;

int bias_of(Options* options, int i) { return options->bias ? options->bias[i] : 100; }

kernel void optional(global int* out, global const int* bias, constant int* scale, global int* copy) {
  int i = get_global_id(0);
  Options options = { bias };
  out[i] = bias_of(&options, i) * (scale == 0 ? 1 : *scale);
  if (copy) copy[i] = i;
}

kernel void compare(global int* out, global int* a, global int* b) {
  global int* none = 0;
  global int* either = a ? a : b;
  vstore4((int4)(a == b, a == none, (size_t)b == 0, either ? *either : -1), 0, out);
}
`;

/** Each buffer gets the sum of itself and the next one, in turn. */
const CHAIN_SOURCE = `
kernel void chain(${list((n) => `global uint* b${n}`)}) {
  size_t i = get_global_id(0);
  ${list((n) => `b${n}[i] += b${(n + 1) % MANY}[i];`, '\n  ')}
}
`;

const MIXED_SOURCE = `
kernel void mixed(global uchar* bytes, global int* count, global const float4* vectors, global long* wide,
                  local int* tile, ${list((n) => `global const int* in${n}`)}) {
  size_t i = get_global_id(0);
  global const int* inputs[] = { ${list((n) => `in${n}`)} };
  tile[get_local_id(0)] = inputs[i][0] + inputs[${MANY} - 1 - i][1];
  barrier(CLK_LOCAL_MEM_FENCE);
  wide[i] = -tile[get_local_id(0) ^ 1];
  if (i < 3) bytes[i] += vectors[i].w;
  atomic_add(count, i);
}
`;

const kernelOf = async (fixture: Fixture, source: string, name: string) =>
  (await fixture.built(source)).createKernel(name);

/** Runs `chain` on views of the given buffers, each `[buffer, start]`, and compares with the same done in order. */
async function checkChain(
  fixture: Fixture,
  lengths: readonly number[],
  views: readonly number[][],
  items: number,
): Promise<void> {
  const expected = lengths.map((length, n) => Uint32Array.from(series(length, (i) => 1000 * n + i)));
  const buffers = expected.map((values) => fixture.context.createBuffer(values));
  const kernel = await kernelOf(fixture, CHAIN_SOURCE, 'chain');
  const arrays = views.map(([n, start]) => expected[n].subarray(start));
  for (let round = 0; round < 2; round++) {
    kernel.launch(
      views.map(([n, start]) => buffers[n].subarray(start, start + items)),
      { global: items },
    );
    for (const [n, array] of arrays.entries()) {
      for (let i = 0; i < items; i++) array[i] += arrays[(n + 1) % MANY][i];
    }
  }
  equal(await Promise.all(buffers.map((buffer) => buffer.read())), expected);
}

const openclCases: Cases = {
  async 'a kernel can test a pointer for null'(fixture) {
    const { context } = fixture;
    const kernel = await kernelOf(fixture, NULL_SOURCE, 'optional');
    const ints = (values: number[]) => context.createBuffer(Int32Array.from(values));
    const [out, bias, scale, copy] = [ints(series(40)), ints(series(40)), ints([3]), ints(series(40, () => -1))];
    kernel.launch({ out, bias: null, scale: null, copy: null }, { global: 40 });
    equal(
      await out.read(),
      series(40, () => 100),
    );
    kernel.launch([out, bias, scale, copy], { global: 40 });
    equal([await out.read(), await copy.read()], [series(40, (i) => 3 * i), series(40)]);
    kernel.setArgument('scale', null);
    kernel.launch({ out: out.subarray(1), bias: bias.subarray(3), copy: null }, { global: 37 });
    equal(
      await out.read(),
      series(40, (i) => (i > 0 && i < 38 ? i + 2 : 3 * i)),
    );
  },

  async 'null pointers equal one another, and 0'(fixture) {
    const kernel = await kernelOf(fixture, NULL_SOURCE, 'compare');
    const out = fixture.context.createBuffer('int', 4);
    const seven = fixture.context.createBuffer(Int32Array.of(7));
    const results = async (a: ComputeBuffer | null, b: ComputeBuffer | null) => {
      kernel.launchTask([out, a, b]);
      return out.read();
    };
    equal(await results(null, null), [1, 1, 1, -1]);
    equal(await results(null, seven), [0, 1, 0, 7]);
    equal(await results(seven, null), [0, 0, 1, 7]);
    equal(await results(seven, seven), [1, 0, 0, 7]);
  },

  async 'a kernel takes many buffers, each of its own length'(fixture) {
    await checkChain(
      fixture,
      series(MANY, (n) => 5 + 3 * n),
      series(MANY, (n) => [n, 0]),
      5,
    );
  },

  async 'among many buffers, views overlap and a buffer is given twice'(fixture) {
    const views = series(MANY, (n) => (n % 4 === 3 ? [n - 2, n % 3] : [n, n % 2]));
    await checkChain(
      fixture,
      series(MANY, () => 4),
      views,
      1,
    );
  },

  async 'many buffers may be views of one'(fixture) {
    await checkChain(
      fixture,
      [4 * MANY],
      series(MANY, (n) => [0, 4 * n + 1]),
      3,
    );
  },

  async 'many buffers go with bytes, vectors, atomics, local memory and chosen pointers'(fixture) {
    const { context } = fixture;
    const kernel = await kernelOf(fixture, MIXED_SOURCE, 'mixed');
    const bytes = context.createBuffer(Uint8Array.of(9, 1, 2, 3, 9));
    const count = context.createBuffer(Int32Array.of(1));
    const vectors = context.createBuffer('float4', Float32Array.from(series(12)));
    const wide = context.createBuffer('long', MANY);
    const inputs = series(MANY, (n) => context.createBuffer(Int32Array.of(n, 100 * n)));
    kernel.launch([bytes.subarray(1, 4), count, vectors, wide, local(16), ...inputs], { global: MANY, local: 4 });
    equal(await bytes.read(), [9, 4, 9, 14, 9]);
    equal(await count.read(), [1 + (MANY * (MANY - 1)) / 2]);
    equal(
      await wide.read(),
      series(MANY, (i) => BigInt(-(i ^ 1) - 100 * (MANY - 1 - (i ^ 1)))),
    );
  },

  async 'an aborted launch of many buffers spoils them all'(fixture) {
    const context = await fixture.openContext();
    const kernel = (await fixture.program(CHAIN_SOURCE, context).build()).createKernel('chain');
    const buffers = series(MANY, () => context.createBuffer('uint', 1));
    const controller = new AbortController();
    const aborted = new Promise((resolve) => controller.signal.addEventListener('abort', resolve));
    const gate = context.enqueue('gate', { writes: buffers }, () => aborted);
    const launched = kernel.launchTask(buffers, { signal: controller.signal });
    controller.abort(new RangeError('Stopped'));
    await gate;
    await rejects(launched.wait(), RangeError, /Stopped/);
    for (const buffer of [buffers[0], buffers[MANY - 1]]) await rejects(buffer.read(), RangeError, /Stopped/);
  },
};

export const pointerCases: Cases = {
  ...when(owesNewerOpenCLC, openclCases),

  ...when(({ language }) => language.name !== 'opencl-c', {
    async 'null is refused where the language has no null pointers'(fixture) {
      const kernel = await fixture.kernel('saxpy');
      const y = fixture.floats([1]);
      throws(() => kernel.launch([y, null, 1, 1], { global: 1 }), ArgumentError, /parameter x/, /null pointers/);
    },
  }),
};
