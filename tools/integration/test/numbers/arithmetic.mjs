/**
 * Compares a device's `double` and `half` arithmetic with JavaScript's, bit for bit. It is plain JavaScript, so that it
 * also runs on a GPU: `node tools/integration/bin/arithmetic.mjs --device SPEC`.
 */
import { fromHalf, toHalf } from '@kernelport/core';

/** Seeded words, by Marsaglia's xorshift. */
function wordSource(seed) {
  let state = seed;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return state >>> 0;
  };
}

const EDGE_FIELDS = [0, 0, 1, 2, 52, 873, 896, 1022, 1023, 1075, 1150, 2046, 2047];

/**
 * Pairs of doubles that are hard to get right: subnormals, digits that are all ones or end early, neighbours that
 * cancel, and exponents whose product or quotient lands at either end of the range.
 */
export function doubleOperands(count, seed) {
  const next = wordSource(seed);
  const pick = (choices) => choices[next() % choices.length];
  const word = () => pick([next(), next(), next(), 0, -1, next() << next(), next() >>> next(), 1 << next()]);
  const near = (field) => Math.min(Math.max(field + (next() % 121) - 60, 0), 2047);
  const [x, y] = [new Uint32Array(2 * count), new Uint32Array(2 * count)];
  for (let i = 0; i < 2 * count; i += 2) {
    const field = pick([next() % 2048, pick(EDGE_FIELDS), near(pick(EDGE_FIELDS))]);
    const partners = [field, field, 1023 - field, 3069 - field, field + 1023, field - 1023];
    const other = pick([field, pick(EDGE_FIELDS), near(pick(partners)), near(pick(partners))]);
    [x[i], y[i]] = [word(), word()];
    x[i + 1] = (next() << 31) | (field << 20) | (word() & 0xfffff);
    y[i + 1] = (next() << 31) | (other << 20) | (pick([word(), word(), x[i + 1]]) & 0xfffff);
  }
  return [x, y].map(({ buffer }) => new Float64Array(buffer));
}

/** Floats whose digits often end early, so that results land on ties. Many are subnormal, or near 1. */
export function floatOperands(count, seed) {
  const next = wordSource(seed);
  const pick = (choices) => choices[next() % choices.length];
  const bits = Uint32Array.from({ length: count }, () => {
    const field = pick([next() % 256, 0, next() % 30, 115 + (next() % 25), 115 + (next() % 25)]);
    return (next() << 31) | (field << 23) | (pick([next(), next() << next(), next() >>> next(), -1]) & 0x7fffff);
  });
  return new Float32Array(bits.buffer);
}

function rint(x) {
  const up = Math.round(x);
  return Math.abs(x % 1) === 0.5 && up % 2 !== 0 ? up - 1 : up;
}

const scratch = new DataView(new ArrayBuffer(8));

function bitsOf(x) {
  scratch.setFloat64(0, x);
  return scratch;
}

const comparisons = [
  '(x < y) + 2 * (x <= y) + 4 * (x > y) + 8 * (x >= y) + 16 * (x == y) + 32 * (x != y)',
  (x, y) => (x < y) + 2 * (x <= y) + 4 * (x > y) + 8 * (x >= y) + 16 * (x === y) + 32 * (x !== y),
];

const DOUBLE_CASES = [
  ['x + y', (x, y) => x + y],
  ['x - y', (x, y) => x - y],
  ['x * y', (x, y) => x * y],
  ['x / y', (x, y) => x / y],
  ['sqrt(x)', Math.sqrt],
  ['-fabs(x)', (x) => -Math.abs(x)],
  ['floor(x)', Math.floor],
  ['ceil(x)', Math.ceil],
  ['trunc(x)', Math.trunc],
  ['rint(x)', rint],
  comparisons,
  ['(float)x', Math.fround],
  ['as_float(as_uint2(x).hi)', (x) => bitsOf(x).getFloat32(0)],
  ['as_int2(x).lo', (x) => bitsOf(x).getInt32(4)],
  ['as_uint2(x).lo', (x) => bitsOf(x).getUint32(4)],
  ['as_long(x)', (x) => Number(bitsOf(x).getBigInt64(0))],
  ['as_ulong(x)', (x) => Number(bitsOf(x).getBigUint64(0))],
  ['fabs(x) < 0x1p31 ? (int)x : 0', (x) => (Math.abs(x) < 2 ** 31 ? x | 0 : 0)],
  ['fabs(x) < 0x1p63 ? (long)x : 0', (x) => (Math.abs(x) < 2 ** 63 ? Math.trunc(x) + 0 : 0)],
];

