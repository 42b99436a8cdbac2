import { describe, expect, test } from 'vitest';
import { arrayTypes } from '../support/array-types.js';
import { floatTargets, useDevice } from './evaluate.js';
import { copysign, type Format, formats, ulpsBetween } from './exact.js';
import { type MathCase, mathCases } from './math-cases.js';
import { gammaSign, lgamma } from './references.js';
import {
  combinations,
  edgeFloats,
  edgeIntegers,
  floatsBetween,
  inputsOf,
  randomFloats,
  randomIntegers,
} from './samples.js';

const caseOf = (name: string) => mathCases.find(({ expression }) => expression.startsWith(`${name}(`));

function samplesFor({ shape, ranges }: MathCase, format: Format) {
  const types = [...shape.slice(0, -1)].map((letter) => (letter === 'i' ? 'int' : format));
  const edges = types.map((type) => (type === 'int' ? [...edgeIntegers(type), 3n, -3n, -2n] : edgeFloats(format)));
  const anywhere = types.map((type, k) => (type === 'int' ? randomIntegers : randomFloats)(type, k));
  const inRanges = ranges.map((range) =>
    types.map((type, k) => {
      const values = floatsBetween(format, k, range[k] ?? range[0]);
      return type === 'int' ? values.map((value) => value | 0) : values;
    }),
  );
  return inputsOf(types, [combinations(edges), anywhere, ...inRanges]);
}

