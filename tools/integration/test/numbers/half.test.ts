/** `half` as a type of values. SwiftShader has no `f16`, so ../../platforms runs the arithmetic on a driver that has. */
import { clc } from '@kernelport/clc';
import { fromHalf, PluginRegistry, structOf, toHalf } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { describe, expect, test } from 'vitest';
import { exact, formats, roundTo, ulpsBetween } from '../builtins/exact.js';
import { mathCases } from '../builtins/math-cases.js';
import { closeAfterTests, kernelOf } from '../clc/devices.js';
import { deno, run } from '../support/runtimes.js';
import { evaluate, halfMismatches } from './arithmetic.mjs';

let printed = '';
const onPrintf = (text: string) => {
  printed += text;
};
const open = async (...plugins) => closeAfterTests(await new PluginRegistry(plugins).createContext());
const contexts = {
  WebGPU: await open(webgpu(), clc({ onPrintf })),
  'the built-in device': await open(wasm({ onPrintf })),
  'the checked, big-endian device': await open(wasm({ onPrintf, checked: true, byteOrder: 'big' })),
};
const builtIn = contexts['the built-in device'];

const rounded = (x: number) => fromHalf(toHalf(x));
const everyHalf = Uint16Array.from({ length: 65_536 }, (_, bits) => bits);

describe.each(Object.entries(contexts))('on %s', (_, context) => {
  test('every operation is rounded correctly', async () => {
    expect(await halfMismatches(context, 1)).toEqual([]);
  });

  test('halves go through structs, vectors, tables, local memory and arguments', async () => {
    const kernel = await kernelOf(
      context,
      `#pragma OPENCL EXTENSION cl_khr_fp16 : enable
      typedef struct { char tag; half scale; half3 place; } Item;
      constant half table[] = {0.1h, -2, HALF_MAX};
      half8 twice(half8 x) { return x + x; }
      kernel void k(global half* out, global const Item* items, half shift, half2 pair) {
        local half shared[3];
        size_t i = get_local_id(0);
        Item item = items[i];
        shared[i] = item.scale * table[i];
        barrier(CLK_LOCAL_MEM_FENCE);
        half8 all = twice((half8)(vload3(0, shared), item.place, pair));
        all = all > (half8)1000 ? (half8)M_PI_H : all;
        out[i] = all[i] + shift;
        out[3 + i] = dot(all.s345, (half3)(1, 0, 0)) + all.s7++;
      }`,
      '-Werror',
    );
    const Item = structOf({ tag: 'char', scale: 'half', place: 'half3' });
    const items = context.createBuffer(
      Item,
      [3, 5, 1].map((scale) => ({ tag: 0, scale, place: [scale, 0, 0] })),
    );
    const out = context.createBuffer('half', 6);
    kernel.launch([out, items, 0.5, [0, 0.25]], { global: 3, local: 3 });
    const firsts = [2 * rounded(3 * rounded(0.1)), -20, rounded(Math.PI)].map((x) => rounded(x + 0.5));
    expect(Array.from(await out.read(), fromHalf)).toEqual([...firsts, 6.5, 10.5, 2.5]);
  });

  test("C's conversions and overloads treat half as the narrowest floating type", async () => {
    const kernel = await kernelOf(
      context,
      `kernel void k(half h) {
        printf("%d %d %d %d %d ", sizeof(h * 2), sizeof(h * 2.0f), sizeof(clamp(h, 0, 1)), sizeof(sqrt(2)), sizeof(1.0h));
        printf("%f %.1v2hf %d %d", h, (half2)(h, -h), (int)h, convert_int2_sat_rtp((half2)(h)).y);
      }`,
    );
    printed = '';
    kernel.launch([2.5], { global: 1 });
    await context.finish();
    expect(printed).toBe('2 4 2 4 2 2.500000 2.5,-2.5 2 3');
  });

  test('a program keeps its own path, and its own names, unless it refuses to build without the extension', async () => {
    const sizeOfReal = async (otherwise: string) => {
      const source = `#ifdef cl_khr_fp16\ntypedef half real;\n#else\n${otherwise}\n#endif
        constant int HALF_MAX = 10;
        kernel void k(global int* out) { *out = sizeof(real) + HALF_MAX; }`;
      const out = context.createBuffer('int', 1);
      (await kernelOf(context, source)).launch([out], { global: 1 });
      return (await out.read())[0] - 10;
    };
    expect(await sizeOfReal('typedef float real;')).toBe(4);
    expect(await sizeOfReal('#error no half')).toBe(2);
  });
});

