/** The built-in functions that a size or a binding's number may call. */
import { binary, commonKind, eachComponent, type Operation, type Scalar, scalar, type Value } from './values.js';

const clamp = (x: number, low: number, high: number): number => Math.min(Math.max(x, low), high);
const lowBits = (count: number): number => 2 ** count - 1;

/** Their results have the type of their operands. */
const NUMBER_FUNCTIONS: Readonly<Record<string, Operation>> = {
  abs: Math.abs,
  min: Math.min,
  max: Math.max,
  sign: Math.sign,
  clamp,
  countLeadingZeros: Math.clz32,
  countTrailingZeros: (x) => (x === 0 ? 32 : 31 - Math.clz32(x & -x)),
  countOneBits: (x) => (x >>> 0).toString(2).replaceAll('0', '').length,
  firstLeadingBit: (x) => 31 - Math.clz32(x < 0 ? ~x : x),
  firstTrailingBit: (x) => 31 - Math.clz32(x & -x),
  reverseBits: (x) => Number.parseInt([...(x >>> 0).toString(2).padStart(32, '0')].reverse().join(''), 2),
};

const FLOAT_FUNCTIONS: Readonly<Record<string, Operation>> = {
  ceil: Math.ceil,
  floor: Math.floor,
  trunc: Math.trunc,
  round: (x) => (Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x)),
  fract: (x) => x - Math.floor(x),
  saturate: (x) => clamp(x, 0, 1),
  step: (edge, x) => Number(edge <= x),
  mix: (a, b, share) => a * (1 - share) + b * share,
  fma: (a, b, c) => a * b + c,
  ldexp: (x, exponent) => x * 2 ** exponent,
  sqrt: Math.sqrt,
  inverseSqrt: (x) => 1 / Math.sqrt(x),
  pow: Math.pow,
  exp: Math.exp,
  exp2: (x) => 2 ** x,
  log: Math.log,
  log2: Math.log2,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  asin: Math.asin,
  acos: Math.acos,
  atan: Math.atan,
  atan2: Math.atan2,
  degrees: (x) => (x * 180) / Math.PI,
  radians: (x) => (x * Math.PI) / 180,
};

function reduce(operator: string, value: Value): Value {
  return 'items' in value ? value.items.reduce((a, b) => binary(operator, a, b)) : value;
}

const dot = (a: Value, b: Value): Value => reduce('+', binary('*', a, b));

/** Those that look at the types of their operands, or at whole vectors. */
const VALUE_FUNCTIONS: Readonly<Record<string, (...operands: Value[]) => Value | undefined>> = {
  all: (x) => reduce('&', x),
  any: (x) => reduce('|', x),
  dot,
  length: (x) => callBuiltIn('sqrt', [dot(x, x)]),
  select: (...operands) =>
    eachComponent(operands, (no, yes, test) => scalar(commonKind([no, yes]), (test.value ? yes : no).value)),
  extractBits: (...operands) =>
    eachComponent(operands, ({ kind, value }, offset, count) => {
      const bits = BigInt(value) >> BigInt(offset.value);
      return scalar(
        kind,
        Number(kind === 'u32' ? BigInt.asUintN(count.value, bits) : BigInt.asIntN(count.value, bits)),
      );
    }),
  insertBits: (...operands) =>
    eachComponent(operands, (old, bits, offset, count) => {
      const mask = lowBits(count.value) << offset.value;
      return scalar(commonKind([old, bits]), (old.value & ~mask) | ((bits.value << offset.value) & mask));
    }),
};

/** Calls a built-in function. It gives nothing for one that is not known here. */
export function callBuiltIn(name: string, operands: readonly Value[]): Value | undefined {
  if (Object.hasOwn(VALUE_FUNCTIONS, name)) return VALUE_FUNCTIONS[name](...operands);
  const isFloat = Object.hasOwn(FLOAT_FUNCTIONS, name);
  if (!isFloat && !Object.hasOwn(NUMBER_FUNCTIONS, name)) return undefined;
  const operation = (isFloat ? FLOAT_FUNCTIONS : NUMBER_FUNCTIONS)[name];
  return eachComponent(operands, (...scalars) =>
    scalar(commonKind(scalars, isFloat ? 'abstract-float' : 'bool'), operation(...scalars.map(({ value }) => value))),
  );
}

/** The bits of 32-bit scalars as the type of `like`. It gives nothing where either type is `f16`. */
export function bitcast(operand: Value, like: Scalar): Value | undefined {
  const word = new DataView(new ArrayBuffer(4));
  let isHalf = like.kind === 'f16';
  const result = eachComponent([operand], ({ kind, value }) => {
    isHalf ||= kind === 'f16';
    if (kind === 'f32' || kind === 'abstract-float') word.setFloat32(0, value);
    else word.setUint32(0, value);
    return scalar(like.kind, like.kind === 'f32' ? word.getFloat32(0) : word.getUint32(0));
  });
  return isHalf ? undefined : result;
}
