import type { Handle } from './addon.js';
import type { Allocation } from './allocation.js';
import type { Connection } from './connection.js';
import { CHUNK_BYTES } from './transfers.js';

interface Block {
  readonly host: Handle;
  /** The write that is using it. */
  event: Handle | undefined;
}

/**
 * Fills a new buffer on a graphics card before the call returns, as `createBuffer` promises. Left to the driver, that
 * copy is twenty times slower than one through pinned blocks. A queue of its own keeps it from waiting for kernels.
 */
export class Uploader {
  /** Below this, the driver's own copy is quick enough. */
  static readonly MIN_BYTES = 4 << 20;

  private readonly queue: Handle;
  private readonly blocks: readonly Block[];

  constructor(private readonly connection: Connection) {
    const { addon, context } = connection;
    this.queue = addon.createQueue(context, false);
    this.blocks = [0, 1].map(() => ({ host: addon.createHostMemory(context, CHUNK_BYTES), event: undefined }));
  }

  upload({ handle }: Allocation, contents: Uint8Array): void {
    const { addon } = this.connection;
    for (let begin = 0, turn = 0; begin < contents.length; begin += CHUNK_BYTES, turn++) {
      const block = this.blocks[turn % this.blocks.length];
      const chunk = contents.subarray(begin, begin + CHUNK_BYTES);
      this.finish(block);
      addon.copyToHost(block.host, 0, chunk);
      block.event = addon.write(this.queue, handle, begin, chunk.length, block.host, 0);
    }
    for (const block of this.blocks) this.finish(block);
  }

  private finish(block: Block): void {
    if (block.event === undefined) return;
    this.connection.addon.waitNow(block.event);
    this.connection.addon.release(block.event);
    block.event = undefined;
  }
}
