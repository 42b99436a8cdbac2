import { reduceByKey } from '@kernelport/algorithms';
import { describe, expect, onTestFinished, test } from 'vitest';
import { checkByKey, drawKeys } from './reduction-references.js';
import { DEVICES, GPU, open, randomArray, useContext, wasmDescribedAs } from './support.js';

/** With gaps between them. */
const closeKeys = (count) => Array.from({ length: count }, (_, i) => 2 * i - 7);
const FEW = drawKeys('int', closeKeys(7), 20_003);
const SCATTERED = drawKeys('int', randomArray('int', 900, 2), 9001);

describe.each(Object.keys(DEVICES))('on %s', (name) => {
  const fixture = useContext(DEVICES[name]);

  test('few keys', () => checkByKey(fixture.context, FEW, 'float', 'sum'));
  test('bytes as keys', () => checkByKey(fixture.context, drawKeys('uchar', [3, 9, 200], 9001), 'float', 'sum', 1));
  test('scattered keys, in order', () => checkByKey(fixture.context, SCATTERED, 'uint', 'affine', 1));
});

describe.each([
  ['a CPU', {}],
  ['a GPU', GPU],
])('as %s', (_, description) => {
  const fixture = useContext(() => open([wasmDescribedAs({}, description)]));

  test.each([0, 1, 2, 5, 4097, 70_001])('%i rows keep their order', async (length) => {
    for (const distinct of [
      [5],
      closeKeys(50),
      closeKeys(3000),
      [-(2 ** 31), 2 ** 31 - 1, ...randomArray('int', 400, 3)],
    ]) {
      await checkByKey(fixture.context, drawKeys('int', distinct, length), 'uint', 'affine', length % 4);
    }
  });

  test('keys that are all different', () =>
    checkByKey(fixture.context, randomArray('int', 17_000, 1), 'uint', 'affine'));

  test('0 and -0 are one key, and so are all NaNs', async () => {
    const keys = drawKeys('float', [0, -0, NaN, Infinity, -Infinity, 1e-40, -1e-40, -2.5], 17_001);
    new Uint32Array(keys.buffer).set([0xffc00001, 0x7f800001], 7);
    await checkByKey(fixture.context, keys, 'uint', 'affine');
  });

  test('narrow keys', async () => {
    await checkByKey(fixture.context, drawKeys('char', [-128, -1, 127], 999), 'uint', 'affine', 1);
    await checkByKey(fixture.context, randomArray('ushort', 999, 1), 'uint', 'affine');
  });

  test('64-bit keys and values', async () => {
    await checkByKey(fixture.context, drawKeys('long', [-3n, 0n, 2n], 999), 'double', 'max');
    await checkByKey(fixture.context, drawKeys('double', [-1e300, -0, 0, 0.1, NaN], 999), 'long', 'sum');
  });

  test('on a checked big-endian device', async () => {
    const context = await open([wasmDescribedAs({ checked: true, byteOrder: 'big' }, description)]);
    onTestFinished(() => context.dispose());
    await checkByKey(context, FEW.subarray(0, 9001), 'float', 'sum');
    await checkByKey(context, SCATTERED.subarray(0, 2500), 'float', 'sum');
  });

  test('a long sum of floats is not rounded away', async () => {
    const { context } = fixture;
    const [keys, values] = [context.createBuffer('int', 200_000), context.createBuffer('float', 200_000)];
    values.fill(0.1);
    expect((await (await reduceByKey(keys, values)).values.read())[0]).toBeCloseTo(20_000, 1);
  });
});

describe('a call', () => {
  const fixture = useContext(() => open([wasmDescribedAs({}, {})]));

  test('takes its place in the queue at once', async () => {
    const x = fixture.context.createBuffer('int', [3, 1, 3]);
    const result = reduceByKey(x, x);
    x.fill(0);
    x.dispose();
    expect([...(await (await result).values.read())]).toEqual([1, 6]);
  });

  test('names what is wrong', async () => {
    const make = (type, length) => fixture.context.createBuffer(type, length);
    await expect(reduceByKey(make('int', 3), make('int', 2))).rejects.toThrow('must have 3 elements; it has 2');
    await expect(reduceByKey(make('half', 3), make('int', 3))).rejects.toThrow('key buffer of reduceByKey must be');
    await expect(reduceByKey(make('int', 3), [1, 2, 3])).rejects.toThrow('value buffer of reduceByKey must be');
    await expect(reduceByKey(make('int', 3), make('int', 3), { axis: 0 })).rejects.toThrow('no option "axis"');
  });
});
