import { fromHalf } from '@kernelport/core';
import { describe, expect, test } from 'vitest';
import { arrayTypes } from '../support/array-types.js';
import { backends, floatTargets, type Input, type TypeName, useDevice, type Value } from './evaluate.js';
import { exact, type Format, formats, roundTo, roundToUnit } from './exact.js';
import { isRegular } from './references.js';
import {
  combinations,
  edgeFloats,
  edgeIntegers,
  floatsBetween,
  inputsOf,
  integerType,
  integerTypes,
  randomFloats,
  randomIntegers,
} from './samples.js';

const modes = ['', '_rte', '_rtz', '_rtp', '_rtn'];

/** Just below, at and just above each power of two where an integer type or a float's digits end. */
const boundaries = [7n, 8n, 15n, 16n, 24n, 31n, 32n, 53n, 63n, 64n]
  .flatMap((bits) => [-1n, 0n, 1n].map((step) => (1n << bits) + step))
  .flatMap((value) => [value, -value]);

function toInteger(type: TypeName, x: Value, mode: string): bigint {
  const { saturate } = integerType(type);
  if (typeof x === 'bigint') return saturate(x);
  if (Number.isNaN(x)) return 0n;
  return saturate(roundToUnit(exact(Math.max(-1e30, Math.min(x, 1e30))), 0, mode || '_rtz'));
}

function toFloat(format: Format, x: Value, mode: string): number {
  if (typeof x === 'bigint') return roundTo(format, [x, 0], mode);
  return isRegular(x) ? roundTo(format, exact(x), mode) : x;
}

function floatSamples(format: Format, flushes: boolean): Input[] {
  const edges = [...edgeFloats(format), ...arrayTypes[format].from(boundaries, Number), 65504, 65519, 65520, 2 ** -25];
  const ranges = [1e-6, 1e-4, 4, 300, 7e4, 5e9, 2e19].map((size) => [floatsBetween(format, 0, [-size, size])]);
  const ties = [floatsBetween(format, 0, [-4096, 4096]).map((x) => Math.round(2 * x) / 2)];
  const [{ values }] = inputsOf([format], [combinations([edges]), [randomFloats(format, 0)], ties, ...ranges]);
  return [{ type: format, values: values.map((x) => (flushes && Math.abs(x) < formats[format].leastNormal ? 0 : x)) }];
}

async function expectConversions(evaluate, inputs: Input[], cases: { type: TypeName; suffix: string }[]) {
  const outputs = cases.map(({ type, suffix }) => ({ type, expression: `convert_${type}#${suffix}(x)` }));
  const results = await evaluate(inputs, outputs);
  const [{ values }] = inputs;
  for (const [k, { type, suffix }] of cases.entries()) {
    const mode = suffix.replace('_sat', '');
    const wrong = results[k].findIndex((got, row) =>
      type in formats
        ? !Object.is(got, toFloat(type, values[row], mode))
        : BigInt(got) !== toInteger(type, values[row], mode),
    );
    expect(wrong, `${outputs[k].expression} of ${values[wrong]} is ${results[k][wrong]}`).toBe(-1);
  }
}

const toFloats = (backend: string) =>
  floatTargets
    .filter(([name]) => name === backend)
    .flatMap(([, type]) => modes.slice(1).map((suffix) => ({ type, suffix })));

describe.each(backends)('%s', (backend) => {
  const { evaluate, run } = useDevice(backend);

  test.each(integerTypes)('%s saturates to every integer, and rounds to floats in every mode', async (type) => {
    const edges = [...edgeIntegers(type), ...boundaries.map(integerType(type).wrap)];
    const inputs = inputsOf([type], [combinations([edges]), [randomIntegers(type, 0)]]);
    const saturating = integerTypes.map((to) => ({ type: to, suffix: '_sat' }));
    await expectConversions(evaluate, inputs, saturating.slice(0, 4));
    await expectConversions(evaluate, inputs, [...saturating.slice(4), ...toFloats(backend)]);
  });

  test('vload_half gives every half its value', async () => {
    const halves = Uint16Array.from({ length: 65536 }, (_, bits) => bits);
    const source = `kernel void load(global const ushort *in, global float *out) {
      out[get_global_id(0)] = vload_half(get_global_id(0), (global const half *)in);
    }`;
    const [, values] = await run(source, [halves, new Float32Array(65536)], { global: 65536 });
    expect(values.findIndex((value, bits) => !Object.is(value, fromHalf(bits)))).toBe(-1);
  });
});

describe.each(floatTargets)('%s, %s', (backend, format) => {
  const { evaluate, run } = useDevice(backend);

  test.each(integerTypes)('rounds to %s in every mode, and saturates', async (type) => {
    const cases = modes.map((mode) => ({ type, suffix: `_sat${mode}` }));
    await expectConversions(evaluate, floatSamples(format, backend === 'webgpu'), cases);
  });

  test('rounds to a float in every mode', async () => {
    await expectConversions(evaluate, floatSamples(format, backend === 'webgpu'), toFloats(backend));
  });

  test.each(modes)('vstore_half%s rounds once', async (mode) => {
    const [{ values }] = floatSamples(format, false);
    const source = `kernel void store(global const ${format}4 *in, global ushort *out) {
      vstore_half4${mode}(in[get_global_id(0)], get_global_id(0), (global half *)out);
    }`;
    const arrays = [arrayTypes[format].from(values), new Uint16Array(values.length)];
    const [, halves] = await run(source, arrays, { global: values.length / 4 });
    const wrong = halves.findIndex((bits, row) => !Object.is(fromHalf(bits), toFloat('half', values[row], mode)));
    expect(wrong, `${values[wrong]} became ${fromHalf(halves[wrong])}`).toBe(-1);
  });
});
