import { histogram, matmul, reduce, releaseScratch, scan, sort } from '@kernelport/algorithms';
import { ArgumentError, BuildError, DisposedError, LimitError } from '@kernelport/core';
import { KernelCheckError, wasm } from '@kernelport/wasm';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openPage } from '../support/browser.js';
import { DEVICES, open, useContext, wasmDescribedAs } from './support.js';

const fixture = useContext(DEVICES.wasm);
const ints = (...values) => fixture.context.createBuffer('int', values);
const floats = (...values) => fixture.context.createBuffer('float', values);
const listOf = async (buffer) => [...(await (await buffer).read())];

async function openForTest(...args) {
  const context = await open(...args);
  onTestFinished(() => context.dispose());
  return context;
}

describe('bad input', () => {
  const square = { m: 1, n: 1, k: 1 };
  const twice = (use) => use(floats(1));

  test.each([
    [() => reduce(Float32Array.of(1)), 'Pass it to createBuffer first'],
    [() => reduce(fixture.context.createBuffer('float4', 1)), 'got a buffer of float4'],
    [() => scan(fixture.context.createBuffer(new ArrayBuffer(4))), 'got an untyped buffer'],
    [() => reduce(ints(1), { operator: 'max' }), 'has no option "operator"'],
    [() => reduce(ints(1), { op: 'a * b' }), '{ expression, identity }'],
    [() => reduce(ints(1), { op: { expression: 'a * b' } }), 'op.identity must be a value of type int'],
    [() => reduce(ints(1), { op: { expression: 'a * b', identity: 0.5 } }), 'got 0.5'],
    [() => reduce(ints(1), { device: 'gpu' }), "one of the context's"],
    [() => scan(ints(1), { exclusive: 'yes' }), 'true or false'],
    [() => scan(ints(1), { out: floats(1) }), 'out must be a buffer of int'],
    [() => scan(ints(1), { out: ints(1, 2) }), 'must have 1 elements; it has 2'],
    [() => sort(ints(1, 2), ints(3, 4)), 'takes its options as an object'],
    [() => sort(ints(1, 2), { values: ints(1) }), 'values must have 2 elements'],
    [() => twice((keys) => sort(keys, { values: keys.as('uint') })), 'must not overlap'],
    [() => histogram(ints(1)), 'max must be a finite number'],
    [() => histogram(ints(1), { max: 2 ** 31 }), 'bins must be a whole number from 1 to 16777216'],
    [() => histogram(floats(1), { bins: 2, min: 1, max: 1 }), 'with min below max'],
    [() => matmul(floats(1), floats(1), { m: 1, n: 1 }), 'k must be a whole number'],
    [() => matmul(floats(1), floats(1), { ...square, n: 2 }), 'B (1 × 2) must have 2 elements'],
    [() => matmul(floats(1), floats(1), { ...square, beta: 1 }), 'needs one'],
    [() => twice((a) => matmul(a, a, { ...square, out: a })), 'must not overlap'],
  ])('is refused with its cause (%#)', async (call, message) => {
    await expect(call()).rejects.toSatisfy(
      (error) => error instanceof ArgumentError && error.message.includes(message),
    );
  });

  test('a disposed buffer is refused', async () => {
    const buffer = ints();
    buffer.dispose();
    await expect(sort(buffer)).rejects.toThrow(DisposedError);
  });

  test('doubles need fp64', async () => {
    const context = await openForTest([wasmDescribedAs({}, { features: new Set() })]);
    await expect(reduce(context.createBuffer('double', 2))).rejects.toThrow('needs the feature fp64');
  });
});

describe('an expression', () => {
  const apply = (expression) => reduce(ints(2, 3, 7), { op: { expression, identity: 1 } });

  test('may span lines', async () => {
    expect(await apply('\ufeffa\r\n* b\n')).toBe(42);
  });

  test.each([
    'a); } void f() { (b',
    'a) + (b',
    '(a',
    'a // b',
    'a /* b',
    'a\n#define X',
    'a\\',
    'a ??> b',
    'a %> b',
    '"a"',
    '_Pragma(a)',
    'combine(a, b)',
    ' ',
  ])('cannot be %j', (expression) => expect(apply(expression)).rejects.toThrow(ArgumentError));

  test('has limits of length and nesting', async () => {
    await expect(apply(`a${' + b'.repeat(300)}`)).rejects.toThrow(LimitError);
    await expect(apply(`${'('.repeat(40)}a${')'.repeat(40)}`)).rejects.toThrow(LimitError);
  });

  test('that does not compile fails its own call alone', async () => {
    await expect(apply('a * unheard_of')).rejects.toSatisfy(
      (error) => error instanceof BuildError && /unheard_of/.test(error.message),
    );
    expect(await apply('a * b')).toBe(42);
  });
});

