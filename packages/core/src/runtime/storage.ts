/** The data behind a buffer and its views. It has a replica on each device that has used it, and follows the work. */
import type { DataType } from '../contract/data-type.js';
import type { Region } from '../contract/driver.js';
import { swapElements } from '../layout/swap.js';
import type { Lane } from './lane.js';
import { join } from './outcome.js';
import type { Port } from './port.js';
import { Replica } from './replica.js';

/** What kernels may do with a shared buffer. */
export type BufferAccess = 'read' | 'write' | 'read-write';

/** What a command does with a span. `replace` overwrites all of it, so what it held does not matter. */
export type Mode = 'read' | 'update' | 'replace';

type Replicas = (Replica | undefined)[];

function freeReplicas(replicas: Replicas): void {
  for (const replica of replicas.splice(0)) replica?.port.release(() => replica.port.driver.free(replica.allocation));
}

const forgotten = /* @__PURE__ */ new FinalizationRegistry(freeReplicas);

export class Storage {
  /** By the index of their device. */
  readonly replicas: Replicas = [];
  /** The device that wrote it last. */
  home: Port;
  disposed = false;

  constructor(
    home: Port,
    readonly byteLength: number,
    /** The type by which its bytes are swapped when it moves to a device of the other order. */
    readonly type: DataType | undefined,
    /** Present for a shared buffer, whose replicas are separate copies that never move. */
    readonly access?: BufferAccess,
  ) {
    this.home = home;
    forgotten.register(this, this.replicas, this.replicas);
  }

  addReplica(port: Port, contents?: Uint8Array): Replica {
    const replica = new Replica(port, port.allocate(this.byteLength, contents));
    this.replicas[port.index] = replica;
    // A driver sets the contents through its default queue, which other queues must then follow.
    const command = ++port.lane.issued;
    if (port.lanes.size > 1) replica.order(port.lane, command, true);
    return replica;
  }

  /** A live device that holds the present data, if there is one. */
  get source(): Replica | undefined {
    const home = this.replicas[this.home.index];
    return this.home.loss ? this.replicas.find((replica) => replica?.current && !replica.port.loss) : home;
  }

  /** The replica for a lane's command, brought up to date unless the command replaces all of it. */
  acquire(lane: Lane, command: number, mode: Mode, whole: boolean): Replica {
    let replica = this.replicas[lane.port.index];
    if (!replica) {
      replica = this.addReplica(lane.port);
      replica.current = false;
    }
    const moves = !replica.current && !(mode === 'replace' && whole);
    replica.order(lane, command, moves || mode !== 'read');
    if (moves) this.#move(replica, lane);
    return replica;
  }

  /** Makes a replica the only one with the present data. */
  wroteOn(written: Replica): void {
    if (this.access) return;
    this.home = written.port;
    for (const replica of this.replicas) if (replica) replica.current = replica === written;
  }

  dispose(): void {
    this.disposed = true;
    forgotten.unregister(this.replicas);
    freeReplicas(this.replicas);
  }

  #move(target: Replica, lane: Lane): void {
    const { source, byteLength, type } = this;
    if (!source) throw this.home.loss;
    if (byteLength > 0) {
      const from = source.port.lane;
      const bytes = new Uint8Array(byteLength);
      const whole = ({ allocation }: Replica): Region => ({ allocation, offset: 0, byteLength });
      const swaps = type && source.port.device.byteOrder !== target.port.device.byteOrder;
      source.order(from, ++from.issued, false);
      const reading = from.outcomeOf(source.port.track(from.submit(() => from.queue.read(whole(source), bytes))));
      if (reading) lane.waitFor(reading.settled);
      const writing = lane.submit(() => {
        if (swaps) swapElements(bytes, type);
        return lane.queue.write(whole(target), bytes);
      });
      const moved = join(reading, lane.outcomeOf(target.port.track(writing)));
      target.doubts = [];
      target.assign(0, byteLength, moved);
      for (const { begin, end, outcome } of source.doubts) target.assign(begin, end, join(outcome, moved));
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

  overlaps(other: Span): boolean {
    return this.storage === other.storage && Math.max(this.offset, other.offset) < Math.min(this.end, other.end);
  }
}

/** A region that knows whether its allocation goes on past it. */
export interface SpanRegion extends Region {
  readonly stopsShort?: boolean;
}
