/** The math functions that JavaScript lacks, in double precision, by other methods than the library's. */
import { abs, align, copysign, exact, exponentOf, type Format, formats, isNegative, roundTo } from './exact.js';

export const isRegular = (x: number) => x !== 0 && Number.isFinite(x);
const isOdd = (x: number) => Math.abs(x % 2) === 1;

export function fma(x: number, y: number, z: number, format: Format): number {
  if (!isRegular(x) || !isRegular(y)) return x * y + z;
  if (!Number.isFinite(z)) return z;
  const [[a, aScale], [b, bScale]] = [exact(x), exact(y)];
  const [product, addend, scale] = align([a * b, aScale + bScale], exact(z));
  return roundTo(format, [product + addend, scale]);
}

export function ldexp(x: number, n: number, format: Format): number {
  if (!isRegular(x)) return x;
  const [whole, scale] = exact(x);
  return roundTo(format, [whole, scale + Math.max(-2200, Math.min(n, 2200))]);
}

export function nextafter(x: number, y: number, format: Format): number {
  if (Number.isNaN(x) || Number.isNaN(y)) return Number.NaN;
  if (x === y) return y;
  if (!Number.isFinite(x)) return copysign(formats[format].greatest, x);
  const [whole, nudge, scale] = align(exact(x), [x < y ? 1n : -1n, -1080]);
  return roundTo(format, [whole + nudge, scale], x < y ? '_rtp' : '_rtn');
}

export function remquo(x: number, y: number): { remainder: number; quotient: number } {
  if (!isRegular(x) || !isRegular(y)) return { remainder: x % y, quotient: 0 };
  const [dividend, divisor, scale] = align(exact(Math.abs(x)), exact(Math.abs(y)));
  let quotient = dividend / divisor;
  if (2n * (dividend % divisor) + (quotient & 1n) > divisor) quotient++;
  return {
    remainder: Math.sign(x) * roundTo('double', [dividend - quotient * divisor, scale]),
    quotient: (Math.sign(x) * Math.sign(y) * Number(abs(quotient) & 127n)) | 0,
  };
}

export const logb = (x: number) => (isRegular(x) ? exponentOf(exact(x)) : Math.log(Math.abs(x)));

export function rint(x: number): number {
  return copysign(Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x), x);
}

export function pow(x: number, y: number): number {
  return x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y;
}

export function powr(x: number, y: number): number {
  const indeterminate = (y === 0 && !isRegular(x)) || (x === 1 && !Number.isFinite(y));
  return x < 0 || indeterminate ? Number.NaN : Math.abs(x) ** y;
}

export function rootn(x: number, n: number): number {
  if (n === 0 || (x < 0 && !isOdd(n))) return Number.NaN;
  const rough = Math.abs(x) ** (1 / n);
  // 1 / n was rounded, which a large logarithm magnifies.
  const correction = (-fma(1 / n, n, -1, 'double') / n) * Math.log(Math.abs(x));
  const size = isRegular(rough) ? rough + rough * correction : rough;
  return isOdd(n) ? copysign(size, x) : size;
}

export function sinpi(x: number): number {
  if (Number.isInteger(x)) return copysign(0, x);
  const turn = x % 2;
  const nearest = Math.round(turn);
  return (isOdd(nearest) ? -1 : 1) * Math.sin(Math.PI * (turn - nearest));
}

export function cospi(x: number): number {
  const turn = Math.abs(x % 2);
  return turn < 0.25 ? Math.cos(Math.PI * turn) : sinpi(0.5 - Math.min(turn, 2 - turn));
}

export function tanpi(x: number): number {
  return sinpi(x) / cospi(x);
}

/** e^(-x^2), without the error of rounding the square. */
function gaussian(x: number): number {
  return Math.exp(-x * x) * (1 - fma(x, x, -x * x, 'double'));
}

export function erf(x: number): number {
  if (!(Math.abs(x) < 1)) return copysign(1 - erfc(Math.abs(x)), x);
  let sum = 1;
  for (let k = 40; k > 0; k--) sum = 1 + (sum * 2 * x * x) / (2 * k + 1);
  return x * ((2 / Math.sqrt(Math.PI)) * gaussian(x) * sum);
}

export function erfc(x: number): number {
  if (Math.abs(x) < 0.5) return 1 - erf(x);
  if (x < 0) return 2 - erfc(-x);
  if (x > 30) return 0;
  let fraction = x;
  for (let k = 1000; k > 0; k--) fraction = x + k / 2 / fraction;
  return gaussian(x) / (fraction * Math.sqrt(Math.PI));
}

/** ln(gamma(x)) less its leading terms, for x from 15 up. */
function stirling(x: number): number {
  const denominators = [12, -360, 1260, -1680, 1188, -360360 / 691];
  return denominators.reduce((sum, denominator, k) => sum + 1 / (denominator * x ** (2 * k + 1)), 0);
}

/** gamma(x) is `rest * root * root`, for x from -1 to 200. */
function gammaParts(x: number): { rest: number; root: number } {
  let divisor = 1;
  let steps = 0;
  for (; x + steps < 15; steps++) divisor *= x + steps;
  const raised = x + steps;
  const lost = (x - (raised - steps)) * Math.log(raised - 0.5);
  const rest = (Math.sqrt(2 * Math.PI) * Math.exp(-raised) * Math.exp(stirling(raised) + lost)) / divisor;
  return { rest, root: raised ** (raised / 2 - 0.25) };
}

export function tgamma(x: number): number {
  if (Math.abs(x) < 2 ** -60) return 1 / x;
  if (x < 0 && x === Math.trunc(x)) return Number.NaN;
  const { rest, root } = gammaParts(Math.min(x < -1 ? -x : x, 200));
  return x < -1 ? Math.PI / (sinpi(x) * -x * rest * root) / root : rest * root * root;
}

export function lgamma(x: number): number {
  if (x === 1 || x === 2) return 0;
  if (x === Infinity || (x <= 0 && x === Math.trunc(x))) return Infinity;
  if (Math.abs(x) < 2 ** -60) return -Math.log(Math.abs(x));
  if (x < -15) return Math.log(Math.PI / Math.abs(x * sinpi(x))) - lgamma(-x);
  if (x > 15) return x * (Math.log(x) - 1) + Math.log((2 * Math.PI) / x) / 2 + stirling(x);
  return Math.log(Math.abs(tgamma(x)));
}

export function gammaSign(x: number): number {
  return isNegative(x) && (x === 0 || Number.isInteger(x) || isOdd(Math.floor(x))) ? -1 : 1;
}
