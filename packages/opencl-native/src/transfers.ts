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
/** Two mebibytes for each thread that copies, so that a chunk holds up the event loop equally briefly on any machine. */
export const CHUNK_BYTES = Math.min(availableParallelism(), 8) * (2 << 20);
const CHUNKS_IN_FLIGHT = 3;
/** How long a small read spins inside its own call. That covers a round trip, and delays the caller's next step little. */
const READ_SPIN_MICROSECONDS = 100;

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
  private readonly large: StagingPool;

  constructor(
    private readonly connection: Connection,
    private readonly queue: Handle,
    private readonly hostArrays: HostArrays,
  ) {
    this.small = new StagingPool(connection, SMALL_BYTES, SMALL_BLOCKS);
    this.large = new StagingPool(connection, CHUNK_BYTES, CHUNKS_IN_FLIGHT);
  }

  /** Makes a few small blocks, so that a program's first transfers do not hold up the commands behind them. */
  async warmUp(): Promise<void> {
    for (let count = 0; count < SMALL_BLOCKS_AT_START; count++) await this.small.grow();
  }

  /** Whether a transfer of this length, started now, needs only a block that is free. */
  stagesAtOnce(byteLength: number): boolean {
    return byteLength <= SMALL_BYTES && this.small.hasFreeBlock;
  }

  /** Gives the driver the whole transfer, if that can be done without waiting. */
  startNow(transfer: Transfer): CommandEnd | undefined {
    const { region, bytes } = transfer;
    if (this.stagesAtOnce(region.byteLength)) {
      if (transfer.direction === 'read' && this.canReadAtOnce()) return this.readAtOnce(transfer);
      return this.finishChunk(transfer, this.startChunk(transfer, this.small, 0, region.byteLength));
    }
    const host = this.hostArrays.find(bytes);
    return host === undefined ? undefined : this.transferPinned(transfer, host);
  }

  /** Resolves once the driver has the whole transfer. Nothing else may be given to the queue meanwhile. */
  async start(transfer: Transfer): Promise<Started> {
    if (transfer.region.byteLength <= SMALL_BYTES) await this.small.reserve();
    return { completion: this.startNow(transfer) ?? Promise.resolve(await this.stream(transfer)) };
  }

  close(): void {
    this.small.close();
    this.large.close();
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
