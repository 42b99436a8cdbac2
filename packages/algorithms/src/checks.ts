/** Checks of callers' arguments. */
import {
  ArgumentError,
  ComputeBuffer,
  type DataType,
  type Device,
  DisposedError,
  LimitError,
  type ScalarName,
  type TypeName,
} from '@kernelport/core';

const MAX_QUOTED = 60;

export function describe(value: unknown): string {
  if (value instanceof ComputeBuffer) return value.type ? `a buffer of ${value.type.name}` : 'an untyped buffer';
  if (ArrayBuffer.isView(value)) return `a host array (${value.constructor.name}). Pass it to createBuffer first`;
  if (typeof value === 'string')
    return JSON.stringify(value.length > MAX_QUOTED ? `${value.slice(0, MAX_QUOTED)}…` : value);
  if (typeof value === 'function') return 'a function';
  if (value instanceof Promise) return 'a promise. Await it first';
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

const TYPING_ADVICE = 'buffer.as(type) gives it a type';

/** For an outcome that is reported elsewhere, or does not matter. */
export const ignore = (): undefined => undefined;

/** A misspelt option would otherwise be silently ignored. */
export function checkKeys(options: unknown, known: readonly string[], subject: string): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options) || options instanceof ComputeBuffer) {
    throw new ArgumentError(`${subject} takes its options as an object; got ${describe(options)}`);
  }
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown !== undefined) {
    throw new ArgumentError(`${subject} has no option ${describe(unknown)}. It has ${known.join(', ')}`);
  }
}

export function checkFlag(value: unknown, subject: string): boolean {
  if (value === undefined || typeof value === 'boolean') return value ?? false;
  throw new ArgumentError(`${subject} must be true or false; got ${describe(value)}`);
}

export function checkCount(value: unknown, subject: string, min: number, max: number): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) return value;
  throw new ArgumentError(`${subject} must be a whole number from ${min} to ${max}; got ${describe(value)}`);
}

/** Checks a live buffer. `first` is the call's first buffer, whose context the others must share. */
export function checkBuffer(value: unknown, subject: string, first?: ComputeBuffer): ComputeBuffer {
  if (!(value instanceof ComputeBuffer)) throw new ArgumentError(`${subject} must be a buffer; got ${describe(value)}`);
  if (value.disposed) throw new DisposedError(`${subject} has been disposed`);
  if (first && value.context !== first.context) throw new ArgumentError(`${subject} belongs to another context`);
  return value;
}

/** Checks a live buffer, and gives the type of its elements. */
export function checkTyped(value: unknown, subject: string, first?: ComputeBuffer): DataType {
  const { type } = checkBuffer(value, subject, first);
  if (type) return type;
  throw new ArgumentError(`${subject} must have a type of element; got an untyped buffer. ${TYPING_ADVICE}`);
}

/** How a buffer could become one of a type in `names`. */
export function conversionAdvice({ type }: ComputeBuffer, names: readonly string[]): string {
  if (!type) return TYPING_ADVICE;
  if (type.kind !== 'scalar') return 'map({ x }, expression, { type }) computes a number from each element';
  const widened = /char|short/.test(type.name) ? type.name.replace(/char|short/, 'int') : 'float';
  const target = [widened, 'float'].find((name) => names.includes(name)) ?? names[0];
  return `map({ x }, 'x', { type: '${target}' }) converts a buffer`;
}

/** Gives the type of a buffer's elements, which must be one of `names`. */
export function checkType<Name extends ScalarName>(
  buffer: ComputeBuffer,
  names: readonly Name[],
  subject: string,
): Name {
  const name = names.find((known) => buffer.type?.kind === 'scalar' && buffer.type.name === known);
  if (name) return name;
  throw new ArgumentError(
    `${subject} must be a buffer of ${names.join(', ')}; got ${describe(buffer)}. ${conversionAdvice(buffer, names)}`,
  );
}

export function checkLength(buffer: ComputeBuffer, length: number, subject: string): void {
  if (buffer.length !== length)
    throw new ArgumentError(`${subject} must have ${length} elements; it has ${buffer.length}`);
}

export function checkOut(out: unknown, type: TypeName, length: number, input: ComputeBuffer): void {
  const buffer = checkBuffer(out, 'out', input);
  if (buffer.type?.name !== type || 'fields' in buffer.type) {
    throw new ArgumentError(`out must be a buffer of ${type}; got ${describe(buffer)}`);
  }
  checkLength(buffer, length, 'out');
}

export function checkApart(first: ComputeBuffer, second: ComputeBuffer, subject: string): void {
  if (first.overlaps(second)) throw new ArgumentError(`${subject} must not overlap`);
}

/** For a buffer that a kernel must see whole. */
export function checkFits(buffer: ComputeBuffer, device: Device, maxLength: number, subject: string): void {
  const { maxBufferArgumentBytes } = device.limits;
  if (buffer.length > maxLength) {
    throw new LimitError(`${subject} has ${buffer.length} elements, over the limit of ${maxLength}`);
  }
  if (buffer.byteLength > maxBufferArgumentBytes) {
    throw new LimitError(
      `${subject} has ${buffer.byteLength} bytes, over the limit of ${maxBufferArgumentBytes} on ${device.id}`,
    );
  }
}
