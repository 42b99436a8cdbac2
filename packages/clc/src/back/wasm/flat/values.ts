/**
 * Constructors for values. They fold constants, and move a constant term to the outside of a sum, where it can become
 * the offset of a load or store.
 */
import {
  type CompareOperator,
  elementOf,
  fitValue,
  foldBinary,
  foldComparison,
  type IntrinsicName,
  lanesOf,
  maskOf,
  type NumericType,
  type ScalarType,
  scalars,
  type Unary,
  vectorOf,
} from '../../../ir/index.js';
import type { Constant, FlatOperator, Register, Slot, Value } from './nodes.js';

export const lane: Value = { kind: 'lane', type: scalars.uint, args: [] };

export function register(type: NumericType, mutable = false): Register {
  return { kind: 'register', type, mutable };
}

function scalar(type: ScalarType, value: number | bigint): Constant {
  return { kind: 'constant', type, value: fitValue(value, type) };
}

/** The value in every lane. */
export function constant(type: NumericType, value: number | bigint): Value {
  return splat(type, scalar(elementOf(type), value));
}

export function uint(value: number): Value {
  return scalar(scalars.uint, value);
}

export function splat(type: NumericType, operand: Value): Value {
  return type.kind === 'vector' ? { kind: 'splat', type, args: [operand] } : operand;
}

export function slotAddress(slot: Slot, offset: Value = uint(0)): Value {
  return { kind: 'slot', type: scalars.uint, slot, args: [offset] };
}

export function load(type: NumericType, address: Value): Value {
  return { kind: 'load', type, args: [address] };
}

/** Whether the type is `int` or `uint`, whose arithmetic is that of addresses. */
export function isWord(type: NumericType): boolean {
  return type === scalars.int || type === scalars.uint;
}

/** A value as a sum of something, if need be, and a constant. */
export function splitConstant(value: Value): [rest: Value | undefined, term: number] {
  if (value.kind === 'constant') return [undefined, Number(value.value) | 0];
  if (value.kind === 'binary' && value.operator === '+' && value.args[1].kind === 'constant') {
    return [value.args[0], Number(value.args[1].value) | 0];
  }
  return [value, 0];
}

function plain(operator: FlatOperator, left: Value, right: Value): Value {
  return { kind: 'binary', type: left.type, operator, args: [left, right] };
}

function withConstant(type: NumericType, rest: Value | undefined, term: number): Value {
  if (!rest) return constant(type, term);
  return (term | 0) === 0 ? rest : plain('+', rest, constant(type, term));
}

function sumOfWords(operator: '+' | '-', left: Value, right: Value): Value {
  if (left.kind === 'slot') return slotAddress(left.slot, sumOfWords(operator, left.args[0], right));
  const [a, aTerm] = splitConstant(left);
  const [b, bTerm] = splitConstant(right);
  if (operator === '+') return withConstant(left.type, a && b ? plain('+', a, b) : (a ?? b), aTerm + bTerm);
  const rest = b && (a ? plain('-', a, b) : unary('-', b));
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
  const scaled = rest && (factor === 1 ? rest : plain(shift === undefined ? '*' : '<<', rest, by));
  return withConstant(value.type, scaled, Math.imul(term, factor));
}

function simplifyWords(operator: FlatOperator, left: Value, right: Value): Value | undefined {
  if (operator === '+' || operator === '-') return sumOfWords(operator, left, right);
  if (operator === '*' && left.kind === 'constant') return scaledWord(right, Number(left.value));
  if (right.kind !== 'constant') return undefined;
  const amount = Number(right.value);
  if (operator === '*') return scaledWord(left, amount);
  if (operator === '<<') return scaledWord(left, 1 << amount);
  const shift = left.type === scalars.uint ? exponentOfTwo(amount) : undefined;
  if (shift === undefined) return undefined;
  if (operator === '/') return plain('>>', left, uint(shift));
  return operator === '%' ? plain('&', left, uint(amount - 1)) : undefined;
}

export function binary(operator: FlatOperator, left: Value, right: Value): Value {
  if (left.kind === 'constant' && right.kind === 'constant' && operator !== 'min' && operator !== 'max') {
    const folded = foldBinary(operator, left.value, right.value, left.type);
    if (folded !== undefined) return scalar(left.type, folded);
  }
  return (isWord(left.type) ? simplifyWords(operator, left, right) : undefined) ?? plain(operator, left, right);
}

/** The address some bytes further on. */
export function advance(address: Value, bytes: Value | number): Value {
  return binary('+', address, typeof bytes === 'number' ? uint(bytes) : bytes);
}

export function unary(operator: Unary['operator'] | IntrinsicName, operand: Value): Value {
  if (operator === '!' && operand.kind === 'constant') return scalar(scalars.bool, operand.value ? 0 : 1);
  if (operator === '!' && operand.kind === 'unary' && operand.operator === '!') return operand.args[0];
  return { kind: 'unary', type: operand.type, operator, args: [operand] };
}

