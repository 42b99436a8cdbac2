/** OpenCL's operators and conversions, on the types that one WGSL scalar or vector holds. */
import { constantLanes } from '../../../ir/build.js';
import {
  type BinaryOperator,
  type CompareOperator,
  type Constant,
  type Expression,
  elementOf,
  lanesOf,
  type NumericType,
  type ScalarType,
  scalars,
  vectorOf,
} from '../../../ir/index.js';
import { loadPart } from '../../../parts/load.js';
import { hasLiteral } from '../passes/shader.js';
import { builtin, type Code, call, infix, literal, prefix, showsConstant } from './code.js';
import type { HalfWriter } from './half.js';
import type { LongWriter } from './long.js';
import type { Support } from './support.js';
import { numericName } from './types.js';

function unsignedText(value: number): string {
  const looksLikeBits = value > 0xffffff || (value >= 0xff && (value & (value + 1)) === 0);
  return looksLikeBits ? `0x${value.toString(16)}u` : `${value}u`;
}

/** The fewest digits that identify the float. The largest floats need them all, to stay within range. */
function floatText(value: number): string {
  for (let digits = 1; ; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) !== value || (Math.abs(value) > 3.4e38 && rounded !== value)) continue;
    return /[.e]/.test(`${rounded}`) ? `${rounded}f` : `${rounded}.0f`;
  }
}

function withLanes(element: ScalarType, like: NumericType): NumericType {
  return vectorOf(element, lanesOf(like));
}

/** A literal in every lane of a type. */
function splatLiteral(type: NumericType, text: string): Code {
  return type.kind === 'vector' ? builtin(numericName(type), literal(text)) : literal(text);
}

export class Arithmetic {
  constructor(private readonly support: Support) {}

  constant({ type, value }: Constant): Code {
    if (typeof value === 'bigint') {
      const words = [value, value >> 32n].map((word) => literal(unsignedText(Number(BigInt.asUintN(32, word)))));
      return builtin('vec2u', ...words);
    }
    if (type.family === 'bool') return literal(value ? 'true' : 'false');
    if (type.family !== 'float') return literal(type.family === 'signed' ? `${value}` : unsignedText(value));
    if (type.size === 2) return this.#halves().constant({ kind: 'constant', type, value });
    if (hasLiteral(value)) return literal(floatText(value));
    const [bits] = Number.isNaN(value) ? [0x7fc00000] : new Uint32Array(Float32Array.of(value).buffer);
    return this.bitcast(literal(unsignedText(bits)), scalars.uint, type);
  }

  /** Keeps WGSL from evaluating something while it compiles, when overflow, a NaN or a bad index would be an error. */
  atRunTime(value: Code, type: NumericType): Code {
    return value.constant ? call(this.support.atRunTime(numericName(type)), value) : value;
  }

  /**
   * The same for a divisor or an index. Compilers refuse a bad one even where it never runs, and even if
   * the other operand varies. `code` is that of `node`.
   */
  checkedOperand(code: Code, node: Expression, isValid: (lane: number) => boolean): Code {
    if (!showsConstant(code)) return code;
    const lanes = code.holds?.lanes ?? constantLanes(node);
    if (lanes?.every(({ value }) => isValid(Number(value)))) return code;
    return call(this.support.atRunTime(numericName(node.type as NumericType)), code);
  }

  unary(operator: '-' | '~' | '!', operand: Code, type: NumericType): Code {
    const { size, family } = elementOf(type);
    const value = this.atRunTime(operand, type);
    if (operator === '-' && size === 8) return this.#longs().negate(value);
    if (operator === '-' && family === 'unsigned') return wrap(infix(literal('0u'), '-', value), type);
    return operator === '!' ? prefix(operator, value) : wrap(prefix(operator, value), type);
  }

