import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { gather, transpose } from '@kernelport/algorithms';
import { ArgumentError, arrayOf, LimitError, structOf, typeOf } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';
import { describe, expect, test } from 'vitest';
import { arrayTypes } from '../support/array-types.js';
import {
  DEVICES,
  expectValues,
  forAwkwardViews,
  open,
  randomArray,
  useContext,
  viewOf,
  wasmDescribedAs,
} from './support.js';

const TYPES = {
  float: typeOf('float'),
  uchar: typeOf('uchar'),
  'a struct of 12 bytes': structOf({ id: 'int', weight: 'float', kind: 'uchar' }),
  half: typeOf('half'),
  double: typeOf('double'),
  float3: typeOf('float3'),
  'three bytes': arrayOf('uchar', 3),
  'a row of 40 floats': arrayOf('float', 40),
};
const ALL = Object.keys(TYPES);
const FEW = ALL.slice(0, 3);

/** A view of random elements, whose `read` gives their bytes. */
function elementsOf(context, type, length, offset, seed) {
  const bytes = randomArray('uchar', length * type.size, seed);
  const { buffer, read } = viewOf(context, bytes, offset * type.size);
  return { buffer: buffer.as(type), bytes, read };
}

function pick(bytes, size, positions) {
  const picked = new Uint8Array(positions.length * size);
  for (let i = 0; i < picked.length; i++) picked[i] = bytes[positions[Math.floor(i / size)] * size + (i % size)];
  return picked;
}

async function expectGather(context, type, indexType, count, offset, seed) {
  const length = indexType.endsWith('char') ? 127 : 1009;
  const positions = randomArray('uint', count, seed).map((word) => word % length);
  const typed = arrayTypes[indexType].from(positions, indexType.endsWith('long') ? BigInt : Number);
  const x = elementsOf(context, type, length, offset, seed);
  const out = elementsOf(context, type, count, offset, 0);
  expect(await gather(x.buffer, viewOf(context, typed, offset).buffer, { out: out.buffer })).toBe(out.buffer);
  expectValues(await out.read(), pick(x.bytes, type.size, positions));
}

async function expectTranspose(context, type, [rows, columns], offset) {
  const length = rows * columns;
  const [x, out] = [1, 2].map((seed) => elementsOf(context, type, length, offset, seed));
  expect(await transpose(x.buffer, { shape: [rows, columns], out: out.buffer })).toBe(out.buffer);
  const positions = Uint32Array.from({ length }, (_, i) => (i % rows) * columns + Math.floor(i / rows));
  expectValues(await out.read(), pick(x.bytes, type.size, positions));
}

const SHAPES = [
  [0, 5],
  [1, 7],
  [2, 2],
  [67, 131],
  [132, 68],
  [3, 1500],
  [4, 1100],
].flatMap((shape) => [shape, shape.toReversed()]);

const PLACES = {
  ...DEVICES,
  'a checked GPU': () => open([wasmDescribedAs({ checked: true }, { type: 'gpu' })]),
};

