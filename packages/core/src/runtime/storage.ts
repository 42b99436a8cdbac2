/** The data behind an image, or a buffer and its views. It has a replica on each device that has used it, and follows the work. */
import type { DataType } from '../contract/data-type.js';
import type { Region } from '../contract/driver.js';
import type { ImageDescription } from '../contract/image.js';
import { swapElements } from '../layout/swap.js';
import type { OpenDevice } from './open-device.js';
import { join } from './outcome.js';
import { Replica } from './replica.js';
import type { Block } from './scratch-pool.js';
import type { Stream } from './stream.js';

/** What kernels may do with a shared buffer. */
export type BufferAccess = 'read' | 'write' | 'read-write';

/** What a command does with a span. `replace` overwrites all of it, so what it held does not matter. */
export type Mode = 'read' | 'update' | 'replace';

type Replicas = (Replica | undefined)[];

/** What frees a storage's memory. It must not refer to the storage, which could then never be collected. */
interface Allocations {
  readonly replicas: Replicas;
  readonly byteLength: number;
}

function free({ replicas, byteLength }: Allocations, wasCollected: boolean): void {
  for (const replica of replicas.splice(0)) {
    if (!replica || replica.isImported) continue;
    const { openDevice, allocation, block } = replica;
    openDevice.release(() => (block ? openDevice.scratch.recycle(block) : openDevice.driver.free(allocation)));
    openDevice.memory.freed(byteLength);
    if (wasCollected) openDevice.memory.collected();
  }
}

const finalizers = /* @__PURE__ */ new FinalizationRegistry<Allocations>((allocations) => free(allocations, true));

export class Storage {
  /** By the index of their device. */
  readonly replicas: Replicas = [];
  /** The device that wrote it last. */
  home: OpenDevice;
  disposed = false;
  /** Present where its replicas are images. */
  image: ImageDescription | undefined;
  /** The `usage` option of `createBuffer`. */
  usage: number | undefined;
  /** The replica that the application can read and write by itself, if there is one. */
  exposed: Replica | undefined;

  constructor(
    home: OpenDevice,
    readonly byteLength: number,
    /** The type by which its bytes are swapped when it moves to a device of the other order. */
    readonly type: DataType | undefined,
    /** Present for a shared buffer, whose replicas are separate copies that never move. */
    readonly access?: BufferAccess,
    /** Present where the memory is only lent, to the parts of a compound command: their stream. */
    readonly borrower?: Stream,
  ) {
    this.home = home;
    if (!borrower) finalizers.register(this, { replicas: this.replicas, byteLength }, this.replicas);
  }

  /** Memory that the parts of a compound command may use. It never moves, and is not theirs to free. */
  static lent(borrower: Stream, allocation: unknown, byteLength: number, access?: BufferAccess): Storage {
    const { openDevice } = borrower;
    const storage = new Storage(openDevice, byteLength, undefined, access, borrower);
    storage.replicas[openDevice.index] = new Replica(openDevice, allocation, byteLength);
    return storage;
  }

  /** A block of scratch memory that a stream's command has written, as the data of an ordinary buffer. */
  static kept(stream: Stream, command: number, block: Block, byteLength: number, type?: DataType): Storage {
    const { openDevice } = stream;
    const storage = new Storage(openDevice, byteLength, type);
    const replica = new Replica(openDevice, block.allocation, byteLength);
    replica.block = block;
    replica.order(stream, command, true);
    storage.replicas[openDevice.index] = replica;
    openDevice.memory.allocated(byteLength);
    return storage;
  }

  static imported(openDevice: OpenDevice, allocation: unknown, byteLength: number, type?: DataType): Storage {
    const storage = new Storage(openDevice, byteLength, type);
    storage.exposed = new Replica(openDevice, allocation, byteLength);
    storage.exposed.isImported = true;
    storage.replicas[openDevice.index] = storage.exposed;
    return storage;
  }

  addReplica(openDevice: OpenDevice, contents?: Uint8Array): Replica {
    const allocation = openDevice.allocate(this.byteLength, contents, this.image, this.usage);
    const replica = new Replica(openDevice, allocation, this.byteLength);
    openDevice.memory.allocated(this.byteLength);
    this.replicas[openDevice.index] = replica;
    // A driver sets the contents through its default queue, which other queues must then follow.
    const command = ++openDevice.stream.issued;
    if (openDevice.streams.size > 1) replica.order(openDevice.stream, command, true);
    return replica;
  }

