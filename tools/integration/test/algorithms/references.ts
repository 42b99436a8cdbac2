/** Each algorithm on the host, and a check of a device's result against it. */
import { histogram, matmul, reduce, scan, sort } from '@kernelport/algorithms';
import { expect } from 'vitest';
import { arrayTypes } from '../support/array-types.js';
import { expectValues, randomArray, randomNumbers, viewOf } from './support.js';

const isFloat = (type) => type === 'float' || type === 'double';

const RANGES = {
  int: [-(2 ** 31), 2 ** 31 - 1],
  uint: [0, 2 ** 32 - 1],
  long: [-(2n ** 63n), 2n ** 63n - 1n],
  ulong: [0n, 2n ** 64n - 1n],
  float: [-Infinity, Infinity],
  double: [-Infinity, Infinity],
};

/** Composes maps x -> scale * x + shift on 16 bits. It is associative, and any change of order shows. */
const AFFINE = {
  op: { expression: '((a >> 16) * (b >> 16)) << 16 | ((a & 0xffff) * (b >> 16) + b) & 0xffff', identity: 0x10000 },
  identity: 0x10000,
  combine: (a, b) => (Math.imul(a >>> 16, b >>> 16) << 16) | ((Math.imul(a & 0xffff, b >>> 16) + b) & 0xffff),
};

export function operatorOf(name, type) {
  const [lowest, highest] = RANGES[type];
  return {
    sum: { op: 'sum', identity: typeof lowest === 'bigint' ? 0n : 0, combine: (a, b) => a + b },
    min: { op: 'min', identity: highest, combine: (a, b) => (compareKeys(b, a) < 0 ? b : a) },
    max: { op: 'max', identity: lowest, combine: (a, b) => (compareKeys(b, a) > 0 ? b : a) },
    affine: AFFINE,
  }[name];
}

/** The identity, then every inclusive result. Floats are summed in float64. */
function prefixesOf(type, name, { length, seed }) {
  const { op, identity, combine } = operatorOf(name, type);
  const random = randomNumbers(type, length, seed);
  // An even scale would soon wipe out all that came before it.
  const data = name === 'affine' ? random.map((map) => map | 0x10000) : random;
  const prefixes = new (isFloat(type) ? Float64Array : arrayTypes[type])(length + 1).fill(identity);
  for (let i = 0; i < length; i++) prefixes[i + 1] = combine(prefixes[i], data[i]);
  const epsilon = type === 'float' ? 2 ** -23 : 2 ** -52;
  return { op, data, prefixes, tolerance: (i) => (isFloat(type) && name === 'sum' ? 4 * epsilon * (i + 1) : 0) };
}

export async function checkReduce(context, type, name, view) {
  const { op, data, prefixes, tolerance } = prefixesOf(type, name, view);
  const input = viewOf(context, data, view.offset);
  expectValues([await reduce(input.buffer, { op })], prefixes.subarray(-1), () => tolerance(view.length));
  const out = viewOf(context, randomArray(type, 1, 9), view.offset);
  await reduce(input.buffer, { op, out: out.buffer });
  expectValues(await out.read(), prefixes.subarray(-1), () => tolerance(view.length));
  expectValues(await input.read(), data);
}

export async function checkScan(context, type, name, { exclusive = false, apart = false }, view) {
  const { op, data, prefixes, tolerance } = prefixesOf(type, name, view);
  const input = viewOf(context, data, view.offset);
  const output = apart ? viewOf(context, randomArray(type, view.length, 9), view.seed & 1) : input;
  expect(await scan(input.buffer, { op, exclusive, out: apart ? output.buffer : undefined })).toBe(output.buffer);
  expectValues(await output.read(), exclusive ? prefixes.subarray(0, -1) : prefixes.subarray(1), tolerance);
  if (apart) expectValues(await input.read(), data);
}

const SPECIAL_FLOATS = [0, -0, NaN, Infinity, -Infinity, 1e-40, -1e-40];

function compareKeys(a, b) {
  if (Number.isNaN(a) || Number.isNaN(b)) return Number.isNaN(a) - Number.isNaN(b);
  if (a === 0 && b === 0) return Object.is(b, -0) - Object.is(a, -0);
  return (a > b) - (a < b);
}

export async function checkSort(context, keyType, valueType, { length, offset, seed }) {
  const data = randomArray(keyType, length, seed);
  // Repeated keys show whether the sort is stable.
  for (let i = 0; i < length; i += 3)
    data[i] = isFloat(keyType) ? SPECIAL_FLOATS[i % 7] : (data[(i % 30) + 1] ?? data[0]);
  const keys = viewOf(context, data, offset);
  const payload = valueType && randomNumbers(valueType, length, seed + 1);
  const values = payload && viewOf(context, payload, seed & 1);
  await sort(keys.buffer, { values: values?.buffer });
  expectValues(await keys.read(), data.toSorted());
  if (!values) return;
  const order = Array.from(data.keys()).sort((i, j) => compareKeys(data[i], data[j]));
  expectValues(
    await values.read(),
    order.map((i) => payload[i]),
  );
}

/** `range` is `{ bins, min, max }` in full; `options` is what the call is given. */
export async function checkHistogram(context, type, range, { length, offset, seed }, options = range) {
  const data = randomNumbers(type, length, seed);
  const { bins, min, max } = range;
  const expected = new Uint32Array(bins);
  for (const value of data.filter((element) => element >= min && element < max)) {
    if (isFloat(type)) expected[Math.floor(((value - min) * bins) / (max - min))]++;
    else expected[((BigInt(value) - BigInt(min)) * BigInt(bins)) / (BigInt(max) - BigInt(min))]++;
  }
  const counts = await histogram(viewOf(context, data, offset).buffer, options);
  expectValues(await counts.read(), expected);
}

export async function checkMatmul(context, { offset = 0, ...options }) {
  const { m, n, k, transposeA, transposeB, alpha = 1, beta = 0 } = options;
  const [a, b, c] = [m * k, k * n, m * n].map((length, seed) => randomNumbers('float', length, seed));
  const expected = Float64Array.from(c, (old, i) => {
    const [row, column] = [Math.floor(i / n), i % n];
    let sum = 0;
    for (let j = 0; j < k; j++)
      sum += a[transposeA ? j * m + row : row * k + j] * b[transposeB ? column * k + j : j * n + column];
    return alpha * sum + beta * old;
  });
  const out = viewOf(context, beta === 0 ? c.fill(NaN) : c, offset);
  await matmul(viewOf(context, a, offset).buffer, viewOf(context, b, offset).buffer, { ...options, out: out.buffer });
  expectValues(await out.read(), expected, () => 2 ** -21 * (k + 1));
}
