import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ArgumentError, arrayOf, fromHalf, pack, padTriples, structOf, toHalf, typeOf, unpack } from '../dist/index.js';
import { openToys, ToyDevice } from './toy.js';

const SCALARS = {
  char: ['setInt8', 1, fc.integer({ min: -128, max: 127 })],
  uchar: ['setUint8', 1, fc.nat(255)],
  short: ['setInt16', 2, fc.integer({ min: -32768, max: 32767 })],
  ushort: ['setUint16', 2, fc.nat(65535)],
  int: ['setInt32', 4, fc.integer()],
  uint: ['setUint32', 4, fc.nat(2 ** 32 - 1)],
  long: ['setBigInt64', 8, fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)],
  ulong: ['setBigUint64', 8, fc.bigInt(0n, 2n ** 64n - 1n)],
  float: ['setFloat32', 4, fc.float({ noNaN: true })],
  double: ['setFloat64', 8, fc.double({ noNaN: true })],
};

const { type: anyType } = fc.letrec((tie) => ({
  type: fc.oneof({ maxDepth: 2 }, tie('named'), tie('array'), tie('struct')),
  named: fc
    .tuple(fc.constantFrom(...Object.keys(SCALARS)), fc.constantFrom('', '', 2, 3, 4, 8, 16))
    .map((parts) => typeOf(parts.join(''))),
  array: fc.tuple(tie('type'), fc.integer({ min: 1, max: 3 })).map(([element, length]) => arrayOf(element, length)),
  struct: fc
    .array(tie('type'), { minLength: 1, maxLength: 4 })
    .map((types) => structOf(Object.fromEntries(types.map((type, i) => [`f${i}`, type])))),
}));

function valuesOf(type) {
  const list = (element) => fc.array(element, { minLength: type.length, maxLength: type.length });
  if (type.kind === 'scalar') return SCALARS[type.name][2];
  if (type.kind === 'vector') return list(SCALARS[type.component][2]);
  if (type.kind === 'array') return list(valuesOf(type.element));
  return fc.record(Object.fromEntries(type.fields.map((field) => [field.name, valuesOf(field.type)])), {
    noNullPrototype: true,
  });
}

/** The reference: each scalar written with DataView. */
function put(view, at, type, value, little) {
  if (type.kind === 'scalar') view[SCALARS[type.name][0]](at, value, little);
  else if (type.kind === 'struct')
    for (const field of type.fields) put(view, at + field.offset, field.type, value[field.name], little);
  else {
    const element = type.element ?? typeOf(type.component);
    for (const [i, item] of value.entries()) put(view, at + i * element.size, element, item, little);
  }
}

function reference(type, values, byteOrder, start = 0) {
  const view = new DataView(new ArrayBuffer(start + type.size * values.length));
  for (const [i, value] of values.entries()) put(view, start + i * type.size, type, value, byteOrder === 'little');
  return new Uint8Array(view.buffer);
}

const typedValues = anyType.chain((type) =>
  fc.tuple(fc.constant(type), fc.array(valuesOf(type), { minLength: 1, maxLength: 3 })),
);

