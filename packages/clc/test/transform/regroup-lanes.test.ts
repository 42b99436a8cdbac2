import fc from 'fast-check';
import { expect, test } from 'vitest';
import { build, type Constant, integerOf } from '../../src/ir/index.js';
import { regroupLanes } from '../../src/transform/regroup-lanes.js';

/** Sixteen bytes as unsigned numbers of `size` bytes each. */
function numbersIn(bytes: Uint8Array, size: number, byteOrder: 'little' | 'big'): bigint[] {
  return Array.from({ length: 16 / size }, (_, index) => {
    const own = [...bytes.subarray(index * size, (index + 1) * size)];
    return (byteOrder === 'big' ? own : own.reverse()).reduce((number, byte) => (number << 8n) | BigInt(byte), 0n);
  });
}

test('gives the numbers that the same memory holds', () => {
  const size = fc.constantFrom(1, 2, 4, 8);
  const memory = fc.uint8Array({ minLength: 16, maxLength: 16 });
  const property = fc.property(memory, size, size, fc.constantFrom('little', 'big'), (bytes, from, to, byteOrder) => {
    const lanes = numbersIn(bytes, from, byteOrder).map((value) => build.constant(integerOf(from, 'unsigned'), value));
    const regrouped = regroupLanes(lanes, integerOf(to, 'unsigned'), 16 / to, byteOrder) as Constant[];
    expect(regrouped.map(({ value }) => BigInt(value))).toEqual(numbersIn(bytes, to, byteOrder));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
