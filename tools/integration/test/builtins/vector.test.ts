/** The built-ins whose lanes or items work together: geometry, shuffles, loads and stores, and group copies. */
import { describe, expect, test } from 'vitest';
import { arrayTypes } from '../support/array-types.js';
import { backends, floatTargets, useDevice } from './evaluate.js';
import { formats, ulpsBetween } from './exact.js';
import { floatsBetween } from './samples.js';

const sequence = (length: number) => Array.from({ length }, (_, k) => k);

describe.each(floatTargets)('%s, %s', (backend, format) => {
  const { run } = useDevice(backend);

  async function measure(vectors: number[]) {
    const source = `kernel void measure(global const ${format}4 *in, global ${format} *lengths,
                                        global ${format}4 *units) {
      size_t i = get_global_id(0);
      lengths[i] = length(in[i]);
      units[i] = normalize(in[i]);
    }`;
    const count = vectors.length / 4;
    const arrays = [vectors, count, vectors.length].map((content) => new arrayTypes[format](content));
    return run(source, arrays, { global: count });
  }

  test.each([-0.9, -0.45, 0, 0.45, 0.99])('length and normalize hold at %d of the exponent range', async (share) => {
    const scale = 2 ** Math.round(share * formats[format].bias);
    const directions = floatsBetween(format, 0, [0.01, 1]);
    const [, lengths, units] = await measure(directions.map((x) => x * scale));
    for (const [row, got] of lengths.entries()) {
      const direction = directions.slice(4 * row, 4 * row + 4);
      const size = Math.hypot(...direction);
      expect(ulpsBetween(format, got, size * scale)).toBeLessThanOrEqual(5);
      expect(ulpsBetween(format, units[4 * row + 1], direction[1] / size)).toBeLessThanOrEqual(6);
    }
  });

  test('length and normalize of zero, infinity and NaN', async () => {
    const [, lengths, units] = await measure([0, -0, 0, 0, 5, -Infinity, -2, 0, 1, Number.NaN, 0, 0]);
    expect([...lengths]).toEqual([0, Infinity, Number.NaN]);
    expect([...units]).toEqual([0, -0, 0, 0, 0, -1, -0, 0, ...Array(4).fill(Number.NaN)]);
  });

  test('products, distances and the common functions', async () => {
    const source = `kernel void combine(global ${format}4 *v) {
      ${format}4 p = v[0], q = v[1];
      v[0] = cross(p, q);
      v[1] = (${format}4)(dot(p, q), dot(p.xy, q.xy), distance(p.xy, q.xy), fast_length(convert_float2(p.zw)));
      v[2] = mix(p, q, p.x / 4);
      v[3] = smoothstep(p.x - 1, p.w, p);
      v[4] = clamp(q, p.y, p.w) + step(p.z, p);
      v[5] = radians(degrees(p)) + fast_normalize(convert_float4(p)).x;
    }`;
    const [got] = await run(source, [arrayTypes[format].of(1, 2, 3, 4, 4, 6, -1, 3, ...Array(16).fill(0))], {
      global: 1,
    });
    const wanted = [
      [-20, 13, -2, 0],
      [25, 16, 5, 5],
      [1.75, 3, 2, 3.75],
      [0.15625, 0.5, 0.84375, 1],
      [4, 4, 3, 4],
      [1, 2, 3, 4].map((x) => x + 30 ** -0.5),
    ];
    expect([...got]).toEqual(wanted.flat().map((value) => expect.closeTo(value, 4)));
  });
});

describe.each(backends)('%s', (backend) => {
  const { run } = useDevice(backend);

  test('shuffles use only the low bits of the mask; any and all use only the top bit', async () => {
    const source = `kernel void pick(global int *out, global const uint4 *mask) {
      int8 x = vload8(0, out);
      vstore4(shuffle(x, *mask), 0, out);
      vstore4(shuffle2(x.hi.lo, x.lo.lo, *mask), 1, out);
      vstore4((int4)(any(x), any(x - 1), all(x - 7), all(x - 8)), 2, out);
    }`;
    const [got] = await run(source, [Int32Array.from(sequence(12)), Uint32Array.of(7, 8, 2, 2 ** 32 - 3)], {
      global: 1,
    });
    expect([...got]).toEqual([7, 0, 2, 5, 1, 4, 0, 5, 0, 1, 0, 1]);
  });

  test.each([2, 3, 4, 8, 16])('%d lanes load and store at any element, leaving the neighbours', async (lanes) => {
    const source = `kernel void move(global const uchar *in, global uchar *out) {
      vstore${lanes}(vload${lanes}(2, in + 1), 1, out + 3);
    }`;
    const [, got] = await run(source, [Uint8Array.from(sequence(64)), new Uint8Array(40).fill(99)], { global: 1 });
    expect([...got]).toEqual(sequence(40).map((k) => (k >= lanes + 3 && k < 2 * lanes + 3 ? k + lanes - 2 : 99)));
  });

  test('three halves take the room of four only in the aligned forms', async () => {
    const source = `kernel void move(global ushort *bits) {
      global half *p = (global half *)bits;
      vstorea_half3(vload_half3(1, p), 2, p);
      vstore_half3(vloada_half3(1, p), 4, p);
    }`;
    const [got] = await run(source, [Uint16Array.from(sequence(16))], { global: 1 });
    expect([...got]).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 3, 4, 5, 11, 4, 5, 6, 15]);
  });

  test('a group gathers into local memory and scatters back', async () => {
    const source = `kernel void reverse(global const short *in, global short *out) {
      local short gathered[20], reversed[20];
      size_t start = 60 * get_group_id(0);
      prefetch(in, 120);
      event_t event = async_work_group_strided_copy(gathered, in + start, 15, 3, 0);
      event = async_work_group_copy(gathered + 15, in + start, 5, event);
      wait_group_events(1, &event);
      for (size_t i = get_local_id(0) * 3 + get_local_id(1); i < 20; i += 6) reversed[i] = gathered[19 - i];
      barrier(CLK_LOCAL_MEM_FENCE);
      event = async_work_group_strided_copy(out + 40 * get_group_id(0), reversed, 20, 2, 0);
      wait_group_events(1, &event);
    }`;
    const [, got] = await run(source, [Int16Array.from(sequence(120)), new Int16Array(80)], {
      global: [4, 3],
      local: [2, 3],
    });
    const gathered = [...sequence(15).map((k) => 3 * k), ...sequence(5)];
    expect([...got]).toEqual([0, 60].flatMap((start) => gathered.toReversed().flatMap((k) => [start + k, 0])));
  });
});