describe.each(Object.keys(PLACES))('on %s', (name) => {
  const holder = useContext(PLACES[name]);
  const types = name === 'PoCL' || name === 'WebGPU' ? FEW : ALL;

  test.each(types)('transpose moves %s', async (type) => {
    for (const shape of SHAPES) await expectTranspose(holder.context, TYPES[type], shape, 0);
    if (type === 'float' || types === ALL) await expectTranspose(holder.context, TYPES[type], [36, 40], 1);
  });

  test.each(types)('gather moves %s', async (type) => {
    for (const count of [0, 1, 2051]) await expectGather(holder.context, TYPES[type], 'uint', count, 0, 3);
    if (type === 'float' || types === ALL) await expectGather(holder.context, TYPES[type], 'uint', 77, 3, 4);
  });

  test.each([
    ['uint', 3, 4294967295],
    ['int', -1, 3],
    ['long', 2n ** 32n, -1n],
    ...(types === ALL
      ? [
          ['ulong', 2n ** 64n - 1n, 3n],
          ['char', -128, 3],
        ]
      : []),
  ])('reading what a %s index of %s gathered is an error', async (type, first, later) => {
    const { context } = holder;
    const x = context.createBuffer('float', [1, 2, 3]);
    const indices = new arrayTypes[type](9000).fill(later, 5001).fill(first, 5000, 5001);
    const picked = await gather(x, context.createBuffer(indices));
    await expect(picked.read()).rejects.toThrow(`indices[5000] is ${first}, out of range for an input of 3 elements`);
    await context.finish();
    // The next call has the same scratch memory.
    picked.dispose();
    expectValues(await (await gather(x, context.createBuffer(type, 9000))).read(), new Float32Array(9000).fill(1));
  });

  test('any index is out of range for an empty input', async () => {
    const picked = await gather(holder.context.createBuffer('float', 0), holder.context.createBuffer('uint', 2));
    await expect(picked.read()).rejects.toThrow('indices[0] is 0, out of range for an input of 0 elements');
  });
});

