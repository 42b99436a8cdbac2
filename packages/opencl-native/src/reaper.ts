import { clearInterval, setInterval } from 'node:timers';
import type { Addon, DeviceFacts, Handle } from './addon.js';

const CHECK_MILLISECONDS = 5;
const MAX_HANDLES = 4096;
const MAX_SHARE_OF_MEMORY = 1 / 16;

/** What decides when a queue has no more need of something. */
export interface QueueState {
  /** Resolves when the commands now in line have reached the driver. Absent when there are none. */
  readonly backlog: Promise<void> | undefined;
  /** Whether the device has run all that the queue was given. */
  isIdle(): boolean;
}

/**
 * Releases memory and programs, once no command that is still in line can refer to them. On a graphics card it also
 * waits until the card is idle: NVIDIA's driver frees only between kernels, and holds up every other thread's calls
 * until it can, so a release would stop the event loop for a whole kernel.
 */
export class Reaper {
  readonly queues = new Set<QueueState>();
  private readonly retired: Handle[] = [];
  private retiredBytes = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly addon: Addon,
    private readonly device: DeviceFacts,
  ) {}

  retire(handle: Handle, byteLength = 0): void {
    const backlogs = [...this.queues].flatMap((queue) => queue.backlog ?? []);
    if (backlogs.length === 0) this.keep(handle, byteLength);
    else Promise.all(backlogs).then(() => this.keep(handle, byteLength));
  }

  /** Releases all that is retired, whatever the device is doing. */
  reap(): void {
    for (const handle of this.retired.splice(0)) this.addon.release(handle);
    this.retiredBytes = 0;
    clearInterval(this.timer);
    this.timer = undefined;
  }

  private keep(handle: Handle, byteLength: number): void {
    this.retired.push(handle);
    this.retiredBytes += byteLength;
    const isFull =
      this.retiredBytes > MAX_SHARE_OF_MEMORY * this.device.memoryBytes || this.retired.length > MAX_HANDLES;
    if (isFull || !this.device.discrete) this.reap();
    else this.timer ??= setInterval(() => this.check(), CHECK_MILLISECONDS).unref();
  }

  private check(): void {
    try {
      if (![...this.queues].every((queue) => queue.isIdle())) return;
    } catch {
      // A device that refuses even a marker is lost or closed, and runs no kernel.
    }
    this.reap();
  }
}
