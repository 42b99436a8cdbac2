/** Arithmetic, comparison, logical and conditional operators. */
import { SourceError } from '../../diagnostics.js';
import { isComparison } from '../../ir/fold.js';
import {
  type BinaryOperator,
  build,
  type Expression,
  elementOf,
  isIntegral,
  isNumeric,
  lanesOf,
  maskOf,
  type NumericType,
  type Statement,
  scalars,
  vectorOf,
  voidType,
} from '../../ir/index.js';
import type { Token } from '../lexer/token.js';
import type { BinaryNode, ConditionalNode, ExpressionNode } from '../parser/syntax.js';
import { type CType, describeType, innerOf, isFloating, isInteger, plainValue, type Value } from './c-types.js';
import type { Context } from './context.js';
import {
  commonPointerType,
  commonType,
  convertExplicitly,
  convertNumber,
  promote,
  toCondition,
  toIndex,
} from './conversions.js';
import { requireComplete } from './type-names.js';

const INTEGER_OPERATORS = new Set('%&|^');

export const voidValue: Value = plainValue(build.zero(voidType));

/** C's truth values are `int`s. */
function truthValue(ir: Expression): Value {
  return plainValue(ir.type === scalars.bool ? build.convert(scalars.int, ir) : ir);
}

function invalidOperands(token: Token, ...operands: Value[]): SourceError {
  const types = operands.map((operand) => `'${describeType(operand.type)}'`).join(' and ');
  return new SourceError(token, `'${token.text}' cannot be applied to ${types}`);
}

function commonNumericType(left: Value, right: Value): NumericType | undefined {
  return isNumeric(left.ir.type) && isNumeric(right.ir.type) ? commonType(left.ir.type, right.ir.type) : undefined;
}

/** `+`, `-`, `~` or `!`. */
export function applyUnary(token: Token, operand: Value): Value {
  const { ir } = operand;
  if (token.text === '!') {
    if (ir.type.kind === 'vector') return plainValue(build.compare('==', ir, build.zero(ir.type)));
    return truthValue(build.unary('!', toCondition(operand, token)));
  }
  if (token.text === '~' ? !isIntegral(ir.type) : !isNumeric(ir.type)) throw invalidOperands(token, operand);
  return plainValue(token.text === '+' ? promote(ir) : build.unary(token.text as '-' | '~', promote(ir)));
}

/** Any binary operator but `&&`, `||` and the comma. */
export function applyBinary(operator: string, left: Value, right: Value, token: Token): Value {
  let result: Value | undefined;
  if (left.ir.type.kind === 'pointer' || right.ir.type.kind === 'pointer')
    result = onPointers(operator, left, right, token);
  else if (operator === '<<' || operator === '>>') result = shift(operator, left.ir, right.ir);
  else result = onNumbers(operator, left, right);
  if (!result) throw invalidOperands(token, left, right);
  return result;
}

function onNumbers(operator: string, left: Value, right: Value): Value | undefined {
  const type = commonNumericType(left, right);
  if (!type || (INTEGER_OPERATORS.has(operator) && isFloating(type))) return undefined;
  const a = convertNumber(left.ir, type);
  const b = convertNumber(right.ir, type);
  return truthValue(
    isComparison(operator) ? build.compare(operator, a, b) : build.binary(operator as BinaryOperator, a, b),
  );
}

function shift(operator: '<<' | '>>', left: Expression, count: Expression): Value | undefined {
  if (!isIntegral(left.type) || !isIntegral(count.type)) return undefined;
  const value = promote(left);
  const type = value.type as NumericType;
  if (count.type.kind === 'scalar')
    return plainValue(build.binary(operator, value, convertNumber(promote(count), type)));
  if (lanesOf(count.type) !== lanesOf(type)) return undefined;
  return plainValue(build.binary(operator, value, build.convert(type, count)));
}

function onPointers(operator: string, left: Value, right: Value, token: Token): Value | undefined {
  if (isComparison(operator)) {
    const type = commonPointerType(left, right);
    if (!type) return undefined;
    return truthValue(
      build.compare(operator, convertExplicitly(left, type, token), convertExplicitly(right, type, token)),
    );
  }
  const [pointer, other] = left.ir.type.kind === 'pointer' ? [left, right] : [right, left];
  if (operator !== '+' && (operator !== '-' || pointer !== left)) return undefined;
  const target = innerOf(pointer.type);
  if (target.ir !== voidType) requireComplete(target, token, 'the target of pointer arithmetic');
  const shared = operator === '-' && other.type.inner?.ir === target.ir && commonPointerType(left, right);
  if (shared) {
    const [end, start] = [left, right].map((side) => convertExplicitly(side, shared, token));
    return plainValue({ kind: 'distance', type: scalars.int, left: end, right: start });
  }
  if (!isInteger(other.ir.type)) return undefined;
  const index = toIndex(other, token);
  const signed = operator === '-' ? build.unary('-', build.convert(scalars.int, index)) : index;
  return { type: pointer.type, ir: build.offset(pointer.ir, signed) };
}

