/**
 * The library is OpenCL C with a few placeholders, so that one text serves every type and width.
 *
 * - `T` is the type of the overload and `S` its element. `I` and `U` are the signed and unsigned integers of the same
 *   shape, and `W` is the integer twice as wide. Digits set the lanes (`S2`); `as_T` and `convert_U_sat` work too.
 * - `intn`, `uintn`, `halfn`, `floatn` and `doublen` have the lanes of `T`. `Truth` is what comparing two `T` gives.
 * - The names in `constantsOf` describe `S`, and a floating literal is a `float` unless `S` is `double`.
 */
import {
  elementOf,
  integerOf,
  lanesOf,
  maskOf,
  type NumericType,
  type ScalarName,
  type ScalarType,
  scalars,
  vectorOf,
} from '../../ir/index.js';

const TYPE = /(?<![a-zA-Z\d])(?:[TSIUW]\d*|(?:u?int|half|float|double)n|Truth)(?![a-zA-Z\d])/g;
const CONSTANT = /\b[A-Z][A-Z_]+\b/g;
const FLOATING_LITERAL = /(?<![\w.])(?:\d+\.\d+(?:e[-+]\d+)?|\d+e[-+]\d+|0x1p-?\d+)(?![\w.])/g;

/** The bits of a floating type below its leading one, and what is added to its exponent. */
export function formatOf(type: NumericType): { readonly mantissaBits: number; readonly bias: number } {
  const { size } = elementOf(type);
  if (size === 2) return { mantissaBits: 10, bias: 15 };
  return size === 4 ? { mantissaBits: 23, bias: 127 } : { mantissaBits: 52, bias: 1023 };
}

/** The least and greatest values of an integer type. */
export function rangeOf({ size, family }: ScalarType): readonly [bigint, bigint] {
  const count = 1n << BigInt(size * 8);
  return family === 'signed' ? [-count / 2n, count / 2n - 1n] : [0n, count - 1n];
}

/** A constant expression of an integer type. */
export function integerLiteral(type: ScalarType, value: bigint): string {
  return `(${type.name})0x${BigInt.asUintN(type.size * 8, value).toString(16)}`;
}

function constantsOf(element: ScalarType): Record<string, string | number> {
  const BITS = element.size * 8;
  if (element.family !== 'float') {
    const [MIN, MAX] = rangeOf(element).map((value) => integerLiteral(element, value));
    return { BITS, MIN, MAX };
  }
  const { mantissaBits, bias } = formatOf(element);
  const signed = integerOf(element.size, 'signed');
  return {
    BITS,
    MANTISSA_BITS: mantissaBits,
    BIAS: bias,
    MAGNITUDE_MASK: integerLiteral(signed, rangeOf(signed)[1]),
    LEAST_NORMAL_BITS: integerLiteral(signed, 1n << BigInt(mantissaBits)),
    INFINITY_BITS: integerLiteral(signed, BigInt(2 * bias + 1) << BigInt(mantissaBits)),
  };
}

/** What a placeholder, or the plain name of a numeric type, stands for given `T`. */
export function typeResolver(word: string): (type: NumericType) => NumericType {
  if (word === 'Truth') return (type) => (type.kind === 'vector' ? maskOf(type) : scalars.int);
  const [, base, width] = /^(\D+?)(n|\d*)$/.exec(word) as RegExpExecArray;
  const followsT = width === 'n' || /^[TIUW]$/.test(word);
  return (type) => vectorOf(resolveElement(base, elementOf(type)), followsT ? lanesOf(type) : Number(width || 1));
}

function resolveElement(base: string, element: ScalarType): ScalarType {
  switch (base) {
    case 'T':
    case 'S':
      return element;
    case 'I':
      return integerOf(element.size, 'signed');
    case 'U':
      return integerOf(element.size, 'unsigned');
    case 'W':
      return integerOf(element.size * 2, element.family === 'signed' ? 'signed' : 'unsigned');
    default:
      return scalars[base as ScalarName];
  }
}

/** Plain OpenCL C for one type. */
export function instantiate(template: string, type: NumericType): string {
  const element = elementOf(type);
  const constants = constantsOf(element);
  return template
    .replace(TYPE, (word) => typeResolver(word)(type).name)
    .replace(FLOATING_LITERAL, element === scalars.double ? '$&' : '$&f')
    .replace(CONSTANT, (word) => String(constants[word] ?? word));
}

/** One piece of text for each lane. `select` is the suffix that picks the lane from a value: nothing for a scalar. */
export function eachLane(lanes: number, write: (select: string, lane: number) => string): string[] {
  return Array.from({ length: lanes }, (_, lane) => write(lanes === 1 ? '' : `.s${lane.toString(16)}`, lane));
}
