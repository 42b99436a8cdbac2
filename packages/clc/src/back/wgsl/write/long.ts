/** Operators and conversions of 64-bit integers, as calls of the functions in `long-functions.ts`. */
import {
  type BinaryOperator,
  type CompareOperator,
  type Constant,
  type Expression,
  elementOf,
  type NumericType,
  type ScalarType,
  scalars,
} from '../../../ir/index.js';
import type { Arithmetic } from './arithmetic.js';
import { builtin, type Code, call, literal, member, prefix } from './code.js';
import type { Support, SupportName } from './support.js';

export class LongWriter {
  constructor(
    private readonly arithmetic: Arithmetic,
    private readonly support: Support,
  ) {}

  negate(value: Code): Code {
    return this.#call('subtract64', builtin('vec2u'), value);
  }

  /** Any but the bitwise operators. `right` is the code of `rightNode`. */
  binary(operator: BinaryOperator, left: Code, right: Code, rightNode: Expression): Code {
    const shorter = rightNode.kind === 'constant' && this.#withConstant(operator, left, right, rightNode);
    if (shorter) return shorter;
    const sign = elementOf(rightNode.type as NumericType).family === 'signed' ? 'i64' : 'u64';
    if (operator === '<<') return this.#call('shift_left64', left, member(right, 'x'));
    if (operator === '>>') return this.#call(`shift_right_${sign}`, left, member(right, 'x'));
    if (operator === '/' || operator === '%')
      return this.#call(`${operator === '/' ? 'divide' : 'remainder'}_${sign}`, left, right);
    return this.#call(operator === '+' ? 'add64' : operator === '-' ? 'subtract64' : 'multiply64', left, right);
  }

  compare(operator: CompareOperator, left: Code, right: Code, family: ScalarType['family']): Code {
    if (operator === '==' || operator === '!=') {
      const equal = this.#call('equal64', left, right);
      return operator === '==' ? equal : prefix('!', equal);
    }
    const operands = operator === '<' || operator === '>=' ? [left, right] : [right, left];
    const less = this.#call(family === 'signed' ? 'less_i64' : 'less_u64', ...operands);
    return operator.includes('=') ? prefix('!', less) : less;
  }

  /** One of the types has 64 bits, or both have. */
  convert(operand: Code, from: NumericType, to: NumericType): Code {
    const source = elementOf(from);
    const target = elementOf(to);
    if (source.size === 8) {
      if (target.size === 8) return operand;
      if (target.family !== 'float') return this.arithmetic.convert(member(operand, 'x'), scalars.uint, to);
      return this.#call(source.family === 'signed' ? 'i64_to_f32' : 'u64_to_f32', operand);
    }
    if (source.family === 'float') return this.#call('f32_to_64', operand);
    if (source.family === 'signed') return this.#call('widen_i32', operand);
    return builtin('vec2u', this.arithmetic.convert(operand, from, scalars.uint), literal('0u'));
  }

  #call(name: SupportName, ...args: readonly Code[]): Code {
    return call(this.support.use(name), ...args);
  }

  /** `right` is the code of `node`. */
  #withConstant(operator: BinaryOperator, left: Code, right: Code, node: Constant): Code | undefined {
    const value = BigInt(node.value);
    if (operator === '*') {
      const isSmall = (value & 0xffffn) + ((value >> 16n) & 0xffffn) <= 0x10000n;
      return this.#call(isSmall ? 'multiply_by_small' : 'multiply_by_large', left, right);
    }
    if ((operator !== '/' && operator !== '%') || value <= 0n || value > 2n ** 30n) return undefined;
    const inverse = this.arithmetic.constant({ ...node, value: (2n ** 64n - 1n) / value });
    const routine = node.type.family === 'signed' ? 'divide_by_inverse_i64' : 'divide_by_inverse';
    return member(this.#call(routine, left, member(right, 'x'), inverse), operator === '/' ? 'xy' : 'zw');
  }
}
