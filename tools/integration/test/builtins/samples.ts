/** Seeded inputs. BUILTIN_SAMPLES sets how many random ones are drawn from each range. */
import fc from 'fast-check';
import { arrayTypes } from '../support/array-types.js';
import type { Input, TypeName, Value } from './evaluate.js';
import { type Format, formats } from './exact.js';

const count = 4 * Math.ceil(Number(process.env.BUILTIN_SAMPLES ?? 512) / 4);

/** Random 64-bit patterns: one list for each of a function's three arguments. */
const patterns = [1, 2, 3].map((seed) => fc.sample(fc.noBias(fc.bigInt(0n, 2n ** 64n - 1n)), { seed, numRuns: count }));

export const integerTypes = ['char', 'uchar', 'short', 'ushort', 'int', 'uint', 'long', 'ulong'] as const;

export function integerType(type: TypeName) {
  const bits = 8 * arrayTypes[type].BYTES_PER_ELEMENT;
  const signed = !type.startsWith('u');
  const min = signed ? -(1n << BigInt(bits - 1)) : 0n;
  const max = min + (1n << BigInt(bits)) - 1n;
  return {
    bits: BigInt(bits),
    min,
    max,
    wrap: (value: bigint) => (signed ? BigInt.asIntN(bits, value) : BigInt.asUintN(bits, value)),
    saturate: (value: bigint) => (value < min ? min : value > max ? max : value),
  };
}

export function edgeIntegers(type: TypeName): bigint[] {
  const { min, max, wrap } = integerType(type);
  return [0n, 1n, -1n, 2n, min, min + 1n, max, max - 1n, max / 2n + 1n].map(wrap);
}

/** Of every length in bits, and both signs. */
export function randomIntegers(type: TypeName, argument: number): bigint[] {
  const { bits, wrap } = integerType(type);
  return patterns[argument].map((pattern, k) => wrap(pattern) >> (k % 2 ? 0n : (pattern >> 58n) % bits));
}

export function edgeFloats(type: Format): number[] {
  const { least, leastNormal, greatest } = formats[type];
  const sizes = [0, least, leastNormal * 0.75, leastNormal, 0.25, 0.5, 1, 1.5, 2, 2.5, 3, 8, 2 ** 24 - 1, greatest];
  return [Number.NaN, ...[...sizes, Infinity].flatMap((size) => [size, -size])];
}

/** Any pattern of bits, so every exponent is as likely as any other. */
export function randomFloats(type: Format, argument: number): number[] {
  return [...new arrayTypes[type](BigUint64Array.from(patterns[argument]).buffer, 0, count)];
}

/** Spread evenly over a range, with all their digits in use. */
export function floatsBetween(type: Format, argument: number, [from, to]: readonly number[]): number[] {
  const scaled = patterns[argument].map((pattern) => {
    const coarse = from + ((to - from) * Number(pattern >> 32n)) / 2 ** 32;
    return coarse * (1 - Number(pattern & 0xffffffffn) / 2 ** 64);
  });
  return [...arrayTypes[type].from(scaled)];
}

/** Every choice of one value from each list, as columns. Each is there four times, so that every lane meets it. */
export function combinations(lists: readonly Value[][]): Value[][] {
  const rows = lists.reduce((heads, list) => heads.flatMap((head) => list.map((value) => [...head, value])), [[]]);
  return lists.map((_, k) => rows.flatMap((row) => Array(4).fill(row[k])));
}

/** Joins batches of columns into one input for each type. */
export function inputsOf(types: readonly TypeName[], batches: readonly Value[][][]): Input[] {
  return types.map((type, k) => ({ type, values: batches.flatMap((batch) => batch[k]) }));
}
