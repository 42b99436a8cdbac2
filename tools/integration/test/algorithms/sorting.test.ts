/** Descending `sort`, `argsort` and `topK`, against a stable sort on the host. */
import { argsort, sort, topK } from '@kernelport/algorithms';
import { ArgumentError, LimitError } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';
import { describe, expect, test } from 'vitest';
import { arrayTypes } from '../support/array-types.js';
import { DEVICES, expectValues, GPU, open, randomArray, useContext, viewOf, wasmDescribedAs } from './support.js';

const TYPES = ['int', 'uint', 'float', 'long', 'ulong', 'double'];
const SPECIAL_FLOATS = [0, -0, NaN, Infinity, -Infinity, 1e-40, -1e-40];

const bitsOf = (array) =>
  new (array.BYTES_PER_ELEMENT === 8 ? BigUint64Array : Uint32Array)(array.buffer, array.byteOffset, array.length);
const isFloat = (type) => type === 'float' || type === 'double';
const from = (type, length, valueAt) =>
  arrayTypes[type].from({ length }, (_, i) => (type.endsWith('long') ? BigInt(valueAt(i)) : valueAt(i)));

/** Random bits, among which floats have NaNs of both signs and many payloads, and every third key repeats. */
function mixed(type, length) {
  const data = randomArray(type, length, length);
  const extremes = new data.constructor(new Uint8Array(32).fill(0xff, 16).buffer);
  const repeated = isFloat(type) ? SPECIAL_FLOATS : [...extremes, ...data.subarray(0, 5)];
  for (let i = 0; i < length; i += 3) data[i] = repeated[i % repeated.length];
  return data;
}

const PATTERNS = {
  mixed,
  equal: (type, length) => from(type, length, () => 0),
  rising: (type, length) => from(type, length, (i) => i),
  falling: (type, length) => from(type, length, (i) => length - i),
  few: (type, length) => from(type, length, (i) => (i * i) % 7),
  lowest: (type, length) => from(type, length, () => (isFloat(type) ? -Infinity : 0)),
  bits: (type, length) => randomArray(type, length, 5),
};

function compare(a, b) {
  if (Number.isNaN(a) || Number.isNaN(b)) return Number.isNaN(a) - Number.isNaN(b);
  if (a === 0 && b === 0) return Object.is(b, -0) - Object.is(a, -0);
  return (a > b) - (a < b);
}

const orderOf = (data, descending) =>
  Array.from(data.keys()).sort((i, j) => (descending ? compare(data[j], data[i]) : compare(data[i], data[j])));

/** Compares bits, so that it also sees the order of NaNs. */
function expectPicked(actual, data, order) {
  const bits = bitsOf(data);
  expect(actual).toBeInstanceOf(data.constructor);
  expectValues(
    bitsOf(actual),
    order.map((i) => bits[i]),
  );
}

async function checkSort(context, data, descending, { offset = 0, valueType = undefined } = {}) {
  const order = orderOf(data, descending);
  const keys = viewOf(context, data, offset);
  const payload = valueType && randomArray(valueType, data.length, 1);
  const values = payload && viewOf(context, payload, 1 - Math.sign(offset));
  await sort(keys.buffer, { descending, values: values?.buffer });
  expectPicked(await keys.read(), data, order);
  if (values) expectPicked(await values.read(), payload, order);
}

async function checkArgsort(context, data, descending, offset = 0) {
  const keys = viewOf(context, data, offset);
  const indices = await argsort(keys.buffer, { descending });
  expectValues(await indices.read(), orderOf(data, descending));
  expectValues(bitsOf(await keys.read()), bitsOf(data));
  // Its memory goes back to the pool, for later calls to find dirty.
  indices.dispose();
}

async function checkTopK(context, data, ks, smallest, offset = 0) {
  const input = viewOf(context, data, offset);
  const order = orderOf(data, !smallest);
  for (const k of ks.filter((k) => k <= data.length)) {
    const { values, indices } = await topK(input.buffer, k, { smallest });
    expectValues(await indices.read(), order.slice(0, k));
    expectPicked(await values.read(), data, order.slice(0, k));
    values.dispose();
    indices.dispose();
  }
  expectValues(bitsOf(await input.read()), bitsOf(data));
}

const NVIDIA = { ...GPU, vendorId: 0x10de, limits: { ...GPU.limits, minSubgroupSize: 32 } };

describe.each(Object.keys(DEVICES))('on %s', (name) => {
  const fixture = useContext(DEVICES[name]);
  const lengths = [0, 1, 2, 1000, 4097, 70_001];

  test('sort, descending', async () => {
    for (const length of lengths)
      await checkSort(fixture.context, mixed('float', length), true, { offset: length % 3 });
  });

  test('argsort', async () => {
    for (const length of lengths)
      await checkArgsort(fixture.context, mixed('float', length), length > 2000, length % 3);
  });

  test('topK', async () => {
    for (const length of lengths) {
      await checkTopK(fixture.context, mixed('float', length), [0, 1, 100, 700, length], length === 4097, length % 3);
    }
  });
});

