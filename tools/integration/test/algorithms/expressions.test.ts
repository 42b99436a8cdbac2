/** The language of `map`, `mapReduce` and `filter`, and how mistakes in it and in operators are shown. */
import { filter, map, mapReduce, reduce, scan } from '@kernelport/algorithms';
import { ArgumentError, BuildError, LimitError } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DEVICES, open, useContext, wasmDescribedAs } from './support.js';

const fixture = useContext(() => open([wasm({ threads: 1 })]));
const failureOf = (promise) => promise.catch((error) => error);

/** An input is a number, or a type and the components of one element. */
async function evaluate(given, expression, type) {
  const inputs = Object.entries(given).map(([name, value]) => {
    if (!Array.isArray(value)) return [name, value];
    return [name, fixture.context.createBuffer(value[0], [value.length > 2 ? value.slice(1) : value[1]])];
  });
  const results = await (await map(Object.fromEntries(inputs), expression, { type })).read();
  return results.length > 1 ? [...results] : results[0];
}

function countBuilds() {
  const spy = vi.spyOn(fixture.context, 'createProgram');
  onTestFinished(() => spy.mockRestore());
  return () => spy.mock.calls.length;
}

describe('a number', () => {
  test.each([
    ['is a float beside a float', { x: ['float', 0.1], t: 0.1 }, 'x == t', 1],
    ['is a double beside a double', { x: ['double', 3], a: 0.1 }, 'a * x', 0.1 * 3],
    ['is a double for a double result', { x: ['int', 3], a: 0.1 }, 'a * x', 0.1 * 3, 'double'],
    ['is exact beside an int', { x: ['int', 2 ** 30 + 1], n: 2 ** 24 + 1 }, 'x + n', 2 ** 30 + 2 ** 24 + 2],
    ['is exact before a conversion', { x: ['int', 2 ** 30 + 3], n: 2 ** 30 }, 'x - n', 3, 'float'],
    ['is exact beside a long', { x: ['long', 2n ** 60n], n: 2 ** 53 - 1 }, 'x + n', 2n ** 60n + 2n ** 53n - 1n],
    ['may be a bigint', { x: ['ulong', 1n], n: 2n ** 64n - 1n }, 'x ^ n', 2n ** 64n - 2n],
    ['may be a bigint beside a float', { x: ['float', 0.5], n: 3n }, 'x * n', 1.5],
    ['shifts, and divides', { x: ['int', 1000], n: 3 }, '(x >> n) % n', 2],
    ['keeps its fraction beside an int', { x: ['int', 7], a: 0.5 }, 'x * a', 3],
    ['keeps its sign beside a uint', { x: ['uint', 7], t: -1 }, 'x > t', 1],
    ['keeps its size beside an int', { x: ['int', -7], t: 2 ** 31 }, 'x < t', 1],
    ['keeps its size beside a uchar', { x: ['uchar', 100], t: 300 }, 'min(x, t)', 100],
    ['keeps its sign in a function', { x: ['uint', 7], t: -5 }, 'x + max(t, 0)', 7],
    [
      'does not overflow in a real product',
      { x: ['int', 1e5], a: 1e5 },
      'a * x - a * 5',
      Math.fround(1e10 - 5e5),
      'float',
    ],
    ['does not wrap around in a difference', { x: ['uint', 3], n: 5 }, 'x - n', -2, 'float'],
    ['makes a division real', { x: ['float', 4], a: 1, b: 2 }, 'x * (a / b)', 2],
    ['makes a division of integers real', { x: ['int', 3], n: 2 }, 'x / n * 100', 150],
    ['makes a later division real', { x: ['int', 3], n: 2 }, '(x - n) / 2', 0.5, 'float'],
    ['gives an exact quotient', { x: ['int', 2 ** 31 - 2], n: 3, m: 2 }, 'x / n / m', 357913941],
    ['gives an exact quotient to floor', { x: ['int', -(2 ** 31) + 1], n: 3 }, 'floor(x / n)', -715827883],
    ['gives an exact quotient to a cast', { x: ['int', 7], n: 2 }, '(int)(x / n) * n', 6],
    ['is an integer once it is a modulus', { x: ['int', 7], w: 2 }, 'x / w * 10 + x % w', 31],
    ['divides as an integer if it is a bigint', { x: ['int', 7], n: 2n }, 'x / n * 10', 30],
    ['is real in a real function', { x: ['float', 3], a: 4 }, 'max(x, a) * sqrt(a) + pow(x, a)', 89],
    ['has the type of components', { x: ['uchar2', 200, 1], n: 100 }, 'add_sat(x, n)', [255, 101]],
    ['makes a vector real', { x: ['int2', 3, -5], a: 0.5 }, 'x * a', [1.5, -2.5], 'float2'],
    ['may be infinite', { x: ['int', 3], t: Infinity }, 'x < t', 1],
  ])('%s', async (_, inputs, expression, expected, type) => {
    expect(await evaluate(inputs, expression, type)).toEqual(expected);
  });

  test('that divides the index is not compared with an integer', () =>
    expect(evaluate({ x: ['int', 1], n: 3 }, 'i / n == 1')).rejects.toThrow('write (int)(i / n) for a row'));

  test('compiles nothing when it changes', async () => {
    const builds = countBuilds();
    for (const a of [2, 2.5, -3, 2 ** 31, 1e30, 7n]) await evaluate({ x: ['float', 1], a }, 'a * x + a * i');
    for (const seed of [1, 2 ** 32 - 1]) await evaluate({ x: ['uint', 1], seed }, 'x ^ seed');
    // The bigint makes `a * i` a product of integers.
    expect(builds()).toBe(3);
  });
});

