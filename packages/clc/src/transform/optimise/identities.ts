/** Integer operations with a constant that leaves nothing to compute, such as `x + 0` and `x * 1`. */
import { binary, constant } from '../../ir/build.js';
import type { BinaryOperator, Expression, ScalarType } from '../../ir/index.js';

/** The result of `left operator amount`, if it takes no operation. */
export function identity(operator: BinaryOperator, left: Expression, amount: bigint): Expression | undefined {
  if (amount === 0n && operator !== '/' && operator !== '%') {
    return operator === '*' || operator === '&' ? constant(left.type as ScalarType, 0) : left;
  }
  return amount === 1n && (operator === '*' || operator === '/') ? left : undefined;
}

/** An operation on scalar integers. Where one is a constant, `shorten` may give a cheaper form of it. */
export function integerBinary(
  operator: BinaryOperator,
  left: Expression,
  right: Expression,
  shorten = identity,
): Expression {
  const shorter =
    right.kind === 'constant'
      ? shorten(operator, left, BigInt(right.value))
      : left.kind === 'constant' && '+*&|^'.includes(operator) && shorten(operator, right, BigInt(left.value));
  return shorter || binary(operator, left, right);
}
