/** `map` and `mapReduce` over buffers of each kind, length and place. expressions.test.ts has the language. */
import { map, mapReduce } from '@kernelport/algorithms';
import { ArgumentError, fromHalf, structOf, toHalf } from '@kernelport/core';
import { describe, expect, test } from 'vitest';
import { arrayTypes } from '../support/array-types.js';
import {
  DEVICES,
  expectValues,
  forAwkwardViews,
  GPU,
  open,
  randomArray,
  randomNumbers,
  useContext,
  viewOf,
  wasmDescribedAs,
} from './support.js';

const listOf = async (buffer) => [...(await (await buffer).read())];

async function checkMap(context, { length, offset, seed }) {
  const [xs, ys] = [randomArray('int', length, seed), randomArray('uchar', length, seed + 1)];
  const [x, y, out] = [xs, ys, new Int32Array(length)].map((data) => viewOf(context, data, offset));
  await map({ x: x.buffer, y: y.buffer, n: seed }, 'x * y + (i ^ n)', { out: out.buffer });
  expectValues(
    await out.read(),
    xs.map((value, i) => Math.imul(value, ys[i]) + (i ^ seed)),
  );
}

async function checkMapReduce(context, { length, offset, seed }) {
  const [xs, ys] = [randomArray('int', length, seed), randomArray('short', length, seed + 1)];
  const [x, y] = [xs, ys].map((data) => viewOf(context, data, offset).buffer);
  const expected = xs.reduce((sum, value, i) => (sum + Math.imul(value - ys[i], i)) | 0, 0);
  expect(await mapReduce({ x, y }, '(x - y) * i')).toBe(expected);
}

describe.each(Object.keys(DEVICES))('on %s', (name) => {
  const fixture = useContext(DEVICES[name]);
  const create = (...args) => fixture.context.createBuffer(...args);

  test('map takes any length and view', () => forAwkwardViews((view) => checkMap(fixture.context, view)));

  test('mapReduce takes any length and view', () => forAwkwardViews((view) => checkMapReduce(fixture.context, view)));

  test('a long input has its last few elements done apart', () =>
    checkMap(fixture.context, { length: 2 ** 20 + 3, offset: 0, seed: 1 }));

  test.each([0, 1])('floats from offset %i are computed in place, from one buffer given twice', async (offset) => {
    const data = randomNumbers('float', 1000, 1);
    const x = viewOf(fixture.context, data, offset).buffer;
    expect(await map({ x, y: x, a: 2 }, 'sqrt(x * x + a) * exp(-y) + 0.5', { out: x })).toBe(x);
    const expected = data.map((value) => Math.sqrt(value * value + 2) * Math.exp(-value) + 0.5);
    expectValues(await x.read(), expected, () => 4e-6);
  });

  test.each([7, 8])('%i halves are stored and loaded', async (length) => {
    const values = [0.1, -2049, 65519, 65520, 6e-8, 1 / 3, -0, 1].slice(0, length).map(Math.fround);
    const halves = await map({ x: create('float', values) }, 'x', { type: 'half' });
    expect(await listOf(halves)).toEqual(values.map(toHalf));
    expect(await listOf(map({ halves }, 'halves', { type: 'float' }))).toEqual(values.map(toHalf).map(fromHalf));
  });

  test('a float becomes the nearest integer toward zero, and NaN becomes 0', async () => {
    const x = create('float', [-1.9, 1.9, 300, Number.NaN, 1e30, -Infinity, 2 ** 31, -0]);
    expect(await listOf(map({ x }, 'x', { type: 'uchar' }))).toEqual([0, 1, 255, 0, 255, 0, 255, 0]);
    const ints = await listOf(map({ x: x.as('float4') }, 'x', { type: 'int4' }));
    expect(ints).toEqual([-1, 1, 300, 0, 2 ** 31 - 1, -(2 ** 31), 2 ** 31 - 1, 0]);
    const longs = await listOf(map({ x }, 'x', { type: 'long' }));
    expect(longs).toEqual([-1n, 1n, 300n, 0n, 2n ** 63n - 1n, -(2n ** 63n), 2n ** 31n, 0n]);
  });

  test('integers divide by 0 and by -1 without harm', async () => {
    const [x, y] = [create('int', [7, -(2 ** 31), -7]), create('int', [0, -1, 2])];
    const results = await listOf(map({ x, y }, '(int2)(x / y, x % y)', { type: 'int2' }));
    expect(results).toEqual([0, 0, -(2 ** 31), 0, -3, -1]);
  });

  test('a literal is a float beside floats, and a double beside doubles', async () => {
    expect(await listOf(map({ x: create('float', [0.1]) }, 'x == 0.1'))).toEqual([1]);
    expect(await listOf(map({ x: create('double', [3]), a: 0.7 }, 'x * 0.1 == 0.30000000000000004 ? a : 0'))).toEqual([
      0.7,
    ]);
  });

  test('vectors and the fields of structs are read', async () => {
    const Body = structOf({ tag: 'uchar', weight: 'half', z: 'float2' });
    const p = create(Body, [
      { tag: 1, weight: 0.5, z: [1, 2] },
      { tag: 2, weight: 2, z: [0, 1] },
    ]);
    const w = create('float2', Float32Array.of(3, 4, 0, 1));
    const product = '(float2)(w.x * p.z.x - w.y * p.z.y, w.x * p.z.y + w.y * p.z.x) * p.weight + p.tag';
    expect(await listOf(map({ w, p }, product))).toEqual([-1.5, 6, 0, 2]);
  });
});

