/** What a compound command's work function gets: a queue for its parts, views of its buffers, and scratch memory. */
import { ComputeBuffer } from './buffer.js';
import { checkCount } from './checks.js';
import type { ComputeContext } from './context.js';
import type { TypeName } from './contract/data-type.js';
import type { Region } from './contract/driver.js';
import { describe } from './describe.js';
import { ArgumentError, DisposedError } from './errors.js';
import { ComputeImage } from './image.js';
import type { ArrayFor, TypedArray } from './layout/arrays.js';
import { strideOf, type TypeLike, typeOf } from './layout/types.js';
import { Queue } from './queue.js';
import type { Failure } from './runtime/outcome.js';
import type { Block } from './runtime/scratch-pool.js';
import { type Mode, Span, Storage } from './runtime/storage.js';
import { type Parent, Stream } from './runtime/stream.js';

/** What the work of a compound command is given. All of it is disposed when the work ends. */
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
}

/** The buffers that a compound command lists. */
export interface Uses {
  readonly spans: Span[];
  readonly modes: Mode[];
  readonly regions: Region[];
}

export class Scope implements CompoundCommand {
  readonly queue: Queue;
  readonly #context: ComputeContext;
  readonly #stream: Stream;
  readonly #parent: Parent;
  readonly #listed: readonly Span[];
  /** For the storage of each listed buffer, the one that stands in for it. */
  readonly #lent = new Map<Storage, Storage>();
  readonly #writable: Span[] = [];
  readonly #blocks: Block[] = [];

  constructor(
    context: ComputeContext,
    { name, stream, command, signal, inputs }: Omit<Parent, 'parts' | 'mayWrite'>,
    { spans, modes, regions }: Uses,
  ) {
    const { openDevice, queue, index } = stream;
    const mayWrite = (span: Span): boolean => this.#writable.some((writable) => writable.contains(span));
    this.#context = context;
    this.#parent = { name, stream, command, signal, inputs, parts: undefined, mayWrite };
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

  readonly view = ((buffer: ComputeBuffer | ComputeImage): ComputeBuffer | ComputeImage => {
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
  }) as CompoundCommand['view'];

  readonly scratch = ((typeLike: TypeLike, length: number): ComputeBuffer => {
    this.#assertOpen();
    const type = typeOf(typeLike);
    const byteLength = checkCount(length, "A buffer's length") * strideOf(type);
    const block = this.#stream.openDevice.scratch.take(this.#stream, byteLength);
    const span = new Span(Storage.lent(this.#stream, block.allocation, block.byteLength), 0, byteLength);
    this.#blocks.push(block);
    this.#writable.push(span);
    return new ComputeBuffer(this.#context, span, type, true);
  }) as CompoundCommand['scratch'];

  /** Takes no more parts. It gives a promise if some of those that it has are yet to reach the driver. */
  close(): Promise<void> | undefined {
    this.queue.dispose();
    for (const storage of this.#lent.values()) storage.dispose();
    for (const { storage } of this.#writable) storage.dispose();
    return this.#stream.submitted();
  }

  /** Call it once all parts have reached the driver. */
  returnScratch(): void {
    for (const block of this.#blocks) this.#stream.openDevice.scratch.giveBack(block, this.#parent);
  }

  /** The first failure among its parts, if any can fail. Those that no caller has seen are left for `finish` to report. */
  outcome(): Promise<Failure | undefined> | undefined {
    return this.#parent.parts?.settled.then((failure) => {
      if (failure) this.#stream.failures.handOver(this.#parent.stream.failures);
      return failure;
    });
  }

  #assertOpen(): void {
    this.#parent.signal?.throwIfAborted();
    if (this.queue.disposed) throw new DisposedError(`The work of ${this.#parent.name} has ended`);
  }
}
