import { ComputeBuffer } from '../../buffer.js';
import type { BufferBinding } from '../../contract/binding.js';
import type { DataType } from '../../contract/data-type.js';
import type { BufferParameter } from '../../contract/signature.js';
import { ArgumentError, DisposedError, LimitError } from '../../errors.js';
import { remedyFor, suitsBuffer } from '../../layout/compare.js';
import { explainTriples, triplesIn } from '../../layout/pack.js';
import { strideOf } from '../../layout/types.js';
import type { Scheduler } from '../../runtime/scheduler.js';
import { type PendingLaunch, Slot, type SlotOwner } from './slot.js';

/** A pointer to global or constant memory, or a storage binding. */
export class BufferSlot extends Slot<BufferParameter> {
  readonly initialBinding: BufferBinding | undefined;
  readonly #scheduler: Scheduler;
  readonly #minBytes: number;
  readonly #maxBytes: number;
  readonly #takesTriples: boolean;
  readonly #takesNull: boolean;
  /** The element type that passed last, so that a loop compares layouts once. */
  #passedType: DataType | undefined;

  constructor(parameter: BufferParameter, index: number, owner: SlotOwner) {
    super(parameter, index, owner);
    this.#scheduler = owner.scheduler;
    this.#takesNull = owner.takesNull;
    this.initialBinding = parameter.optional ? undefined : { kind: 'buffer', writable: parameter.writable };
    this.#minBytes = parameter.minBytes ?? 0;
    this.#maxBytes = owner.device.limits.maxBufferArgumentBytes;
    const { element } = parameter;
    // A variable that is one triple has no stride to get wrong.
    const isLone = element !== undefined && this.#minBytes > 0 && this.#minBytes < strideOf(element);
    this.#takesTriples = element !== undefined && triplesIn(element) && !isLone;
  }

  protected bindArgument(value: unknown, launch: PendingLaunch): void {
    if (!(value instanceof ComputeBuffer)) {
      if (value === null && this.#takesNull) return;
      if (value === null)
        throw this.refusal('takes a buffer', value, '. This kernel has no null pointers: pass a small buffer');
      throw this.refusal('takes a buffer', value, ArrayBuffer.isView(value) ? '. Pass it to createBuffer first' : '');
    }
    this.#check(value);
    // The kernel does not use an optional buffer, so the launch neither waits for it nor moves it.
    if (!this.parameter.optional) launch.spans[this.index] = value.span;
  }

  #check(buffer: ComputeBuffer): void {
    const { element, writable } = this.parameter;
    if (buffer.context.scheduler !== this.#scheduler) {
      throw new ArgumentError(`${this.subject} got a buffer of another context`);
    }
    if (buffer.disposed) throw new DisposedError(`${this.subject} got a buffer that has been disposed`);
    const { type, span } = buffer;
    if (type !== this.#passedType && type !== undefined && element !== undefined) {
      if (!suitsBuffer(type, element, this.#minBytes)) {
        throw this.refusal(`takes a buffer of ${element.name}`, buffer, `. ${remedyFor(type, element)}`);
      }
      this.#passedType = type;
    }
    const { byteLength, storage } = span;
    if (this.#takesTriples || byteLength < this.#minBytes || byteLength > this.#maxBytes) this.#checkLength(byteLength);
    if (storage.access === (writable ? 'read' : 'write')) {
      const use = writable ? 'may be written' : 'is only read';
      throw new ArgumentError(`${this.subject} ${use}, but the shared buffer's access is '${storage.access}'`);
    }
  }

  #checkLength(byteLength: number): void {
    const { element } = this.parameter;
    const triples = this.#takesTriples && element && explainTriples(byteLength, element);
    if (triples) throw new ArgumentError(`${this.subject}: ${triples}`);
    if (byteLength < this.#minBytes) {
      throw new ArgumentError(`${this.subject} needs at least ${this.#minBytes} bytes; got ${byteLength}`);
    }
    if (byteLength > this.#maxBytes) {
      throw new LimitError(
        `${this.subject} got ${byteLength} bytes, over the device's limit of ${this.#maxBytes} for one argument`,
      );
    }
  }
}
