/**
 * Works out a histogram's bins on the host, in exact arithmetic.
 *
 * The kernel compares integers only, because devices may round floats differently or flush subnormals to zero. Each
 * value has a key, an integer that is ordered as the values are. An integer is its own key. A float's key is its bits
 * as a signed integer, with all but the sign inverted if it is negative, so the key of -0 is -1.
 */
import { ArgumentError, pack, type TypedArray } from '@kernelport/core';
import { checkCount, describe } from '../checks.js';
import { ALL_TYPES, ELEMENTS, type Element } from '../elements.js';

type Bound = number | bigint;

/** Bins of equal width from `min` up to, but not including, `max`. */
export interface BinOptions {
  /** How many. For integers, one for each value by default. */
  readonly bins?: number;
  /** For 8-bit and 16-bit integers, the type's lowest value by default; otherwise 0. */
  readonly min?: number | bigint;
  /** For 8-bit and 16-bit integers, one past the type's highest value by default. */
  readonly max?: number | bigint;
}

export const HISTOGRAM_TYPES = [...ALL_TYPES, 'half'] as const;

/** Bins as the kernel takes them. */
export interface Bins {
  readonly count: number;
  /** The integer type of the keys, which is as wide as the elements. */
  readonly keys: Element;
  readonly isFloat: boolean;
  /** The least and greatest keys that are counted. If no value is in range, `lowest` is above `highest`. */
  readonly lowest: Bound;
  readonly highest: Bound;
  /** The kernel first tries the bin `firstBin + (value - least value counted) * scale`. */
  readonly firstBin: number;
  readonly scale: number;
  /**
   * For each bin, the least key that belongs in it or in a later one. The list ends with the bin that holds `highest`.
   * It is absent where a key's bin is `key - lowest`.
   */
  readonly edges?: TypedArray;
}

/** A number type, seen as whole multiples of its smallest step, 2 ** -fractionBits. */
interface Format {
  readonly keys: Element;
  readonly fractionBits: number;
  /** The keys of the least and greatest finite values. */
  readonly lowest: bigint;
  readonly highest: bigint;
  /** The key of the least value that is not below so many steps. It may lie outside the type's range. */
  ceilingKey(steps: bigint): bigint;
}

type HistogramType = (typeof HISTOGRAM_TYPES)[number];

const MAX_KEPT_BINS = 2 ** 16;
const MAX_BINS = 2 ** 24;
const MAX_FLOAT = 3.4028234663852886e38;
const MIN_NORMAL_FLOAT = 2 ** -126;

function integerFormat(keys: Element): Format {
  const [lowest, highest] = [BigInt(keys.lowest), BigInt(keys.highest)];
  return { keys, fractionBits: 0, lowest, highest, ceilingKey: (steps) => steps };
}

function bitLength(value: bigint): number {
  const digits = value.toString(16);
  return (digits.length - 1) * 4 + 32 - Math.clz32(Number.parseInt(digits[0], 16));
}

function floatFormat(keys: Element, mantissaBits: number): Format {
  const exponentBits = keys.bits - 1 - mantissaBits;
  const infinity = BigInt(2 ** exponentBits - 1) << BigInt(mantissaBits);
  return {
    keys,
    fractionBits: 2 ** (exponentBits - 1) - 2 + mantissaBits,
    lowest: -infinity,
    highest: infinity - 1n,
    ceilingKey(steps) {
      const shift = BigInt(Math.max(0, bitLength(steps < 0n ? -steps : steps) - mantissaBits - 1));
      const significand = -(-steps >> shift);
      // The significand's leading bit carries into the exponent field, as does rounding up to a power of two.
      const exponentField = shift << BigInt(mantissaBits);
      return steps > 0n ? exponentField + significand : ~(exponentField - significand);
    },
  };
}

function formatOf(type: HistogramType): Format {
  if (type === 'half') return floatFormat(ELEMENTS.short, 10);
  if (type === 'float') return floatFormat(ELEMENTS.int, 23);
  if (type === 'double') return floatFormat(ELEMENTS.long, 52);
  return integerFormat(ELEMENTS[type]);
}

function checkBound(value: unknown, subject: string): Bound {
  if ((typeof value === 'number' || typeof value === 'bigint') && Number.isFinite(Number(value))) return value;
  throw new ArgumentError(`${subject} must be a finite number; got ${describe(value)}`);
}

