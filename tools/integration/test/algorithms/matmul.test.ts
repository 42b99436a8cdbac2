import { matmul } from '@kernelport/algorithms';
import { ArgumentError, LimitError } from '@kernelport/core';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { arrayOf, checkProduct } from './matmul-reference.js';
import { DEVICES, GPU, open, useContext, wasmDescribedAs } from './support.js';
import { openNvidiaModel } from './tensor-core-model.js';

const TYPES = ['half', 'float', 'double'];

function forAnyProducts(context, type, numRuns) {
  const size = fc.oneof(fc.nat(20), fc.constantFrom(32, 40, 65), fc.integer({ min: 33, max: 50 }));
  const products = fc.record({
    m: size,
    n: size,
    k: size,
    batch: fc.constantFrom(1, 2, 3, 0),
    shares: fc.constantFrom('', 'a', 'b'),
    transposeA: fc.boolean(),
    transposeB: fc.boolean(),
    alpha: fc.constantFrom(1, -0.5),
    beta: fc.constantFrom(0, 1, 0.25),
    offset: fc.constantFrom(0, 0, 1),
  });
  const property = fc.asyncProperty(products, (product) => checkProduct(context, type, product));
  return fc.assert(property, { seed: 7, numRuns, endOnFailure: true });
}

describe.each(Object.keys(DEVICES))('on %s', (device) => {
  const fixture = useContext(DEVICES[device]);

  test.each(TYPES)('a batch of small matrices of %s', (type) =>
    checkProduct(fixture.context, type, { m: 3, n: 5, k: 7, batch: 300, transposeA: true, beta: 1, offset: 1 }),
  );

  test.each(TYPES)('a batch of tiles of %s', (type) =>
    checkProduct(fixture.context, type, { m: 40, n: 72, k: 56, batch: 3, transposeB: true, alpha: 0.5, beta: 2 }),
  );

  test('a long sum of halves is rounded once', () =>
    checkProduct(fixture.context, 'half', {
      m: 9,
      n: 13,
      k: 4500,
      batch: 2,
      shares: 'b',
      alpha: 0.25,
      beta: 1,
      offset: 1,
    }));
});

describe.each([
  ['a CPU', {}, {}],
  ['a checked GPU', { checked: true }, GPU],
  ['a big-endian GPU', { byteOrder: 'big' }, GPU],
])('as %s', (_, options, description) => {
  const fixture = useContext(() => open([wasmDescribedAs(options, description)]));

  test.each(TYPES)('%s of any sizes, batches, transposes and scales', (type) =>
    forAnyProducts(fixture.context, type, 12),
  );
});

describe('as a checked GPU whose local memory holds only tiles of panels', () => {
  const small = { type: 'gpu', vendorId: 0x10de, limits: { maxGroupItems: 256, localMemoryBytes: 8192 } };
  const fixture = useContext(() => open([wasmDescribedAs({ checked: true }, small)]));

  test.each([
    ['float', { m: 70, n: 68, k: 21, batch: 2, shares: 'a', transposeA: true, beta: 1 }],
    ['float', { m: 13, n: 67, k: 41 }],
    ['half', { m: 3, n: 5, k: 4100, beta: 1 }],
  ])('%s %j', (type, product) => checkProduct(fixture.context, type, product));
});

describe('on a model of tensor cores', () => {
  async function lastProgram(name, type, product, lacking) {
    const { context, built } = await openNvidiaModel(name, lacking);
    onTestFinished(() => context.dispose());
    await checkProduct(context, type, product);
    return built.at(-1);
  }

  test.each([
    ['half', { m: 40, n: 24, k: 168, beta: 1 }],
    ['half', { m: 24, n: 40, k: 24, batch: 2, transposeA: true, transposeB: true }],
    ['half', { m: 19, n: 35, k: 53, offset: 1 }],
    ['float', { m: 36, n: 21, k: 52, transposeB: true }],
    ['double', { m: 34, n: 21, k: 74, transposeA: true, beta: 1 }],
  ])('%s %j', async (type, product) => {
    expect(await lastProgram('NVIDIA H200', type, product)).toBe('kernelport-matmul-tensor');
  });

  test('a GPU that lacks the instructions takes the portable kernel', async () => {
    expect(await lastProgram('Tesla T4', 'half', { m: 40, n: 24, k: 48 }, 'mma')).toBe('kernelport-matmul');
  });

  test('a GPU whose doubles are slow does not sum floats in them', async () => {
    expect(await lastProgram('NVIDIA H20', 'float', { m: 40, n: 24, k: 48 })).toBe('kernelport-matmul');
  });
});

describe('a call', () => {
  const fixture = useContext(() => open([wasmDescribedAs({}, { limits: { maxBufferArgumentBytes: 2 ** 27 } })]));
  const make = (type, length) => fixture.context.createBuffer(type, length);
  const sizes = { m: 2, n: 2, k: 2 };

  test.each(TYPES)('gives a new buffer of %s, whatever its memory held', async (type) => {
    const ones = make(type, arrayOf(type, [1, 1, 1, 1]));
    (await matmul(ones, ones, { ...sizes, batch: 3, alpha: NaN })).dispose();
    const result = await matmul(ones, ones, { ...sizes, batch: 3 });
    expect(result.type.name).toBe(type);
    expect(await result.read()).toEqual(arrayOf(type, Array(12).fill(2)));
    expect((await matmul(ones, ones, { ...sizes, batch: 0 })).length).toBe(0);
  });

  test.each([
    [() => matmul(make('half', 4), make('float', 4), sizes), 'B must be a buffer of half; got a buffer of float'],
    [() => matmul(make('ushort', 4), make('ushort', 4), sizes), 'A must be a buffer of half, float, double'],
    [
      () => matmul(make('half', 4), make('half', 4), { ...sizes, out: make('float', 4) }),
      'out must be a buffer of half',
    ],
    [() => matmul(make('float', 8), make('float', 4), { ...sizes, batch: 3 }), 'A (3 × 2 × 2) must have 12 elements'],
    [
      () => matmul(make('float', 4), make('float', 4), { ...sizes, batch: 2, out: make('float', 4) }),
      'out (2 × 2 × 2)',
    ],
    [() => matmul(make('float', 4), make('float', 4), { ...sizes, batch: 1.5 }), 'batch must be a whole number'],
  ])('is refused with its cause (%#)', async (call, message) => {
    await expect(call()).rejects.toThrow(ArgumentError);
    await expect(call()).rejects.toThrow(message);
  });

  test('takes more matrices than one launch does', () =>
    checkProduct(fixture.context, 'float', { m: 1, n: 1, k: 257, batch: 12_000, shares: 'b' }));

  test('is refused if its result cannot fit', async () => {
    await expect(matmul(make('float', 4), make('float', 4), { ...sizes, batch: 2 ** 24 })).rejects.toThrow(LimitError);
  });

  test('of doubles needs fp64', async () => {
    const context = await open([wasmDescribedAs({}, { features: new Set() })]);
    onTestFinished(() => context.dispose());
    const doubles = context.createBuffer('double', 4);
    await expect(matmul(doubles, doubles, sizes)).rejects.toThrow('matmul of double needs the feature fp64');
  });
});
