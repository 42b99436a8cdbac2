import { fft } from '@kernelport/algorithms';
import { clc } from '@kernelport/clc';
import { ArgumentError, LimitError } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { referenceFft, relativeError } from './fft-reference.js';
import { DEVICES, open, randomNumbers, useContext, viewOf, wasmDescribedAs } from './support.js';

interface Case {
  readonly type?: 'float2' | 'double2' | 'float' | 'double';
  readonly shape: number[];
  readonly batch?: number;
  readonly inverse?: boolean;
  readonly hasOut?: boolean;
  /** In elements. A half starts the view within one. */
  readonly offset?: number;
}

/** The bounds that docs/algorithms/fft.md states. */
const MAX_ERROR = { float: 6e-7, double: 2e-15 };
/** From this many elements, a GPU gets a kernel for each length. */
const MANY = 2 ** 18;

const sizeOf = (shape: number[]): number => shape.reduce((size, side) => size * side);

/** A long batch repeats three transforms, so that the reference stays quick. */
async function check(context, { type = 'float2', shape, batch = 1, inverse, hasOut, offset = 0 }: Case): Promise<void> {
  const precision = type.startsWith('float') ? 'float' : 'double';
  const parts = type === precision ? 1 : 2;
  const [size, length] = [sizeOf(shape), sizeOf(shape) * batch];
  const distinct = randomNumbers(precision, Math.min(batch, 3) * size * parts, length);
  const data = new distinct.constructor(length * parts).map((_, i) => distinct[i % distinct.length]);
  const complex = parts === 2 ? distinct : [...distinct].flatMap((value) => [value, 0]);
  const reference = referenceFft(complex, shape, inverse);
  const expected = new Float64Array(2 * length).map((_, i) => reference[i % reference.length]);

  const input = viewOf(context, data, offset * parts);
  const given = hasOut ? viewOf(context, new data.constructor(2 * length).fill(Number.NaN), 2 * offset) : undefined;
  const [z, out] = [input.buffer.as(type), given?.buffer.as(`${precision}2`)];
  const result = await fft(z, { shape, inverse, out });
  const inPlace = parts === 2 && !hasOut;
  if (inPlace || hasOut) expect(result).toBe(out ?? z);
  else expect([result.type.name, result.length]).toEqual([`${precision}2`, length]);
  const actual = await (inPlace ? input : (given ?? result)).read();
  expect(relativeError(actual, expected)).toBeLessThan(MAX_ERROR[precision]);
  if (!inPlace) expect(relativeError(await input.read(), data)).toBe(0);
}

function checkRandomCases(context, numRuns: number): Promise<void> {
  const sides = (count: number, max: number) =>
    fc.array(fc.integer({ min: 1, max }), { minLength: count, maxLength: count });
  const cases = fc.record({
    type: fc.constantFrom('float2', 'float2', 'double2', 'float', 'double'),
    shape: fc.oneof(sides(1, 3000), sides(2, 80), sides(3, 14)),
    batch: fc.integer({ min: 1, max: 5 }),
    inverse: fc.boolean(),
    hasOut: fc.boolean(),
    offset: fc.nat(3),
  });
  const property = fc.asyncProperty(cases, (given) => check(context, given));
  return fc.assert(property, { seed: 7, numRuns, endOnFailure: true });
}

const gpuLike = (options, limits = {}) => open([wasmDescribedAs(options, { type: 'gpu', limits })]);

describe.each(Object.keys(DEVICES))('on %s', (name) => {
  const fixture = useContext(DEVICES[name]);

  test.each<Case>([
    { shape: [1000] },
    { shape: [2000], offset: 0.5 },
    { shape: [2 * 3 * 5 * 7 * 11], batch: 3, inverse: true },
    { shape: [1009], batch: 2 },
    { shape: [12, 67, 5], hasOut: true, offset: 1 },
    { shape: [1024], batch: MANY / 1024 + 1 },
    { shape: [360], type: 'double2' },
  ])('%j', (given) => check(fixture.context, given));
});