  /** `right` is the code of `rightNode`. */
  binary(operator: BinaryOperator, first: Code, right: Code, rightNode: Expression): Code {
    const type = rightNode.type as NumericType;
    const { size, family } = elementOf(type);
    if (operator === '&' || operator === '|' || operator === '^') return infix(first, operator, right);
    if (size === 8) return this.#longs().binary(operator, first, right, rightNode);
    const left = right.constant ? this.atRunTime(first, type) : first;
    if (operator === '<<' || operator === '>>') {
      const shifted = infix(left, operator, this.#shiftCount(right, rightNode));
      return operator === '<<' ? wrap(shifted, type) : shifted;
    }
    if (operator !== '/' && operator !== '%') return wrap(infix(left, operator, right), type);
    const divisor = this.checkedOperand(right, rightNode, (lane) => lane !== 0);
    const quotient = infix(left, operator, divisor);
    return family === 'signed' ? wrap(quotient, type) : quotient;
  }

  /** Gives a `bool` in each lane. */
  compare(operator: CompareOperator, left: Code, right: Code, type: NumericType): Code {
    const { size, family } = elementOf(type);
    if (family === 'float' && left.text === right.text && ['==', '!=', '<=', '>='].includes(operator)) {
      // This is a test for NaN, which WGSL may assume away.
      const words = withLanes(scalars.uint, type);
      const magnitude = infix(this.bitcast(left, type, words), '&', splatLiteral(words, '0x7fffffffu'));
      return infix(magnitude, operator === '!=' ? '>' : '<=', splatLiteral(words, '0x7f800000u'));
    }
    // WGSL's own != may be false for a NaN.
    if (family === 'float' && operator === '!=') return prefix('!', infix(left, '==', right));
    return size === 8 ? this.#longs().compare(operator, left, right, family) : infix(left, operator, right);
  }

  convert(operand: Code, from: NumericType, to: NumericType): Code {
    const source = elementOf(from);
    const target = elementOf(to);
    if (source.size === 8 || target.size === 8) return this.#longs().convert(operand, from, to);
    const keepsSign = source.family === target.family || (source.family === 'unsigned' && source.size < target.size);
    const fits = source.family === 'bool' || (keepsSign && source.size <= target.size);
    const sameWgslType = numericName(from) === numericName(to);
    if (sameWgslType && fits) return operand;
    const late = this.atRunTime(operand, from);
    const value = sameWgslType ? late : builtin(numericName(to), late);
    return fits ? value : wrap(value, to);
  }

  /** The types have the same lanes, or are a 64-bit integer and its two words. */
  bitcast(operand: Code, from: NumericType, to: NumericType): Code {
    if (elementOf(from).size === 8 || elementOf(to).size === 8) return operand;
    if (elementOf(from) === scalars.half || elementOf(to) === scalars.half)
      return this.#halves().bitcast(operand, from, to);
    if (elementOf(to).size < 4) return this.convert(operand, from, to);
    return builtin(`bitcast<${numericName(to)}>`, this.atRunTime(operand, from));
  }

  #halves(): HalfWriter {
    return new (loadPart('wgsl-half').HalfWriter)(this, this.support);
  }

  #longs(): LongWriter {
    return new (loadPart('wgsl-wide').LongWriter)(this, this.support);
  }

  /** WGSL promises to take a count modulo 32, but refuses a larger constant, and naga leaves the count as it is. */
  #shiftCount(count: Code, node: Expression): Code {
    const type = node.type as NumericType;
    const words = withLanes(scalars.uint, type);
    const mask = elementOf(type).size * 8 - 1;
    const known = constantLanes(node)?.map(({ value }) => literal(`${Number(value) & mask}u`));
    if (known) return type.kind === 'scalar' ? known[0] : builtin(numericName(words), ...known);
    const unsigned = this.convert(count, type, words);
    return upperBound(node) <= mask ? unsigned : infix(unsigned, '&', splatLiteral(words, `${mask}u`));
  }
}

/** The most that an integer can be, if it is plainly between 0 and that. The position of a byte in a word is. */
function upperBound(node: Expression): number {
  if (node.kind !== 'binary' || node.right.kind !== 'constant' || node.right.value <= 0)
    return Number.POSITIVE_INFINITY;
  const operand = Number(node.right.value);
  if (node.operator === '&') return operand;
  return node.operator === '*' ? operand * upperBound(node.left) : Number.POSITIVE_INFINITY;
}

/** Brings a result back into the range of a narrow integer type. */
function wrap(value: Code, type: NumericType): Code {
  const { size, family } = elementOf(type);
  if (size >= 4 || family === 'float') return value;
  if (family === 'unsigned') return infix(value, '&', splatLiteral(type, size === 1 ? '0xffu' : '0xffffu'));
  const spare = splatLiteral(withLanes(scalars.uint, type), `${32 - size * 8}u`);
  return infix(infix(value, '<<', spare), '>>', spare);
}
