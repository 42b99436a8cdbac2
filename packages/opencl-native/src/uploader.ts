import type { Handle } from './addon.js';
import type { Allocation } from './allocation.js';
import type { Connection } from './connection.js';
import { CHUNK_BYTES } from './transfers.js';

const MIN_BLOCK_BYTES = 64 << 10;

interface Block {
  readonly host: Handle;
  readonly byteLength: number;
  /** The write that is using it. */
  event: Handle | undefined;
}

/**
 * Fills a new buffer on a graphics card before the call returns, as `createBuffer` promises. Left to the driver, that
 * copy is ten times slower, and is finished by the buffer's first launch, which then blocks behind running kernels.
 */
export class Uploader {
  /** A queue of its own, where no kernel is ahead. */
  private readonly queue: Handle;
  /** Two, so that one is filled while the other is sent. */
  private readonly blocks: (Block | undefined)[] = [undefined, undefined];

  constructor(private readonly connection: Connection) {
    this.queue = connection.addon.createQueue(connection.context, false);
  }

  upload({ handle }: Allocation, contents: Uint8Array): void {
    const { addon } = this.connection;
    for (let begin = 0, turn = 0; begin < contents.length; begin += CHUNK_BYTES, turn++) {
      const chunk = contents.subarray(begin, begin + CHUNK_BYTES);
      const block = this.freeBlock(turn % this.blocks.length, chunk.length);
      addon.copyToHost(block.host, 0, chunk);
      block.event = addon.write(this.queue, handle, begin, chunk.length, block.host, 0);
    }
    for (const block of this.blocks) this.finish(block);
  }

  /** Blocks grow only as far as they are needed, since pinning is slow. */
  private freeBlock(index: number, needed: number): Block {
    const { addon, context } = this.connection;
    const old = this.blocks[index];
    this.finish(old);
    if (old && old.byteLength >= needed) return old;
    const byteLength = Math.min(Math.max(4 * needed, MIN_BLOCK_BYTES), CHUNK_BYTES);
    const block: Block = { host: addon.createHostMemory(context, byteLength), byteLength, event: undefined };
    this.blocks[index] = block;
    if (old) this.connection.releaser.release(old.host, old.byteLength);
    return block;
  }

  private finish(block: Block | undefined): void {
    if (block?.event === undefined) return;
    this.connection.addon.waitNow(block.event);
    this.connection.addon.release(block.event);
    block.event = undefined;
  }
}