describe.each(floatTargets)('%s, %s', (backend, format) => {
  const { evaluate } = useDevice(backend);
  const isSubnormal = (x: number) => x !== 0 && Math.abs(x) < formats[format].leastNormal;

  /** OpenCL lets a device without subnormals take any of them, given or computed, for a zero of either sign. */
  function flushedError(reference, args: number[], got: number): number {
    const choices = args.map((arg) => (isSubnormal(arg) ? [arg, 0, -0] : [arg]));
    const columns = combinations(choices);
    const results = columns[0].map((_, row) => reference(...columns.map((column) => column[row]), format));
    const flushed = (wanted: number) => isSubnormal(wanted) || (wanted === 0 && args.some(isSubnormal));
    return Math.min(...results.map((wanted) => (got === 0 && flushed(wanted) ? 0 : ulpsBetween(format, got, wanted))));
  }

  async function worstError(mathCase: MathCase, inputs = samplesFor(mathCase, format), options = '') {
    const { expression, shape, reference, eitherZero } = mathCase;
    const isWhole = shape.endsWith('i');
    const [results] = await evaluate(inputs, [{ type: isWhole ? 'int' : format, expression }], options);
    let worst = { error: 0, text: '' };
    for (const [row, got] of results.entries()) {
      const args = inputs.map(({ values }) => Number(values[row]));
      const wanted = reference(...args, format);
      if (eitherZero && got === 0 && wanted === 0) continue;
      let error = ulpsBetween(isWhole ? 'double' : format, got, wanted);
      if (error > 0 && backend === 'webgpu' && [...args, wanted].some(isSubnormal)) {
        error = flushedError(reference, args, got);
      }
      if (error > worst.error) worst = { error, text: `${expression} of ${args} is ${got}, not ${wanted}` };
    }
    return worst;
  }

  test.each(mathCases)('$expression is within $ulps ulp', async (mathCase) => {
    const { error, text } = await worstError(mathCase);
    expect(error, text).toBeLessThanOrEqual(mathCase.ulps);
  });

  test.each(['sin', 'cos', 'tan'])('%s keeps its digits next to multiples of pi / 2', async (name) => {
    const mathCase = caseOf(name);
    const multiples = Array.from({ length: 4092 }, (_, k) => (k * Math.PI) / 2);
    // The float and the double that come nearest of all to a multiple.
    const nearest = format === 'float' ? 16367173 * 2 ** 72 : 6381956970095103 * 2 ** 797;
    const values = [...arrayTypes[format].from([...multiples, ...Array(4).fill(nearest)])];
    const { error, text } = await worstError(mathCase, [{ type: format, values }]);
    expect(error, text).toBeLessThanOrEqual(mathCase.ulps);
  });

  test('fma gives the rounding error of a product', async () => {
    const [x, y] = [0, 1].map((k) => floatsBetween(format, k, [-100, 100]));
    const z = [...arrayTypes[format].from(x, (value, row) => -value * y[row])];
    const { error, text } = await worstError(caseOf('fma'), inputsOf([format, format, format], [[x, y, z]]));
    expect(error, text).toBe(0);
  });

  test('whole results of powers, roots and logarithms are exact', async () => {
    const values = Array.from({ length: 12 }, (_, k) => k + 1);
    const expressions = ['cbrt(x * x * x)', 'log2(exp2(x))', 'tgamma(x + 1) / tgamma(x)', 'log2(pow(2 + 0 * x, x))'];
    const outputs = expressions.map((expression) => ({ type: format, expression }));
    const [cubeRoots, logarithms, ratios, powers] = await evaluate([{ type: format, values }], outputs);
    expect([[...cubeRoots], [...logarithms], [...powers]]).toEqual([values, values, values]);
    for (const [k, ratio] of ratios.entries()) expect(ulpsBetween(format, ratio, values[k])).toBeLessThanOrEqual(3);
  });

  // The specification sets no bound, and no method keeps a relative one near the zeros at negative arguments.
  test('lgamma_r is within 32 ulp of its result, or of 1', async () => {
    const normal = [...edgeFloats(format), 7].filter((x) => !isSubnormal(x));
    const batches = [combinations([normal]), ...[3, 20, 1e5].map((size) => [floatsBetween(format, 0, [-size, size])])];
    const inputs = inputsOf([format], batches);
    const [results, signs] = await evaluate(inputs, [
      { type: format, expression: 'lgamma_r(x, &n)' },
      { type: 'int', expression: 'n' },
    ]);
    for (const [row, x] of inputs[0].values.entries()) {
      const wanted = lgamma(x);
      const lift = copysign(1, wanted);
      expect(ulpsBetween(format, results[row] + lift, wanted + lift), `lgamma(${x})`).toBeLessThanOrEqual(32);
      if (Number.isFinite(wanted)) expect(signs[row], `the sign at ${x}`).toBe(gammaSign(x));
    }
  });

  if (format === 'double') return;

  const approximations = {
    ...Object.fromEntries(
      ['cos', 'exp', 'log', 'log2', 'log10', 'sin', 'sqrt', 'tan'].map((n) => [`${n}(x)`, Math[n]]),
    ),
    'exp2(x)': (x) => 2 ** x,
    'exp10(x)': (x) => 10 ** x,
    'rsqrt(x)': (x) => x ** -0.5,
    'powr(x, y)': (x, y) => x ** y,
    'divide(x, y)': (x, y) => x / y,
    'recip(x)': (x) => 1 / x,
  };

  test.each([
    ['native_', ''],
    ['half_', ''],
    ['', '-cl-fast-relaxed-math'],
  ])('the quick forms (%s%s) have three good digits', async (prefix, options) => {
    const cases = Object.entries(approximations).filter(([call]) => prefix || !/divide|recip/.test(call));
    const inputs = [0, 1].map((k) => ({ type: format, values: floatsBetween(format, k, [0.1, 1.2]) }));
    const outputs = cases.map(([call]) => ({ type: format, expression: prefix + call }));
    const results = await evaluate(inputs, outputs, options);
    for (const [k, [call, reference]] of cases.entries()) {
      const errors = results[k].map((got, row) => {
        const wanted = reference(inputs[0].values[row], inputs[1].values[row]);
        return Math.abs(got - wanted) / Math.max(1, Math.abs(wanted));
      });
      expect(
        errors.findIndex((error) => !(error < 1e-3)),
        call,
      ).toBe(-1);
    }
  });
});
