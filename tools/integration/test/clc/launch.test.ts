import { LimitError, local } from '@kernelport/core';
import { describe, expect, test } from 'vitest';
import { kernelOf, openWebGpu } from './devices.js';

const printed: string[] = [];
const context = await openWebGpu({ onPrintf: (text) => printed.push(text) });
const counting = (length: number) => Array.from({ length }, (_, i) => i);

describe('ranges', async () => {
  const place = `(get_global_id(0) - get_global_offset(0) + get_global_size(0) *
    (get_global_id(1) - get_global_offset(1) + get_global_size(1) * (get_global_id(2) - get_global_offset(2))))`;
  const plain = await kernelOf(context, `kernel void k(global int* out) { atomic_inc(out + ${place}); }`);
  const grouped = await kernelOf(
    context,
    `kernel void k(global int* out) { atomic_add(out + ${place}, get_num_groups(0) * get_local_size(0) == get_global_size(0)); }`,
  );

  test.each([[[1]], [[257]], [[1009]], [[7, 13]], [[1, 300]], [[33, 2, 67]]])(
    'exactly %j items run',
    async (global) => {
      const items = global.reduce((product, size) => product * size);
      for (const kernel of [plain, grouped]) {
        const out = context.createBuffer('int', items + 300);
        kernel.launch([out], { global, offset: global.map((_, i) => 5 * i) });
        expect([...(await out.read())]).toEqual(counting(items + 300).map((i) => Number(i < items)));
      }
    },
  );

  test('more than 65,535 groups see their own ids, and may still use barriers', async () => {
    const kernel = await kernelOf(
      context,
      `kernel void k(global int* out) {
        if (get_group_id(0) % 2) return;
        barrier(CLK_LOCAL_MEM_FENCE);
        out[get_global_id(0)] = get_num_groups(0) - get_group_id(0);
      }`,
    );
    const out = context.createBuffer('int', 70_001);
    kernel.launch([out], { global: 70_001, local: 1 });
    expect((await out.read()).every((value, i) => value === (i % 2 ? 0 : 70_001 - i))).toBe(true);
  });
});

describe('views', async () => {
  const add = await kernelOf(
    context,
    'kernel void k(global int* sum, global const int* a, constant int* b) { int i = get_global_id(0); sum[i] = a[i] + b[i]; }',
  );

  test.each([
    [0, 0, 0],
    [0, 4, 8],
    [131, 1, 2],
    [1, 70, 1],
  ])('one buffer is passed three times, from %i, %i and %i', async (...starts) => {
    const expected = counting(140);
    const buffer = context.createBuffer(Int32Array.from(expected));
    add.launch(
      starts.map((start) => buffer.subarray(start, start + 3)),
      { global: 3 },
    );
    for (let i = 0; i < 3; i++) expected[starts[0] + i] = starts[1] + starts[2] + 2 * i;
    expect([...(await buffer.read())]).toEqual(expected);
  });

  test('a write through one view shows through another of a different type, and their addresses compare', async () => {
    const kernel = await kernelOf(
      context,
      `kernel void k(global uchar* bytes, global const uint* words, global uint* out) {
        bytes[0] = 0xab;
        out[0] = words[1];
        out[1] = bytes - (global const uchar*)words;
      }`,
    );
    const buffer = context.createBuffer('uint', 100);
    const out = context.createBuffer('uint', 2);
    kernel.launch([buffer.as('uchar').subarray(265, 268), buffer.subarray(65), out], { global: 1 });
    expect([...(await out.read())]).toEqual([0xab00, 5]);
  });

  test.each([0, 1, 4, 64])('vector loads of a view from %i reach its odd tail', async (start) => {
    const kernel = await kernelOf(
      context,
      'kernel void k(global float* out, global const float* in) { float4 v = vload4(0, in); *out = v.x + v.w + in[4]; }',
    );
    const out = context.createBuffer('float', 1);
    kernel.launch([out, context.createBuffer(Float32Array.from(counting(start + 5))).subarray(start)], { global: 1 });
    expect([...(await out.read())]).toEqual([3 * start + 7]);
  });

  test('an untyped view at an odd byte holds words', async () => {
    const bytes = context.createBuffer(Uint8Array.from(counting(16)).buffer);
    add.launch([bytes.subarray(1, 5), bytes.subarray(6, 10), bytes.subarray(11, 15)], { global: 1 });
    expect([...(await bytes.read())]).toEqual([0, 17, 19, 21, 23, ...counting(16).slice(5)]);
  });

  test('an empty view is accepted, wherever it lies', async () => {
    const kernel = await kernelOf(
      context,
      'kernel void k(global const float4* in, global float4* out, int n) { out[0] = n ? in[0] : 2; }',
    );
    const buffer = context.createBuffer('float', 128);
    for (const empty of [buffer.subarray(128), context.createBuffer('float', 0)]) {
      buffer.fill(0);
      kernel.launch([empty, buffer.subarray(64), 0], { global: 1 });
      expect([...(await buffer.subarray(63, 69).read())]).toEqual([0, 2, 2, 2, 2, 0]);
    }
  });
});