describe('on the built-in device', () => {
  const holder = useContext(() => open([wasm()]));
  const floats = (values) => holder.context.createBuffer('float', values);
  const uints = (values) => holder.context.createBuffer('uint', values);

  test.each(['uint', 'int', 'long', 'ushort', 'uchar'])('gather takes any length of %s indices', (indexType) =>
    forAwkwardViews(
      ({ length, offset, seed }) => expectGather(holder.context, TYPES.float, indexType, length, offset, seed),
      6,
    ),
  );

  test('a view that is not aligned for its type is moved in smaller parts', async () => {
    const x = floats([0, 1, 2, 3, 4, 5, 6, 7, 8]).subarray(1).as('float2');
    expect([...(await (await transpose(x, { shape: [2, 2] })).read())]).toEqual([1, 2, 5, 6, 3, 4, 7, 8]);
    expect([...(await (await gather(x, uints([3, 0]))).read())]).toEqual([7, 8, 1, 2]);
  });

  test('out may overlap the inputs', async () => {
    const x = uints([5, 4, 3, 2, 1, 0]);
    transpose(x, { shape: [2, 3], out: x });
    expect([...(await x.read())]).toEqual([5, 2, 4, 1, 3, 0]);
    gather(x, x, { out: x });
    expect([...(await x.read())]).toEqual([0, 4, 3, 2, 1, 5]);
  });

  test('inputs may be disposed at once, and a result has their type', async () => {
    const [x, indices] = [holder.context.createBuffer('int2', Int32Array.of(1, 2, 3, 4, 5, 6, 7, 8)), uints([1])];
    const calls = [gather(x, indices), transpose(x, { shape: [2, 2] })];
    x.dispose();
    indices.dispose();
    const [picked, turned] = await Promise.all(calls);
    expect([picked.type.name, ...(await picked.read())]).toEqual(['int2', 3, 4]);
    expect([turned.type.name, ...(await turned.read())]).toEqual(['int2', 1, 2, 5, 6, 3, 4, 7, 8]);
  });

  test('a bad index spoils what is computed from the result, and finish reports it once', async () => {
    const [picked, again] = [floats(2), floats(2)];
    gather(floats(2), uints([0, 2]), { out: picked });
    gather(picked, uints([0, 0]), { out: again });
    await expect(holder.context.finish()).rejects.toThrow('indices[1] is 2');
    await holder.context.finish();
    await expect(again.read()).rejects.toThrow(ArgumentError);
    gather(floats([8, 9]), uints([1, 0]), { out: picked });
    expect([...(await picked.read())]).toEqual([9, 8]);
  });

  test('spoilt indices are one failure, though they are out of range too', async () => {
    const indices = await gather(uints([7]), uints([0, 1]));
    const picked = await gather(floats(2), indices);
    await expect(picked.read()).rejects.toThrow('indices[1] is 1, out of range for an input of 1 elements');
    await holder.context.finish();
  });

  test('with a signal, the call itself rejects, for a bad index or for an abort', async () => {
    const controller = new AbortController();
    const { signal } = controller;
    await expect(gather(floats(2), uints([2]), { signal })).rejects.toThrow('indices[0] is 2');
    const out = floats(1);
    const call = gather(floats(2), uints([2]), { signal, out });
    controller.abort(new Error('too late'));
    await expect(call).rejects.toThrow('too late');
    await expect(out.read()).rejects.toThrow('too late');
    await holder.context.finish();
  });

  test('a bad index that nobody looks at does not end the process', async () => {
    const script = `
      import { gather } from '@kernelport/algorithms';
      import { PluginRegistry } from '@kernelport/core';
      import { wasm } from '@kernelport/wasm';
      const context = await new PluginRegistry([wasm()]).createContext();
      const x = context.createBuffer('uint', [5]);
      gather(x, x);
      const good = await gather(x, context.createBuffer('uint', 1));
      console.log(String(await good.read()));`;
    const options = { cwd: import.meta.dirname };
    const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], options);
    expect(stdout).toBe('5\n');
  });

  const pairs = (second) => holder.context.createBuffer(structOf({ a: 'int', b: second }), 1);

  test('out may be of an equal struct', async () => {
    const out = pairs('float');
    expect(await gather(pairs('float'), uints(1), { out })).toBe(out);
  });

  test.each([
    [() => gather(floats(2), floats(2)), /indices must be a buffer of uint, int.*got a buffer of float/],
    [() => gather(floats(2), [0, 1]), /indices must be a buffer; got a list/],
    [() => gather(holder.context.createBuffer(new ArrayBuffer(4)), uints(1)), /got an untyped buffer/],
    [() => gather(floats(2), uints(3), { out: floats(2) }), /out must have 3 elements/],
    [() => gather(floats(2), uints(3), { out: uints(3) }), /out must be a buffer of float/],
    [() => gather(pairs('float'), uints(1), { out: pairs('int') }), /laid out as the input is/],
    [() => transpose(floats(6)), /shape must be two numbers.*got undefined/],
    [() => transpose(floats(6), { shape: [1, 2, 3] }), /shape must be two numbers/],
    [() => transpose(floats(6), { shape: [1.5, 4] }), /rows of shape must be a whole number/],
    [() => transpose(floats(6), { shape: [2, 4] }), /shape \[2, 4\] has 8 elements, and the input has 6/],
    [() => transpose(floats(6), { shape: [2, 3], axes: [1, 0] }), /no option "axes"/],
  ])('mistake %# is refused', async (call, message) => {
    await expect(call()).rejects.toThrow(ArgumentError);
    await expect(call()).rejects.toThrow(message);
  });
});

describe('on a big-endian device with small bindings', () => {
  const limits = { maxBufferArgumentBytes: 8192 };
  const holder = useContext(() => open([wasmDescribedAs({ byteOrder: 'big' }, { limits })]));

  test('gather takes indices in pieces, and counts a position from the first', async () => {
    const { context } = holder;
    await expectGather(context, TYPES.double, 'long', 5000, 0, 5);
    const indices = context.createBuffer(new BigInt64Array(5000).fill(-2n, 3000));
    const picked = await gather(context.createBuffer('double', 1), indices);
    await expect(picked.read()).rejects.toThrow('indices[3000] is -2,');
    await context.finish();
  });

  test('values keep their byte order', async () => {
    const turned = await transpose(holder.context.createBuffer('double', [1, 2, 3, 4]), { shape: [2, 2] });
    expect([...(await turned.read())]).toEqual([1, 3, 2, 4]);
  });

  test('an input that does not fit one binding is refused', async () => {
    const x = holder.context.createBuffer('uint', 4096);
    await expect(gather(x, x)).rejects.toThrow(LimitError);
    await expect(transpose(x, { shape: [64, 64] })).rejects.toThrow(LimitError);
  });
});
