import { timers } from '@kernelport/core/plugin';
import type { Addon, DeviceFacts, Handle } from './addon.js';

const CHECK_MILLISECONDS = 5;
const MAX_HANDLES = 4096;
const MAX_SHARE_OF_MEMORY = 1 / 16;

export interface QueueState {
  /** Whether the device has run all that the queue was given. */
  isIdle(): boolean;
}

/**
 * Releases memory and programs, once no deferred command can refer to them. On a graphics card it also waits until the
 * card is idle: NVIDIA's driver frees only between kernels, and holds up every other thread's calls until it can, so a
 * release would stop the event loop for a whole kernel.
 */
export class Releaser {
  readonly queues = new Set<QueueState>();
  /** Resolves when all the commands deferred so far, on any queue, have reached the driver. */
  private deferred: Promise<void> | undefined;
  private readonly unused: Handle[] = [];
  private unusedBytes = 0;
  private cancelCheck: (() => void) | undefined;

  constructor(
    private readonly addon: Addon,
    private readonly device: DeviceFacts,
  ) {}

  /** Holds later releases back until `given`, which must not reject, resolves. */
  holdUntil(given: Promise<void>): void {
    const deferred = Promise.all([this.deferred, given]).then(() => {
      if (this.deferred === deferred) this.deferred = undefined;
    });
    this.deferred = deferred;
  }

  release(handle: Handle, byteLength = 0): void {
    if (this.deferred) this.deferred.then(() => this.noteUnused(handle, byteLength));
    else this.noteUnused(handle, byteLength);
  }

  /** Releases all that waits for an idle device, whatever the device is doing. */
  flush(): void {
    for (const handle of this.unused.splice(0)) this.addon.release(handle);
    this.unusedBytes = 0;
    this.cancelCheck?.();
    this.cancelCheck = undefined;
  }

  private noteUnused(handle: Handle, byteLength: number): void {
    this.unused.push(handle);
    this.unusedBytes += byteLength;
    const isFull = this.unusedBytes > MAX_SHARE_OF_MEMORY * this.device.memoryBytes || this.unused.length > MAX_HANDLES;
    if (isFull || !this.device.discrete) this.flush();
    else if (!this.cancelCheck) this.scheduleCheck();
  }

  private scheduleCheck(): void {
    const check = (): void => (this.isDeviceIdle() ? this.flush() : this.scheduleCheck());
    this.cancelCheck = timers.after(CHECK_MILLISECONDS, check);
  }

  private isDeviceIdle(): boolean {
    try {
      for (const queue of this.queues) if (!queue.isIdle()) return false;
    } catch {
      // A device that refuses even a marker is lost or closed, and runs no kernel.
    }
    return true;
  }
}