test('values of every shape arrive', async () => {
  const kernel = await kernelOf(
    context,
    `typedef struct { char c; float3 v; long l; short list[3]; } S;
    kernel void k(global long* out, char c, float3 v, ulong l, S s, uchar2 pair, int8 wide, float unused) {
      s.list[1]++;
      out[0] = c; out[1] = v.z; out[2] = l; out[3] = s.l + s.c; out[4] = s.list[pair.x] * (long)s.v.y; out[5] = wide.s6;
    }`,
  );
  const out = context.createBuffer('long', 6);
  const s = { c: -1, v: [0, 3, 0], l: -(2n ** 40n), list: [1, -8, 3] };
  kernel.launch([out, -5, [1, 2, 3], 2n ** 53n + 1n, s, [1, 0], counting(8), 0], { global: 1 });
  expect([...(await out.read())]).toEqual([-5n, 3n, 2n ** 53n + 1n, -(2n ** 40n) - 1n, -21n, 6n]);
});

describe('local pointers', async () => {
  const reverse = await kernelOf(
    context,
    `kernel void k(global int* out, local int* tile, local char* marks) {
      int i = get_local_id(0), other = get_local_size(0) - 1 - i;
      tile[i] = i;
      marks[i] = -i;
      barrier(CLK_LOCAL_MEM_FENCE);
      out[i] = tile[other] * 2 + marks[other];
    }`,
  );

  test.each([3, 100])('are sized at launch, for %i items', async (items) => {
    const out = context.createBuffer('int', items);
    reverse.launch([out, local(4 * items), local(items)], { global: items, local: items });
    expect([...(await out.read())]).toEqual(counting(items).reverse());
  });

  test('that pass the limit only once they are rounded up are refused at the call, which spoils nothing', async () => {
    const limit = context.primaryDevice.limits.localMemoryBytes;
    const out = context.createBuffer('int', [7]);
    expect(() => reverse.launch([out, local(limit - 4), local(1)], { global: 1 })).toThrow(LimitError);
    expect([...(await out.read())]).toEqual([7]);
  });
});

describe('printf', () => {
  test('prints from helpers, before a read resolves', async () => {
    const kernel = await kernelOf(
      context,
      `void show(long n) { printf("%s %ld %v2hhd|%5.2f%%\\n", "n", n, (char2)(-1, 2), 1.5f); }
      kernel void k(global long* in) { show(in[0]); printf("end"); }`,
    );
    const input = context.createBuffer(BigInt64Array.of(-(2n ** 60n)));
    kernel.launch([input], { global: 1 });
    await input.read();
    expect(printed.splice(0)).toEqual(['n -1152921504606846976 -1,2| 1.50%\nend']);
  });

  test('keeps whole records when its buffer fills, and says so', async () => {
    const kernel = await kernelOf(context, 'kernel void k() { printf("%v4hld;", (int4)(1)); }');
    await kernel.launch([], { global: 60_000 }).wait();
    const [text, note] = printed.splice(0)[0].split('\n');
    expect(text).toBe('1,1,1,1;'.repeat(Math.floor((2 ** 18 - 2) / 5)));
    expect(note).toMatch(/k: printf's buffer .* is full/);
  });
});

test('the translation of several kernels is valid WGSL, though they share samplers and helpers', async () => {
  const kernel = (
    name: string,
    first: string,
  ) => `kernel void ${name}(${first} read_only image2d_t image, global float4* out) {
    *out = log(read_imagef(image, nearest, (int2)(0)));
  }`;
  const source = `constant sampler_t nearest = CLK_FILTER_NEAREST; ${kernel('a', '')} ${kernel('b', 'int n,')}`;
  const translation = (await context.createProgram(source).build()).getTranslation();
  expect((await context.createProgram(translation, { language: 'wgsl' }).build()).kernelNames).toEqual(['a', 'b']);
});