const nearestHalf = (value) => fromHalf(toHalf(value));

const HALF_CASES = [
  ...DOUBLE_CASES.slice(0, DOUBLE_CASES.indexOf(comparisons) + 1),
  ['(float)(x * y) * 0.375f', (x, y) => nearestHalf(x * y) * 0.375],
  ['fma(x, y, z)', (x, y, z) => x * y + z],
  ['(half)((float)x * 1.0625f)', (x) => x * 1.0625],
  ['(half)((double)x * (1 + 0x1p-11) + 0x1p-60)', (x) => x * (1 + 2 ** -11) + 2 ** -60],
  ['(half)(as_short(x) * 3)', (x) => ((toHalf(x) << 16) >> 16) * 3],
];

/** The value of each expression for each row of the inputs, row by row. */
export async function evaluate(context, type, inputs, expressions) {
  const names = ['x', 'y', 'z'].slice(0, inputs.length);
  const source = `#pragma OPENCL EXTENSION cl_khr_fp${type === 'half' ? 16 : 64} : enable
    kernel void evaluate(${names.map((name) => `global const ${type}* ${name}s`).join(', ')}, global ${type}* out) {
      size_t i = get_global_id(0);
      ${names.map((name) => `${type} ${name} = ${name}s[i];`).join(' ')}
      ${expressions.map((text, k) => `out[i * ${expressions.length} + ${k}] = ${text};`).join('\n')}
    }`;
  const program = await context.createProgram(source).build();
  const count = inputs[0].length;
  const buffers = [...inputs, count * expressions.length].map((contents) => context.createBuffer(type, contents));
  program.createKernel('evaluate').launch(buffers, { global: count });
  const results = await buffers.at(-1).read();
  for (const resource of [program, ...buffers]) resource.dispose();
  return results;
}

/** The first wrong result of each case, in words. `read` gives the number that a stored value stands for. */
async function mismatches(context, type, inputs, cases, { read, round }) {
  const expressions = cases.map(([expression]) => expression);
  const results = await evaluate(context, type, inputs, expressions);
  const [xs, ys, zs = ys] = inputs.map((input) => Float64Array.from(input, read));
  return cases.flatMap(([expression, compute], k) => {
    for (let row = 0; row < xs.length; row++) {
      const [got, wanted] = [read(results[row * cases.length + k]), round(compute(xs[row], ys[row], zs[row]))];
      if (!Object.is(got, wanted))
        return `${expression} of ${xs[row]}, ${ys[row]}, ${zs[row]} is ${got}, not ${wanted}`;
    }
    return [];
  });
}

/** The operands go in batches, which keeps the results within any device's largest buffer. */
export async function doubleMismatches(context, count) {
  const batch = 2 ** 19;
  const found = [];
  for (let first = 0; first < count; first += batch) {
    const inputs = doubleOperands(Math.min(batch, count - first), first + 1);
    found.push(...(await mismatches(context, 'double', inputs, DOUBLE_CASES, { read: Number, round: Number })));
  }
  return found;
}

/** Every half is the first operand `rounds` times. Its NaNs are all the same one, so that their bits can be compared. */
export function halfMismatches(context, rounds) {
  const next = wordSource(1);
  const firsts = Uint16Array.from({ length: 65_536 * rounds }, (_, i) => toHalf(fromHalf(i & 0xffff)));
  const others = () => firsts.map((bits) => (next() % 4 === 0 ? bits ^ (next() & 0x8403) : next()));
  return mismatches(context, 'half', [firsts, others(), others()], HALF_CASES, { read: fromHalf, round: nearestHalf });
}
