/** Histograms against exact arithmetic, with values at and beside the edges of the bins. */
import { histogram } from '@kernelport/algorithms';
import { fromHalf, toHalf } from '@kernelport/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { arrayTypes } from '../support/array-types.js';
import { DEVICES, expectValues, randomArray, useContext } from './support.js';

/** The integer type that holds each float type's bits. */
const BITS_TYPES = { half: 'ushort', float: 'uint', double: 'ulong' };
const SPECIAL_VALUES = [0, -0, NaN, Infinity, -Infinity, 65504, 3.4028234e38, -Number.MAX_VALUE];

/** A finite number times 2^1074, which is always whole. */
function scaled(value) {
  if (typeof value === 'bigint') return value << 1074n;
  const [bits] = new BigUint64Array(Float64Array.of(Math.abs(value)).buffer);
  const [exponent, mantissa] = [bits >> 52n, BigInt.asUintN(52, bits)];
  const magnitude = exponent === 0n ? mantissa : (mantissa + 2n ** 52n) << (exponent - 1n);
  return value < 0 ? -magnitude : magnitude;
}

function exactCounts(values, { bins, min, max }) {
  const counts = new Uint32Array(bins);
  const [low, width] = [scaled(min), scaled(max) - scaled(min)];
  for (const value of values) {
    if (value >= min && value < max) counts[((scaled(value) - low) * BigInt(bins)) / width]++;
  }
  return counts;
}

/** The bits of an element near the number. Integers wrap. */
function bitsNear(type, value) {
  if (type === 'half') return BigInt(toHalf(value));
  if (type in BITS_TYPES) return BigInt(new arrayTypes[BITS_TYPES[type]](arrayTypes[type].of(value).buffer)[0]);
  return Number.isFinite(value) ? BigInt(Math.floor(value)) : 0n;
}

/** Random bits, and the neighbours of special values, of the edges, and of the middles of the bins. */
function awkwardBits(type, { bins, min, max }) {
  const bitsType = BITS_TYPES[type] ?? type;
  const shares = Array.from({ length: 2 * bins + 1 }, (_, i) => i / (2 * bins));
  const centres = [...SPECIAL_VALUES, ...shares.map((share) => Number(min) * (1 - share) + Number(max) * share)];
  const near = centres.flatMap((value) => [-2n, -1n, 0n, 1n, 2n].map((step) => bitsNear(type, value) + step));
  const convert = bitsType.endsWith('long') ? BigInt : (bits) => Number(BigInt.asUintN(32, bits));
  return arrayTypes[bitsType].from([...near.map(convert), ...randomArray(bitsType, 200, bins)]);
}

async function checkExact(context, type, range) {
  const bits = awkwardBits(type, range);
  const values = type === 'half' ? Array.from(bits, fromHalf) : new arrayTypes[type](bits.buffer);
  using input = context.createBuffer(bits);
  using counts = await histogram(input.as(type), range);
  expectValues(await counts.read(), exactCounts(values, range));
}

const bound = fc.oneof(
  fc.integer({ min: -300, max: 300 }),
  fc.integer({ min: -3000, max: 3000 }).map((tenths) => tenths / 10),
  fc.float({ noNaN: true, noDefaultInfinity: true }),
  fc.double({ noNaN: true, noDefaultInfinity: true }),
  fc.bigInt(-(2n ** 65n), 2n ** 65n),
);
const ranges = fc
  .tuple(bound, bound, fc.integer({ min: 1, max: 256 }))
  .filter(([a, b]) => a < b || b < a)
  .map(([a, b, bins]) => (a < b ? { bins, min: a, max: b } : { bins, min: b, max: a }));

const EXAMPLES = [
  { bins: 100, min: 0, max: 100 },
  { bins: 10, min: 0, max: 1 },
  { bins: 2, min: -1, max: 0 },
  { bins: 200, min: -1e-7, max: 1e-6 },
  { bins: 200, min: -1e-43, max: 1e-40 },
  { bins: 7, min: -5e-324, max: 2e-323 },
  { bins: 255, min: -Number.MAX_VALUE, max: Number.MAX_VALUE },
  { bins: 9, min: 1e9 + 0.3, max: 1e9 + 300 },
  { bins: 100, min: -0.5, max: 99.5 },
  { bins: 200, min: -150, max: 50 },
  { bins: 3, min: 0.1, max: 0.9 },
  { bins: 3, min: 1e300, max: 1e301 },
  { bins: 11, min: 2n ** 62n + 1n, max: 2n ** 62n + 8n },
];

describe.each(Object.keys(DEVICES))('on %s', (device) => {
  const fixture = useContext(DEVICES[device]);
  const countsOf = async (type, values, options) => [
    ...(await (await histogram(fixture.context.createBuffer(type, values), options)).read()),
  ];

  test.each(['half', 'float', 'double', 'uchar', 'long'])('every %s is in its exact bin', (type) => {
    const property = fc.asyncProperty(ranges, (range) => checkExact(fixture.context, type, range));
    const examples = EXAMPLES.map((range) => [range]);
    return fc.assert(property, { seed: 7, numRuns: 50, examples, endOnFailure: true });
  });

  test('a negative subnormal is below 0, and -0 is not', async () => {
    expect(await countsOf('float', [-1e-40, -0, 0.75], { max: 1, bins: 2 })).toEqual([1, 1]);
  });

  test('by default, each integer between fractional bounds has a bin', async () => {
    expect(await countsOf('uchar', [0, 1, 3, 3, 4], { min: 0.01, max: 3.9 })).toEqual([1, 0, 2]);
  });
});
