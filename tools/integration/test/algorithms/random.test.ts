import { random } from '@kernelport/algorithms';
import { ArgumentError, fromHalf, structOf } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';
import { describe, expect, test } from 'vitest';
import { arrayTypes } from '../support/array-types.js';
import { randomReference } from './random-reference.js';
import { DEVICES, expectValues, open, useContext, viewOf, wasmDescribedAs } from './support.js';

const FLOATS = ['float', 'double', 'half'].flatMap((type) => ['uniform', 'normal'].map((name) => [type, name]));
const INTEGERS = ['uint', 'int', 'uchar', 'short', 'long'].map((type) => [type, 'bits']);
const COMMON = [
  ['uint', 'bits'],
  ['float', 'uniform'],
  ['float', 'normal'],
  ['half', 'normal'],
  ['double', 'uniform'],
];
const NORMAL_ERRORS = { half: 2e-3, float: 2e-6, double: 1e-14 };

/** A view's start and length, and the options. The counter's low word overflows in one, and its high word is full in another. */
const CASES = [
  [0, 0, { seed: 1 }],
  [0, 1, { seed: 0 }],
  [0, 4100, { seed: 2 ** 53 - 1, offset: 2 ** 34 - 2000 }],
  [1, 1031, { seed: 2n ** 64n - 1n, offset: 2n ** 64n - 5n }],
  [1, 2, { seed: 7, offset: 1 }],
  [0, 12, { seed: 7, offset: 2 }],
];

async function expectReference(context, type, distribution) {
  for (const [start, length, options] of CASES) {
    const { buffer, read } = viewOf(context, new arrayTypes[type === 'half' ? 'ushort' : type](length), start);
    const out = buffer.as(type);
    expect(await random(out, { ...options, distribution })).toBe(out);
    const actual = type === 'half' ? Float32Array.from(await read(), fromHalf) : await read();
    const expected = randomReference(type, length, { ...options, distribution });
    if (distribution === 'normal') expectValues(actual, expected, () => NORMAL_ERRORS[type]);
    else expectValues(actual, actual.constructor.from(expected));
  }
}

async function expectPartsEqualWhole(context, type, distribution, length) {
  const [whole, parts] = [0, 1].map(() => context.createBuffer(type, length));
  random(whole, { seed: 9, distribution });
  const cuts = [0, 1001, length - 1003, length];
  for (const i of [0, 1, 2]) random(parts.subarray(cuts[i], cuts[i + 1]), { seed: 9, distribution, offset: cuts[i] });
  expectValues(await parts.read(), await whole.read());
}

describe.each(Object.keys(DEVICES))('on %s', (name) => {
  const holder = useContext(DEVICES[name]);

  test.each(name === 'wasm' || name.endsWith(' GPU') ? [...FLOATS, ...INTEGERS] : COMMON)(
    'random gives the documented %s %s values',
    (type, distribution) => expectReference(holder.context, type, distribution),
  );

  test.each(COMMON.slice(0, 3))('%s %s values are the same in parts as at once', (type, distribution) =>
    expectPartsEqualWhole(holder.context, type, distribution, 2 ** 18 + 3),
  );

  test('a long buffer is filled past its last whole block', async () => {
    const length = 2 ** 22 + 3;
    const filled = await random(holder.context.createBuffer('uint', length), { seed: 5 });
    const expected = randomReference('uint', 9, { seed: 5, distribution: 'bits', offset: length - 9 });
    expectValues(await filled.subarray(-9).read(), expected);
  });
});

describe.each([
  ['a big-endian device', () => open([wasm({ byteOrder: 'big' })])],
  ['a checked GPU', () => open([wasmDescribedAs({ checked: true }, { type: 'gpu' })])],
  ['a device with small bindings', () => open([wasmDescribedAs({}, { limits: { maxBufferArgumentBytes: 2048 } })])],
])('as %s', (_, create) => {
  const holder = useContext(create);

  test.each([...COMMON.slice(2), ['long', 'bits']])('random gives the documented %s %s values', (type, distribution) =>
    expectReference(holder.context, type, distribution),
  );
});

