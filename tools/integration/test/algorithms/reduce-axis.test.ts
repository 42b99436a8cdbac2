import { reduce } from '@kernelport/algorithms';
import { ArgumentError, BuildError, LimitError } from '@kernelport/core';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { checkAxes } from './reduction-references.js';
import { DEVICES, open, useContext, wasmDescribedAs } from './support.js';

const GPU = { type: 'gpu', limits: { maxGroupItems: 256, localMemoryBytes: 16384 } };
const SHAPES = [
  [0, 0],
  [0, 5],
  [5, 0],
  [1, 1],
  [3, 40_001],
  [40_001, 3],
  [20_000, 1],
  [333, 129],
  [300, 260],
  [2001, 16],
];

async function checkShapes(context, type, name) {
  for (const [i, shape] of SHAPES.entries()) await checkAxes(context, type, name, shape, i % 3 === 2 ? 3 : 0);
}

describe.each(Object.keys(DEVICES))('on %s', (name) => {
  const fixture = useContext(DEVICES[name]);

  test('sums of floats', () => checkShapes(fixture.context, 'float', 'sum'));
  test('an operator that is not commutative', () => checkShapes(fixture.context, 'uint', 'affine'));
});

describe.each([
  ['a CPU', {}],
  ['a GPU', GPU],
])('as %s', (_, description) => {
  const fixture = useContext(() => open([wasmDescribedAs({}, description)]));

  test('shapes of any proportions', () => {
    const side = fc.oneof(fc.integer({ min: 1, max: 70 }), fc.integer({ min: 1, max: 1200 }));
    const check = (rows, columns, offset) =>
      checkAxes(fixture.context, 'uint', 'affine', [Math.min(rows, Math.ceil(60_000 / columns)), columns], offset);
    return fc.assert(fc.asyncProperty(side, side, fc.constantFrom(0, 0, 1, 8), check), { seed: 7, numRuns: 25 });
  });

  test('64-bit elements', async () => {
    await checkAxes(fixture.context, 'long', 'min', [700, 7]);
    await checkAxes(fixture.context, 'long', 'min', [7, 701], 1);
  });

  test('on a checked big-endian device', async () => {
    const context = await open([wasmDescribedAs({ checked: true, byteOrder: 'big' }, description)]);
    onTestFinished(() => context.dispose());
    await checkAxes(context, 'float', 'sum', [1501, 5]);
    await checkAxes(context, 'float', 'sum', [70, 131]);
  });
});

describe('a call', () => {
  const fixture = useContext(() => open([wasmDescribedAs({}, { limits: { maxBufferArgumentBytes: 4096 } })]));
  const matrix = () => fixture.context.createBuffer('int', [1, 2, 3, 4, 5, 6]);
  const shape = [2, 3];

  test('counts a negative axis from the end', async () => {
    expect([...(await (await reduce(matrix(), { shape, axis: -1 })).read())]).toEqual([6, 15]);
    expect([...(await (await reduce(matrix(), { shape, axis: -2 })).read())]).toEqual([5, 7, 9]);
  });

  test('takes its place in the queue at once', async () => {
    const [x, out] = [matrix(), fixture.context.createBuffer('int', 2)];
    reduce(x, { shape, axis: 1, op: 'max', out });
    x.fill(0);
    x.dispose();
    expect([...(await out.read())]).toEqual([3, 6]);
  });

  test.each([
    [{ axis: 0 }, 'needs a shape'],
    [{ shape }, 'axis must be 0, for a result for each column'],
    [{ shape, axis: 2 }, 'axis must be 0, for a result for each column'],
    [{ shape: [6], axis: 0 }, 'shape must be two numbers'],
    [{ shape: [1.5, 4], axis: 0 }, 'whole number'],
    [{ shape: [2, 2], axis: 0 }, 'has 4 elements, and the input has 6'],
  ])('with %j is refused', async (options, message) => {
    await expect(reduce(matrix(), options)).rejects.toThrow(ArgumentError);
    await expect(reduce(matrix(), options)).rejects.toThrow(message);
  });

  test('refuses a wrong out, a bad expression and a matrix over the limit', async () => {
    const x = matrix();
    await expect(reduce(x, { shape, axis: 0, out: matrix() })).rejects.toThrow('out must have 3 elements');
    await expect(reduce(x, { shape, axis: 0, out: x.subarray(3) })).rejects.toThrow('must not overlap');
    await expect(reduce(x, { shape, axis: 0, op: { expression: 'a + c', identity: 0 } })).rejects.toThrow(BuildError);
    const long = fixture.context.createBuffer('int', 2000);
    await expect(reduce(long, { shape: [2, 1000], axis: 0 })).rejects.toThrow(LimitError);
  });
});
