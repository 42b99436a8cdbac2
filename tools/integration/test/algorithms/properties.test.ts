import fc from 'fast-check';
import { describe, test } from 'vitest';
import { checkHistogram, checkMatmul, checkReduce, checkScan, checkSort } from './references.js';
import { DEVICES, forAwkwardViews, useContext } from './support.js';

describe.each(Object.keys(DEVICES))('on %s', (device) => {
  const fixture = useContext(DEVICES[device]);

  test.each([
    ['float', 'sum'],
    ['int', 'min'],
    ['uint', 'affine'],
    ['long', 'sum'],
    ['double', 'max'],
  ])('reduce of %s by %s', (type, op) => forAwkwardViews((view) => checkReduce(fixture.context, type, op, view)));

  test.each([
    ['double', 'sum', {}],
    ['int', 'sum', { exclusive: true, apart: true }],
    ['uint', 'affine', { exclusive: true }],
    ['ulong', 'max', { apart: true }],
  ])('scan of %s by %s, %j', (type, op, options) =>
    forAwkwardViews((view) => checkScan(fixture.context, type, op, options, view)),
  );

  test.each([
    ['uint', undefined],
    ['int', 'ulong'],
    ['float', 'uint'],
    ['double', 'float'],
  ])('sort of %s keys with %s values', (keys, values) =>
    forAwkwardViews((view) => checkSort(fixture.context, keys, values, view), 7),
  );

  test.each([
    ['uchar', { bins: 256, min: 0, max: 256 }, {}],
    ['short', { bins: 65536, min: -32768, max: 32768 }, {}],
    ['char', { bins: 200, min: 100, max: 128 }, undefined],
    ['int', { bins: 1000, min: -(2 ** 31), max: 2 ** 30 + 7 }, undefined],
    ['ulong', { bins: 7, min: 2n ** 62n, max: 2n ** 64n }, undefined],
    ['double', { bins: 100, min: -0.5, max: 0.75 }, undefined],
  ])('histogram of %s in %o', (type, range, options) =>
    forAwkwardViews((view) => checkHistogram(fixture.context, type, range, view, options), 7),
  );

  test('matmul of any sizes, transposes and scales', () => {
    const size = fc.oneof(fc.nat(20), fc.constantFrom(64, 127, 128, 132));
    const products = fc.record({
      m: size,
      n: size,
      k: size,
      transposeA: fc.boolean(),
      transposeB: fc.boolean(),
      alpha: fc.constantFrom(1, -0.5),
      beta: fc.constantFrom(0, 1, 0.25),
      offset: fc.constantFrom(0, 0, 1),
    });
    const examples = [
      { m: 3, n: 5, k: 0, beta: 2 },
      { m: 0, n: 5, k: 3 },
      { m: 2, n: 3, k: 4100, beta: 0.5 },
      { m: 6150, n: 1, k: 2, transposeA: true },
      { m: 1, n: 6148, k: 2, transposeB: true },
    ];
    const property = fc.asyncProperty(products, (product) => checkMatmul(fixture.context, product));
    return fc.assert(property, { seed: 7, numRuns: 20, examples: examples.map((one) => [one]), endOnFailure: true });
  });
});
