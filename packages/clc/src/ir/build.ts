/**
 * Constructors for expressions and places. They work out the type, fold constants and drop steps that make no
 * difference; they check nothing. The front end and both back ends build through them, so a rule here serves them all.
 */
import { reinterpret } from './data.js';
import type { Binary, BinaryOperator, CompareOperator, Constant, Expression, Place, Unary } from './expressions.js';
import { fitValue, foldBinary, foldComparison } from './fold.js';
import type { Location, Variable } from './module.js';
import {
  type ArrayType,
  elementOf,
  isIntegral,
  isLong,
  lanesOf,
  maskOf,
  type NumericType,
  type PointerType,
  pointerTo,
  type ScalarType,
  type StructType,
  scalars,
  type Type,
  type VectorType,
  vectorOf,
} from './types.js';

/** The value, wrapped or rounded to the type, in every lane. */
export function constant(type: NumericType, value: number | bigint): Expression {
  return type.kind === 'scalar' ? scalarConstant(type, value) : splat(type, scalarConstant(type.element, value));
}

function scalarConstant(type: ScalarType, value: number | bigint): Constant {
  return { kind: 'constant', type, value: fitValue(value, type) };
}

export function zero(type: Type): Expression {
  return type.kind === 'scalar' ? constant(type, 0) : { kind: 'zero', type };
}

/** A scalar type gives the operand itself. */
export function splat(type: NumericType, operand: Expression): Expression {
  return type.kind === 'vector' ? { kind: 'splat', type, operand } : operand;
}

/** The lanes of a constant scalar or vector. */
export function constantLanes(node: Expression): readonly Constant[] | undefined {
  if (node.kind === 'constant') return [node];
  if (node.type.kind !== 'vector') return undefined;
  if (node.kind === 'zero') return constantLanes(constant(node.type, 0));
  if (node.kind === 'splat' && node.operand.kind === 'constant') return Array(node.type.lanes).fill(node.operand);
  if (node.kind !== 'construct') return undefined;
  const lanes = node.parts.flatMap(constantLanes);
  return lanes.every((lane) => lane !== undefined) ? lanes : undefined;
}

/** Folds lane by lane, if the operand is constant and `fold` gives a value for every lane. */
function foldLanes(
  type: NumericType,
  operand: Expression,
  fold: (lane: Constant, index: number) => number | bigint | undefined,
): Expression | undefined {
  if (operand.type.kind === 'scalar') {
    const value = operand.kind === 'constant' ? fold(operand, 0) : undefined;
    return value === undefined ? undefined : constant(type, value);
  }
  const values = constantLanes(operand)?.map(fold);
  if (!values?.every((value) => value !== undefined)) return undefined;
  if (values.every((value) => Object.is(value, values[0]))) return constant(type, values[0]);
  return { kind: 'construct', type, parts: values.map((value) => scalarConstant(elementOf(type), value)) };
}

export function unary(operator: Unary['operator'], operand: Expression): Expression {
  const type = operand.type as NumericType;
  if (operand.kind === 'unary' && operand.operator === operator) return operand.operand;
  const folded = foldLanes(type, operand, ({ value }) => {
    if (operator === '!') return value ? 0 : 1;
    return operator === '-' ? -value : ~value;
  });
  return folded ?? { kind: 'unary', type, operator, operand };
}

export function binary(operator: BinaryOperator, left: Expression, right: Expression): Expression {
  const type = left.type as NumericType;
  const others = constantLanes(right);
  const folded =
    others && foldLanes(type, left, (lane, index) => foldBinary(operator, lane.value, others[index].value, lane.type));
  return folded ?? { kind: 'binary', type, operator, left, right };
}

export function compare(operator: CompareOperator, left: Expression, right: Expression): Expression {
  // C makes an `int` of a comparison, and then tests that against zero.
  const testsZero = (operator === '!=' || operator === '==') && right.kind === 'constant' && Number(right.value) === 0;
  if (testsZero && left.kind === 'convert' && left.operand.type === scalars.bool) {
    return operator === '!=' ? left.operand : unary('!', left.operand);
  }
  const type = left.type.kind === 'vector' ? maskOf(left.type) : scalars.bool;
  const yes = type.kind === 'vector' ? -1 : 1;
  const others = constantLanes(right);
  const folded =
    others &&
    foldLanes(type, left, ({ value }, index) => (foldComparison(operator, value, others[index].value) ? yes : 0));
  return folded ?? { kind: 'compare', type, operator, left, right };
}

export function logical(operator: '&&' | '||', left: Expression, right: Expression): Expression {
  if (left.kind === 'constant') return Boolean(left.value) === (operator === '||') ? left : right;
  return { kind: 'logical', type: scalars.bool, operator, left, right };
}