test.each([
  ['1 + 2 * 3 - 8 / 3 << 1 | 1', 11],
  ['-x + !x + ~x', -15],
  ['x > 5 ? x > 9 ? 1 : 2 : 3', 2],
  ['0.5 && x || false', 1],
  ['010 + 0x10 + 0b10 + 1e1 + .5f + 0x1p-1', 37],
  ['(uchar)(x * 50) + (bool)x + (char)1e9', 94 + 1 + 127],
  ['INT_MAX + x < 0', 1],
  ['((uint)x > -1) + (-x < (uint)x)', 2],
  ['abs(x - 10) - 5', -2],
  ['(uint)x * -0.5', -3],
  ['sqrt(x + 9) + floor(M_PI)', 7],
  ['convert_uchar_sat(x * 50) + convert_int_rtp(x * 0.5)', 259],
  ['as_int(1.0f) >> 23', 127],
  ['pown(2, x) + ldexp(1.0, 2) + clamp(x, 0, 3) + popcount(x)', 138],
  ['dot((float3)(x, (float2)(2)).zyx, (float3)(1, 10, 100))', 722],
  ['any((int2)(x, 0) > 5) + 2 * all((int2)(x, 0) > 5)', 1],
  ['((float4)(1, 2, 3, 4) > 2 ? x : 0).hi.s0 + select(1, 2, x)', 9],
  [`x${'+x'.repeat(499)}`, 3500],
])('expression %# gives its value', async (expression, expected) => {
  expect(await evaluate({ x: ['int', 7] }, expression)).toBe(expected);
});

describe('a name', () => {
  test('may be one that OpenCL C or the kernels have', async () => {
    const names = 'half global min first at out t0 e0 n0 b0 GROUP M_PI combined constructor'.split(' ');
    const inputs = Object.fromEntries(names.map((name, i) => [name, i % 2 ? 1 : ['int', 1]]));
    expect(await evaluate(inputs, `(half) + min(min, 5) + ${names.join(' + ')}`)).toBe(names.length + 2);
  });

  test.each(['i', '__proto__', 'größe', 'a b', '', 'x'.repeat(101)])('cannot be any text (%#)', (name) =>
    expect(evaluate({ x: ['int', 1], [name]: 1 }, 'x')).rejects.toThrow('An input cannot be named'),
  );

  test('is one of at most 32', async () => {
    const inputs = Object.fromEntries(Array.from({ length: 32 }, (_, i) => [`v${i}`, ['int', i]]));
    expect(await evaluate(inputs, Object.keys(inputs).join(' + '))).toBe(496);
    await expect(evaluate({ ...inputs, x: 1 }, 'x')).rejects.toThrow(LimitError);
  });
});

