/** The arithmetic of `#if`, in which every value is a `long` or a `ulong`. */
import { SourceError } from '../../diagnostics.js';
import { foldComparison, foldInteger, isComparison } from '../../ir/fold.js';
import { type BinaryOperator, type ScalarType, scalars } from '../../ir/index.js';
import { characterValue, numberValue } from '../lexer/literals.js';
import type { Token } from '../lexer/token.js';
import { type BinaryNode, type ExpressionNode, leftSpine } from '../parser/syntax.js';

interface Value {
  readonly bits: bigint;
  readonly type: ScalarType;
}

function wrap(bits: bigint, type: ScalarType): Value {
  return { bits: type === scalars.ulong ? BigInt.asUintN(64, bits) : BigInt.asIntN(64, bits), type };
}

function truth(condition: boolean): Value {
  return { bits: condition ? 1n : 0n, type: scalars.long };
}

function commonType(left: Value, right: Value): ScalarType {
  return left.type === scalars.ulong ? left.type : right.type;
}

export function isTrue(condition: ExpressionNode): boolean {
  return evaluate(condition, true).bits !== 0n;
}

/** An operand that is not `live` is skipped by C, so it may divide by zero; its type still counts. */
function evaluate(node: ExpressionNode, live: boolean): Value {
  switch (node.kind) {
    case 'number':
      return literal(node.token);
    case 'character':
      return wrap(BigInt(characterValue(node.token)), scalars.long);
    case 'binary': {
      const { first, steps } = leftSpine(node);
      return steps.reduce((left, step) => binary(step, left, live), evaluate(first, live));
    }
    case 'comma':
      return node.operands.map((operand) => evaluate(operand, live))[node.operands.length - 1];
    case 'conditional': {
      const condition = evaluate(node.condition, live);
      const chosen = condition.bits !== 0n;
      const whenTrue = node.whenTrue ? evaluate(node.whenTrue, live && chosen) : condition;
      const whenFalse = evaluate(node.whenFalse, live && !chosen);
      return wrap((chosen ? whenTrue : whenFalse).bits, commonType(whenTrue, whenFalse));
    }
    case 'unary': {
      const { bits, type } = evaluate(node.operand, live);
      if (node.token.text === '!') return truth(bits === 0n);
      if (node.token.text === '+') return wrap(bits, type);
      if (node.token.text === '-') return wrap(-bits, type);
      if (node.token.text === '~') return wrap(~bits, type);
    }
  }
  throw new SourceError(node.token, `'${node.token.text}' cannot be used in a preprocessor condition`);
}

function literal(token: Token): Value {
  const number = numberValue(token);
  if (number.kind === 'float') throw new SourceError(token, 'a preprocessor condition takes integers only');
  return wrap(
    BigInt(number.value),
    number.type === scalars.ulong || /u/i.test(token.text) ? scalars.ulong : scalars.long,
  );
}

function binary(node: BinaryNode, left: Value, live: boolean): Value {
  const operator = node.token.text;
  if (operator === '&&' || operator === '||') {
    const decided = (left.bits !== 0n) === (operator === '||');
    const right = evaluate(node.right, live && !decided);
    return truth((decided ? left : right).bits !== 0n);
  }
  const right = evaluate(node.right, live);
  const type = operator === '<<' || operator === '>>' ? left.type : commonType(left, right);
  const a = wrap(left.bits, type).bits;
  const b = wrap(right.bits, type).bits;
  if (isComparison(operator)) return truth(foldComparison(operator, a, b));
  const bits = foldInteger(operator as BinaryOperator, a, b, type);
  if (bits === undefined && live) throw new SourceError(node.token, 'division by zero in a preprocessor condition');
  return wrap(bits ?? 0n, type);
}
