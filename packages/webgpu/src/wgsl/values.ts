/** The values of WGSL's constant expressions, and arithmetic on them. The compiler checks their types. */

/** Scalar types, each before those that it converts to. All floating-point types but the abstract one are `f32`. */
const RANKS = ['bool', 'abstract-int', 'i32', 'u32', 'abstract-float', 'f32'] as const;
export type ScalarKind = (typeof RANKS)[number];

export interface Scalar {
  readonly kind: ScalarKind;
  readonly value: number;
}

/** A vector, array or struct. */
export interface Composite {
  readonly items: readonly Value[];
  /** A struct's member names. */
  readonly names?: readonly string[];
}

export type Value = Scalar | Composite;
type Operation = (...operands: number[]) => number;

const bitwise = (operation: (a: bigint, b: bigint) => bigint) => (a: number, b: number) =>
  Number(operation(BigInt(a), BigInt(b)));

const COMPARISONS: Readonly<Record<string, (a: number, b: number) => boolean>> = {
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

const ARITHMETIC: Readonly<Record<string, Operation>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '&': bitwise((a, b) => a & b),
  '|': bitwise((a, b) => a | b),
  '^': bitwise((a, b) => a ^ b),
  '&&': (a, b) => a && b,
  '||': (a, b) => a || b,
  '<<': (a, b) => a * 2 ** b,
  '>>': (a, b) => Math.floor(a / 2 ** b),
};

const INTEGER_FUNCTIONS: Readonly<Record<string, Operation>> = {
  abs: Math.abs,
  min: Math.min,
  max: Math.max,
  sign: Math.sign,
  clamp: (x, low, high) => Math.min(Math.max(x, low), high),
  countLeadingZeros: Math.clz32,
  countTrailingZeros: (x) => (x === 0 ? 32 : 31 - Math.clz32(x & -x)),
  countOneBits: (x) => (x >>> 0).toString(2).replaceAll('0', '').length,
  firstLeadingBit: (x) => 31 - Math.clz32(x < 0 ? ~x : x),
  firstTrailingBit: (x) => 31 - Math.clz32(x & -x),
};

const FLOAT_FUNCTIONS: Readonly<Record<string, Operation>> = {
  ceil: Math.ceil,
  floor: Math.floor,
  trunc: Math.trunc,
  round: (x) => (Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x)),
  sqrt: Math.sqrt,
  log2: Math.log2,
  exp2: (x) => 2 ** x,
  pow: Math.pow,
};

/** A number as a type holds it. */
export function scalar(kind: ScalarKind, value: number): Scalar {
  const held = {
    bool: Number(value !== 0),
    'abstract-int': Math.trunc(value),
    i32: value | 0,
    u32: value >>> 0,
    'abstract-float': value,
    f32: Math.fround(value),
  };
  return { kind, value: held[kind] };
}

/** Applies `operation` to scalars, or to each component where some operands are vectors. */
function eachComponent(operands: readonly Value[], operation: (...scalars: Scalar[]) => Scalar): Value {
  const composite = operands.find((operand) => 'items' in operand);
  if (!composite) return operation(...(operands as Scalar[]));
  const componentsAt = (i: number) => operands.map((operand) => ('items' in operand ? operand.items[i] : operand));
  return { items: composite.items.map((_, i) => eachComponent(componentsAt(i), operation)) };
}

function commonKind(scalars: readonly Scalar[], least: ScalarKind = 'bool'): ScalarKind {
  return RANKS[Math.max(RANKS.indexOf(least), ...scalars.map(({ kind }) => RANKS.indexOf(kind)))];
}

export function convert(value: Value, kind: ScalarKind): Value {
  return eachComponent([value], (x) => scalar(kind, x.value));
}

export function unary(operator: string, operand: Value): Value {
  return eachComponent([operand], ({ kind, value }) => {
    if (operator === '!') return scalar(kind, 1 - value);
    return scalar(kind, operator === '~' ? -value - 1 : -value);
  });
}

export function binary(operator: string, left: Value, right: Value): Value {
  return eachComponent([left, right], (a, b) => {
    if (operator in COMPARISONS) return scalar('bool', Number(COMPARISONS[operator](a.value, b.value)));
    const kind = operator === '<<' || operator === '>>' ? a.kind : commonKind([a, b]);
    const wraps = operator === '*' && (kind === 'i32' || kind === 'u32');
    return scalar(kind, (wraps ? Math.imul : ARITHMETIC[operator])(a.value, b.value));
  });
}

/** Calls a built-in function. It gives nothing for one that is not known here. */
export function callBuiltIn(name: string, operands: readonly Value[]): Value | undefined {
  if (name === 'select') {
    return eachComponent(operands, (no, yes, test) => scalar(commonKind([no, yes]), (test.value ? yes : no).value));
  }
  const isFloat = Object.hasOwn(FLOAT_FUNCTIONS, name);
  if (!isFloat && !Object.hasOwn(INTEGER_FUNCTIONS, name)) return undefined;
  const operation = (isFloat ? FLOAT_FUNCTIONS : INTEGER_FUNCTIONS)[name];
  return eachComponent(operands, (...scalars) =>
    scalar(commonKind(scalars, isFloat ? 'abstract-float' : 'bool'), operation(...scalars.map(({ value }) => value))),
  );
}