test("buffers and byte buffers hold what DataView writes, in each device's order", async () => {
  const { context } = await openToys([new ToyDevice(), new ToyDevice({ byteOrder: 'big' })]);
  const property = fc.asyncProperty(typedValues, async ([type, values]) => {
    expect(unpack(type, pack(type, values))).toEqual(values);
    const bytes = context.createByteBuffer();
    bytes.append('uchar', 0);
    expect(bytes.appendArray(type, values)).toBe(type.alignment);
    const shared = context.createSharedBuffer(bytes);
    const travelling = context.createBuffer(type, values);
    for (const device of context.devices.toReversed()) {
      expect(await shared.read({ device })).toEqual(reference(type, values, device.byteOrder, type.alignment));
      expect(await travelling.as('uchar').read({ device })).toEqual(reference(type, values, device.byteOrder));
      expect(unpack(type, await travelling.read({ device }))).toEqual(values);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 200 });
});

test('a shared buffer keeps its copies apart, and its access is enforced', async () => {
  const { context, add } = await openToys([new ToyDevice(), new ToyDevice({ byteOrder: 'big' })]);
  const [little, big] = context.devices;
  const bytes = context.createByteBuffer();
  bytes.append('int', 5);
  const [readable, writable] = ['read', 'write'].map((access) => context.createSharedBuffer(bytes, { access }));
  add.launch([writable, readable, 1], { global: 1, device: big });
  expect([...(await writable.read({ device: big })), ...(await writable.read({ device: little }))]).toEqual([
    0, 0, 0, 6, 5, 0, 0, 0,
  ]);
  writable.as('int').fill(9);
  expect([...(await writable.read({ device: big })), ...(await writable.read({ device: little }))]).toEqual([
    0, 0, 0, 9, 9, 0, 0, 0,
  ]);
  expect(() => add.launch([readable, readable, 1], { global: 1 })).toThrow(
    /out .* may be written, but .* access is 'read'/,
  );
  expect(() => add.launch([writable, writable, 1], { global: 1 })).toThrow(
    /in .* is only read, but .* access is 'write'/,
  );
});

test.each([
  ['opencl-c', [0, 16, 32, 36], 48],
  ['wgsl', [0, 16, 28, 32], 48],
  ['std430', [0, 16, 28, 32], 48],
  ['std140', [0, 16, 28, 32], 64],
  ['wgsl-uniform', [0, 16, 28, 32], 64],
  [{ vectors: { 3: { size: 3, alignment: 1 } }, aggregateAlignment: 1 }, [0, 4, 16, 20], 28],
])('%j lays a struct out by its own rules', (rules, offsets, size) => {
  const type = structOf({ a: 'float', b: 'float3', c: 'uint', d: arrayOf('float', 2, rules) }, rules);
  expect([type.fields.map(({ offset }) => offset), type.size]).toEqual([offsets, size]);
});

test("a plugin's own rules serve byte buffers, and are checked", async () => {
  const { context } = await openToys([new ToyDevice()]);
  const layout = { vectors: { 3: { size: 3, alignment: 1 } }, aggregateAlignment: 1 };
  const bytes = context.createByteBuffer({ layout });
  expect([bytes.append('float', 1), bytes.appendArray('float3', Float32Array.of(2, 3, 4, 5, 6, 7))]).toEqual([0, 4]);
  expect([...new Float32Array(bytes.getBytes().buffer)]).toEqual([1, 2, 3, 4, 5, 6, 7]);
  expect(() => arrayOf('float', 2, 'std999')).toThrow(/Layout rules are one of opencl-c, wgsl, .*got "std999"/);
  expect(() => arrayOf('float', 2, { ...layout, aggregateAlignment: 12 })).toThrow(/power of two; got 12/);
  expect(() => arrayOf('float', 2, { ...layout, vectors: { 3: { size: 2, alignment: 1 } } })).toThrow(/vector of 3/);
});

test('a byte buffer takes a matrix flat or by columns, and is unchanged by a value that does not fit', async () => {
  const { context } = await openToys([new ToyDevice()]);
  const bytes = context.createByteBuffer({ layout: 'wgsl' });
  const matrix = arrayOf('float3', 2, 'wgsl');
  expect([
    bytes.append('float3', [1, 2, 3]),
    bytes.append('float', 4),
    bytes.append(matrix, [1, 2, 3, 4, 5, 6]),
  ]).toEqual([0, 12, 16]);
  expect(() =>
    bytes.append(matrix, [
      [1, 2, 3],
      [4, 'x', 6],
    ]),
  ).toThrow('The value, at [1][1], must be a number (float); got "x"');
  expect([...new Float32Array(bytes.getBytes().buffer)]).toEqual([1, 2, 3, 4, 1, 2, 3, 0, 4, 5, 6, 0]);
  expect(() => bytes.getBytes('big')).toThrow(ArgumentError);
});

test('every half survives a round trip, and numbers between two go to the even one', () => {
  for (let bits = 0; bits < 0x7c00; bits++) {
    const [value, next] = [fromHalf(bits), bits === 0x7bff ? 65536 : fromHalf(bits + 1)];
    const got = [toHalf(value), toHalf(-value), toHalf((value + next) / 2), toHalf(value + (next - value) * 0.51)];
    if (`${got}` !== `${[bits, bits | 0x8000, bits + (bits & 1), bits + 1]}`) expect.fail(`${bits} gave ${got}`);
  }
  expect([fromHalf(0x3c00), fromHalf(1), fromHalf(0xfc00), fromHalf(toHalf(NaN)), toHalf(1e9)]).toEqual([
    1,
    2 ** -24,
    -Infinity,
    NaN,
    0x7c00,
  ]);
});

test('padTriples spreads triples to a stride of four', () => {
  expect(padTriples(Buffer.from([1, 2, 3, 4, 5, 6]))).toEqual(Uint8Array.of(1, 2, 3, 0, 4, 5, 6, 0));
  expect(() => padTriples(new Float32Array(4))).toThrow(/multiple of 3; got 4 values/);
});

test.each([
  ['uchar', 256, /from 0 to 255/],
  ['int', 1.5, /whole number/],
  ['ulong', 2 ** 53, /bigint or safe integer/],
  ['long', 2n ** 63n, /to 9223372036854775807/],
  ['float2', [1], /a list of 2/],
  [structOf({ a: 'int' }), { a: 1, b: 2 }, /no "b"/],
  [structOf({ a: 'int' }), {}, /at \.a, .* got undefined/],
  ['f32', 1, /Unknown type "f32"/],
])('refuses a value that does not fit (%#)', (type, value, message) => {
  expect(() => pack(type, [value])).toThrow(message);
});

test('fill takes a vector, or one number for all of its components', async () => {
  const { context } = await openToys([new ToyDevice({ byteOrder: 'big' })]);
  const pairs = context.createBuffer('float2', 2);
  pairs.fill(1.5);
  pairs.subarray(1).fill([2, 3]);
  expect(await pairs.read()).toEqual(Float32Array.of(1.5, 1.5, 2, 3));
});
