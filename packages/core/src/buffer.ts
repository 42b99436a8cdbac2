import { checkCount, checkOptions } from './checks.js';
import type { ComputeContext } from './context.js';
import type { DataType, StructType, TypeName } from './contract/data-type.js';
import type { Device } from './contract/device.js';
import { describe } from './describe.js';
import { ArgumentError, DisposedError } from './errors.js';
import type { ComputeEvent } from './event.js';
import { handleOf } from './handles.js';
import type { BoxOptions, ComputeImage } from './image.js';
import { inspectAs } from './inspect.js';
import type { ArrayFor, HalfArray, TypedArray } from './layout/arrays.js';
import { layoutDifference, remedyFor } from './layout/compare.js';
import { countElements, packOne } from './layout/pack.js';
import { componentOf, strideOf, type TypeLike, typeOf } from './layout/types.js';
import type {
  ArrayInput,
  ArrayOf,
  BufferFacts,
  CopyTarget,
  Holding,
  RawBytes,
  StructInput,
  Taking,
  WithComponent,
} from './layout/typing.js';
import type { Value } from './layout/values.js';
import { COMMAND_OPTIONS, type CommandOptions } from './queue.js';
import { isRectCopy, RECT_OPTIONS, type RectCopyOptions, rectsOf } from './rect-copy.js';
import type { Scheduler } from './runtime/scheduler.js';
import { Span } from './runtime/storage.js';
import { fillCommand } from './runtime/transfers.js';
import { changeSpan, copySpan, homeOf, hostBytes, readSpan, refusedWrite, writeSpan } from './transfer-calls.js';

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

/**
 * A buffer that a kernel takes for a pointer to `Element`. That is a name such as `'float4'`, a struct's type such as
 * `typeof Particle`, or its fields.
 */
export type BufferOf<Element> = ComputeBuffer<Element extends TypeName ? ArrayOf<Element> : TypedArray> &
  Holding<Element extends StructType<infer Fields> ? Fields : WithComponent<Element>>;

/**
 * Memory on a device, or a view of some. `T` is the array that it reads as. `Element` is the name of its type or the
 * fields of its struct, where the type checker knows them.
 */
export class ComputeBuffer<T extends TypedArray = TypedArray, Element = never> {
  /** Exists only for the type checker. */
  declare readonly '~element'?: BufferFacts<T, Element>;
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
    return homeOf(this.#scheduler, this.span).device;
  }

  /** Whether it, the buffer that owns its memory, or its context has been disposed. */
  get disposed(): boolean {
    const { storage } = this.span;
    return this.#disposed || storage.disposed || (this.#scheduler.disposed && !storage.borrower);
  }

