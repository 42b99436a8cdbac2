import { filter } from '@kernelport/algorithms';
import { arrayOf, structOf, typeOf } from '@kernelport/core';
import { describe, expect, test } from 'vitest';
import {
  DEVICES,
  expectValues,
  forAwkwardViews,
  GPU,
  open,
  randomArray,
  randomNumbers,
  useContext,
  viewOf,
  wasmDescribedAs,
} from './support.js';

const NVIDIA = { type: 'gpu', vendorId: 0x10de, extensions: ['cl_nv_compiler_options'] };

/** The seed decides whether none, few, half or all are kept. Disposing each result leaves the pool dirty. */
async function checkFilter(context, { length, offset, seed }, indices) {
  const data = randomNumbers('float', length, seed);
  const t = [2, 0, 0.96875, -2][seed & 3];
  using kept = await filter({ x: viewOf(context, data, offset).buffer, t }, 'x > t && i != 5', { indices });
  const places = Uint32Array.from(data.keys()).filter((i) => data[i] > t && i !== 5);
  expect(kept.type.name).toBe(indices ? 'uint' : 'float');
  expectValues(await kept.read(), indices ? places : Array.from(places, (i) => data[i]));
}

/** Keeps elements by another buffer's flags, and compares their bytes. */
async function checkElements(context, type, length) {
  const { size } = typeOf(type);
  const [bytes, flags] = [randomArray('uchar', length * size, 1), randomArray('char', length, 2)];
  const x = context.createBuffer(bytes).as(type);
  using kept = await filter({ x, flag: context.createBuffer(flags) }, 'flag < 0');
  expect(kept.type).toBe(x.type);
  expectValues(
    await kept.as('uchar').read(),
    bytes.filter((_, i) => flags[Math.floor(i / size)] < 0),
  );
}

describe.each(Object.keys(DEVICES))('on %s', (name) => {
  const fixture = useContext(DEVICES[name]);

  test('filter keeps elements in order', () => forAwkwardViews((view) => checkFilter(fixture.context, view), 16));
  test('filter gives indices', () => checkFilter(fixture.context, { length: 50_001, offset: 0, seed: 1 }, true));
  test.each(['uchar', 'double', 'float4'])('filter copies %s', (type) => checkElements(fixture.context, type, 20_001));
});

describe.each([
  ['a checked GPU', { checked: true }, GPU],
  ['a big-endian GPU', { byteOrder: 'big' }, GPU],
  ['a GPU that binds 64 KiB at most', {}, { type: 'gpu', limits: { maxBufferArgumentBytes: 65536 } }],
  ['a checked NVIDIA GPU, which takes one pass', { checked: true }, NVIDIA],
  ['a checked CPU', { checked: true }, {}],
])('as %s', (_, options, description) => {
  const fixture = useContext(() => open([wasmDescribedAs(options, description)]));

  test.each([
    [{ length: 40_003, offset: 0, seed: 1 }, false],
    [{ length: 33_000, offset: 0, seed: 2 }, true],
    [{ length: 8192, offset: 1, seed: 3 }, false],
  ])('filter takes %j, with indices: %s', (view, indices) => checkFilter(fixture.context, view, indices));

  test('filter copies longs', () => checkElements(fixture.context, 'long', 12_000));
  test('filter copies structs', () => checkElements(fixture.context, structOf({ a: arrayOf('short', 3) }), 17_000));
});

describe('filter', () => {
  const fixture = useContext(DEVICES.wasm ?? Object.values(DEVICES)[0]);

  test('reads fields, and takes a fraction for true', async () => {
    const p = fixture.context.createBuffer(structOf({ id: 'int', mass: 'float' }), [
      { id: 1, mass: 0 },
      { id: 2, mass: 0.25 },
    ]);
    expect([...(await (await filter({ p }, 'p.mass', { indices: true })).read())]).toEqual([1]);
  });

  test('refuses a condition that is a vector', () =>
    expect(filter({ v: fixture.context.createBuffer('int2', 1) }, 'v > 0')).rejects.toThrow('use any() or all()'));
});