describe.each([
  ['a checked GPU', { checked: true }, GPU],
  ['a big-endian GPU', { byteOrder: 'big' }, GPU],
  ['a GPU that binds 64 KiB at most', {}, { type: 'gpu', limits: { maxBufferArgumentBytes: 65536 } }],
])('as %s', (_, options, description) => {
  const fixture = useContext(() => open([wasmDescribedAs(options, description)]));

  test.each([
    { length: 40_006, offset: 0, seed: 3 },
    { length: 17_003, offset: 1, seed: 4 },
  ])('%j is mapped and reduced', async (view) => {
    await checkMap(fixture.context, view);
    await checkMapReduce(fixture.context, view);
  });
});

describe('with the kernels of a GPU', () => {
  const fixture = useContext(() => open([wasmDescribedAs({}, GPU)]));
  const create = (...args) => fixture.context.createBuffer(...args);
  const counting = (length) => create(Int32Array.from({ length }, (_, i) => i));

  test.each(Object.keys(arrayTypes))('%s is converted to and from other types', async (type) => {
    const x = await map({ x: counting(8) }, 'x * 15', { type });
    expect(await listOf(map({ x }, 'x', { type: 'half' }))).toEqual([0, 15, 30, 45, 60, 75, 90, 105].map(toHalf));
  });

  test.each(['half3', 'float3', 'uchar2', 'half4', 'double8', 'long16'])('%s goes there and back', async (type) => {
    const width = Number(/\d+/.exec(type));
    const x = counting(width === 3 ? 12 : 3 * width).as(`int${width}`);
    // A dirty pool would show in the padding of triples.
    const stale = await map({ x }, 'x', { type });
    stale.as('uchar').fill(0xff);
    stale.dispose();
    const back = await listOf(map({ y: await map({ x }, 'x', { type }) }, 'y', { type: `int${width}` }));
    expect(back).toEqual(back.map((_, i) => (width === 3 && i % 4 === 3 ? 0 : i)));
    expect(back).toHaveLength(x.byteLength / 4);
  });

  test('out alone gives the length', async () => {
    expect(await listOf(map({}, 'i - 1', { out: create('float', 3) }))).toEqual([-1, 0, 1]);
    expect(await listOf(map({ n: 4 }, 'i / n', { out: create('float', 3) }))).toEqual([0, 0.25, 0.5]);
  });

  test('out may overlap the inputs in any way', async () => {
    const all = counting(2001);
    await map({ x: all.subarray(0, -1), y: all.subarray(1) }, 'x + y', { out: all.subarray(1) });
    expect(await listOf(all)).toEqual(Array.from({ length: 2001 }, (_, i) => Math.max(0, 2 * i - 1)));
    await map({ x: all.as('uchar').subarray(0, 2001) }, 'x + 1', { out: all });
    expect((await listOf(all)).slice(0, 9)).toEqual([1, 1, 1, 1, 2, 1, 1, 1, 4]);
  });

  test('calls keep their order, their numbers and their buffers without being awaited', async () => {
    const [x, out] = [counting(4), create('int', 4)];
    const inputs = { x, n: 10 };
    map(inputs, 'x + n', { out });
    inputs.n = 0;
    x.dispose();
    map({ out }, 'out * 2', { out });
    expect(await mapReduce({ out }, 'out')).toBe(92);
  });

  test('mapReduce takes operators, a type and out', async () => {
    const x = create('uchar', [200, 100, 0, 7, 0]);
    expect(await mapReduce({ x }, 'x')).toBe(307);
    expect(await mapReduce({ x }, 'x / 8.0')).toBe(38.375);
    expect(await mapReduce({ x }, 'x - 50', { op: 'min', type: 'long' })).toBe(-50n);
    expect(await mapReduce({ x }, 'x', { op: { expression: 'b ? b : a', identity: 0 } })).toBe(7);
    expect(await listOf(mapReduce({ x, a: 0.5 }, 'a * x', { out: create('float', 1) }))).toEqual([153.5]);
    expect(await mapReduce({ z: create('float2', Float32Array.of(3, 4, 1, 0)) }, 'dot(z, z)')).toBe(26);
    expect(await mapReduce({ x: create('float', 0) }, 'x', { op: 'max' })).toBe(-Infinity);
  });

  test('by default, mapReduce keeps the sign and the digits of integer terms', async () => {
    const [a, b] = [create('uchar', [10, 20, 30]), create('uchar', [12, 20, 25])];
    const [u, k] = [create('uint', [1, 2, 4e9]), create('int', [-5, 2, 1])];
    const t = create('long', [1700000000000n, 1700000000001n, 2n ** 60n]);
    expect(await mapReduce({ a, b }, 'a - b', { op: 'max' })).toBe(5);
    expect(await mapReduce({ a, b }, 'a - b', { op: 'min' })).toBe(-2);
    expect(await mapReduce({ a, m: 128 }, 'a - m')).toBe(-324);
    expect(await mapReduce({ a }, 'a * 50000000')).toBe(3e9);
    expect(await mapReduce({ u, k }, 'u > 0 ? k : 0')).toBe(-2);
    expect(await mapReduce({ k, u }, 'u')).toBe(4000000003);
    expect(await mapReduce({ u, m: 3 }, 'u - m', { op: 'min' })).toBe(-2);
    expect(await mapReduce({ k, t }, 'k != 1 ? t : 0', { op: 'max' })).toBe(1700000000001);
    expect(await mapReduce({ h: create('ulong', [1n, 2n, 3n]), k }, 'k')).toBe(-2n);
    await expect(mapReduce({ k, t }, 't', { op: 'max' })).rejects.toThrow("With type: 'long' it gives a bigint");
  });

  test.each([
    [() => map(counting(1), 'x'), 'takes its inputs by name'],
    [() => map({ x: Float32Array.of(1) }, 'x'), 'Pass it to createBuffer first'],
    [() => map({ x: counting(1), a: '2' }, 'x'), 'The input a must be a buffer or a number'],
    [() => map({ x: counting(1), a: 2n ** 64n }, 'x'), 'does not fit in 64 bits'],
    [() => map({ x: counting(1), y: counting(2) }, 'x'), 'The input y must have 1 elements'],
    [() => map({ x: create(new ArrayBuffer(4)) }, 'x'), 'untyped buffer'],
    [() => map({ a: 1 }, 'a'), 'to give its length'],
    [() => map({}, 'i', { out: null }), 'out must be a buffer'],
    [() => map({ x: counting(1) }, 'x', { out: counting(2) }), 'out must have 1 elements'],
    [() => map({ x: counting(1) }, 'x', { out: counting(1), type: 'float' }), 'out must be a buffer of float'],
    [() => map({ x: counting(1) }, 'x', { type: 'f32' }), 'Unknown type "f32"'],
    [() => map({ p: create(structOf({ m: 'int' }), 1) }, 'p.m'), 'needs the option type'],
    [() => map({ x: counting(1) }, (x) => x), 'got a function'],
    [() => mapReduce({ x: create('long', 1) }, 'x * 0.5'), 'needs the option type'],
    [() => map({ x: counting(1) }, 'x[i]'), 'A name stands for one element'],
    [() => map({ x: Promise.resolve(counting(1)) }, 'x'), 'Await it first'],
    [() => mapReduce({ a: 1 }, 'a'), 'needs a buffer'],
    [() => mapReduce({ x: counting(1) }, 'x', { type: 'uchar' }), 'type must be one of int'],
    [() => ((x) => mapReduce({ x }, 'x', { out: x }))(counting(1)), 'must not overlap'],
  ])('bad input is refused with its cause (%#)', async (call, message) => {
    const error = await call().catch((reason) => reason);
    expect(error).toBeInstanceOf(ArgumentError);
    expect(error.message).toContain(message);
  });
});
