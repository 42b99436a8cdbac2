/**
 * Moves bytes between arrays and the device. A driver only ever sees memory that the addon owns: given an ordinary
 * array it would block its caller, run at a fraction of the link's speed, and crash if the array were detached. So
 * ordinary arrays go through pinned blocks, large ones a chunk at a time with the copying and the transfer overlapped.
 */
import { availableParallelism } from 'node:os';
import { ArgumentError } from '@kernelport/core';
import type { DeviceTimes, Region } from '@kernelport/core/plugin';
import type { Handle } from './addon.js';
import type { Allocation } from './allocation.js';
import type { Connection } from './connection.js';
import type { HostArrays } from './host-arrays.js';
import { StagingPool } from './staging-pool.js';
import { microsecondsLeft, shareEventLoop } from './time-slice.js';

const SMALL_BYTES = 64 << 10;
const SMALL_BLOCKS = 32;
const SMALL_BLOCKS_AT_START = 4;
/** The largest write that takes its data at the call. */
const MEDIUM_BYTES = 1 << 20;
const MEDIUM_BLOCKS = 16;
/** Two mebibytes for each thread that copies, so that a chunk holds up the event loop equally briefly on any machine. */
export const CHUNK_BYTES = Math.min(availableParallelism(), 8) * (2 << 20);
const CHUNKS_IN_FLIGHT = 3;
/** How long a small read spins inside its own call. That covers a round trip, and delays the caller's next step little. */
const READ_SPIN_MICROSECONDS = 100;
/** How long a write from a pinned array spins inside its own call. That covers a mebibyte on a slow link. */
const WRITE_SPIN_MICROSECONDS = 400;

export interface Transfer {
  readonly direction: 'read' | 'write';
  readonly region: Region<Allocation>;
  readonly bytes: Uint8Array;
}

/** Resolves when a command has run, with its times if profiling. */
export type CommandEnd = Promise<DeviceTimes | undefined>;

/** The completion of a transfer that was over when its call returned. */
export const ALREADY_DONE: Promise<undefined> = Promise.resolve(undefined);

/** A command that the driver has all of. */
export interface Started {
  readonly completion: CommandEnd | undefined;
}

/** A part of a transfer, on its way through a staging block. */
interface Chunk {
  readonly begin: number;
  readonly end: number;
  readonly pool: StagingPool;
  readonly block: Handle;
  readonly event: Handle;
}

/** The transfers of one queue. */
export class Transfers {
  private readonly small: StagingPool;
  private readonly medium: StagingPool;
  private readonly large: StagingPool;

  constructor(
    private readonly connection: Connection,
    private readonly queue: Handle,
    private readonly hostArrays: HostArrays,
  ) {
    this.small = new StagingPool(connection, SMALL_BYTES, SMALL_BLOCKS);
    this.medium = new StagingPool(connection, MEDIUM_BYTES, MEDIUM_BLOCKS);
    this.large = new StagingPool(connection, CHUNK_BYTES, CHUNKS_IN_FLIGHT);
  }

  /** Makes a few small blocks, so that a program's first transfers do not hold up the commands behind them. */
  async warmUp(): Promise<void> {
    for (let count = 0; count < SMALL_BLOCKS_AT_START; count++) await this.small.grow();
  }

  /** Whether `startNow` would be done with the bytes of a write of this length on return. */
  copiesWrite(byteLength: number): boolean {
    return this.poolOfSize(byteLength)?.hasFreeBlock ?? false;
  }

  /** Gives the driver the whole transfer, if that can be done without waiting. */
  startNow(transfer: Transfer, isQueueIdle = false): CommandEnd | undefined {
    const { direction, region, bytes } = transfer;
    const pool = this.poolFor(transfer);
    if (!pool?.hasFreeBlock) {
      const host = this.hostArrays.find(bytes);
      if (host !== undefined) return this.transferPinned(transfer, host);
      pool?.noteShortage();
      return undefined;
    }
    if (direction === 'read') {
      if (pool === this.small && this.canReadAtOnce()) return this.readAtOnce(transfer);
    } else if (pool === this.medium && isQueueIdle && this.writeAtOnce(transfer)) {
      return shareEventLoop()?.then(() => undefined) ?? ALREADY_DONE;
    }
    return this.finishChunk(transfer, this.startChunk(transfer, pool, 0, region.byteLength));
  }

  /** Resolves once the driver has the whole transfer. Nothing else may be given to the queue meanwhile. */
  async start(transfer: Transfer): Promise<Started> {
    await this.poolFor(transfer)?.reserve();
    return { completion: this.startNow(transfer) ?? Promise.resolve(await this.stream(transfer)) };
  }

  close(): void {
    this.small.close();
    this.medium.close();
    this.large.close();
  }

  private poolOfSize(byteLength: number): StagingPool | undefined {
    if (byteLength <= SMALL_BYTES) return this.small;
    return byteLength <= MEDIUM_BYTES ? this.medium : undefined;
  }

