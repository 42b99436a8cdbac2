import { describe, expect, test } from 'vitest';
import { backends, type TypeName, useDevice } from './evaluate.js';
import { abs } from './exact.js';
import { combinations, edgeIntegers, inputsOf, integerType, integerTypes, randomIntegers } from './samples.js';

const min = (x: bigint, y: bigint) => (x < y ? x : y);
const max = (x: bigint, y: bigint) => (x > y ? x : y);

/** Each expression with its value in unbounded integers, which the test then wraps to the type. */
function referencesFor(type: TypeName): Record<string, (x: bigint, y: bigint, z: bigint) => bigint> {
  const { bits, saturate } = integerType(type);
  const unsigned = (x: bigint) => BigInt.asUintN(Number(bits), x);
  const digits = (x: bigint) => unsigned(x).toString(2).replace(/^0/, '');
  const unsignedType = type.replace(/^u?/, 'u');
  return {
    [`as_${type}#(abs(x))`]: abs,
    [`as_${type}#(abs_diff(x, y))`]: (x, y) => abs(x - y),
    'add_sat(x, y)': (x, y) => saturate(x + y),
    'sub_sat(x, y)': (x, y) => saturate(x - y),
    'hadd(x, y)': (x, y) => (x + y) >> 1n,
    'rhadd(x, y)': (x, y) => (x + y + 1n) >> 1n,
    'min(x, y)': min,
    'max(x, y)': max,
    'clamp(x, min(y, z), max(y, z))': (x, y, z) => min(max(x, min(y, z)), max(y, z)),
    'mul_hi(x, y)': (x, y) => (x * y) >> bits,
    'mad_hi(x, y, z)': (x, y, z) => ((x * y) >> bits) + z,
    'mad_sat(x, y, z)': (x, y, z) => saturate(x * y + z),
    'clz(x)': (x) => bits - BigInt(digits(x).length),
    'popcount(x)': (x) => BigInt(digits(x).replaceAll('0', '').length),
    'rotate(x, y)': (x, y) => (((unsigned(x) << bits) | unsigned(x)) << (unsigned(y) % bits)) >> bits,
    'bitselect(x, y, z)': (x, y, z) => (x & ~z) | (y & z),
    [`select(x, y, (${type}#)(z >> ${bits - 1n} << ${bits - 1n}))`]: (x, y, z) => (z >> (bits - 1n) ? y : x),
    ...(bits < 64n && {
      [`convert_${type}#(upsample(x, as_${unsignedType}#(y)) >> 4)`]: (x, y) => ((x << bits) | unsigned(y)) >> 4n,
    }),
    ...(bits === 32n && {
      'mul24(x >> 8, y >> 8)': (x, y) => (x >> 8n) * (y >> 8n),
      'mad24(x >> 8, y >> 8, z)': (x, y, z) => (x >> 8n) * (y >> 8n) + z,
    }),
  };
}

describe.each(backends)('%s', (backend) => {
  const { evaluate } = useDevice(backend);

  test.each(integerTypes)('the integer functions of %s are exact', async (type) => {
    const edges = combinations(Array(3).fill(edgeIntegers(type)));
    const inputs = inputsOf(Array(3).fill(type), [edges, [0, 1, 2].map((k) => randomIntegers(type, k))]);
    const cases = Object.entries(referencesFor(type));
    const outputs = cases.map(([expression]) => ({ type, expression }));
    const results = await evaluate(inputs, outputs);
    const { wrap } = integerType(type);
    const argsAt = (row: number) => inputs.map(({ values }) => values[row]);
    for (const [k, [expression, reference]] of cases.entries()) {
      const wrong = results[k].findIndex((got, row) => BigInt(got) !== wrap(reference(...argsAt(row))));
      expect(wrong, `${expression} of ${argsAt(wrong)} is ${results[k][wrong]}`).toBe(-1);
    }
  });
});
