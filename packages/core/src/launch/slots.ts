/** Checks one argument against its parameter and puts it into a launch. */
import { ComputeBuffer } from '../buffer.js';
import type { DataType } from '../contract/data-type.js';
import type { BufferParameter, Parameter, ValueParameter } from '../contract/signature.js';
import { describe } from '../describe.js';
import { ArgumentError, DisposedError, LimitError } from '../errors.js';
import { bytesOf } from '../layout/arrays.js';
import { layoutDifference, remedyFor } from '../layout/compare.js';
import { explainTriples, triplesIn } from '../layout/pack.js';
import { componentOf } from '../layout/types.js';
import { explainMismatch, writeValue } from '../layout/values.js';
import type { Scheduler } from '../runtime/scheduler.js';
import type { Span } from '../runtime/storage.js';
import type { Executable } from './executable.js';
import { LocalMemory } from './local.js';

/** The parts of a launch that arguments go into. */
export interface Slots {
  readonly view: DataView;
  readonly spans: (Span | undefined)[];
  readonly sizes: number[];
}

function describeArgument(value: unknown): string {
  if (value instanceof LocalMemory) return `local(${value.byteLength})`;
  if (!(value instanceof ComputeBuffer)) return describe(value);
  return value.type ? `a buffer of ${value.type.name}` : 'an untyped buffer';
}

function suits(given: DataType, wanted: DataType): boolean {
  return given.kind === 'scalar' ? given.name === componentOf(wanted) : !layoutDifference(given, wanted);
}

/** One parameter of one kernel on one device. */
export class Slot {
  readonly parameter: Parameter;
  readonly #subject: string;
  readonly #little: boolean;
  readonly #maxBytes: number;
  readonly #takesTriples: boolean;
  /** The element type that passed last, so that a loop compares layouts once. */
  #passedType: DataType | undefined;

  constructor(
    private readonly scheduler: Scheduler,
    { signature, origin }: Executable,
    readonly index: number,
  ) {
    const parameter = signature.parameters[index];
    const element = parameter.kind === 'buffer' ? parameter.element : undefined;
    this.parameter = parameter;
    this.#subject = `Kernel ${signature.name}: parameter ${parameter.name} (${parameter.typeName})`;
    this.#little = origin.openDevice.device.byteOrder === 'little';
    this.#maxBytes = origin.openDevice.device.limits.maxBufferArgumentBytes;
    this.#takesTriples = element !== undefined && triplesIn(element);
  }

  /** `value` is `undefined` for an argument that was left out. */
  bind(value: unknown, slots: Slots): void {
    const { parameter, index } = this;
    if (value === undefined && (parameter.optional || parameter.kind !== 'unsupported')) {
      if (!parameter.optional) throw new ArgumentError(`${this.#subject} has no argument`);
    } else if (parameter.kind === 'buffer') {
      const span = this.#checkBuffer(parameter, value);
      if (!parameter.optional) slots.spans[index] = span;
    } else if (parameter.kind === 'value') {
      this.#bindValue(parameter, value, slots);
    } else if (parameter.kind === 'local') {
      if (!(value instanceof LocalMemory)) throw this.#refusal('takes local(bytes)', value);
      slots.sizes[index] = value.byteLength;
    } else {
      throw new ArgumentError(`${this.#subject} is of a type that Kernelport cannot pass`);
    }
  }

  #refusal(demand: string, value: unknown, hint = ''): ArgumentError {
    return new ArgumentError(`${this.#subject} ${demand}; got ${describeArgument(value)}${hint}`);
  }

  #bindValue({ type, offset, size }: ValueParameter, value: unknown, { view, sizes }: Slots): void {
    if (type === undefined) {
      if (!ArrayBuffer.isView(value) || value.byteLength === 0 || value.byteLength > size) {
        throw this.#refusal(
          `has a layout that only the driver knows, so it takes a typed array of up to ${size} bytes`,
          value,
        );
      }
      bytesOf(view).set(bytesOf(value), offset);
      sizes[this.index] = value.byteLength;
      return;
    }
    try {
      writeValue(view, offset, type, value, this.#little);
    } catch (error) {
      const isMemory = value instanceof ComputeBuffer || value instanceof LocalMemory;
      throw isMemory ? this.#refusal('is passed by value', value) : explainMismatch(error, this.#subject);
    }
  }

  #checkBuffer({ element, writable, minBytes = 0 }: BufferParameter, buffer: unknown): Span {
    if (!(buffer instanceof ComputeBuffer)) {
      throw this.#refusal(
        'takes a buffer',
        buffer,
        ArrayBuffer.isView(buffer) ? '. Pass it to createBuffer first' : '',
      );
    }
    if (buffer.context.scheduler !== this.scheduler)
      throw new ArgumentError(`${this.#subject} got a buffer of another context`);
    if (buffer.disposed) throw new DisposedError(`${this.#subject} got a buffer that has been disposed`);
    const { type, span } = buffer;
    if (type !== this.#passedType && type !== undefined && element !== undefined) {
      if (!suits(type, element)) {
        throw this.#refusal(`takes a buffer of ${element.name}`, buffer, `. ${remedyFor(type, element)}`);
      }
      this.#passedType = type;
    }
    const { byteLength, storage } = span;
    if (this.#takesTriples || byteLength < minBytes || byteLength > this.#maxBytes)
      this.#checkLength(byteLength, element, minBytes);
    if (storage.access === (writable ? 'read' : 'write')) {
      const use = writable ? 'may be written' : 'is only read';
      throw new ArgumentError(`${this.#subject} ${use}, but the shared buffer's access is '${storage.access}'`);
    }
    return span;
  }

  #checkLength(byteLength: number, element: DataType | undefined, minBytes: number): void {
    const triples = element && explainTriples(byteLength, element);
    if (triples) throw new ArgumentError(`${this.#subject}: ${triples}`);
    if (byteLength < minBytes)
      throw new ArgumentError(`${this.#subject} needs at least ${minBytes} bytes; got ${byteLength}`);
    if (byteLength > this.#maxBytes) {
      throw new LimitError(
        `${this.#subject} got ${byteLength} bytes, over the device's limit of ${this.#maxBytes} for one argument`,
      );
    }
  }
}
