/** The short forms that the optimiser and the WGSL writer choose, against exact arithmetic. */
import { fromHalf, PluginRegistry, toHalf } from '@kernelport/core';
import { webgpu } from '@kernelport/webgpu';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clcAsOnGpu } from './as-gpu.mjs';
import { closeAfterTests, kernelOf, openWebGpu } from './devices.js';

const context = await openWebGpu();

/** Of every length, with their neighbours at the powers of two. */
function samples(count: number, seed: number): bigint[] {
  const word = fc.oneof(fc.bigInt(0n, 2n ** 64n - 1n), fc.constant(2n ** 64n - 1n));
  return fc
    .sample(fc.tuple(word, fc.nat(63), fc.nat(1)), { numRuns: count, seed, unbiased: true })
    .map(([bits, shift, more]) => BigInt.asUintN(64, (bits >> BigInt(shift)) + BigInt(more)));
}

async function evaluate(expression: string, xs: readonly bigint[], ys = xs): Promise<bigint[]> {
  const source = `kernel void k(global ulong* xs, global const ulong* ys) {
    ulong x = xs[get_global_id(0)], y = ys[get_global_id(0)];
    xs[get_global_id(0)] = ${expression};
  }`;
  const buffers = [xs, ys].map((values) => context.createBuffer(BigUint64Array.from(values)));
  (await kernelOf(context, source)).launch(buffers, { global: xs.length });
  return [...(await buffers[0].read())];
}

test('64-bit division is exact, also just short of a whole quotient', async () => {
  const divisors = samples(6000, 1).map((y) => y || 1n);
  const dividends = samples(6000, 2).map((x, i) =>
    i % 2 && x > divisors[i] ? x - (x % divisors[i]) - BigInt((i % 4) >> 1) : x,
  );
  expect(await evaluate('x / y', dividends, divisors)).toEqual(dividends.map((x, i) => x / divisors[i]));
  expect(await evaluate('x % y', dividends, divisors)).toEqual(dividends.map((x, i) => x % divisors[i]));
});

test.each([1n, 10n, 1_000_000_007n, 2n ** 30n - 1n, 2n ** 30n, 2n ** 30n + 1n])(
  'division by %d is exact',
  async (divisor) => {
    const xs = [2n ** 63n, ...samples(2000, 4).flatMap((x) => [x, BigInt.asUintN(64, x - (x % divisor) - 1n)])];
    const expression = `x / ${divisor}ul * 3 + x % ${divisor}ul * 5 + (long)x / ${divisor}l * 7 + (long)x % ${divisor}l`;
    const expected = xs.map((x) => {
      const signed = BigInt.asIntN(64, x);
      return BigInt.asUintN(64, (x / divisor) * 3n + (x % divisor) * 5n + (signed / divisor) * 7n + (signed % divisor));
    });
    expect(await evaluate(expression, xs)).toEqual(expected);
  },
);

test('64-bit division by zero ends', async () => {
  expect(await evaluate('x / y', [2n ** 63n], [0n])).toHaveLength(1);
});

// The halves of the first four add up to just under, at and just over 2^16.
test.each([0x8000_7fffn, 0x8000_8000n, 0x8000_8001n, 0x0001_ffffn, 0xffff_ffffn, 0x9e37_79b9_7f4a_7c15n])(
  'products with the constant %d are exact',
  async (factor) => {
    const xs = [0n, ...samples(2000, 3)];
    const low = (value: bigint) => BigInt.asUintN(32, value);
    const products = await evaluate(`x * ${factor}ul ^ mul_hi(${low(factor)}u, (uint)x)`, xs);
    expect(products).toEqual(xs.map((x) => BigInt.asUintN(64, x * factor) ^ ((low(x) * low(factor)) >> 32n)));
  },
);

test.each([
  ['int', 'i < end', 'i += 3', -(2 ** 31), -(2 ** 31) + 7, 3],
  ['int', 'i < end', 'i++', 2 ** 31 - 1, -(2 ** 31), 0],
  ['int', 'i <= end', 'i++', -(2 ** 31), 2 ** 31 - 1, 20],
  ['int', 'i >= end', 'i -= 2', 4, -4, 5],
  ['uint', 'i > end', 'i--', -1, -4, 3],
  // These counters wrap, as C defines for unsigned ones.
  ['uint', 'i <= end', 'i++', -3, -1, 20],
  ['uint', 'i < end', 'i += 4', -3, -1, 20],
  ['uint', 'i < 0xffffffffu', 'i += 4', -3, 0, 20],
])('a loop with an %s, %s and %s from %d to %d makes %d trips', async (type, condition, step, start, end, trips) => {
  const source = `kernel void k(global int* p) {
    ${type} end = p[1];
    for (${type} i = p[0]; ${condition}; ${step}) if (++p[2] == 20) break;
  }`;
  const words = context.createBuffer(Int32Array.of(start, end, 0));
  (await kernelOf(context, source)).launch([words], { global: 1 });
  expect((await words.read())[2]).toBe(trips);
});

test('halves are loaded and stored exactly with whatever passes the check of instructions', async () => {
  const asGpu = closeAfterTests(await new PluginRegistry([webgpu(), clcAsOnGpu()]).createContext());
  const source = `kernel void k(global half* p) {
    vstore_half(vload_half(get_global_id(0), p) * 0.75f, get_global_id(0), p);
  }`;
  const bits = Uint16Array.from({ length: 2 ** 16 }, (_, i) => i);
  const halves = asGpu.createBuffer('half', bits.length);
  halves.write(bits);
  (await kernelOf(asGpu, source)).launch([halves], { global: bits.length });
  const expected = Array.from(bits, (each) => fromHalf(toHalf(fromHalf(each) * 0.75)));
  expect(Array.from(await halves.read(), fromHalf)).toEqual(expected);
});
