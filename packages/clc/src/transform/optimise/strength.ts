/**
 * Strength reduction: integer operations are replaced by cheaper ones with the same result. A 64-bit product or quotient with
 * a power of two becomes a shift, and 64-bit division and comparison take 32 bits where both operands are known to fit in them.
 */
import { binary, compare, constant, convert } from '../../ir/build.js';
import {
  type BinaryOperator,
  type Compare,
  type Expression,
  isLong,
  type ScalarType,
  scalars,
} from '../../ir/index.js';
import { identity, integerBinary } from './identities.js';

const { int, uint } = scalars;

/** A 64-bit value as an `int` or a `uint`, if it is sure to fit in one. */
export function narrowed(node: Expression): Expression | undefined {
  if (!isLong(node.type)) return undefined;
  if (node.kind === 'constant') {
    const value = Number(node.value);
    return value >= -(2 ** 31) && value < 2 ** 32 ? constant(value < 0 ? int : uint, value) : undefined;
  }
  if (node.kind === 'convert' && node.operand.type.kind === 'scalar') {
    const { family, size } = node.operand.type;
    if (family === 'float') return undefined;
    const word = size === 8 ? narrowed(node.operand) : convert(family === 'signed' ? int : uint, node.operand);
    // A negative number that is made a `ulong` is a huge one.
    return word?.type === uint || node.type === scalars.long ? word : undefined;
  }
  if (node.kind !== 'binary') return undefined;
  const { operator, right, type } = node;
  const isUnsigned = type === scalars.ulong;
  const fits =
    operator === '>>'
      ? isUnsigned && right.kind === 'constant' && (BigInt(right.value) & 32n) !== 0n
      : (operator === '&' || (operator === '%' && isUnsigned)) && narrowed(right)?.type === uint;
  return fits ? convert(uint, node) : undefined;
}

/** Two 64-bit values in one 32-bit type, if both are sure to fit in it. */
export function bothNarrowed(left: Expression, right: Expression): Expression[] | undefined {
  const second = narrowed(right);
  const first = second && narrowed(left);
  if (!first) return undefined;
  if (first.type === second.type) return [first, second];
  const unsigned = first.type === uint ? first : second;
  return unsigned.kind === 'constant' && unsigned.value < 2 ** 31
    ? [convert(int, first), convert(int, second)]
    : undefined;
}

function withConstant(operator: BinaryOperator, left: Expression, amount: bigint): Expression | undefined {
  const type = left.type as ScalarType;
  const plain = identity(operator, left, amount);
  if (plain) return plain;
  const isPowerOfTwo = amount > 0n && (amount & (amount - 1n)) === 0n;
  // Both targets do this themselves for narrower types.
  if (!isPowerOfTwo || !isLong(type)) return undefined;
  const exponent = constant(type, amount.toString(2).length - 1);
  if (operator === '*') return binary('<<', left, exponent);
  if (type.family !== 'unsigned') return undefined;
  if (operator === '/') return binary('>>', left, exponent);
  return operator === '%' ? binary('&', left, constant(type, amount - 1n)) : undefined;
}

export function reduceBinary(operator: BinaryOperator, left: Expression, right: Expression): Expression {
  const { type } = left;
  if (type.kind !== 'scalar' || type.family === 'float') return binary(operator, left, right);
  const words = operator === '/' || operator === '%' ? bothNarrowed(left, right) : undefined;
  // The least `int` divided by -1 needs more than 32 bits.
  if (words && (words[1].type === uint || (words[1].kind === 'constant' && words[1].value > 0))) {
    return convert(type, reduceBinary(operator, words[0], words[1]));
  }
  return integerBinary(operator, left, right, withConstant);
}

export function reduceComparison({ operator, left, right }: Compare): Expression {
  const words = bothNarrowed(left, right);
  return words ? compare(operator, words[0], words[1]) : compare(operator, left, right);
}