export function compare(operator: CompareOperator, left: Value, right: Value): Value {
  if (left.kind === 'constant' && right.kind === 'constant') {
    return scalar(scalars.bool, foldComparison(operator, left.value, right.value) ? 1 : 0);
  }
  const testsZero = right.kind === 'constant' && right.value === 0 && (operator === '!=' || operator === '==');
  if (testsZero && left.kind === 'convert' && left.args[0].type === scalars.bool) {
    return operator === '!=' ? left.args[0] : unary('!', left.args[0]);
  }
  const type = left.type.kind === 'vector' ? maskOf(left.type) : scalars.bool;
  return { kind: 'compare', type, operator, args: [left, right] };
}

function isSame(a: Value, b: Value): boolean {
  return (
    a === b || (a.kind === 'constant' && b.kind === 'constant' && a.type === b.type && Object.is(a.value, b.value))
  );
}

/** Sees a minimum or maximum in a choice between the two things compared. */
function extremum(condition: Value, whenTrue: Value, whenFalse: Value): Value | undefined {
  if (condition.kind !== 'compare' || (condition.operator !== '<' && condition.operator !== '>')) return undefined;
  const [lesser, greater] = condition.operator === '<' ? condition.args : condition.args.toReversed();
  if (isSame(whenTrue, lesser) && isSame(whenFalse, greater)) return plain('min', whenFalse, whenTrue);
  if (isSame(whenTrue, greater) && isSame(whenFalse, lesser)) return plain('max', whenFalse, whenTrue);
  return undefined;
}

export function select(condition: Value, whenTrue: Value, whenFalse: Value): Value {
  if (condition.kind === 'constant') return condition.value ? whenTrue : whenFalse;
  return (
    extremum(condition, whenTrue, whenFalse) ?? {
      kind: 'select',
      type: whenTrue.type,
      args: [condition, whenTrue, whenFalse],
    }
  );
}

function isInteger(type: NumericType): boolean {
  return type.kind === 'scalar' && (type.family === 'signed' || type.family === 'unsigned');
}

/** Does 64-bit arithmetic in 32 bits where only those are wanted, which keeps an index such as `(long)id + 1` cheap. */
function narrowed(type: NumericType, operand: Value): Value | undefined {
  if (operand.kind === 'convert' && isInteger(operand.args[0].type)) return convert(type, operand.args[0]);
  if (operand.kind !== 'binary' || !['+', '-', '*'].includes(operand.operator)) return undefined;
  return binary(operand.operator, convert(type, operand.args[0]), convert(type, operand.args[1]));
}

export function convert(type: NumericType, operand: Value): Value {
  if (operand.type === type) return operand;
  if (operand.kind === 'constant' && Number.isFinite(Number(operand.value))) return constant(type, operand.value);
  if (isWord(type) && isWord(operand.type)) {
    const [rest, term] = splitConstant(operand);
    if (rest && term !== 0) return withConstant(type, convert(type, rest), term);
    if (operand.kind === 'convert' && operand.args[0].type === type) return operand.args[0];
  }
  const narrows = isWord(type) && isInteger(operand.type) && operand.type.size === 8;
  return (narrows ? narrowed(type, operand) : undefined) ?? { kind: 'convert', type, args: [operand] };
}

/** For types with the same number of lanes. */
export function bitcast(type: NumericType, operand: Value): Value {
  const involvesFloat = [type, operand.type].some((side) => elementOf(side).family === 'float');
  return involvesFloat && type !== operand.type ? { kind: 'bitcast', type, args: [operand] } : convert(type, operand);
}

export function swizzle(operand: Value, lanes: readonly number[]): Value {
  if (operand.type.kind === 'scalar') return splat(vectorOf(operand.type, lanes.length), operand);
  const type = vectorOf(operand.type.element, lanes.length);
  if (operand.kind === 'splat') return splat(type, operand.args[0]);
  if (operand.kind === 'construct' && lanes.length === 1 && operand.args.length === operand.type.lanes) {
    return operand.args[lanes[0]];
  }
  return { kind: 'swizzle', type, lanes, args: [operand] };
}

export function construct(parts: readonly Value[]): Value {
  if (parts.length === 1) return parts[0];
  const lanes = parts.reduce((count, part) => count + lanesOf(part.type), 0);
  return { kind: 'construct', type: vectorOf(elementOf(parts[0].type), lanes), args: parts };
}

/** The vector with one lane replaced. */
export function withLane(vector: Value, index: number, replacement: Value): Value {
  const count = lanesOf(vector.type);
  const lanes = Array.from({ length: count }, (_, lane) => (lane === index ? count : lane));
  return { kind: 'swizzle', type: vector.type, lanes, args: [construct([vector, replacement])] };
}
