/**
 * Random expressions of a given type, with no side effect and one possible value.
 *
 * Signed arithmetic never overflows and no divisor is 0 or -1. Every float is a multiple of 1/8 no larger than 256, so
 * `a * b + c` is exact however a device fuses or orders it. A half holds those values too, but not their products, so it
 * has one rounding operation at a time.
 */
import { numericIn } from './places.js';
import type { Scope } from './scope.js';
import {
  convert,
  FLOAT_BITS,
  type Numeric,
  numeric,
  randomInteger,
  randomNumeric,
  type Type,
  uint,
  withFamily,
  withLanes,
} from './types.js';

const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='];
const INTEGER_BUILTINS = [
  ['clz', 'popcount'],
  ['min', 'max', 'add_sat', 'sub_sat', 'hadd', 'rhadd', 'mul_hi', 'rotate'],
  ['bitselect', 'mad_sat'],
];

/** What ends a literal of each floating type, by its bits. */
const SUFFIXES: Readonly<Record<number, string>> = { 16: 'h', 32: 'f', 64: '' };

function scalarLiteral({ state: { random } }: Scope, { family, bits, name }: Numeric): string {
  if (family === 'float') return `(${(random.between(-2048, 2048) / 8).toFixed(3)}${SUFFIXES[bits]})`;
  const top = 1n << BigInt(bits - 1);
  const value = random.pick([random.bits(3), random.bits(bits), random.pick([top, top - 1n, 2n * top - 1n])]);
  return `(${name})0x${value.toString(16)}`;
}

export function literal(scope: Scope, type: Numeric): string {
  const lane = () => scalarLiteral(scope, withLanes(type, 1));
  return type.lanes === 1 ? lane() : `(${type.name})(${Array.from({ length: type.lanes }, lane).join(', ')})`;
}

/** A value of any type. Trailing elements of an array are sometimes left to be zero. */
export function initializer(scope: Scope, type: Type, value: (type: Numeric) => string): string {
  if (type.kind === 'numeric') return value(type);
  const parts =
    type.kind === 'array'
      ? scope.state.random.list(1, type.length, () => type.element)
      : type.fields.slice(0, type.kind === 'union' ? 1 : undefined);
  return `{${parts.map((part) => initializer(scope, part, value)).join(', ')}}`;
}

/** Brings a value of one type to another, by way of a swizzle and a conversion. */
export function adapt(scope: Scope, text: string, from: Numeric, to: Numeric): string {
  if (from.lanes === 1 && to.lanes > 1) return `(${to.name})(${adapt(scope, text, from, withLanes(to, 1))})`;
  const lane = () => scope.state.random.between(0, from.lanes - 1).toString(16);
  const value = from.lanes === to.lanes ? text : `(${text}).s${Array.from({ length: to.lanes }, lane).join('')}`;
  if (from.family === to.family && from.bits === to.bits) return value;
  if (to.family === 'float') return convert(to, convert(numeric('signed', 8, to.lanes), value));
  return convert(to, from.family === 'float' ? convert(numeric('signed', 32, to.lanes), `${value} * 8`) : value);
}

export function index(scope: Scope): string {
  return expression(scope, uint, 0);
}

function leaf(scope: Scope, type: Numeric, depth: number): string {
  const { random } = scope.state;
  if (random.chance(15)) return literal(scope, type);
  const place = numericIn(scope, random.pick(scope.places), depth >= 0 ? () => expression(scope, uint, -1) : undefined);
  return adapt(scope, place.text, place.type, type);
}

/** Scalars of different types are compared, so that the usual conversions are at work. */
export function condition(scope: Scope, depth: number): string {
  const { random } = scope.state;
  const operand = (type: Numeric) => expression(scope, type, depth - 1);
  const compare = (left: Numeric, right: Numeric) => `(${operand(left)} ${random.pick(COMPARISONS)} ${operand(right)})`;
  const vector = randomNumeric(scope.state, random.pick([2, 3, 4]));
  return random.choose(
    [4, () => compare(randomInteger(random), randomInteger(random))],
    [3, () => `(${operand(randomInteger(random))} & ${1 << random.between(0, 6)})`],
    [1, () => `${random.pick(['any', 'all'])}${compare(vector, vector)}`],
    [1, () => `!${operand(randomNumeric(scope.state, 1))}`],
    [depth > 0 ? 2 : 0, () => `(${condition(scope, depth - 1)} ${random.pick(['&&', '||'])} ${condition(scope, 0)})`],
  );
}

function sameSize({ state: { random } }: Scope, type: Numeric): Numeric {
  const total = type.bits * type.lanes;
  const bits = random.pick([8, 16, 32, 64].filter((each) => each <= total && total <= 16 * each));
  return numeric(random.pick(['signed', 'unsigned']), bits, total / bits);
}

/** One operation on doubles or halves whose every digit counts. It is never NaN, whose bits devices choose. */
function roundedResult(scope: Scope, type: Numeric, depth: number): string {
  const { random } = scope.state;
  const whole = withFamily(type, 'signed');
  // An odd number is never a zero, whose sign a shader compiler may ignore.
  const operand = () => convert(type, convert(whole, `${expression(scope, whole, depth - 1)} | (${whole.name})1`));
  const isDouble = type.bits === 64;
  return random.choose(
    [3, () => `${operand()} ${random.pick(['+', '-', '*'])} ${operand()}`],
    [isDouble ? 1 : 0, () => `${operand()} / ${operand()}`],
    [isDouble ? 1 : 0, () => `sqrt(fabs(${operand()}))`],
    [isDouble ? 1 : 0, () => `fma(${operand()}, ${operand()}, ${operand()})`],
  );
}