test.each(['_rte', '_rtz', '_rtp', '_rtn'])('convert_half%s rounds once', async (mode) => {
  const sources = {
    '(float)x * 1.0625f': (x) => x * 1.0625,
    'x * (1 + 0x1p-40)': (x) => x * (1 + 2 ** -40),
    '(long)x * 3': (x) => Math.trunc(x) * 3,
  };
  const inputs = everyHalf.filter((bits) => Number.isFinite(fromHalf(bits)) && bits % 7 === 1);
  const results = await evaluate(
    builtIn,
    'half',
    [inputs],
    Object.keys(sources).map((text) => `convert_half${mode}(${text})`),
  );
  const wanted = [...inputs].flatMap((bits) =>
    Object.values(sources).map((compute) => roundTo('half', exact(compute(fromHalf(bits))), mode)),
  );
  expect(wanted.findIndex((value, i) => value !== fromHalf(results[i]))).toBe(-1);
});

test('the math functions are within an ulp, and the exact ones are exact', async () => {
  const cases = mathCases.filter(({ shape, expression }) => /^f+$/.test(shape) && !/&n|nextafter/.test(expression));
  const inputs = [1, 331, 12_345].map((step) => Uint16Array.from({ length: 1024 }, (_, i) => i * 64 * step + i * step));
  const expressions = cases.map(({ expression }) => `({ half t; ${expression}; })`);
  const results = await evaluate(builtIn, 'half', inputs, expressions);
  for (const [k, { expression, shape, ulps, reference, eitherZero }] of cases.entries()) {
    for (let row = 0; row < inputs[0].length; row++) {
      const args = inputs.slice(0, shape.length - 1).map((input) => fromHalf(input[row]));
      const [got, wanted] = [fromHalf(results[row * cases.length + k]), rounded(reference(...args, 'half'))];
      if (Object.is(got, wanted) || (eitherZero && got === wanted)) continue;
      expect(ulpsBetween('half', got, wanted), `${expression} of ${args}`).toBeLessThanOrEqual(Math.min(ulps, 1));
    }
  }
});

test('nextafter steps through the subnormals and up to infinity', async () => {
  const { least, greatest } = formats.half;
  const inputs = [
    [0, least, -1, greatest, 2],
    [-1, 0, 0, Infinity, 2],
  ].map((values) => Uint16Array.from(values, toHalf));
  const results = await evaluate(builtIn, 'half', inputs, ['nextafter(x, y)']);
  expect(Array.from(results, fromHalf)).toEqual([-least, 0, -1 + 2 ** -11, Infinity, 2]);
});

test('the error for floats in place of halves says how to convert them', async () => {
  const floats = new Float32Array(2);
  const buffer = builtIn.createBuffer('half', 2);
  const kernel = await kernelOf(builtIn, 'kernel void k(global half* p) {}');
  const remedy = 'Uint16Array.from(array, toHalf), or Float16Array.from(array)';
  expect(() => builtIn.createBuffer('half2', floats)).toThrow(remedy);
  await expect(buffer.write(floats)).rejects.toThrow(remedy);
  expect(() => kernel.launch([builtIn.createBuffer(floats)], { global: 1 })).toThrow(remedy);
  await expect(buffer.read({ into: floats })).rejects.toThrow('Float32Array.from(bits, fromHalf)');
});

test('a Float16Array goes in and out where the runtime has one', async () => {
  const output = await run(deno(), 'tools/integration/test/numbers/float16-array.mjs');
  expect(JSON.parse(output)).toEqual({
    type: 'half',
    plain: 'Uint16Array',
    values: [1, 6, 1.5, 6],
    filled: [1, 2, 1, 2],
  });
});