  /** The pool whose one block carries the whole transfer. A read into a pinned array is quicker without, unless small. */
  private poolFor({ direction, region, bytes }: Transfer): StagingPool | undefined {
    const pool = this.poolOfSize(region.byteLength);
    return pool === this.medium && direction === 'read' && this.hostArrays.find(bytes) !== undefined ? undefined : pool;
  }

  /**
   * An idle card fetches a pinned array sooner than it could be copied. This gives false if the card has not done so in
   * time. The write must then be given again from a copy, which replaces whatever the card finds in the array later.
   */
  private writeAtOnce(transfer: Transfer): boolean {
    const { addon, device, profiling } = this.connection;
    const host = this.hostArrays.find(transfer.bytes);
    if (host === undefined || !device.discrete || !device.direct || profiling) return false;
    const event = this.enqueue(transfer, 0, transfer.region.byteLength, host, transfer.bytes.byteOffset);
    try {
      return addon.poll(event, WRITE_SPIN_MICROSECONDS);
    } finally {
      addon.release(event);
    }
  }

  /** Spinning is of no use behind a transfer that is still on its way. */
  private canReadAtOnce(): boolean {
    return this.small.isUnused && !this.connection.profiling && microsecondsLeft() > 0;
  }

  /** The round trip of a small result, in one native call and with no promise of its own. */
  private readAtOnce(transfer: Transfer): CommandEnd {
    const { allocation, offset, byteLength } = transfer.region;
    const bytes = partOf(transfer, 0, byteLength);
    const block = this.small.take();
    let event: Handle | undefined;
    try {
      event = this.connection.addon.readSoon(
        this.queue,
        allocation.handle,
        offset,
        bytes,
        block,
        READ_SPIN_MICROSECONDS,
      );
    } finally {
      if (event === undefined) this.small.giveBack(block);
    }
    if (event === undefined) return ALREADY_DONE;
    return this.finishChunk(transfer, { begin: 0, end: byteLength, pool: this.small, block, event });
  }

  private async transferPinned(transfer: Transfer, host: Handle): CommandEnd {
    requireIntact(transfer);
    const event = this.enqueue(transfer, 0, transfer.region.byteLength, host, transfer.bytes.byteOffset);
    const times = await this.connection.complete(event);
    requireIntact(transfer);
    return times;
  }

  private async stream(transfer: Transfer): CommandEnd {
    const { byteLength } = transfer.region;
    const inFlight: Chunk[] = [];
    let times: DeviceTimes | undefined;
    const finishOldest = async (): Promise<void> => {
      const chunkTimes = await this.finishChunk(transfer, inFlight.shift() as Chunk);
      times = chunkTimes && { start: (times ?? chunkTimes).start, end: chunkTimes.end };
    };
    if (transfer.direction === 'read') this.connection.addon.expectWrite(transfer.bytes);
    try {
      for (let begin = 0; begin < byteLength; begin += CHUNK_BYTES) {
        if (inFlight.length === CHUNKS_IN_FLIGHT) await finishOldest();
        await this.large.reserve();
        await shareEventLoop();
        inFlight.push(this.startChunk(transfer, this.large, begin, Math.min(begin + CHUNK_BYTES, byteLength)));
      }
      while (inFlight.length > 0) await finishOldest();
      return times;
    } finally {
      // After a failure the driver may still be using blocks, which the next transfer must not get until it is done.
      await Promise.allSettled(inFlight.map((chunk) => this.finishChunk(transfer, chunk)));
    }
  }

  private startChunk(transfer: Transfer, pool: StagingPool, begin: number, end: number): Chunk {
    const block = pool.take();
    try {
      if (transfer.direction === 'write') this.connection.addon.copyToHost(block, 0, partOf(transfer, begin, end));
      return { begin, end, pool, block, event: this.enqueue(transfer, begin, end, block, 0) };
    } catch (error) {
      pool.giveBack(block);
      throw error;
    }
  }

  private async finishChunk(transfer: Transfer, { begin, end, pool, block, event }: Chunk): CommandEnd {
    try {
      const times = await this.connection.complete(event);
      if (transfer.direction === 'read') this.connection.addon.copyFromHost(block, 0, partOf(transfer, begin, end));
      return times;
    } finally {
      pool.giveBack(block);
    }
  }

  private enqueue({ direction, region }: Transfer, begin: number, end: number, host: Handle, at: number): Handle {
    const { allocation, offset } = region;
    return this.connection.addon[direction](this.queue, allocation.handle, offset + begin, end - begin, host, at);
  }
}

function requireIntact({ direction, region, bytes }: Transfer): void {
  if (bytes.byteLength >= region.byteLength) return;
  throw new ArgumentError(`The array was detached, transferred or shrunk before the ${direction} had finished`);
}

function partOf(transfer: Transfer, begin: number, end: number): Uint8Array {
  requireIntact(transfer);
  return end - begin === transfer.bytes.byteLength ? transfer.bytes : transfer.bytes.subarray(begin, end);
}