/** `&&` or `||`, whose left operand has been checked. */
export function checkLogical(context: Context, node: BinaryNode, left: Value): Value {
  const { token } = node;
  const operator = token.text as '&&' | '||';
  const { block, result: right } = context.capture(() => context.value(node.right));

  if (left.ir.type.kind === 'vector' || right.ir.type.kind === 'vector') {
    const type = commonNumericType(left, right);
    if (!type) throw invalidOperands(token, left, right);
    context.emitAll(block);
    const [a, b] = [left, right].map(({ ir }) => {
      const lanes = ir.type.kind === 'vector' ? ir : convertNumber(convertNumber(ir, scalars.bool), type);
      return build.compare('!=', lanes, build.zero(type));
    });
    return plainValue(build.binary(operator === '&&' ? '&' : '|', a, b));
  }

  const [a, b] = [toCondition(left, token), toCondition(right, token)];
  if (block.length === 0 || a.kind === 'constant') {
    const ir = build.logical(operator, a, b);
    if (ir === b) context.emitAll(block);
    return truthValue(ir);
  }
  const place = context.temporary('condition', scalars.bool, token, a);
  const sofar = build.load(place);
  block.push({ kind: 'assign', place, value: b, location: token });
  const condition = operator === '&&' ? sofar : build.unary('!', sofar);
  context.emit({ kind: 'if', condition, whenTrue: block, whenFalse: [], location: token });
  return truthValue(sofar);
}

export function checkConditional(context: Context, node: ConditionalNode): Value {
  const { token } = node;
  const given = context.value(node.condition);
  const isKept = !node.whenTrue && given.ir.type !== voidType;
  const test = isKept ? { type: given.type, ir: context.keep(given.ir, token, 'condition') } : given;
  const valueOfArm = (arm: ExpressionNode | undefined) => (arm ? context.value(arm) : test);
  if (test.ir.type.kind === 'vector')
    return selectByLane(test, valueOfArm(node.whenTrue), valueOfArm(node.whenFalse), token);
  const condition = toCondition(test, token);
  const arms = [node.whenTrue, node.whenFalse].map((arm) => context.capture(() => valueOfArm(arm)));
  const type = armType(arms[0].result, arms[1].result, token);
  const [whenTrue, whenFalse] = arms.map((arm) => arm.block);
  const values = arms.map(({ result }) =>
    type.ir === voidType ? voidValue.ir : convertExplicitly(result, type, token),
  );

  if (condition.kind === 'constant') {
    context.emitAll(condition.value ? whenTrue : whenFalse);
  } else if (whenTrue.length + whenFalse.length > 0) {
    return { type, ir: branch(context, condition, [whenTrue, whenFalse], values, token) };
  }
  return type.ir === voidType ? voidValue : { type, ir: build.select(condition, values[0], values[1]) };
}

/** A conditional whose arms have side effects. */
function branch(
  context: Context,
  condition: Expression,
  [whenTrue, whenFalse]: Statement[][],
  values: readonly Expression[],
  location: Token,
): Expression {
  const { type } = values[0];
  const place = type === voidType ? undefined : context.temporary('choice', type, location);
  if (place) {
    whenTrue.push({ kind: 'assign', place, value: values[0], location });
    whenFalse.push({ kind: 'assign', place, value: values[1], location });
  }
  context.emit({ kind: 'if', condition, whenTrue, whenFalse, location });
  return place ? build.load(place) : voidValue.ir;
}

function armType(left: Value, right: Value, token: Token): CType {
  if (left.ir.type === voidType || right.ir.type === voidType) return voidValue.type;
  const numeric = commonNumericType(left, right);
  const type = numeric ? { ir: numeric } : commonPointerType(left, right);
  if (!type && left.ir.type !== right.ir.type) throw invalidOperands(token, left, right);
  return type ?? left.type;
}

/** A conditional with a vector condition, which is `select`. */
function selectByLane(test: Value, left: Value, right: Value, token: Token): Value {
  const mask = maskOf(test.ir.type as NumericType);
  // Scalar arms of one type are not promoted.
  const common = left.ir.type === right.ir.type ? left.ir.type : commonNumericType(left, right);
  const type = common?.kind === 'scalar' ? vectorOf(common, lanesOf(mask)) : common;
  if (
    !isIntegral(test.ir.type) ||
    type?.kind !== 'vector' ||
    maskOf(type) !== mask ||
    elementOf(type) === scalars.bool
  ) {
    throw invalidOperands(token, test, left, right);
  }
  return plainValue(
    build.select(build.bitcast(mask, test.ir), convertNumber(left.ir, type), convertNumber(right.ir, type)),
  );
}
