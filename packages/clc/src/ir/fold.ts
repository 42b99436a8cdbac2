/** The IR's arithmetic on single constant values. */
import { fromHalf, toHalf } from '@kernelport/core';
import type { BinaryOperator, CompareOperator } from './expressions.js';
import type { ScalarType } from './types.js';

type Value = number | bigint;

const COMPARISONS = new Set(['==', '!=', '<', '<=', '>', '>=']);

export function isComparison(operator: string): operator is CompareOperator {
  return COMPARISONS.has(operator);
}

/** Converts a finite number, or for a float type any number, as `convert` does. */
export function fitValue(value: Value, type: ScalarType): Value {
  if (type.family === 'float') {
    // Arithmetic may give a NaN of either sign.
    if (Number.isNaN(value)) return Number.NaN;
    if (type.size === 8) return Number(value);
    if (type.size === 2) return fromHalf(toHalf(Number(value)));
    return Math.fround(typeof value === 'bigint' ? roundToOdd(value) : value);
  }
  if (type.size < 8 && typeof value === 'number') {
    const unused = 32 - 8 * type.size;
    return type.family === 'signed' ? (value << unused) >> unused : (value << unused) >>> unused;
  }
  const whole = typeof value === 'bigint' ? value : BigInt(Math.trunc(value));
  const wrapped = type.family === 'signed' ? BigInt.asIntN(8 * type.size, whole) : BigInt.asUintN(8 * type.size, whole);
  return type.size === 8 ? wrapped : Number(wrapped);
}

/** A double that rounds to the same float as the integer does, which the nearest double may not. */
function roundToOdd(value: bigint): number {
  if (value < 0n) return -roundToOdd(-value);
  if (value < 2n ** 53n || (value & 0xfffn) === 0n) return Number(value);
  return Number((value & ~0xfffn) | 0x800n);
}

/** The result before it wraps; nothing for a division by zero. */
export function foldInteger(operator: BinaryOperator, a: bigint, b: bigint, type: ScalarType): bigint | undefined {
  switch (operator) {
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      return a * b;
    case '/':
      return b === 0n ? undefined : a / b;
    case '%':
      return b === 0n ? undefined : a % b;
    case '&':
      return a & b;
    case '|':
      return a | b;
    case '^':
      return a ^ b;
    case '<<':
      return a << (b & BigInt(8 * type.size - 1));
    case '>>':
      return a >> (b & BigInt(8 * type.size - 1));
  }
}

/** The result before it is fitted to the type; nothing for an integer division by zero. */
export function foldBinary(operator: BinaryOperator, a: Value, b: Value, type: ScalarType): Value | undefined {
  if (type.family !== 'float') return foldInteger(operator, BigInt(a), BigInt(b), type);
  const [x, y] = [Number(a), Number(b)];
  if (operator === '+') return x + y;
  if (operator === '-') return x - y;
  return operator === '*' ? x * y : x / y;
}

export function foldComparison(operator: CompareOperator, a: Value, b: Value): boolean {
  switch (operator) {
    case '==':
      return a === b;
    case '!=':
      return a !== b;
    case '<':
      return a < b;
    case '<=':
      return a <= b;
    case '>':
      return a > b;
    case '>=':
      return a >= b;
  }
}
