/** Each math function with OpenCL 1.2's bound on its error, a reference, and the ranges where it is hardest. */
import { copysign, type Format, formats, isNegative } from './exact.js';
import * as reference from './references.js';

export interface MathCase {
  readonly expression: string;
  /** The parameters' types, then the result's: `f` for the floating type under test and `i` for int. */
  readonly shape: string;
  readonly ulps: number;
  /** Gets the arguments, and then the format. */
  readonly reference: (...args: never[]) => number;
  /** The sign of a zero result is left open. */
  readonly eitherZero?: boolean;
  /** One interval for each parameter, or one for all. */
  readonly ranges: readonly (readonly number[])[][];
}

const within = (...limits: number[]) => limits.map((limit) => [[-limit, limit]]);

function call(name: string, shape: string, ulps: number, compute, ranges = within(1, 10, 1000)): MathCase {
  const args = ['x', 'y', 'z'].slice(0, shape.length - 1);
  const expression = name.includes('(') ? name : `${name}(${args.join(', ')})`;
  return { expression, shape, ulps, reference: compute, ranges };
}

const references = { ...reference };
const unary = (name, ulps, compute = references[name] ?? Math[name], ranges?) =>
  call(name, 'ff', ulps, compute, ranges);
const binary = (name, ulps, compute = references[name], ranges?) => call(name, 'fff', ulps, compute, ranges);

const { isRegular, logb } = reference;
const halfTurns = (angle: number) => angle / Math.PI;
const exponents = within(1, 10, 110, 750);
const angles = within(1, 10, 4096, 2 ** 21);
const nearOne = [[[0.5, 2]], [[0.99, 1.01]], [[0, 100]]];
const powers = [
  [
    [0, 2],
    [-300, 300],
  ],
  [
    [0.6, 1.5],
    [-3000, 3000],
  ],
  [
    [0.99999, 1.00001],
    [-1e8, 1e8],
  ],
  [[-20, 20]],
];

const fmin = (x, y) => (Number.isNaN(x) || y < x ? y : x);
const fmax = (x, y) => (Number.isNaN(x) || y > x ? y : x);
const frexpExponent = (x) => (isRegular(x) ? logb(x) + 1 : 0);

function fract(x: number, format: Format): number {
  if (!isRegular(x)) return Number.isNaN(x) ? x : copysign(0, x);
  const part = format === 'float' ? Math.fround(x - Math.floor(x)) : x - Math.floor(x);
  return Math.min(part, 1 - 2 ** -formats[format].digits);
}