describe('on the built-in device', () => {
  const fixture = useContext(() => open([wasm()]));

  test('every length up to 130', async () => {
    for (let length = 1; length <= 130; length++) await check(fixture.context, { shape: [length], batch: 9 });
  });

  test('random shapes, types and views', () => checkRandomCases(fixture.context, 60));

  test.each<Case>([
    { shape: [2 ** 17], inverse: true },
    { shape: [2 ** 17], hasOut: true },
    { shape: [300, 260] },
    { shape: [1, 1], batch: 5, type: 'float' },
  ])('%j', (given) => check(fixture.context, given));

  test.each(['float', 'double'])('a prime whose square passes 32 bits, in %s', async (precision) => {
    const [length, at] = [100_003, 77_777];
    const z = fixture.context.createBuffer(`${precision}2`, length);
    z.subarray(at, at + 1).write([[1, 0]]);
    const expected = new Float64Array(2 * length).map((_, i) => {
      const angle = (2 * Math.PI * ((((i >> 1) * at + (length >> 1)) % length) - (length >> 1))) / length;
      return i % 2 === 0 ? Math.cos(angle) : -Math.sin(angle);
    });
    expect(relativeError(await (await fft(z)).read(), expected)).toBeLessThan(MAX_ERROR[precision]);
  });

  test('a missing shape or batch follows from the length', async () => {
    const spectrum = async (options) => [
      ...(await (await fft(fixture.context.createBuffer('float', [1, 2, 3, 4]), options)).read()),
    ];
    expect(await spectrum(undefined)).toEqual([10, 0, -2, 2, -2, 0, -2, -2]);
    expect(await spectrum({ batch: 2 })).toEqual([3, 0, -1, 0, 7, 0, -1, 0]);
    expect(await spectrum({ shape: [2] })).toEqual([3, 0, -1, 0, 7, 0, -1, 0]);
  });

  test.each([{}, { shape: [8] }, { shape: [0, 3] }, { batch: 0 }, { batch: 4 }])(
    'no elements, with %j',
    async (options) => {
      const result = await fft(fixture.context.createBuffer('float', 0), options);
      expect([result.type.name, result.length]).toEqual(['float2', 0]);
    },
  );

  test('out may be another view of the same elements', async () => {
    const data = randomNumbers('float', 4096, 1);
    const z = fixture.context.createBuffer('float2', data);
    await fft(z, { out: z.subarray(0) });
    expect(relativeError(await z.read(), referenceFft(data, [2048]))).toBeLessThan(MAX_ERROR.float);
  });

  test('calls keep their order without being awaited', async () => {
    const data = randomNumbers('float', 2 * 67, 1);
    const [z, out] = [fixture.context.createBuffer('float2', data), fixture.context.createBuffer('float2', 67)];
    fft(z);
    fft(z, { inverse: true, out });
    z.dispose();
    expect(relativeError(await out.read(), data)).toBeLessThan(2 * MAX_ERROR.float);
  });

  test('a new length builds nothing', async () => {
    await fft(fixture.context.createBuffer('float2', 67));
    const createProgram = vi.spyOn(fixture.context, 'createProgram');
    for (const length of [4000, 4001, 4002, 2 ** 19]) await fft(fixture.context.createBuffer('float2', length));
    expect(createProgram).not.toHaveBeenCalled();
  });

  test.each([
    ['int2', {}, 'fft takes a buffer of float2, double2, float, double; got a buffer of int2'],
    ['float2', { shape: 12 }, 'shape must be a list of one to three lengths; got 12'],
    ['float2', { shape: [1, 2, 2, 3] }, 'got a list of 4'],
    ['float2', { shape: [1.5] }, 'A length in shape must be a whole number'],
    ['float2', { shape: [0] }, 'a shape of 0 needs none'],
    ['float2', { shape: [2, 4] }, 'The buffer has 12 elements, and a shape of 2 × 4 needs a multiple of 8'],
    ['float2', { shape: [4], batch: 2 }, 'needs 8, in a batch of 2'],
    ['float2', { batch: 5 }, "A batch of 5 does not divide the buffer's 12 elements"],
    ['float2', { batch: 0 }, 'A batch of 0 does not divide'],
    ['float2', { inverse: 1 }, 'inverse must be true or false'],
    ['float2', { axis: 0 }, 'fft has no option "axis"'],
    ['float2', { out: null }, 'out must be a buffer'],
  ])('refuses %s with %j', async (type, options, message) => {
    const refused = fft(fixture.context.createBuffer(type, 12), options);
    await expect(refused).rejects.toThrow(ArgumentError);
    await expect(refused).rejects.toThrow(message);
  });

  test('refuses an out of the wrong type or length, or one that overlaps in part', async () => {
    const z = fixture.context.createBuffer('float2', 12);
    const real = z.as('float').subarray(0, 12);
    await expect(fft(real, { out: real })).rejects.toThrow('out must be a buffer of float2; got a buffer of float');
    await expect(fft(z, { out: z.subarray(1) })).rejects.toThrow('out must have 12 elements');
    await expect(fft(z.subarray(0, 8), { out: z.subarray(4) })).rejects.toThrow('or not overlap it');
    await expect(fft(real, { out: z })).rejects.toThrow('or not overlap it');
  });
});

describe("with a GPU's kernels", () => {
  const fixture = useContext(() => gpuLike({}));

  test('random shapes, types and views', () => checkRandomCases(fixture.context, 20));

  test.each<Case>([
    { shape: [3 * 7 * 11 * 13], inverse: true },
    { shape: [5000], hasOut: true, offset: 1 },
    { shape: [90, 6], type: 'float' },
    { shape: [131], type: 'double2' },
  ])('many of %j', (given) => check(fixture.context, { ...given, batch: Math.ceil(MANY / sizeOf(given.shape)) }));
});

describe('on the checked device', () => {
  const fixture = useContext(() => gpuLike({ checked: true }));

  test.each<Case>([{ shape: [67, 3, 10] }, { shape: [600], batch: Math.ceil(MANY / 600) }])('%j', (given) =>
    check(fixture.context, given),
  );
});

describe('on a small big-endian device', () => {
  const limits = { maxBufferArgumentBytes: 2 ** 16, maxGroupItems: 32, localMemoryBytes: 2048 };
  const fixture = useContext(() => gpuLike({ byteOrder: 'big' }, limits));

  test.each<Case>([
    { shape: [1000], batch: 21 },
    { shape: [1009], batch: 21, hasOut: true },
  ])('a batch goes in pieces: %j', (given) => check(fixture.context, given));

  test('one transform must fit', async () => {
    await expect(fft(fixture.context.createBuffer('float2', 10_000))).rejects.toThrow('over the limit of 8192');
    const prime = fixture.context.createBuffer('float2', 4001);
    await expect(fft(prime)).rejects.toThrow(LimitError);
    expect((await prime.read()).length).toBe(8002);
  });
});

test('doubles are refused where they would be taken for floats', async () => {
  const context = await open([webgpu(), clc({ narrowDoubles: true })]);
  await expect(fft(context.createBuffer('double2', 8))).rejects.toThrow(/double/);
  await context.dispose();
});
