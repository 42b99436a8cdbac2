/** The few assertions that cases use, so that they run under any test framework, or none. */
import { ComputeError } from '@kernelport/core';

/** A backend did not behave as the suite expects. */
export class ConformanceError extends ComputeError {
  override readonly name: string = 'ConformanceError';
  override readonly code: string = 'ERR_CONFORMANCE';
}

type ErrorClass<E> = abstract new (...args: never[]) => E;

const SHOWN_ITEMS = 12;

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

function show(value: unknown): string {
  if (!isList(value)) return typeof value === 'string' ? JSON.stringify(value) : String(value);
  const items = Array.from({ length: Math.min(value.length, SHOWN_ITEMS) }, (_, i) => show(value[i]));
  return `[${items.join(', ')}${value.length > SHOWN_ITEMS ? `, … of ${value.length}` : ''}]`;
}

function difference(actual: unknown, expected: unknown): string | undefined {
  if (Object.is(actual, expected)) return undefined;
  if (!isList(actual) || !isList(expected) || actual.length !== expected.length) {
    return `expected ${show(expected)}, got ${show(actual)}`;
  }
  if (ArrayBuffer.isView(expected) && actual.constructor !== expected.constructor) {
    return `expected a ${expected.constructor.name}, got a ${actual.constructor.name}`;
  }
  for (let i = 0; i < expected.length; i++) {
    const found = difference(actual[i], expected[i]);
    if (found) return `at index ${i} of ${show(actual)}, ${found}`;
  }
  return undefined;
}

export function ok(condition: unknown, expectation: string): asserts condition {
  if (!condition) throw new ConformanceError(`Expected ${expectation}`);
}

/** Lists are compared item by item, and all else by identity. An expected typed array also fixes the array's type. */
export function equal(actual: unknown, expected: unknown, what = 'The result'): void {
  const found = difference(actual, expected);
  if (found) throw new ConformanceError(`${what}: ${found}`);
}

function checkError<E extends Error>(error: unknown, type: ErrorClass<E>, patterns: readonly RegExp[]): E {
  if (!(error instanceof type)) throw new ConformanceError(`Expected ${type.name}, got ${error}`, { cause: error });
  for (const pattern of patterns) ok(pattern.test(error.message), `${pattern} in the message: ${error.message}`);
  return error;
}

/** `action` must throw this type of error at once, with a message that matches every pattern. */
export function throws<E extends Error>(action: () => unknown, type: ErrorClass<E>, ...patterns: RegExp[]): E {
  try {
    action();
  } catch (error) {
    return checkError(error, type, patterns);
  }
  throw new ConformanceError(`Expected ${type.name}, but nothing was thrown by ${action}`);
}

export function rejects<E extends Error>(promise: Promise<unknown>, type: ErrorClass<E>, ...patterns: RegExp[]) {
  const unexpected = new ConformanceError(`Expected ${type.name}, but the promise resolved`);
  return promise.then(
    () => Promise.reject(unexpected),
    (error) => checkError(error, type, patterns),
  );
}

/** `[value(0), value(1), …]` */
export function series<T = number>(length: number, value: (index: number) => T = (index) => index as T): T[] {
  return Array.from({ length }, (_, index) => value(index));
}

/** Matches a number in a message, with or without thousands separators. */
export function numeral(value: number): RegExp {
  return new RegExp(value.toLocaleString('en-US').replaceAll(',', ',?'));
}
