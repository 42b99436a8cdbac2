import { checkCount, checkOptions, ignore } from './checks.js';
import type { ComputeContext } from './context.js';
import type { DataType, StructType, TypeName } from './contract/data-type.js';
import type { Device } from './contract/device.js';
import { describe } from './describe.js';
import { ArgumentError, DisposedError } from './errors.js';
import type { ComputeEvent } from './event.js';
import { inspectAs } from './inspect.js';
import { type ArrayFor, arrayClassOf, bytesFor, newHostArray, type TypedArray } from './layout/arrays.js';
import { layoutDifference, remedyFor } from './layout/compare.js';
import { countElements, packAll, packOne } from './layout/pack.js';
import { HOST_ORDER, inOrder, swapElements } from './layout/swap.js';
import { componentOf, strideOf, type TypeLike, typeOf } from './layout/types.js';
import type { Value } from './layout/values.js';
import { COMMAND_OPTIONS, type CommandOptions } from './queue.js';
import { commandPromise } from './runtime/command-promise.js';
import type { OpenDevice } from './runtime/open-device.js';
import type { Command, Scheduler } from './runtime/scheduler.js';
import { Span } from './runtime/storage.js';
import type { Stream } from './runtime/stream.js';
import { copyCommand, fillCommand, readCommand, stillWhole, writeCommand } from './runtime/transfers.js';

/** Options of `read`. */
export interface ReadOptions<T extends TypedArray = TypedArray> extends CommandOptions {
  /** An array to fill in place of a new one, exactly as long as the buffer. One from `createHostArray` is fastest. */
  readonly into?: T;
}

/** Options of `write` and `copyTo`. */
export interface WriteOptions extends CommandOptions {
  /** The first element to overwrite. */
  readonly offset?: number;
}

const READ_OPTIONS = ['into', ...COMMAND_OPTIONS];
const WRITE_OPTIONS = ['offset', ...COMMAND_OPTIONS];
const NO_OPTIONS = {};

/** The bytes of data for elements of `type`, in host order: an array's own, or a list's packed. */
export function hostBytes(type: DataType | undefined, data: unknown): Uint8Array {
  const bytes = type && Array.isArray(data) ? packAll(type, data, HOST_ORDER) : bytesFor(type, data, 'The data');
  countElements(bytes.length, type);
  return bytes;
}

/** Memory on a device, or a view of some. `T` is the array that it reads as. */
export class ComputeBuffer<T extends TypedArray = TypedArray> {
  readonly context: ComputeContext;
  /** The type of its elements. An untyped buffer has none, and counts in bytes. */
  readonly type: DataType | undefined;
  /** How many elements it has. */
  readonly length: number;
  /** @internal */
  readonly span: Span;
  readonly #scheduler: Scheduler;
  readonly #isView: boolean;
  #disposed = false;

  static {
    inspectAs(ComputeBuffer, ({ type, length, device, disposed }) => ({
      type: type?.name,
      length,
      device: device.id,
      disposed,
    }));
  }

  /** @internal */
  constructor(context: ComputeContext, span: Span, type: DataType | undefined, isView = false) {
    this.length = countElements(span.byteLength, type);
    this.context = context;
    this.type = type;
    this.span = span;
    this.#scheduler = context.scheduler;
    this.#isView = isView;
  }

  get byteLength(): number {
    return this.span.byteLength;
  }

  /** Where a view starts in the buffer that owns its memory. */
  get byteOffset(): number {
    return this.span.offset;
  }

  /** The device that holds its data now. */
  get device(): Device {
    return this.#home.device;
  }

  /** Whether it, the buffer that owns its memory, or its context has been disposed. */
  get disposed(): boolean {
    const { storage } = this.span;
    return this.#disposed || storage.disposed || (this.#scheduler.disposed && !storage.borrower);
  }