export const mathCases: readonly MathCase[] = [
  unary('sqrt', 3),
  unary('rsqrt', 2, (x) => 1 / Math.sqrt(x)),
  unary('cbrt', 2),
  binary('hypot', 4, (x, y) => Math.hypot(x, y)),

  unary('exp', 3, Math.exp, exponents),
  unary('exp2', 3, (x) => 2 ** x, within(1, 155, 1080)),
  unary('exp10', 3, (x) => 10 ** x, within(1, 46, 325)),
  unary('expm1', 3, Math.expm1, exponents),
  ...['log', 'log2', 'log10'].map((name) => unary(name, 3, Math[name], nearOne)),
  unary('log1p', 2, Math.log1p, within(0.01, 1, 10)),
  binary('pow', 16, reference.pow, powers),
  binary('powr', 16, reference.powr, powers),
  call('pown', 'fif', 16, reference.pow, powers),
  call('rootn', 'fif', 16, reference.rootn, powers),

  unary('sin', 4, Math.sin, angles),
  unary('cos', 4, Math.cos, angles),
  unary('tan', 5, Math.tan, angles),
  unary('sincos(x, &t)', 4, Math.sin, angles),
  unary('(sincos(x, &t), t)', 4, Math.cos, angles),
  unary('sinpi', 4),
  unary('cospi', 4),
  unary('tanpi', 6),
  unary('asin', 4),
  unary('acos', 4),
  unary('atan', 5),
  binary('atan2', 6, Math.atan2),
  ...['asin', 'acos', 'atan'].map((name) => unary(`${name}pi`, 5, (x) => halfTurns(Math[name](x)))),
  binary('atan2pi', 6, (y, x) => halfTurns(Math.atan2(y, x))),

  unary('sinh', 4, Math.sinh, exponents),
  unary('cosh', 4, Math.cosh, exponents),
  unary('tanh', 5),
  unary('asinh', 4),
  unary('acosh', 4, Math.acosh, nearOne),
  unary('atanh', 5),
  unary('erf', 16),
  unary('erfc', 16, reference.erfc, within(1, 4, 11, 28)),
  unary('tgamma', 16, reference.tgamma, within(3, 15, 45, 190)),

  unary('fabs', 0, Math.abs),
  ...['floor', 'ceil', 'trunc', 'rint'].map((name) => unary(name, 0)),
  unary('round', 0, (x) => copysign(Math.round(Math.abs(x)), x)),
  unary('fract(x, &t)', 0, fract),
  unary('(fract(x, &t), t)', 0, Math.floor),
  unary('modf(x, &t)', 0, (x) => copysign(Math.abs(x) === Infinity ? 0 : x % 1, x)),
  unary('(modf(x, &t), t)', 0, Math.trunc),
  unary('frexp(x, &n)', 0, (x) => reference.ldexp(x, -frexpExponent(x), 'double')),
  call('(frexp(x, &n), n)', 'fi', 0, frexpExponent),
  unary('logb', 0),
  call('ilogb', 'fi', 0, (x) => (isRegular(x) ? logb(x) : x === 0 ? -(2 ** 31) : 2 ** 31 - 1)),
  call('ldexp', 'fif', 0, reference.ldexp, within(10, 160, 1100)),
  binary('nextafter', 0),
  binary('copysign(x, isnan(y) ? 1 : y)', 0, copysign),
  binary('fdim', 0.5, (x, y) => (x <= y ? 0 : x - y)),
  call('fma', 'ffff', 0, reference.fma),
  binary('fmod', 0, (x, y) => x % y),
  binary('remainder', 0, (x, y) => reference.remquo(x, y).remainder),
  call('(remquo(x, y, &n), n)', 'ffi', 0, (x, y) => reference.remquo(x, y).quotient),
  unary('sign', 0, (x) => (Number.isNaN(x) ? 0 : Math.sign(x))),

  ...Object.entries({
    fmin,
    fmax,
    minmag: (x, y) => (Math.abs(x) < Math.abs(y) ? x : Math.abs(y) < Math.abs(x) ? y : fmin(x, y)),
    maxmag: (x, y) => (Math.abs(x) > Math.abs(y) ? x : Math.abs(y) > Math.abs(x) ? y : fmax(x, y)),
  }).map(([name, pick]) => ({ ...binary(name, 0, pick), eitherZero: true })),

  ...Object.entries({
    isequal: (x, y) => x === y,
    isnotequal: (x, y) => x !== y,
    isgreater: (x, y) => x > y,
    isgreaterequal: (x, y) => x >= y,
    isless: (x, y) => x < y,
    islessequal: (x, y) => x <= y,
    islessgreater: (x, y) => x < y || x > y,
    isordered: (x, y) => !Number.isNaN(x) && !Number.isNaN(y),
    isunordered: (x, y) => Number.isNaN(x) || Number.isNaN(y),
  }).map(([name, holds]) => call(`convert_int#(${name}(x, y)) & 1`, 'ffi', 0, (x, y) => Number(holds(x, y)))),
  ...Object.entries({
    'isnan(x)': Number.isNaN,
    'isinf(x)': (x) => Math.abs(x) === Infinity,
    'isfinite(x)': Number.isFinite,
    'isnormal(x)': (x, format) => Number.isFinite(x) && Math.abs(x) >= formats[format].leastNormal,
    'signbit(x) && !isnan(x)': isNegative,
  }).map(([test, holds]) => call(`convert_int#(${test}) & 1`, 'fi', 0, (x, format) => Number(holds(x, format)))),
];
