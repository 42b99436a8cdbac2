/** What a compound command's work function gets: a queue for its parts, views of its buffers, and scratch memory. */
import { ComputeBuffer } from './buffer.js';
import { checkCount, ignore } from './checks.js';
import type { ComputeContext } from './context.js';
import type { TypeName } from './contract/data-type.js';
import type { Region } from './contract/driver.js';
import { describe } from './describe.js';
import { ArgumentError, DisposedError } from './errors.js';
import { ComputeImage } from './image.js';
import type { ArrayFor, TypedArray } from './layout/arrays.js';
import { strideOf, type TypeLike, typeOf } from './layout/types.js';
import { Queue } from './queue.js';
import { type Failure, join, type Outcome } from './runtime/outcome.js';
import type { Block } from './runtime/scratch-pool.js';
import { type Mode, Span, Storage } from './runtime/storage.js';
import { type Parent, Stream } from './runtime/stream.js';

/** What the work of a compound command is given. Its queue and buffers are disposed when the work ends. */
export interface CompoundCommand {
  /** Where its parts go. It takes only buffers from `view` and `scratch`, and gives each part the command's signal. */
  readonly queue: Queue;
  /** The work's own view of a listed image. */
  view<T extends TypedArray>(image: ComputeImage<T>): ComputeImage<T>;
  /** The work's own view of a listed buffer, or of a part of one. It works even if that has been disposed since. */
  view<T extends TypedArray>(buffer: ComputeBuffer<T>): ComputeBuffer<T>;
  /** A temporary buffer, of any content. Its memory is reused by later commands, until `releaseScratch`. */
  scratch<Name extends TypeName>(type: Name, length: number): ComputeBuffer<ArrayFor<Name>>;
  scratch(type: TypeLike, length: number): ComputeBuffer;
  /**
   * Turns a scratch buffer, or a view of one, into a buffer for the work to return. That outlives the work, and is spoilt
   * if the command fails. The work can use neither of them afterwards.
   */
  keep<T extends TypedArray>(buffer: ComputeBuffer<T>): ComputeBuffer<T>;
  /** Fails the command if `promise` rejects, even after the work has ended. Later commands do not wait for it. */
  waitUntil(promise: Promise<unknown>): void;
}

/** The buffers that a compound command lists. */
export interface Uses {
  readonly spans: Span[];
  readonly modes: Mode[];
  readonly regions: Region[];
}

export class Scope implements CompoundCommand {
  readonly queue: Queue;
  // Bound, so that the work can destructure them. V8 would put arrow functions here in its old generation, from where
  // they would keep the whole command until a full collection.
  readonly view = this.#view.bind(this) as CompoundCommand['view'];
  readonly scratch = this.#scratch.bind(this) as CompoundCommand['scratch'];
  readonly keep = this.#keep.bind(this) as CompoundCommand['keep'];
  readonly waitUntil = this.#waitUntil.bind(this);
  readonly #context: ComputeContext;
  readonly #stream: Stream;
  readonly #parent: Parent;
  readonly #listed: readonly Span[];
  /** For the storage of each listed buffer, the one that stands in for it. */
  readonly #lent = new Map<Storage, Storage>();
  readonly #writable: Span[] = [];
  readonly #blocks = new Map<Storage, Block>();
  readonly #outcome: Outcome | undefined;
  /** The failures that the work has been told of, and whether it still counts as their handler. */
  #told: Map<Failure, boolean> | undefined;