  /** Fills an array of yours with its data, and gives that array. */
  read<Into extends TypedArray>(options: ReadOptions<Into> & { readonly into: Into }): Promise<Into>;
  /** Its data, once earlier commands have run. It rejects if a command that the data depends on failed. */
  read(options?: ReadOptions<T>): Promise<T>;
  async read(options: ReadOptions = NO_OPTIONS): Promise<TypedArray> {
    this.#check(options, READ_OPTIONS, 'read');
    const stream = this.#scheduler.streamOf(options) ?? this.#home.stream;
    const { span, type } = this;
    const { into } = options;
    const array = into ?? this.#newArray();
    const bytes = array === into ? bytesFor(type, into, 'into') : new Uint8Array(array.buffer);
    if (bytes.length !== span.byteLength) {
      throw new ArgumentError(`into must hold exactly ${span.byteLength} bytes; it holds ${bytes.length}`);
    }
    const { outcome, command } = this.#issue(stream, span, options, readCommand(span, bytes, array === into));
    const { openDevice } = stream;
    if (outcome) await openDevice.wait(outcome.settled);
    // A failure can be known before the driver is done with the caller's array.
    if (outcome?.failure && array === into) await openDevice.wait(stream.settle(), options.signal).catch(ignore);
    outcome?.report();
    if (bytes.length > 0) stream.markRun(command);
    stillWhole(bytes, span);
    if (type && openDevice.device.byteOrder !== HOST_ORDER) swapElements(bytes, type);
    return array;
  }

