import { clearInterval, setInterval } from 'node:timers';
import type { Allocation } from './allocation.js';
import type { Connection } from './connection.js';

const CHECK_MILLISECONDS = 5;
const MAX_BUFFERS = 4096;
const MAX_SHARE_OF_MEMORY = 1 / 16;

/**
 * Puts off freeing a graphics card's buffers until it is idle. NVIDIA's driver frees memory only between kernels, and
 * holds up every other thread's calls until it can: disposing of a buffer would stop the event loop for a whole kernel.
 */
export class Reaper {
  private readonly retired: Allocation[] = [];
  private retiredBytes = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly isIdle: () => boolean,
  ) {}

  retire(allocation: Allocation): void {
    this.retired.push(allocation);
    this.retiredBytes += allocation.byteLength;
    const maxBytes = MAX_SHARE_OF_MEMORY * this.connection.device.memoryBytes;
    if (this.retiredBytes > maxBytes || this.retired.length > MAX_BUFFERS) this.reap();
    else this.timer ??= setInterval(() => this.check(), CHECK_MILLISECONDS).unref();
  }

  /** Frees all that is retired, whatever the device is doing. */
  reap(): void {
    for (const { handle } of this.retired.splice(0)) this.connection.addon.release(handle);
    this.retiredBytes = 0;
    clearInterval(this.timer);
    this.timer = undefined;
  }

  private check(): void {
    try {
      if (!this.connection.ended && !this.isIdle()) return;
    } catch {
      // A device that refuses even a marker runs no kernel.
    }
    this.reap();
  }
}