describe.each([
  ['a CPU', () => wasm(), TYPES],
  ['a big-endian GPU', () => wasmDescribedAs({ byteOrder: 'big' }, GPU), ['float', 'long']],
])('the built-in device as %s', (_, plugin, types) => {
  const fixture = useContext(() => open([plugin()]));

  test.each(types)('%s, in both directions', async (type) => {
    const valueType = TYPES[(TYPES.indexOf(type) * 2) % TYPES.length];
    for (const length of [3, 1023, 1025, 17_001]) {
      const data = mixed(type, length);
      await checkSort(fixture.context, data, true, { valueType });
      for (const descending of [false, true]) {
        await checkArgsort(fixture.context, data, descending, length % 2);
        await checkTopK(fixture.context, data, [1, 37, 129, length - 1], descending);
      }
    }
  });

  test.each(Object.keys(PATTERNS))('topK of %s keys', async (pattern) => {
    const data = PATTERNS[pattern]('float', 33_003);
    for (const smallest of [false, true]) await checkTopK(fixture.context, data, [1, 2, 128, 1500], smallest, 8);
  });
});

test('a GPU selects chunks for a k too large for one group', async () => {
  const context = await open([wasmDescribedAs({}, GPU)]);
  const data = randomArray('uint', 2 ** 20 + 3, 1).map((word) => word % 5000);
  data.fill(5000, -2);
  const { indices } = await topK(context.createBuffer(data), 200);
  const leading = Array.from(data.keys()).filter((i) => data[i] > 4990);
  expectValues(await indices.read(), leading.sort((i, j) => data[j] - data[i]).slice(0, 200));
  await context.dispose();
});

describe.each([
  ['CPU', {}],
  ['GPU', GPU],
  ['NVIDIA GPU under WebGPU', NVIDIA],
])('as a checked %s', (_, description) => {
  const fixture = useContext(() => open([wasmDescribedAs({ checked: true }, description)]));

  test('argsort', () => checkArgsort(fixture.context, mixed('float', 5003), true));
  test('topK', () => checkTopK(fixture.context, mixed('float', 5003), [5, 200], false));
  test('a short sort', () => checkSort(fixture.context, mixed('int', 600), true, { valueType: 'long' }));
});

/** The built-in device runs one item after another, so its atomics serve keys out of order, and each tile is repaired. */
describe('as an NVIDIA GPU under WebGPU, whose sort of keys alone takes slots by atomics', () => {
  const fixture = useContext(() => open([wasmDescribedAs({}, NVIDIA)]));

  test.each(['bits', 'mixed', 'few'])('%s floats', (pattern) =>
    checkSort(fixture.context, PATTERNS[pattern]('float', 17_001), pattern === 'bits'),
  );
  test('small numbers, whose high digits are alike', async () => {
    const data = randomArray('int', 9001, 2).map((word) => word & 0x1ff);
    await checkSort(fixture.context, data, true, { valueType: 'uint' });
  });
  test('64-bit keys', () => checkSort(fixture.context, PATTERNS.bits('long', 9001), false));
});

describe('calls', () => {
  const fixture = useContext(() => open([wasmDescribedAs({}, { limits: { maxBufferArgumentBytes: 2 ** 20 } })]));
  const ints = (...values) => fixture.context.createBuffer('int', values);

  test.each([
    [() => topK(ints(1, 2), 3), 'k must be a whole number from 0 to 2; got 3'],
    [() => topK(ints(1, 2), 0.5), 'k must be a whole number'],
    [() => topK(ints(1, 2), { k: 1 }), 'k must be a whole number from 0 to 2; got an object'],
    [() => topK(ints(1, 2), 1, { largest: true }), 'topK has no option "largest"'],
    [() => topK(ints(1, 2), 1, { smallest: 1 }), 'smallest must be true or false'],
    [() => topK(fixture.context.createBuffer('uchar', 2), 1), 'The input of topK must be a buffer of int'],
    [() => argsort(Int32Array.of(1)), 'The input of argsort must be a buffer'],
    [() => argsort(ints(1), { values: ints(1) }), 'argsort has no option "values"'],
    [() => sort(ints(1), { descending: 'yes' }), 'descending must be true or false'],
  ])('a mistake is refused (%#)', async (call, message) => {
    const refusal = call();
    await expect(refusal).rejects.toThrow(ArgumentError);
    await expect(refusal).rejects.toThrow(message);
  });

  test('an input past one binding is refused', async () => {
    const long = fixture.context.createBuffer('uint', 2 ** 18 + 1);
    await expect(argsort(long)).rejects.toThrow(LimitError);
    await expect(topK(long, 1)).rejects.toThrow(LimitError);
  });

  test('each sees its input as it is at the call', async () => {
    const keys = ints(2, 9, 4);
    const [order, best] = [argsort(keys), topK(keys, 2)];
    keys.fill(0);
    keys.dispose();
    expect([...(await (await order).read())]).toEqual([0, 2, 1]);
    expect([...(await (await best).values.read())]).toEqual([9, 4]);
  });

  test('an abort rejects', async () => {
    const signal = AbortSignal.abort(new Error('stop'));
    await expect(argsort(ints(2, 1), { signal })).rejects.toThrow('stop');
    await expect(topK(ints(2, 1), 1, { signal })).rejects.toThrow('stop');
  });
});