  /** Fills an array of yours with its data, and gives that array. */
  read<Into extends TypedArray, Names extends string = string, Given extends string = string>(
    this: Taking<Names>,
    options: ReadOptions<Into> & { readonly into: Into & ArrayInput<Names, Given> },
  ): Promise<Into>;
  /** Fills a `Float16Array` with its halves. */
  read<Into extends HalfArray>(options: CommandOptions & { readonly into: Into }): Promise<Into>;
  /** Its data, once earlier commands have run. It rejects if a command that the data depends on failed. */
  read(options?: ReadOptions<T>): Promise<T>;
  read(options: ReadOptions = NO_OPTIONS): Promise<TypedArray> {
    try {
      this.#check(options, READ_OPTIONS, 'read');
    } catch (error) {
      return Promise.reject(error);
    }
    return readSpan(this.#scheduler, this.span, this.type, options);
  }

  /**
   * Overwrites elements from `offset` on. Data of up to 1 MiB is taken at the call; a larger array is borrowed until
   * the promise settles. Later commands queue behind it, so there is no need to wait otherwise.
   */
  write<Names extends string, Given extends string, Fields = never, Item extends Value = Value>(
    this: Taking<Names, Fields>,
    data: (ArrayBufferView & ArrayInput<Names, Given>) | RawBytes | readonly StructInput<Fields, Item>[],
    options?: WriteOptions,
  ): Promise<void>;
  write(data: unknown, options: WriteOptions = NO_OPTIONS): Promise<void> {
    try {
      this.#check(options, WRITE_OPTIONS, 'write');
      const bytes = hostBytes(this.type, data);
      const span = this.part(options.offset, bytes.length);
      return writeSpan(this.#scheduler, span, this.type, bytes, !Array.isArray(data), options);
    } catch (error) {
      return refusedWrite(error, options);
    }
  }

  /** Sets every element to one value, or every component of vectors to one number. An untyped buffer takes a byte. */
  fill<Fields = never, Item extends Value = Value>(
    this: Taking<string, Fields>,
    value: StructInput<Fields, Item>,
    options?: CommandOptions,
  ): ComputeEvent;
  fill(value: unknown, options: CommandOptions = NO_OPTIONS): ComputeEvent {
    this.#check(options, COMMAND_OPTIONS, 'fill');
    const whole = this.type ?? typeOf('uchar');
    const component = typeof value === 'object' ? undefined : componentOf(whole);
    const type = component ? typeOf(component) : whole;
    return changeSpan(this.#scheduler, this.span, options, ({ openDevice }) =>
      fillCommand(this.span, packOne(type, value, openDevice.device.byteOrder, 'The fill value')),
    );
  }

  /** Copies all of its elements, which are exactly the pixels of a box, into an image. */
  copyTo(target: ComputeImage, options?: BoxOptions): ComputeEvent;
  /** Copies all of its elements into `target` from `offset` on, or else a rectangle or a box of them. The two may overlap. */
  copyTo<Names extends string, Given extends string, Own = never>(
    this: ComputeBuffer<TypedArray, Own> & Taking<Names>,
    target: ComputeBuffer & CopyTarget<Own, Names, Given>,
    options?: WriteOptions | RectCopyOptions,
  ): ComputeEvent;
  copyTo(target: ComputeBuffer | ComputeImage, options: WriteOptions | RectCopyOptions = NO_OPTIONS): ComputeEvent {
    if (!(target instanceof ComputeBuffer)) {
      if (typeof target?.copyFrom === 'function') return target.copyFrom(this, options);
      throw new ArgumentError(`The target must be a buffer or an image; got ${describe(target)}`);
    }
    const isRect = isRectCopy(options);
    this.#check(options, isRect ? RECT_OPTIONS : WRITE_OPTIONS, 'copyTo');
    if (target.context !== this.context) throw new ArgumentError('The target belongs to another context');
    target.assertLive();
    if (this.type && target.type && layoutDifference(this.type, target.type)) {
      throw new ArgumentError(
        `Cannot copy ${this.type.name} elements into a buffer of ${target.type.name}. ${remedyFor(this.type, target.type)}`,
      );
    }
    if (isRect) return copySpan(this.#scheduler, ...rectsOf(this, target, options), options);
    return copySpan(this.#scheduler, this.span, target.part(options.offset, this.byteLength), options);
  }

  /** A view of the elements from `begin` up to `end`. Negative positions count from the end. */
  subarray(begin = 0, end = this.length): ComputeBuffer<T, Element> {
    this.assertLive();
    const position = (index: number, name: string): number => {
      checkCount(index, name, -this.length, this.length);
      return index < 0 ? this.length + index : index;
    };
    const first = position(begin, 'begin');
    const count = position(end, 'end') - first;
    if (count < 0) throw new ArgumentError(`A view cannot end (${end}) before it begins (${begin})`);
    return new ComputeBuffer(this.context, this.part(first, count * this.#stride), this.type, true);
  }

  /** A view of the same bytes, in the device's order, as another type. */
  as<Name extends TypeName>(type: Name): ComputeBuffer<ArrayFor<Name>, Name>;
  as<Fields = never>(type: StructType<Fields>): ComputeBuffer<Uint8Array<ArrayBuffer>, Fields>;
  as(type: TypeLike): ComputeBuffer;
  as(type: TypeLike): ComputeBuffer {
    this.assertLive();
    return new ComputeBuffer(this.context, this.span, typeOf(type), true);
  }

  /** The backend's own object, if it has one: `{ buffer, offset, size }` on WebGPU. It is valid until disposal. */
  getHandle(device?: Device): unknown {
    this.assertLive();
    return handleOf(this.#scheduler, this.span, device);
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
    this.assertLive();
    this.span.discard();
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

  /** @internal */
  assertLive(): void {
    if (!this.disposed) return;
    this.#scheduler.assertOpen();
    throw new DisposedError('The buffer has been disposed');
  }

  #check(options: object, known: readonly string[], method: string): void {
    this.assertLive();
    if (options !== NO_OPTIONS) checkOptions(options, known, method);
  }

  /** @internal The span of `byteLength` bytes from an element on. */
  part(first: number | undefined, byteLength: number): Span {
    const { span } = this;
    countElements(byteLength, this.type);
    const begin = checkCount(first === undefined ? 0 : first, 'offset', 0, this.length) * this.#stride;
    if (begin + byteLength > span.byteLength) {
      const count = byteLength / this.#stride;
      throw new ArgumentError(`${count} elements from offset ${first ?? 0} do not fit in a buffer of ${this.length}`);
    }
    return byteLength === span.byteLength ? span : new Span(span.storage, span.offset + begin, byteLength);
  }
}