test('min and max of floats pass over NaN', async () => {
  expect(await reduce(floats(NaN, 2, -1, NaN, 5), { op: 'min' })).toBe(-1);
  expect(await reduce(floats(NaN), { op: 'max' })).toBe(-Infinity);
});

test('a histogram puts values at an edge in the upper bin, and leaves out max and NaN', async () => {
  const values = floats(-1, -0.5, -0, 0.49999997, 0.5, 0.99999994, 1, NaN, Infinity);
  expect(await listOf(histogram(values, { bins: 4, min: -1, max: 1 }))).toEqual([1, 1, 2, 2]);
  expect(await listOf(histogram(floats(-3e38, -1, 3e38), { bins: 2, min: -3.4e38, max: 3.4e38 }))).toEqual([2, 1]);
});

test('scan takes an out that overlaps its input', async () => {
  const buffer = ints(...Array(20).fill(1));
  const sums = await listOf(scan(buffer.subarray(0, 12), { out: buffer.subarray(8) }));
  expect(sums).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
});

test('calls keep their order without being awaited', async () => {
  const buffer = ints(3, 1, 2);
  const [, , total] = await Promise.all([sort(buffer), scan(buffer), reduce(buffer)]);
  expect(total).toBe(1 + 3 + 6);
});

test('work goes to the device or queue that is named', async () => {
  const context = await openForTest([wasm(), wasm({ byteOrder: 'big' })], 'wasm:0:0+wasm:1:0');
  const [first, second] = context.devices;
  const keys = context.createBuffer('int', [300, -1, 2]);
  expect((await sort(keys, { device: second })).device).toBe(second);
  expect((await scan(keys, { queue: context.createQueue(first) })).device).toBe(first);
  expect(await listOf(keys)).toEqual([-1, 1, 301]);
});

test('scratch memory is reused, and can be released', async () => {
  const keys = fixture.context.createBuffer('uint', 10_000);
  releaseScratch(fixture.context);
  await sort(keys);
  const afterOne = releaseScratch(fixture.context);
  for (let i = 0; i < 3; i++) await sort(keys);
  expect(afterOne).toBeGreaterThanOrEqual(keys.byteLength);
  expect(releaseScratch(fixture.context)).toBe(afterOne);
  expect(releaseScratch(fixture.context)).toBe(0);
});

test('a spoiled input does not spoil later calls through scratch memory', async () => {
  const context = await openForTest([wasm({ checked: true })]);
  const program = await context.createProgram('kernel void stray(global int *x) { x[9] = 1; }').build();
  const spoiled = context.createBuffer('int', 2);
  program.createKernel('stray').launchTask([spoiled]);
  await expect(reduce(spoiled)).rejects.toThrow(KernelCheckError);
  expect(await reduce(context.createBuffer('int', [1, 2]))).toBe(3);
});

test('a page runs an algorithm on WebGPU, and keeps what it tuned', async () => {
  const module = `
    import { reduce, tune } from '@kernelport/algorithms';
    import { clc } from '@kernelport/clc';
    import { PluginRegistry } from '@kernelport/core';
    import { webgpu } from '@kernelport/webgpu';

    export async function run() {
      const context = await new PluginRegistry([webgpu(), clc()]).createContext();
      await tune(context, { name: 'page', candidates: [{ size: 8 }] }, () => () => {});
      return [await reduce(context.createBuffer('int', [1, 2, 3])), Object.values(localStorage)];
    }`;
  const page = await openPage({ module });
  onTestFinished(page.close);
  expect(await page.call('run')).toEqual([6, ['{"size":8}']]);
});