  constructor(
    context: ComputeContext,
    { name, stream, command, signal, inputs }: Omit<Parent, 'parts' | 'mayWrite' | 'borrow' | 'handle'>,
    { spans, modes, regions }: Uses,
    outcome: Outcome | undefined,
  ) {
    const { openDevice, queue, index } = stream;
    const mayWrite = (span: Span): boolean => this.#writable.some((writable) => writable.contains(span));
    const borrow = (block: Block, byteLength: number): Span => this.#borrow(block, byteLength);
    const handle = (failure: Failure): void => this.#handle(failure);
    this.#context = context;
    this.#outcome = outcome;
    this.#parent = { name, stream, command, signal, inputs, parts: undefined, mayWrite, borrow, handle };
    this.#stream = new Stream(openDevice, queue, index, this.#parent);
    this.#listed = spans;
    this.queue = new Queue(context.scheduler, this.#stream);
    spans.forEach(({ storage, offset, byteLength }, i) => {
      const lent =
        this.#lent.get(storage) ??
        Storage.lent(this.#stream, regions[i].allocation, storage.byteLength, storage.access);
      this.#lent.set(storage, lent);
      if (modes[i] !== 'read') this.#writable.push(new Span(lent, offset, byteLength));
    });
  }

  #view(buffer: ComputeBuffer | ComputeImage): ComputeBuffer | ComputeImage {
    this.#assertOpen();
    const isImage = buffer instanceof ComputeImage;
    if (!(isImage || buffer instanceof ComputeBuffer) || !this.#listed.some((listed) => listed.contains(buffer.span))) {
      throw new ArgumentError(`view takes a buffer that ${this.#parent.name} lists; got ${describe(buffer)}`);
    }
    const { storage, offset, byteLength } = buffer.span;
    const span = new Span(this.#lent.get(storage) as Storage, offset, byteLength);
    return isImage
      ? new ComputeImage(this.#context, span, buffer)
      : new ComputeBuffer(this.#context, span, buffer.type, true);
  }

  #scratch(typeLike: TypeLike, length: number): ComputeBuffer {
    this.#assertOpen();
    const type = typeOf(typeLike);
    const byteLength = checkCount(length, "A buffer's length") * strideOf(type);
    return new ComputeBuffer(this.#context, this.#take(byteLength), type, true);
  }

  #keep(buffer: ComputeBuffer): ComputeBuffer {
    this.#assertOpen();
    const { name, stream, command } = this.#parent;
    if (buffer?.span?.storage.disposed)
      throw new DisposedError('keep was given a buffer that is disposed, or kept already');
    if (!(buffer instanceof ComputeBuffer && this.#blocks.has(buffer.span.storage))) {
      throw new ArgumentError(`keep takes a buffer that ${name} got from scratch; got ${describe(buffer)}`);
    }
    const { byteLength, type } = buffer;
    const block = this.#detach(buffer);
    // Within another compound command, a result is scratch memory of that one, whose parts can then use it.
    const span =
      stream.parent?.borrow(block, byteLength) ??
      new Span(Storage.kept(stream, command, block, byteLength, type), 0, byteLength);
    span.storage.replicas[stream.openDevice.index]?.outcomes.set(0, byteLength, this.#outcome);
    return new ComputeBuffer(this.#context, span, type, stream.parent !== undefined);
  }

  #waitUntil(promise: Promise<unknown>): void {
    this.#assertOpen();
    if (!(promise instanceof Promise)) throw new ArgumentError(`waitUntil takes a promise; got ${describe(promise)}`);
    const checked = this.#parent.stream.failures.expect(promise.then(ignore, (error) => this.fail(error)));
    this.#parent.parts = join(this.#parent.parts, checked);
  }

  /** Logs an error of the work's. One that it only passes on stays the failure that it was, and is reported once. */
  fail(error: unknown): Failure {
    const told = [...(this.#told?.keys() ?? [])];
    const failure: Failure = told.find((known) => known.error === error) ?? { error, seen: false };
    if (this.#told?.get(failure)) {
      failure.handlers = (failure.handlers as number) - 1;
      this.#told.set(failure, false);
    }
    return this.#parent.stream.failures.add(failure);
  }

  /** Takes no more parts. It gives a promise if some of those that it has are yet to reach the driver. */
  close(): Promise<void> | undefined {
    this.queue.dispose();
    for (const storage of this.#lent.values()) storage.dispose();
    for (const { storage } of this.#writable) storage.dispose();
    return this.#stream.submitted();
  }

  /** Call it once all parts have reached the driver. */
  returnScratch(): void {
    for (const block of this.#blocks.values()) this.#stream.openDevice.scratch.giveBack(block, this.#parent);
  }

  /** The first failure among its parts, if any can fail. Those that no caller has seen are left for `finish` to report. */
  outcome(): Promise<Failure | undefined> | undefined {
    return this.#parent.parts?.settled.then((failure) => {
      if (failure) this.#stream.failures.handOver(this.#parent.stream.failures);
      return failure;
    });
  }

  #handle(failure: Failure): void {
    this.#told ??= new Map();
    if (this.#told.has(failure)) return;
    this.#told.set(failure, true);
    failure.handlers = (failure.handlers ?? 0) + 1;
  }

  #take(byteLength: number): Span {
    return this.#borrow(this.#stream.openDevice.scratch.take(this.#stream, byteLength), byteLength);
  }

  #borrow(block: Block, byteLength: number): Span {
    const span = new Span(Storage.lent(this.#stream, block.allocation, block.byteLength), 0, byteLength);
    // An inner command can end after the work that did not await it.
    if (this.queue.disposed) span.storage.dispose();
    this.#blocks.set(span.storage, block);
    this.#writable.push(span);
    return span;
  }

  /** Takes out of the scratch memory a block that starts with a buffer's data: its own, or one that it is copied to. */
  #detach(buffer: ComputeBuffer): Block {
    const { storage, offset, byteLength } = buffer.span;
    let holder = storage;
    if (offset > 0 || this.#stream.openDevice.scratch.isWasteful(this.#blocks.get(storage) as Block, byteLength)) {
      const copy = new ComputeBuffer(this.#context, this.#take(byteLength), buffer.type, true);
      buffer.copyTo(copy, { queue: this.queue });
      holder = copy.span.storage;
    }
    const block = this.#blocks.get(holder) as Block;
    this.#blocks.delete(holder);
    storage.dispose();
    return block;
  }

  #assertOpen(): void {
    this.#parent.signal?.throwIfAborted();
    if (this.queue.disposed) throw new DisposedError(`The work of ${this.#parent.name} has ended`);
  }
}