describe('a mistake', () => {
  test.each([
    ['x + gain', 5, "unknown name 'gain': there are x, v, a, i"],
    ['x +', 4, 'expected a value'],
    ['x x', 3, "expected an operator, not 'x'"],
    ['x = 1', 3, 'assigns'],
    ['x ** 2', 3, 'use pow(x, y)'],
    ['Math.sqrt(x)', 1, "no 'Math'"],
    ['x < Infinity', 5, 'the constant is INFINITY'],
    ['PI * x', 1, 'the constant is M_PI'],
    ['float(i)', 1, 'a cast is written (float)(x)'],
    ['1 < x < 4', 7, 'do not chain'],
    ['as_long(x)', 1, 'takes 8 bytes, and float has 4'],
    ['*x', 1, 'expected a value'],
    ['1.5h', 1, 'not a number'],
    ['x % 2', 3, "'%' takes integers, not float"],
    ['i >> a', 3, 'not a number that is not whole'],
    ['get_global_id(0)', 1, 'unknown function'],
    ['1 + pow(x)', 5, 'takes 2 arguments, not 1'],
    ['v.z', 3, "float2 has no component 'z'"],
    ['v + v.xxx', 3, 'vectors of 2 and 3'],
    ['(float4)(x, x)', 2, 'cannot be made of 2'],
    ['v', 1, 'cannot be converted to float'],
  ])('in %j is shown at column %i', async (expression, column, message) => {
    const error = await failureOf(evaluate({ x: ['float', 1], v: ['float2', 1, 2], a: 0.5 }, expression));
    expect(error).toBeInstanceOf(BuildError);
    expect(error.diagnostics).toMatchObject([{ line: 1, column, message: expect.stringContaining(message) }]);
  });

  test('is shown on its own line, over a caret', async () => {
    const { message } = await failureOf(evaluate({ x: ['int', 1] }, 'x +\r\n\t2 * y'));
    expect(message.split('\n').slice(2)).toEqual(['    2 |  2 * y', '      |      ^']);
  });

  test.each(['x); } void f() { (x', 'x // y', 'x\n#define Y', '"x"', '_Pragma(x)', 'x × 2', ''])(
    'such as %j is refused as in an operator',
    (expression) => expect(evaluate({ x: ['int', 1] }, expression)).rejects.toThrow(ArgumentError),
  );

  test.each([`x${' + x'.repeat(300)}`, `${'('.repeat(33)}x${')'.repeat(33)}`])(
    'such as too long or deep a text passes a limit (%#)',
    (text) => expect(filter({ x: fixture.context.createBuffer('int', 1) }, text)).rejects.toThrow(LimitError),
  );
});

describe.each(Object.keys(DEVICES))('on %s', (name) => {
  const device = useContext(DEVICES[name]);
  const op = { expression: 'a *\n  gain', identity: 1 };

  test.each([
    ['map', (x) => map({ x }, 'x +\n  cross(x, x)')],
    ['reduce', (x) => reduce(x, { op })],
    ['scan', (x) => scan(x, { op })],
    ['mapReduce', (x) => mapReduce({ x }, 'x', { op })],
  ])("what the compiler finds in the expression of %s is shown in the caller's text", async (_, call) => {
    const error = await failureOf(call(device.context.createBuffer('float', 2)));
    expect(error).toBeInstanceOf(BuildError);
    expect(error.diagnostics[0]).toMatchObject({ file: 'expression', line: 2, column: 3 });
    expect(error.message).toMatch(/ 2 \| {3}(?:gain|cross\(x, x\))\n {6}\| {3}\^/);
  });
});

test('a device without doubles refuses only what needs them', async () => {
  const context = await open([wasmDescribedAs({}, { features: new Set() })]);
  onTestFinished(() => context.dispose());
  const x = context.createBuffer('float', [2]);
  expect(await mapReduce({ x, a: 0.25 }, 'a * x + 0.5')).toBe(1);
  await expect(map({ x }, '(double)x')).rejects.toThrow('needs the feature fp64');
});

test('the programs of expressions are kept, but not without end', async () => {
  const x = fixture.context.createBuffer('int', 1);
  const use = (term) => map({ x }, `x - ${term}`, { out: x });
  const builds = countBuilds();
  for (let term = 0; term < 260; term++) await use(term);
  await use(259);
  expect(builds()).toBe(260);
  await use(0);
  expect(builds()).toBe(261);
});
