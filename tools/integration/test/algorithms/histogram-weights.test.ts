import { histogram } from '@kernelport/algorithms';
import { describe, expect, onTestFinished, test } from 'vitest';
import { checkWeighted } from './reduction-references.js';
import { DEVICES, open, useContext, wasmDescribedAs } from './support.js';

const GPU = { type: 'gpu', limits: { maxGroupItems: 256, localMemoryBytes: 16384, maxBufferArgumentBytes: 2 ** 20 } };
const FLOATS = { bins: 48, min: -0.5, max: 1 };
const BYTES = { bins: 256, min: 0, max: 256 };
/** Too many for local memory, and some lie past the type's highest value. */
const SHORTS = { bins: 20_000, min: -10_000, max: 70_000 };

describe.each(Object.keys(DEVICES))('on %s', (name) => {
  const fixture = useContext(DEVICES[name]);

  test('float weights', () => checkWeighted(fixture.context, 'float', 'float', FLOATS, 30_001));
  test('64-bit weights', () => checkWeighted(fixture.context, 'uchar', 'long', BYTES, 30_001, 1));
});

describe.each([
  ['a CPU', {}],
  ['a GPU', GPU],
  ['a GPU without 64-bit atomics', { ...GPU, features: new Set() }],
])('as %s', (_, description) => {
  const fixture = useContext(() => open([wasmDescribedAs({}, description)]));

  test.each([0, 1, 4099, 140_001])('%i elements', (length) =>
    checkWeighted(fixture.context, 'uchar', 'long', BYTES, length, length % 4),
  );
  test.each(['int', 'float', 'ulong'])('many bins of %s', (type) =>
    checkWeighted(fixture.context, 'short', type, SHORTS, 9001),
  );

  test('on a checked big-endian device', async () => {
    const context = await open([wasmDescribedAs({ checked: true, byteOrder: 'big' }, description)]);
    onTestFinished(() => context.dispose());
    await checkWeighted(context, 'float', 'float', FLOATS, 5001);
  });
});

describe.each(['cpu', 'gpu'])('as a %s with doubles', (type) => {
  const fixture = useContext(() => open([wasmDescribedAs({}, { type })]));

  test.each(['float', 'double'])('a %s weight that is not finite reaches only its own bin', async (weightType) => {
    const x = fixture.context.createBuffer('int', [0, 1, 1, 2, 2, 9]);
    const weights = fixture.context.createBuffer(weightType, [0.5, NaN, 1, Infinity, 1, NaN]);
    expect([...(await (await histogram(x, { max: 4, weights })).read())]).toEqual([0.5, NaN, Infinity, 0]);
  });

  test('wrong weights are refused', async () => {
    const make = (type, length) => fixture.context.createBuffer(type, length);
    const [x, weights] = [make('int', 4), make('float', 4)];
    await expect(histogram(x, { max: 4, weights: make('float', 3) })).rejects.toThrow('weights must have 4 elements');
    await expect(histogram(x, { max: 4, weights: make('uchar', 4) })).rejects.toThrow('weights must be a buffer of');
    await expect(histogram(x, { max: 4, weights, out: make('uint', 4) })).rejects.toThrow(
      'out must be a buffer of float',
    );
    await expect(histogram(x, { max: 4, weights, out: weights })).rejects.toThrow('must not overlap');
  });
});