/** The bound as `numerator / 2 ** shift`. Doubling a number that has a fraction is always exact. */
function asFraction(bound: Bound): { numerator: bigint; shift: number } {
  let [value, shift] = [bound, 0];
  for (; typeof value === 'number' && !Number.isInteger(value); shift++) value *= 2;
  return { numerator: BigInt(value), shift };
}

function atLeast(value: bigint, floor: bigint): bigint {
  if (value < floor) return floor;
  return value;
}

function divideUp(dividend: bigint, divisor: bigint): bigint {
  return dividend > 0n ? (dividend + divisor - 1n) / divisor : dividend / divisor;
}

/** Gives the key at which each of `count` bins starts. Bin `count` starts at `max`. */
function edgeFinder(format: Format, min: Bound, max: Bound, count: number): (bin: number) => bigint {
  const fractions = [asFraction(min), asFraction(max)];
  const commonShift = Math.max(format.fractionBits, ...fractions.map(({ shift }) => shift));
  const [low, high] = fractions.map(({ numerator, shift }) => numerator << BigInt(commonShift - shift));
  const [start, width] = [low * BigInt(count), high - low];
  const divisor = BigInt(count) << BigInt(commonShift - format.fractionBits);
  return (bin) => format.ceilingKey(divideUp(start + BigInt(bin) * width, divisor));
}

/** Bins for each unit of value, as a float that is neither zero nor infinite. */
function scaleOf(min: Bound, max: Bound, count: number): number {
  const width = typeof min === 'bigint' && typeof max === 'bigint' ? Number(max - min) : Number(max) - Number(min);
  return Math.min(Math.max(count / width, MIN_NORMAL_FLOAT), MAX_FLOAT);
}

/** Packed once here, since a list would be packed again at each call's write. */
function arrayOfKeys({ name, kind, bits }: Element, keys: readonly Bound[]): TypedArray {
  const arrays =
    kind === 'signed'
      ? [Int8Array, Int16Array, Int32Array, BigInt64Array]
      : [Uint8Array, Uint16Array, Uint32Array, BigUint64Array];
  return new arrays[Math.log2(bits / 8)](pack(name, keys).buffer);
}

function computeBins(type: HistogramType, options: BinOptions): Bins {
  const format = formatOf(type);
  const { keys } = format;
  const isFloat = format.fractionBits > 0;
  const defaults = !isFloat && keys.bits <= 16 ? { min: keys.lowest, max: Number(keys.highest) + 1 } : { min: 0 };
  const min = checkBound(options.min ?? defaults.min, 'min');
  const max = checkBound(options.max ?? defaults.max, 'max');
  if (min >= max) throw new ArgumentError(`A histogram needs a range with min below max; got ${min} and ${max}`);

  const [start, end] = [0, 1].map(edgeFinder(format, min, max, 1));
  const defaultCount = isFloat ? undefined : Math.max(1, Number(end - start));
  const count = checkCount(options.bins ?? defaultCount, 'bins', 1, MAX_BINS);
  const lowest = atLeast(start, format.lowest);
  const highest = end <= format.highest ? end - 1n : format.highest;
  const common = { count, keys, isFloat, firstBin: 0, scale: scaleOf(min, max, count) };
  const convert: (key: bigint) => Bound = keys.bits === 64 ? BigInt : Number;
  if (lowest > highest) return { ...common, lowest: convert(1n), highest: convert(0n) };

  const range = { ...common, lowest: convert(lowest), highest: convert(highest) };
  // As many bins as integers give each integer its own, whatever the fractions of the bounds.
  if (!isFloat && lowest === start && end - start === BigInt(count)) return range;

  const edgeOf = edgeFinder(format, min, max, count);
  const edges: Bound[] = [];
  for (let edge = start; edge <= highest; edge = edgeOf(edges.length)) {
    edges.push(convert(atLeast(edge, lowest)));
  }
  return { ...range, firstBin: edges.lastIndexOf(range.lowest), edges: arrayOfKeys(keys, edges) };
}

let latest: { readonly request: readonly unknown[]; readonly bins: Bins } | undefined;

/** Exact arithmetic takes longer than a launch, and a program mostly asks for the same bins again. */
export function binsOf(type: HistogramType, options: BinOptions): Bins {
  const request = [type, options.min, options.max, options.bins];
  if (latest?.request.every((value, i) => Object.is(value, request[i]))) return latest.bins;
  const bins = computeBins(type, options);
  if (bins.count <= MAX_KEPT_BINS) latest = { request, bins };
  return bins;
}
