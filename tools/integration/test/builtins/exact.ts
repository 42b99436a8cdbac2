/** Exact arithmetic on binary fractions, for the results that must be correctly rounded. */

export type Format = 'half' | 'float' | 'double';

function describeFormat(digits: number, bias: number) {
  const leastNormal = 2 ** (1 - bias);
  const epsilon = 2 ** (1 - digits);
  return { digits, bias, leastNormal, least: leastNormal * epsilon, greatest: (2 - epsilon) * 2 ** bias };
}

export const formats = {
  half: describeFormat(11, 15),
  float: describeFormat(24, 127),
  double: describeFormat(53, 1023),
};

/** `whole * 2 ** scale`. */
export type Exact = readonly [whole: bigint, scale: number];

const view = new DataView(new ArrayBuffer(8));

export function exact(x: number): Exact {
  view.setFloat64(0, Math.abs(x));
  const bits = view.getBigUint64(0);
  const field = Number(bits >> 52n);
  const whole = BigInt.asUintN(52, bits) | (field === 0 ? 0n : 1n << 52n);
  return [x < 0 ? -whole : whole, Math.max(field, 1) - 1075];
}

export const abs = (value: bigint) => (value < 0n ? -value : value);
export const isNegative = (x: number) => x < 0 || Object.is(x, -0);
export const copysign = (x: number, like: number) => (isNegative(like) ? -Math.abs(x) : Math.abs(x));

/** The exponent of the leading digit. */
export function exponentOf([whole, scale]: Exact): number {
  return abs(whole).toString(2).length - 1 + scale;
}

/** The whole parts of two values on a common scale, and that scale. */
export function align(a: Exact, b: Exact): [bigint, bigint, number] {
  const scale = Math.min(a[1], b[1]);
  return [a[0] << BigInt(a[1] - scale), b[0] << BigInt(b[1] - scale), scale];
}

/** Whether a mode such as `_rtp` takes an inexact value of this sign away from zero; undefined for the nearest. */
function movesAway(mode: string, negative: boolean): boolean | undefined {
  return { _rtz: false, _rtp: !negative, _rtn: negative }[mode];
}

/** The value in whole units of 2^unit. */
export function roundToUnit(value: Exact, unit: number, mode: string): bigint {
  const [whole, one] = align(value, [1n, unit]);
  const [cut, rest] = [abs(whole) / one, abs(whole) % one];
  const away = movesAway(mode, whole < 0n) ?? 2n * rest + (cut & 1n) > one;
  const size = rest !== 0n && away ? cut + 1n : cut;
  return whole < 0n ? -size : size;
}

export function roundTo(format: Format, value: Exact, mode = ''): number {
  const { digits, bias, greatest } = formats[format];
  const negative = value[0] < 0n;
  const unit = Math.max(exponentOf(value), 1 - bias) - digits + 1;
  const half = Math.trunc(unit / 2);
  const size = value[0] === 0n ? 0 : Number(abs(roundToUnit(value, unit, mode))) * 2 ** half * 2 ** (unit - half);
  const overflow = movesAway(mode, negative) === false ? greatest : Infinity;
  return copysign(size > greatest ? overflow : size, negative ? -1 : 1);
}

/** How far `got` is from `wanted`, in units of the last place of `wanted`. Infinity counts as the next value up. */
export function ulpsBetween(format: Format, got: number, wanted: number): number {
  const { digits, bias, greatest } = formats[format];
  if (Object.is(got, wanted)) return 0;
  if (Number.isNaN(got) || !Number.isFinite(wanted) || isNegative(got) !== isNegative(wanted)) return Infinity;
  const unit = 2 ** (Math.min(Math.max(exponentOf(exact(wanted)), 1 - bias), bias) - digits + 1);
  const place = (x: number) => Math.min(Math.abs(x) / unit, greatest / unit + 1);
  return Math.abs(place(got) - place(wanted));
}
