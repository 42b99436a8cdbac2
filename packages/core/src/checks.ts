/** Checks of callers' arguments that many methods share. */
import { describe, listOf } from './describe.js';
import { ArgumentError } from './errors.js';

/** Checks a count or an index. */
export function checkCount(value: unknown, subject: string, min = 0, max = Number.MAX_SAFE_INTEGER): number {
  if (Number.isInteger(value) && (value as number) >= min && (value as number) <= max) return value as number;
  const range = max === Number.MAX_SAFE_INTEGER ? `from ${min} up` : `from ${min} to ${max}`;
  throw new ArgumentError(`${subject} must be a whole number ${range}; got ${describe(value)}`);
}

/** Whether a value keeps its contents in properties, as a `Map`, a promise or an array does not. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !(Symbol.iterator in value) && !(value instanceof Promise);
}

/** On the launch path, this loop is several times faster than a `Set` or `includes`. */
function isAmong(key: string, known: readonly string[]): boolean {
  for (let i = 0; i < known.length; i++) if (known[i] === key) return true;
  return false;
}

/** Throws `ArgumentError` unless the options of `method` are an object with known keys: a misspelt one would be ignored. */
export function checkOptions(options: unknown, known: readonly string[], method: string): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new ArgumentError(`The options of ${method} must be an object; got ${describe(options)}`);
  }
  for (const key in options) {
    if (!isAmong(key, known))
      throw new ArgumentError(`${method} has no option ${describe(key)}. It has ${listOf(known)}`);
  }
}

/** Checks an optional `signal`, and throws its reason if it has aborted. */
export function checkSignal(signal: unknown): void {
  if (signal === undefined) return;
  if (!(signal instanceof AbortSignal))
    throw new ArgumentError(`signal must be an AbortSignal; got ${describe(signal)}`);
  signal.throwIfAborted();
}

/** For a promise whose failure is reported elsewhere. */
export function ignore(): undefined {}