  /**
   * Overwrites elements from `offset` on. Data of up to 1 MiB is taken at the call; a larger array is borrowed until
   * the promise settles. Later commands queue behind it, so there is no need to wait otherwise.
   */
  write(
    data: T | ArrayBufferView | ArrayBufferLike | readonly Value[],
    options: WriteOptions = NO_OPTIONS,
  ): Promise<void> {
    let events: ComputeEvent[];
    try {
      this.#check(options, WRITE_OPTIONS, 'write');
      const bytes = hostBytes(this.type, data);
      const span = this.#part(options.offset, bytes.length);
      events = this.#targetStreams(options).map((stream) => {
        const ordered = inOrder(bytes, this.type, stream.openDevice.device.byteOrder);
        return this.#issue(
          stream,
          span,
          options,
          writeCommand(span, ordered, ordered === bytes && !Array.isArray(data)),
        );
      });
    } catch (error) {
      const refused = Promise.reject(error);
      // An abort is no mistake, so it must not end a process that does not await its writes.
      if (options?.signal?.aborted && error === options.signal.reason) refused.catch(ignore);
      return refused;
    }
    return completionOf(events);
  }

  /** Sets every element to one value, or every component of vectors to one number. An untyped buffer takes a byte. */
  fill(value: Value, options: CommandOptions = NO_OPTIONS): ComputeEvent {
    this.#check(options, COMMAND_OPTIONS, 'fill');
    const whole = this.type ?? typeOf('uchar');
    const component = typeof value === 'object' ? undefined : componentOf(whole);
    const type = component ? typeOf(component) : whole;
    const events = this.#targetStreams(options).map((stream) => {
      const element = packOne(type, value, stream.openDevice.device.byteOrder, 'The fill value');
      return this.#issue(stream, this.span, options, fillCommand(this.span, element));
    });
    return this.#merge(events);
  }

  /** Copies all of its elements into `target`, from `offset` on. The two may overlap. */
  copyTo(target: ComputeBuffer, options: WriteOptions = NO_OPTIONS): ComputeEvent {
    this.#check(options, WRITE_OPTIONS, 'copyTo');
    if (!(target instanceof ComputeBuffer))
      throw new ArgumentError(`The target must be a buffer; got ${describe(target)}`);
    if (target.context !== this.context) throw new ArgumentError('The target belongs to another context');
    target.#assertLive();
    if (this.type && target.type && layoutDifference(this.type, target.type)) {
      throw new ArgumentError(
        `Cannot copy ${this.type.name} elements into a buffer of ${target.type.name}. ${remedyFor(this.type, target.type)}`,
      );
    }
    countElements(this.byteLength, target.type);
    const span = target.#part(options.offset, this.byteLength);
    const events = target
      .#targetStreams(options, this.#home)
      .map((stream) => this.#issue(stream, span, options, copyCommand(this.span, span)));
    return this.#merge(events);
  }

  /** A view of the elements from `begin` up to `end`. Negative positions count from the end. */
  subarray(begin = 0, end = this.length): ComputeBuffer<T> {
    this.#assertLive();
    const position = (index: number, name: string): number => {
      checkCount(index, name, -this.length, this.length);
      return index < 0 ? this.length + index : index;
    };
    const first = position(begin, 'begin');
    const count = position(end, 'end') - first;
    if (count < 0) throw new ArgumentError(`A view cannot end (${end}) before it begins (${begin})`);
    return new ComputeBuffer(this.context, this.#part(first, count * this.#stride), this.type, true);
  }

  /** A view of the same bytes, in the device's order, as another type. */
  as<Name extends TypeName>(type: Name): ComputeBuffer<ArrayFor<Name>>;
  as(type: StructType): ComputeBuffer<Uint8Array<ArrayBuffer>>;
  as(type: TypeLike): ComputeBuffer;
  as(type: TypeLike): ComputeBuffer {
    this.#assertLive();
    return new ComputeBuffer(this.context, this.span, typeOf(type), true);
  }

  /** Whether the two share any byte of memory. */
  overlaps(other: ComputeBuffer): boolean {
    if (other instanceof ComputeBuffer) return this.span.overlaps(other.span);
    throw new ArgumentError(`overlaps takes a buffer; got ${describe(other)}`);
  }

  /**
   * Declares that what it holds no longer matters, since the next kernel overwrites it. If a failed command spoilt
   * it, it is usable again, at no cost on the device.
   */
  discard(): void {
    this.#assertLive();
    for (const replica of this.span.storage.replicas) replica?.outcomes.set(this.span.offset, this.span.end, undefined);
  }

  /** Frees its memory, once the commands that use it have run. Disposing a view leaves the memory to its owner. */
  dispose(): void {
    this.#disposed = true;
    if (!this.#isView) this.span.storage.dispose();
  }

  /** @internal Names it in error messages. */
  get [Symbol.toStringTag](): string {
    return 'ComputeBuffer';
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  get #stride(): number {
    return this.type ? strideOf(this.type) : 1;
  }

  get #home(): OpenDevice {
    return this.span.storage.source?.openDevice ?? this.#scheduler.primary;
  }

  #assertLive(): void {
    if (!this.disposed) return;
    this.#scheduler.assertOpen();
    throw new DisposedError('The buffer has been disposed');
  }

  #check(options: object, known: readonly string[], method: string): void {
    this.#assertLive();
    if (options !== NO_OPTIONS) checkOptions(options, known, method);
  }

  #newArray(): TypedArray {
    const ArrayClass = arrayClassOf(this.type);
    return newHostArray(ArrayClass, this.byteLength / ArrayClass.BYTES_PER_ELEMENT);
  }

  /** The span of `byteLength` bytes from an element on. */
  #part(first: number | undefined, byteLength: number): Span {
    const { span } = this;
    const begin = checkCount(first === undefined ? 0 : first, 'offset', 0, this.length) * this.#stride;
    if (begin + byteLength > span.byteLength) {
      const count = byteLength / this.#stride;
      throw new ArgumentError(`${count} elements from offset ${first ?? 0} do not fit in a buffer of ${this.length}`);
    }
    return byteLength === span.byteLength ? span : new Span(span.storage, span.offset + begin, byteLength);
  }

  /** Where a change goes: every copy of a shared buffer, unless the options name a place. */
  #targetStreams(options: CommandOptions, usual = this.#home): Stream[] {
    const chosen = this.#scheduler.streamOf(options);
    if (chosen || !this.span.storage.access) return [chosen ?? usual.stream];
    const live = this.#scheduler.openDevices.filter((openDevice) => !openDevice.loss);
    return live.length > 0 ? live.map((openDevice) => openDevice.stream) : [usual.stream];
  }

  #issue(stream: Stream, span: Span, options: CommandOptions, command: Command): ComputeEvent {
    return span.byteLength === 0
      ? this.#scheduler.issueNothing(stream, options)
      : this.#scheduler.issue(stream, command, options);
  }

  #merge(events: readonly ComputeEvent[]): ComputeEvent {
    return events.length === 1 ? events[0] : this.#scheduler.issueNothing(events[0].stream, { waitFor: events });
  }
}

/** The writes of one batch have one outcome, and share a promise too, so that each takes little memory while it waits. */
function completionOf(events: readonly ComputeEvent[]): Promise<void> {
  if (events.length > 1) {
    const written = events.map(({ stream, outcome }) => outcome && stream.openDevice.wait(outcome.settled));
    return commandPromise(
      Promise.all(written).then((failures) => failures.find(Boolean)),
      ignore,
    );
  }
  const [{ stream, outcome }] = events;
  if (!outcome) return Promise.resolve();
  if (stream.lastWrite?.outcome !== outcome) {
    stream.lastWrite = { outcome, promise: commandPromise(stream.openDevice.wait(outcome.settled), ignore) };
  }
  return stream.lastWrite.promise;
}
