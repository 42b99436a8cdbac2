/**
 * Constructors for values. Those of operations are the IR's own, so whatever `ir/build.ts` folds is folded here too,
 * now that inlining has made more operands constant. This file adds only what WebAssembly needs.
 */
import {
  type BinaryOperator,
  build,
  type Expression,
  elementOf,
  lanesOf,
  type NumericType,
  scalars,
  vectorOf,
} from '../../../ir/index.js';
import * as nodes from '../../../transform/nodes.js';
import type { Register, Slot, Value } from './nodes.js';

type ForValues<T> = Expression extends T
  ? Value
  : Expression[] extends T
    ? readonly Value[] | Extract<T, undefined>
    : T;
type AllForValues<List extends unknown[]> = { [I in keyof List]: ForValues<List[I]> };

/**
 * A function on the IR's operations, typed for values. The two differ only in their leaves (places there, registers and
 * addresses here), so this holds for any function that looks into nothing but constants and operations.
 */
export function onValues<Args extends unknown[], Result>(original: (...args: Args) => Result) {
  return original as unknown as (...args: AllForValues<Args>) => ForValues<Result>;
}

export const constant = onValues(build.constant);
export const uint = onValues(nodes.uint);
export const splat = onValues(build.splat);
export const unary = onValues(build.unary);
export const compare = onValues(build.compare);
export const swizzle = onValues(build.swizzle);

const shared = {
  binary: onValues(build.binary),
  select: onValues(build.select),
  convert: onValues(build.convert),
  bitcast: onValues(build.bitcast),
  construct: onValues(nodes.construct),
};

export const lane: Value = { kind: 'lane', type: scalars.uint };

export function register(type: NumericType, mutable = false): Register {
  return { kind: 'register', type, mutable };
}

export function slotAddress(slot: Slot, offset: Value = uint(0)): Value {
  return { kind: 'slot', type: scalars.uint, slot, offset };
}

export function load(type: NumericType, address: Value): Value {
  return { kind: 'memory', type, address };
}

/** Whether the type is `int` or `uint`, whose arithmetic is that of addresses. */
export function isWord(type: NumericType): boolean {
  return type === scalars.int || type === scalars.uint;
}

/** A value as a sum of something, if need be, and a constant. */
export function splitConstant(value: Value): [rest: Value | undefined, term: number] {
  if (value.kind === 'constant') return [undefined, Number(value.value) | 0];
  if (value.kind === 'binary' && value.operator === '+' && value.right.kind === 'constant') {
    return [value.left, Number(value.right.value) | 0];
  }
  return [value, 0];
}

function withConstant(type: NumericType, rest: Value | undefined, term: number): Value {
  if (!rest) return constant(type, term);
  return (term | 0) === 0 ? rest : shared.binary('+', rest, constant(type, term));
}

function sumOfWords(operator: '+' | '-', left: Value, right: Value): Value {
  if (left.kind === 'slot') return slotAddress(left.slot, sumOfWords(operator, left.offset, right));
  const [a, aTerm] = splitConstant(left);
  const [b, bTerm] = splitConstant(right);
  if (operator === '+') return withConstant(left.type, a && b ? shared.binary('+', a, b) : (a ?? b), aTerm + bTerm);
  const rest = b && (a ? shared.binary('-', a, b) : unary('-', b));
  return withConstant(left.type, rest ?? a, aTerm - bTerm);
}

function exponentOfTwo(value: number): number | undefined {
  return value > 0 && (value & (value - 1)) === 0 ? Math.log2(value) : undefined;
}

function scaledWord(value: Value, factor: number): Value {
  if (factor === 0) return constant(value.type, 0);
  const [rest, term] = splitConstant(value);
  const shift = exponentOfTwo(factor >>> 0);
  const by = constant(value.type, shift ?? factor);
  const scaled = rest && (factor === 1 ? rest : shared.binary(shift === undefined ? '*' : '<<', rest, by));
  return withConstant(value.type, scaled, Math.imul(term, factor));
}

/** Moves a constant term to the outside, where it can become the offset of a load or store, and prefers shifts. */
function simplifyWords(operator: BinaryOperator, left: Value, right: Value): Value | undefined {
  if (operator === '+' || operator === '-') return sumOfWords(operator, left, right);
  if (operator === '*' && left.kind === 'constant') return scaledWord(right, Number(left.value));
  if (right.kind !== 'constant') return undefined;
  const amount = Number(right.value);
  if (operator === '*') return scaledWord(left, amount);
  if (operator === '<<') return scaledWord(left, 1 << amount);
  const shift = left.type === scalars.uint ? exponentOfTwo(amount) : undefined;
  if (shift === undefined) return undefined;
  if (operator === '/') return shared.binary('>>', left, uint(shift));
  return operator === '%' ? shared.binary('&', left, uint(amount - 1)) : undefined;
}

/** Unlike in the IR, `&` and `|` take `bool`s too. */
export function binary(operator: BinaryOperator, left: Value, right: Value): Value {
  const simplified = isWord(left.type) ? simplifyWords(operator, left, right) : undefined;
  return simplified ?? shared.binary(operator, left, right);
}

/** The address some bytes further on. */
export function advance(address: Value, bytes: Value | number): Value {
  return binary('+', address, typeof bytes === 'number' ? uint(bytes) : bytes);
}

export function extremum(operator: 'min' | 'max', left: Value, right: Value): Value {
  return { kind: 'extremum', type: left.type, operator, left, right };
}

function isSame(a: Value, b: Value): boolean {
  return (
    a === b || (a.kind === 'constant' && b.kind === 'constant' && a.type === b.type && Object.is(a.value, b.value))
  );
}

/** Unlike in the IR, both choices are evaluated. One between the two things compared becomes a minimum or maximum. */
export function select(condition: Value, whenTrue: Value, whenFalse: Value): Value {
  if (condition.kind === 'compare' && (condition.operator === '<' || condition.operator === '>')) {
    const { operator, left, right } = condition;
    const [lesser, greater] = operator === '<' ? [left, right] : [right, left];
    if (isSame(whenTrue, lesser) && isSame(whenFalse, greater)) return extremum('min', whenFalse, whenTrue);
    if (isSame(whenTrue, greater) && isSame(whenFalse, lesser)) return extremum('max', whenFalse, whenTrue);
  }
  return shared.select(condition, whenTrue, whenFalse);
}

export function convert(type: NumericType, operand: Value): Value {
  if (type !== operand.type && isWord(type) && isWord(operand.type)) {
    const [rest, term] = splitConstant(operand);
    if (rest && term !== 0) return withConstant(type, convert(type, rest), term);
  }
  return shared.convert(type, operand);
}

/** For types with the same number of lanes. Between integers it is a conversion, since narrow ones are kept extended. */
export function bitcast(type: NumericType, operand: Value): Value {
  const involvesFloat = elementOf(type).family === 'float' || elementOf(operand.type).family === 'float';
  return involvesFloat ? shared.bitcast(type, operand) : convert(type, operand);
}

/** The lanes of all the parts, in order. */
export function construct(parts: readonly Value[]): Value {
  const lanes = parts.reduce((count, part) => count + lanesOf(part.type), 0);
  return shared.construct(vectorOf(elementOf(parts[0].type), lanes), parts);
}

/** The vector with one lane replaced. */
export function withLane(vector: Value, index: number, replacement: Value): Value {
  const count = lanesOf(vector.type);
  const lanes = nodes.range(count).map((lane) => (lane === index ? count : lane));
  return swizzle(construct([vector, replacement]), lanes);
}