describe('random', () => {
  const holder = useContext(() => open([wasm()]));
  const draw = async (type, length, options) =>
    (await random(holder.context.createBuffer(type, length), options)).read();

  test('gives bits to integers and uniform values to floats by default', async () => {
    // The first of Random123's known answers.
    const words = [0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8];
    expect([...(await draw('uint', 4, { seed: 0 }))]).toEqual(words);
    expect([...(await draw('float', 4, { seed: 0 }))]).toEqual(words.map((word) => (word >>> 8) / 2 ** 24));
  });

  test.each([
    ['float2', 2],
    ['float3', 4],
    ['float16', 16],
  ])('fills %s as its components, and counts the offset in vectors', async (type, stride) => {
    const components = await draw('float', 5 * stride, { seed: 3, offset: 3 * stride });
    expect(await draw(type, 5, { seed: 3, offset: 3 })).toEqual(components);
    await expectPartsEqualWhole(holder.context, type, 'normal', 3001);
  });

  test('runs in queue order, on a buffer that is disposed at once', async () => {
    const [x, copy] = [0, 1].map(() => holder.context.createBuffer('uint', 8));
    random(x, { seed: 4 });
    x.copyTo(copy);
    x.dispose();
    expect(await copy.read()).toEqual(await draw('uint', 8, { seed: 4n }));
  });

  test.each([
    ['float', undefined, /seed must be a whole number.*got undefined/],
    ['float', 5, /takes its options as an object/],
    ['float', { seed: -1 }, /seed must be/],
    ['float', { seed: 0.5 }, /seed must be/],
    ['float', { seed: 2 ** 53 }, /or a bigint/],
    ['float', { seed: 2n ** 64n }, /seed must be/],
    ['float', { seed: 1, offset: '1' }, /offset must be/],
    ['float', { seed: 1, mean: 2 }, /no option "mean"/],
    ['float', { seed: 1, distribution: 'bits' }, /"uniform" or "normal" for a buffer of float; got "bits"/],
    ['float', { seed: 1, distribution: 'constructor' }, /distribution must be/],
    ['int', { seed: 1, distribution: 'uniform' }, /must be "bits" for a buffer of int/],
    [structOf({ x: 'float' }), { seed: 1 }, /numbers or vectors/],
  ])('refuses %s with %o', async (type, options, message) => {
    const refused = random(holder.context.createBuffer(type, 4), options);
    await expect(refused).rejects.toThrow(ArgumentError);
    await expect(refused).rejects.toThrow(message);
  });

  describe('statistics', () => {
    const COUNT = 2 ** 20;
    const mean = (values, term) => values.reduce((sum, value, i) => sum + term(value, i), 0) / values.length;
    /** The mean of independent terms should lie within four standard errors of their expectation. */
    const expectMean = (values, term, expected, variance) =>
      expect(Math.abs(mean(values, term) - expected)).toBeLessThan(4 * Math.sqrt(variance / values.length));
    const density = (x) => Math.exp((-x * x) / 2) / Math.sqrt(2 * Math.PI);
    /** The normal distribution function, by its power series. */
    function normalShare(x) {
      let sum = 0;
      for (let term = x, n = 3; Math.abs(term) > 1e-12; n += 2) {
        sum += term;
        term *= (x * x) / n;
      }
      return 0.5 + sum * density(x);
    }
    const LAWS = {
      uniform: { standardise: (x) => (x - 0.5) * Math.sqrt(12), share: (x) => x, moments: [1.8, 27 / 7, 9] },
      normal: { standardise: (x) => x, share: normalShare, moments: [3, 15, 105] },
    };

    test.each(FLOATS.slice(0, 4))('%s %s values have their moments and distribution', async (type, distribution) => {
      const { standardise, share, moments } = LAWS[distribution];
      const [fourth, sixth, eighth] = moments;
      const values = await draw(type, COUNT / 4, { seed: 11, distribution });
      const z = Float64Array.from(values).map(standardise);
      expectMean(z, (x) => x, 0, 1);
      expectMean(z, (x) => x * x, 1, fourth - 1);
      expectMean(z, (x) => x * x * x, 0, sixth);
      expectMean(z, (x) => x * x * x * x, fourth, eighth - fourth ** 2);
      // Kolmogorov-Smirnov: 1.95 is passed once in a thousand samples.
      const distance = values.sort().reduce((most, x, i) => Math.max(most, Math.abs(share(x) - i / z.length)), 0);
      expect(distance * Math.sqrt(z.length)).toBeLessThan(1.95);
    });

    test('normal values have both tails', async () => {
      const values = await draw('float', COUNT, { seed: 12, distribution: 'normal' });
      for (const bound of [2, 3, 4]) {
        const share = normalShare(-bound);
        for (const side of [-1, 1]) expectMean(values, (x) => Number(side * x > bound), share, share);
      }
    });

    test.each(['uniform', 'normal'])('%s values are uncorrelated with neighbours and other seeds', async (name) => {
      const { standardise, moments } = LAWS[name];
      const sample = async (seed, offset) =>
        (await draw('float', COUNT / 8, { seed, offset, distribution: name })).map(standardise);
      const z = await sample(0, 0);
      const others = [...[1, 2, 3, 4, 1024].map((lag) => sample(0, lag)), sample(1, 0), sample(2 ** 32, 0)];
      for (const other of await Promise.all(others)) {
        expectMean(z, (x, i) => x * other[i], 0, 1);
        // The two values of a Box-Muller pair share a radius, which a mistake would show in their squares.
        expectMean(z, (x, i) => (x * x - 1) * (other[i] ** 2 - 1), 0, (moments[0] - 1) ** 2);
      }
    });
  });
});
