import { type DataType, fromHalf, toHalf, unpack } from '@kernelport/core';
import type { NdArray } from './nd-array.js';
import { flatten, product } from './scalars.js';

/** A longer array is cut short, and `--save` has the whole. */
const MAX_ITEMS = 4096;
const KEPT_AT_EACH_END = 3;

/** The fewest digits that give the same value back: a float's 0.1, not 0.10000000149011612. */
function formatFloat(value: number, round: (value: number) => number): string {
  for (let digits = 1; digits < 10; digits++) {
    const short = Number(value.toPrecision(digits));
    if (round(short) === value) return String(short);
  }
  return String(value);
}

function formatValue(value: unknown, type: DataType): string {
  const { item } = flatten(type);
  if (Array.isArray(value)) return `[${value.map((part) => formatValue(part, item)).join(', ')}]`;
  if (item.kind !== 'scalar') {
    const record = value as Record<string, unknown>;
    return `{${item.fields.map(({ name, type }) => `${name}: ${formatValue(record[name], type)}`).join(', ')}}`;
  }
  if (Object.is(value, -0)) return '-0';
  if (Number.isInteger(value) && Math.abs(value as number) < 1e15) return String(value);
  if (item.name === 'float') return formatFloat(value as number, Math.fround);
  if (item.name === 'half') return formatFloat(value as number, (short) => fromHalf(toHalf(short)));
  return String(value);
}

/** Gives `name = […]`, in the syntax that `run` also reads. */
export function formatArray(name: string, { item, shape, bytes }: NdArray): string {
  const cut = product(shape) > MAX_ITEMS;
  const formatFrom = (first: number, [length, ...inner]: readonly number[]): string => {
    if (length === undefined) {
      return formatValue(unpack(item, bytes.subarray(first * item.size, (first + 1) * item.size))[0], item);
    }
    const parts = (begin: number, end: number) =>
      Array.from({ length: end - begin }, (_, i) => formatFrom(first + (begin + i) * product(inner), inner));
    if (!cut || length <= 2 * KEPT_AT_EACH_END) return `[${parts(0, length).join(', ')}]`;
    return `[${[...parts(0, KEPT_AT_EACH_END), '…', ...parts(length - KEPT_AT_EACH_END, length)].join(', ')}]`;
  };
  const note = cut ? ` (${product(shape)} values; --save ${name}=FILE.npy keeps them all)` : '';
  return `${name} = ${formatFrom(0, shape)}${note}`;
}
