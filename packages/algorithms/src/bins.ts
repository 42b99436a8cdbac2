/** Works out a histogram's bins on the host, where it can be done exactly. */
import { ArgumentError } from '@kernelport/core';
import { checkCount, describe } from './checks.js';
import type { Element } from './elements.js';

type Bound = number | bigint;

/** Bins of equal width from `min` up to, but not including, `max`. */
export interface BinOptions {
  /** How many. For integers, one for each value by default. */
  readonly bins?: number;
  /** For 8-bit and 16-bit types, the type's lowest value by default; otherwise 0. */
  readonly min?: number | bigint;
  /** For 8-bit and 16-bit types, one past the type's highest value by default. */
  readonly max?: number | bigint;
}

export interface Bins {
  readonly count: number;
  /** The least and greatest values that are counted. */
  readonly lowest: Bound;
  readonly highest: Bound;
  /** Bins for each unit of value. */
  readonly scale: number;
  /** The least value that reaches each bin. There are none if each integer has a bin of its own. */
  readonly edges?: readonly Bound[];
}

const MAX_BINS = 2 ** 24;
const MAX_FLOAT = 3.4028234663852886e38;

function checkInteger(value: unknown, subject: string, min: bigint, max: bigint): bigint {
  const exact = Number.isInteger(value) ? BigInt(value as number) : value;
  if (typeof exact === 'bigint' && exact >= min && exact <= max) return exact;
  throw new ArgumentError(`${subject} must be a whole number from ${min} to ${max}; got ${describe(value)}`);
}

function integerBins({ bits, lowest: first, highest: last }: Element, options: BinOptions): Bins {
  const end = BigInt(last) + 1n;
  const isNarrow = bits <= 16;
  const min = checkInteger(options.min ?? (isNarrow ? first : 0), 'min', BigInt(first), end - 1n);
  const max = checkInteger(options.max ?? (isNarrow ? end : undefined), 'max', min + 1n, end);
  const width = max - min;
  const count = checkCount(options.bins ?? Number(width), 'bins', 1, MAX_BINS);
  const convert = bits === 64 ? BigInt : Number;
  const bins = { count, lowest: convert(min), highest: convert(max - 1n), scale: count / Number(width) };
  if (width === BigInt(count)) return bins;
  const edges = Array.from(
    { length: count },
    (_, bin) => min + (BigInt(bin) * width + BigInt(count - 1)) / BigInt(count),
  );
  // With more bins than values, the last bins start at `max`, which the type may not hold.
  return { ...bins, edges: edges.filter((edge) => edge < max).map((edge) => convert(edge)) };
}

/** The neighbour of a float of `bits` bits: above it for a direction of 1, below for -1. */
function nextFloat(value: number, bits: number, direction: 1 | -1): number {
  const start = value === 0 ? direction * 0 : value;
  const step = value * direction < 0 ? -1 : 1;
  const array = bits === 32 ? Float32Array.of(start) : Float64Array.of(start);
  if (bits === 32) new Int32Array(array.buffer)[0] += step;
  else new BigInt64Array(array.buffer)[0] += BigInt(step);
  return array[0];
}

function floatBins({ name, bits }: Element, { bins, min = 0, max }: BinOptions): Bins {
  const limit = bits === 32 ? MAX_FLOAT : Number.MAX_VALUE;
  if (typeof min !== 'number' || typeof max !== 'number' || !(min < max && min >= -limit && max <= limit)) {
    throw new ArgumentError(
      `min and max must be finite values of ${name}, with min below max; got ${describe(min)} and ${describe(max)}`,
    );
  }
  const count = checkCount(bins, 'bins', 1, MAX_BINS);
  const ceiling = (value: number): number => {
    const nearest = bits === 32 ? Math.fround(value) : value;
    return nearest < value ? nextFloat(nearest, bits, 1) : nearest;
  };
  // Halved, so that the widest range does not overflow.
  const halfWidth = max / 2 - min / 2;
  const edges = Array.from({ length: count }, (_, bin) =>
    ceiling(bin === 0 ? min : (min / 2 + halfWidth * (bin / count)) * 2),
  );
  const scale = Math.min(count / 2 / halfWidth, MAX_FLOAT);
  return { count, lowest: edges[0], highest: nextFloat(ceiling(max), bits, -1), scale, edges };
}

export function binsOf(element: Element, options: BinOptions): Bins {
  return element.kind === 'float' ? floatBins(element, options) : integerBins(element, options);
}