function integerOperation(scope: Scope, type: Numeric, depth: number): string {
  const { random } = scope.state;
  const operand = (of = type) => expression(scope, of, depth - 1);
  const typed = (text: string) => convert(type, text);
  const constant = (value: number | string) => `(${type.name})(${value})`;
  const arithmetic = random.pick(['+', '-', '*']);
  const isScalar = type.lanes === 1;
  // A narrow scalar would be promoted to a signed int, and could overflow there.
  const wrapping = numeric('unsigned', isScalar ? Math.max(type.bits, 32) : type.bits, type.lanes);
  const mixed = (of: Numeric) => {
    if (!isScalar) return random.chance(25) ? withLanes(of, 1) : of;
    return numeric(random.pick(['signed', 'unsigned']), random.pick([8, 16, of.bits]));
  };
  const shortened = () => `(${operand()} >> ${type.bits / 2})`;
  const divisor = () => {
    const size = `(${operand()} >> ${random.between(0, type.bits - 2)})`;
    return type.family === 'signed' ? `((${size} & ${constant(-4)}) | ${constant(2)})` : `(${size} | ${constant(1)})`;
  };
  const call = (arity: number) => {
    const args = Array.from({ length: arity }, () => operand());
    return `${random.pick(INTEGER_BUILTINS[arity - 1])}(${args.join(', ')})`;
  };
  const compared = randomNumeric(scope.state, type.lanes);
  const showsRounding = type.bits !== 32 && scope.state.floats.some((name) => FLOAT_BITS[name] === type.bits);
  const maskOperators = [...COMPARISONS, ...(compared.family === 'float' ? [] : ['&&', '||'])];

  return random.choose(
    [6, () => typed(`${operand(wrapping)} ${arithmetic} ${operand(mixed(wrapping))}`)],
    [type.family === 'signed' ? 3 : 0, () => typed(`${shortened()} ${arithmetic} -${shortened()}`)],
    [4, () => typed(`${operand()} ${random.pick(['&', '|', '^'])} ${operand(mixed(type))}`)],
    [3, () => typed(`${operand()} ${random.pick(['<<', '>>'])} ${operand(mixed(type))}`)],
    [2, () => typed(`${operand()} ${random.pick(['/', '%'])} ${divisor()}`)],
    [1, () => typed(random.chance(50) ? `~${operand()}` : `-${operand(wrapping)}`)],
    [2, () => typed(`${operand(compared)} ${random.pick(maskOperators)} ${operand(compared)}`)],
    [2, () => call(random.pick([1, 2, 2, 2, 3]))],
    [1, () => `convert_${type.name}_sat${random.pick(['', '_rte', '_rtn', '_rtp'])}(${operand(compared)})`],
    [
      type.bits === 32 ? 1 : 0,
      () => `as_${type.name}(${convert(withFamily(type, 'float'), operand(randomInteger(random, type.lanes)))})`,
    ],
    [type.lanes === 3 ? 0 : 2, () => `as_${type.name}(${operand(sameSize(scope, type))})`],
    [showsRounding ? 3 : 0, () => `as_${type.name}(${roundedResult(scope, withFamily(type, 'float'), depth)})`],
  );
}

function floatOperation(scope: Scope, type: Numeric, depth: number): string {
  const { random } = scope.state;
  const operand = () => expression(scope, type, depth - 1);
  const suffix = SUFFIXES[type.bits];
  const bounded = (value: string) => `clamp(trunc((${value}) * 8) * 0.125${suffix}, -256.0${suffix}, 256.0${suffix})`;
  return random.choose(
    [3, () => bounded(`${operand()} ${random.pick(['+', '-'])} ${operand()}`)],
    [2, () => bounded(`${operand()} * ${operand()} * 0x1p-6${suffix}`)],
    [
      1,
      () =>
        bounded(
          `${random.pick(type.bits === 16 ? ['fma'] : ['mad', 'fma'])}(${operand()}, ${operand()}, ${operand()})`,
        ),
    ],
    [2, () => `${random.pick(['fmin', 'fmax', 'min', 'max'])}(${operand()}, ${operand()})`],
    [2, () => `(${random.pick(['-', 'fabs', 'floor', 'ceil', 'rint', 'round'])}(${operand()}))`],
  );
}

function vectorFromParts(scope: Scope, type: Numeric, depth: number): string {
  const parts: string[] = [];
  for (let left = type.lanes; left > 0; ) {
    const lanes = scope.state.random.pick([1, 2, 3, 4, 8].filter((count) => count <= left && count < type.lanes));
    parts.push(expression(scope, withLanes(type, lanes), Math.min(depth - 1, 1)));
    left -= lanes;
  }
  return `(${type.name})(${parts.join(', ')})`;
}

/** The text binds as tightly as a cast. A negative depth also rules out computed indices. */
export function expression(scope: Scope, type: Numeric, depth: number): string {
  const { random } = scope.state;
  const operand = (of = type) => expression(scope, of, depth - 1);
  const either = (test: string) => convert(type, `${test} ? ${operand()} : ${operand()}`);
  const other = randomNumeric(scope.state);
  const make = () => {
    if (depth <= 0) return leaf(scope, type, depth);
    return random.choose(
      [2, () => leaf(scope, type, depth)],
      [12, () => (type.family === 'float' ? floatOperation : integerOperation)(scope, type, depth)],
      [2, () => adapt(scope, operand(other), other, type)],
      [1, () => either(condition(scope, depth - 1))],
      [type.lanes > 1 ? 1 : 0, () => either(operand(withFamily(type, 'signed')))],
      [type.lanes > 1 ? 2 : 0, () => vectorFromParts(scope, type, depth)],
    );
  };
  return scope.state.optional(make, `(${type.name})(1)`);
}
