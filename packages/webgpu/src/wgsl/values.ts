/** The values of WGSL's constant expressions, and arithmetic on them. The compiler checks their types. */
import { fromHalf, toHalf } from '@kernelport/core';

/** Scalar types, each before those that it converts to. */
const RANKS = ['bool', 'abstract-int', 'i32', 'u32', 'abstract-float', 'f16', 'f32'] as const;
export type ScalarKind = (typeof RANKS)[number];

/** Scalar types by their names, and by the suffixes of literals and vectors. */
export const KINDS: ReadonlyMap<string, ScalarKind> = new Map([
  ['bool', 'bool'],
  ['i32', 'i32'],
  ['u32', 'u32'],
  ['f32', 'f32'],
  ['f16', 'f16'],
  ['i', 'i32'],
  ['u', 'u32'],
  ['f', 'f32'],
  ['h', 'f16'],
]);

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
export type Operation = (...operands: number[]) => number;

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

/** A number as a type holds it. */
export function scalar(kind: ScalarKind, value: number): Scalar {
  const held = {
    bool: Number(value !== 0),
    'abstract-int': Math.trunc(value),
    i32: value | 0,
    u32: value >>> 0,
    'abstract-float': value,
    f16: fromHalf(toHalf(value)),
    f32: Math.fround(value),
  };
  return { kind, value: held[kind] };
}

/** Applies `operation` to scalars, or to each component where some operands are vectors. */
export function eachComponent(operands: readonly Value[], operation: (...scalars: Scalar[]) => Scalar): Value {
  const composite = operands.find((operand) => 'items' in operand);
  if (!composite) return operation(...(operands as Scalar[]));
  const componentsAt = (i: number) => operands.map((operand) => ('items' in operand ? operand.items[i] : operand));
  return { items: composite.items.map((_, i) => eachComponent(componentsAt(i), operation)) };
}

export function commonKind(scalars: readonly Scalar[], least: ScalarKind = 'bool'): ScalarKind {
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