  /** Its replica on a device. If that has to be made, it does not hold the data yet. */
  replicaOn(openDevice: OpenDevice): Replica {
    let replica = this.replicas[openDevice.index];
    if (!replica) {
      replica = this.addReplica(openDevice);
      replica.current = false;
    }
    return replica;
  }

  /** A live device that holds the present data, if there is one. */
  get source(): Replica | undefined {
    const home = this.replicas[this.home.index];
    return this.home.loss ? this.replicas.find((replica) => replica?.current && !replica.openDevice.loss) : home;
  }

  /** The replica for a stream's command, brought up to date unless the command replaces all of it. */
  acquire(stream: Stream, command: number, mode: Mode, whole: boolean): Replica {
    const replica = this.replicaOn(stream.openDevice);
    // The application may have written its replica since this one was made.
    if (this.exposed?.current && replica !== this.exposed) replica.current = false;
    const moves = !replica.current && !(mode === 'replace' && whole);
    replica.order(stream, command, moves || mode !== 'read');
    if (moves) this.#move(replica, stream);
    return replica;
  }

  /** Makes a replica the only one with the present data. */
  wroteOn(written: Replica): void {
    if (this.access) return;
    this.home = written.openDevice;
    if (this.exposed && written !== this.exposed) this.exposed.openDevice.writtenElsewhere.add(this);
    for (const replica of this.replicas) if (replica) replica.current = replica === written;
  }

  dispose(): void {
    this.disposed = true;
    if (this.borrower) return;
    finalizers.unregister(this.replicas);
    if (this.exposed?.isImported) this.#giveBack(this.exposed);
    free(this, false);
  }

  /** Imported memory outlives its storage, and must get what other devices have written. */
  #giveBack({ openDevice }: Replica): void {
    const { stream, writtenElsewhere } = openDevice;
    if (!writtenElsewhere.delete(this) || openDevice.loss || !this.source) return;
    this.acquire(stream, ++stream.issued, 'read', true);
  }

  #move(target: Replica, stream: Stream): void {
    const { source, byteLength, type, image } = this;
    if (!source) throw this.home.loss;
    if (byteLength > 0) {
      const from = source.openDevice.stream;
      const bytes = new Uint8Array(byteLength);
      const box = image && { image, origin: [0, 0, 0], size: image.size };
      const whole = ({ allocation }: Replica): Region => ({ allocation, offset: 0, byteLength, ...box });
      const swaps = type && source.openDevice.device.byteOrder !== target.openDevice.device.byteOrder;
      source.order(from, ++from.issued, false);
      const reading = from.outcomeOf(source.openDevice.wait(from.submit(() => from.read(whole(source), bytes))));
      if (reading) stream.waitFor(reading.settled);
      const writing = stream.submit(() => {
        if (swaps) swapElements(bytes, type);
        return stream.write(whole(target), bytes);
      });
      target.outcomes.copyFrom(source.outcomes, join(reading, stream.outcomeOf(writing)));
    }
    target.current = true;
  }
}

/** The part of a storage that a buffer or view covers. */
export class Span {
  readonly end: number;
  #replica: Replica | undefined;
  #region: SpanRegion | undefined;

  constructor(
    readonly storage: Storage,
    readonly offset: number,
    readonly byteLength: number,
  ) {
    this.end = offset + byteLength;
  }

  /** The bytes that a transfer of it moves. They are fewer than `byteLength` where it has gaps. */
  get dataBytes(): number {
    return this.byteLength;
  }

  /** Makes it depend on no command, so that it is no longer spoilt. */
  discard(): void {
    for (const replica of this.storage.replicas) replica?.outcomes.set(this.offset, this.end, undefined);
  }

  /** The same object while the device stays the same, so that drivers can tell an unchanged argument at a glance. */
  regionOn(replica: Replica): Region {
    if (replica !== this.#replica || !this.#region) {
      const { offset, byteLength } = this;
      this.#replica = replica;
      this.#region = {
        allocation: replica.allocation,
        offset,
        byteLength,
        stopsShort: this.end < this.storage.byteLength,
      };
    }
    return this.#region;
  }

  contains(other: Span): boolean {
    return this.storage === other.storage && this.offset <= other.offset && other.end <= this.end;
  }

  overlaps(other: Span): boolean {
    return this.storage === other.storage && Math.max(this.offset, other.offset) < Math.min(this.end, other.end);
  }
}

/** A region that knows whether its allocation goes on past it. */
export interface SpanRegion extends Region {
  readonly stopsShort?: boolean;
}
