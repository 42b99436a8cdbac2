import type { DriverQueue } from '@kernelport/core/plugin';
import { type Allocation, Heap } from './heap.js';
import type { Scheduler } from './scheduler.js';

/**
 * The device's memory. What is freed can be handed out again at once, since commands run in order; only the host must
 * not write to it ahead of them.
 */
export class DeviceMemory {
  readonly #scheduler: Scheduler;
  readonly #queue: DriverQueue<Allocation>;
  readonly #heap: Heap;
  #contexts: Allocation | undefined;

  constructor(scheduler: Scheduler, queue: DriverQueue<Allocation>, maxPages: number | undefined) {
    this.#scheduler = scheduler;
    this.#queue = queue;
    this.#heap = new Heap((pages) => scheduler.channel.reserve(pages), maxPages);
  }

  allocate(byteLength: number, contents?: Uint8Array): Allocation {
    const { channel, isIdle } = this.#scheduler;
    const { untouched } = this.#heap;
    const allocation = this.#heap.allocate(byteLength);
    const usedBefore = Math.min(byteLength, untouched - allocation.address);
    if (!contents) {
      if (usedBefore > 0) this.#queue.fill({ allocation, offset: 0, byteLength: usedBefore }, new Uint8Array(1));
    } else if (channel.view && (usedBefore <= 0 || isIdle)) {
      channel.view(allocation.address, byteLength).set(contents);
    } else {
      // It fails only when the device is lost, which every later command tells.
      this.#queue.write({ allocation, offset: 0, byteLength }, new Uint8Array(contents)).catch(() => {});
    }
    return allocation;
  }

  free(allocation: Allocation): void {
    this.#heap.free(allocation);
  }

  /** An address past all that has been allocated, and so far past it, in a memory of usual size, that any access traps. */
  get unusedAddress(): number {
    return Math.max(2 ** 31, this.#heap.untouched + 1);
  }

  /** The address of memory for the threads' contexts during the next launch. */
  contexts(byteLength: number): number {
    if (!this.#contexts || this.#contexts.size < byteLength) {
      if (this.#contexts) this.#heap.free(this.#contexts);
      this.#contexts = undefined;
      this.#contexts = this.#heap.allocate(byteLength);
    }
    return this.#contexts.address;
  }
}