export function select(condition: Expression, whenTrue: Expression, whenFalse: Expression): Expression {
  if (condition.kind === 'constant') return condition.value ? whenTrue : whenFalse;
  return { kind: 'select', type: whenTrue.type, condition, whenTrue, whenFalse };
}

/** Whether only 32 bits are wanted of 64-bit arithmetic whose low bits depend on no others, as in `p[(long)id + 1]`. */
function keepsLowWord({ operator, type, right }: Binary, wanted: Type): boolean {
  if (!isLong(type) || (wanted !== scalars.int && wanted !== scalars.uint)) return false;
  if (operator === '<<') return right.kind === 'constant' && right.value >= 0 && right.value < 32;
  return '+-*&|^'.includes(operator);
}

/** An operand that has the type already comes back as it is. */
export function convert(type: NumericType | PointerType, operand: Expression): Expression {
  if (operand.type === type) return operand;
  if (operand.kind === 'convert') {
    // A step that keeps every bit that the result needs makes no difference.
    const steps = [operand.operand.type, operand.type, type];
    const keepsBits = operand.type.size >= type.size && steps.every(isIntegral);
    if (keepsBits || steps.every((step) => step.kind === 'pointer')) return convert(type, operand.operand);
  }
  if (operand.kind === 'binary' && keepsLowWord(operand, type)) {
    return binary(operand.operator, convert(type, operand.left), convert(type, operand.right));
  }
  if (type.kind === 'pointer') return operand.kind === 'zero' ? zero(type) : { kind: 'convert', type, operand };
  const folded = foldLanes(type, operand, ({ value }) =>
    isIntegral(type) && !Number.isFinite(Number(value)) ? 0 : value,
  );
  return folded ?? { kind: 'convert', type, operand };
}

export function bitcast(type: NumericType, operand: Expression): Expression {
  if (operand.type === type) return operand;
  // A change of lane count depends on the byte order, and a constant cannot hold a NaN's bits.
  const folded =
    lanesOf(type) === lanesOf(operand.type)
      ? foldLanes(type, operand, (lane) => {
          const value = reinterpret(lane, elementOf(type));
          return Number.isNaN(value) ? undefined : value;
        })
      : undefined;
  return folded ?? { kind: 'bitcast', type, operand };
}

/** A scalar counts as a vector of one lane. */
export function swizzle(operand: Expression, lanes: readonly number[]): Expression {
  const type = vectorOf(elementOf(operand.type as NumericType), lanes.length);
  if (operand.type.kind === 'scalar') return splat(type, operand);
  if (operand.kind === 'splat') return splat(type, operand.operand);
  if (operand.kind === 'construct' && lanes.length === 1 && operand.parts.length === lanesOf(operand.type)) {
    return operand.parts[lanes[0]];
  }
  const known = constantLanes(operand);
  if (known) {
    return type.kind === 'scalar'
      ? known[lanes[0]]
      : { kind: 'construct', type, parts: lanes.map((lane) => known[lane]) };
  }
  return { kind: 'swizzle', type, operand, lanes };
}

export function load(place: Place): Expression {
  return { kind: 'load', type: place.type, place };
}

export function address(place: Place): Expression {
  if (place.kind === 'deref') return place.pointer;
  return { kind: 'address', type: pointerTo(place.type, place.space), place };
}

export function offset(pointer: Expression, index: Expression): Expression {
  if (index.kind === 'constant' && index.value === 0) return pointer;
  return { kind: 'offset', type: pointer.type as PointerType, pointer, index };
}

export function variablePlace(variable: Variable, location?: Location): Place {
  return { kind: 'variable', type: variable.type, space: variable.space, variable, location };
}

/** The value of a variable. */
export function read(variable: Variable): Expression {
  return load(variablePlace(variable));
}

export function deref(pointer: Expression, location: Location, volatile = false): Place {
  if (pointer.kind === 'address' && !volatile) return pointer.place;
  const { target, space } = pointer.type as PointerType;
  return { kind: 'deref', type: target, space, pointer, volatile, location };
}

export function fieldPlace(base: Place, field: number): Place {
  return { kind: 'field', type: (base.type as StructType).fields[field].type, space: base.space, base, field };
}

export function indexPlace(base: Place, index: Expression, location: Location): Place {
  return { kind: 'index', type: (base.type as ArrayType).element, space: base.space, base, index, location };
}

export function lanePlace(base: Place, lane: number): Place {
  return { kind: 'lane', type: (base.type as VectorType).element, space: base.space, base, lane };
}
