/**
 * Scalar tests that a whole batch agrees on a condition such as `id < count`. Where the two sides have known strides,
 * looking at the first and last item does it, with no vector compare.
 */

import { type CompareOperator, scalars } from '../../../ir/index.js';
import type { Value } from '../flat/nodes.js';
import { binary, compare, constant, convert, uint, unary } from '../flat/values.js';
import { inputsOf } from '../flat/walk.js';
import type { Uniformity } from '../passes/uniformity.js';

const NEGATED = { '==': '!=', '!=': '==', '<': '>=', '<=': '>', '>': '<=', '>=': '<' } as const;
const MIRRORED = { '==': '==', '!=': '!=', '<': '>', '<=': '>=', '>': '<', '>=': '<=' } as const;

const MAX_STRIDE = 1 << 20;

/** A test that `rising operator bound` holds for all items, where `rising` grows by `span` from the first to the last. */
function holdsAlong(operator: CompareOperator, rising: Value, span: number, bound: Value): Value {
  if (operator === '==') return constant(scalars.bool, 0);
  if (operator === '!=') return compare('>', convert(scalars.uint, binary('-', bound, rising)), uint(span));
  const last = binary('+', rising, constant(rising.type, span));
  const doesNotWrap = compare('<', rising, last);
  return binary('&', doesNotWrap, compare(operator, operator[0] === '<' ? last : rising, bound));
}

/**
 * A test, to be evaluated for the first item, that passes only if the condition is `expected` for all. It may fail
 * though they agree. Nothing if there is no cheap one.
 */
export function agreementTest(
  condition: Value,
  expected: boolean,
  uniformity: Uniformity,
  width: number,
): Value | undefined {
  if (!uniformity.varies(condition)) return expected ? condition : unary('!', condition);
  if (condition.kind === 'unary') return agreementTest(condition.operand, !expected, uniformity, width);
  if (condition.kind === 'binary') {
    const [left, right] = inputsOf(condition).map((side) => agreementTest(side, expected, uniformity, width));
    return left && right && binary((condition.operator === '&') === expected ? '&' : '|', left, right);
  }
  if (condition.kind !== 'compare') return undefined;
  const operator = expected ? condition.operator : NEGATED[condition.operator];
  const { left, right } = condition;
  const [a, b] = [left, right].map((side) => uniformity.strideOf(side) ?? -1);
  if (b === 0 && a > 0 && a <= MAX_STRIDE) return holdsAlong(operator, left, a * (width - 1), right);
  if (a === 0 && b > 0 && b <= MAX_STRIDE) return holdsAlong(MIRRORED[operator], right, b * (width - 1), left);
  return undefined;
}
