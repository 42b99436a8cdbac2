import type { Handle } from './addon.js';
import type { Connection } from './connection.js';

/** Equal blocks of pinned memory, made as they are needed and then kept, since pinning is slow. */
export class StagingPool {
  private readonly free: Handle[] = [];
  private made = 0;
  private ranShort = false;
  private closed = false;
  private wake: (() => void) | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly blockBytes: number,
    private readonly maxBlocks: number,
  ) {}

  get hasFreeBlock(): boolean {
    return this.free.length > 0;
  }

  get isUnused(): boolean {
    return this.hasFreeBlock && this.free.length === this.made;
  }

  /** Makes the next `reserve` add a block even if one has come back by then, so that the same pattern need not wait again. */
  noteShortage(): void {
    this.ranShort = true;
  }

  /** Resolves once a block is free. Only one caller may wait at a time. */
  async reserve(): Promise<void> {
    const needsMore = this.ranShort || !this.hasFreeBlock;
    this.ranShort = false;
    if (needsMore && this.made < this.maxBlocks) return this.grow();
    if (this.hasFreeBlock) return;
    return new Promise((resolve) => {
      this.wake = resolve;
    });
  }

  async grow(): Promise<void> {
    const { context } = this.connection;
    const block = await this.connection.ask((addon) => addon.createHostMemoryLater(context, this.blockBytes));
    this.made++;
    this.giveBack(block);
  }

  /** A block must be free. */
  take(): Handle {
    return this.free.pop() as Handle;
  }

  giveBack(block: Handle): void {
    if (this.closed) this.connection.releaser.release(block, this.blockBytes);
    else this.free.push(block);
    this.wake?.();
    this.wake = undefined;
  }

  /** Blocks that are in use are released when they come back. */
  close(): void {
    this.closed = true;
    for (const block of this.free.splice(0)) this.connection.releaser.release(block, this.blockBytes);
  }
}
