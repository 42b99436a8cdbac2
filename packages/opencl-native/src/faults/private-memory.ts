/** The remedy for `large-private-memory`: groups whose work-items' private memory fits on one thread's stack. */

import { LimitError } from '@kernelport/core';
import type { Size3 } from '@kernelport/core/plugin';
import type { DeviceFacts } from '../addon.js';
import { largestDivisor } from './group-choice.js';

/** For the driver's own frames. */
const RESERVED_BYTES = 64 << 10;

export class StackLimit {
  /** It is 0 if not even one work-item fits. */
  readonly maxItems: number;
  /** Half as many, since the compiler also keeps a copy of some scalars for each work-item. */
  private readonly safeItems: number;

  /** Whether the driver, left to itself, could choose a group that is too large. */
  static isNeeded(privateBytes: number, { threadStackBytes, maxGroupItems }: DeviceFacts): boolean {
    return 2 * privateBytes * maxGroupItems > threadStackBytes - RESERVED_BYTES;
  }

  constructor(
    private readonly kernel: string,
    private readonly privateBytes: number,
    private readonly device: DeviceFacts,
  ) {
    const stackBytes = device.threadStackBytes;
    this.maxItems = Math.floor(Math.max(stackBytes - RESERVED_BYTES, 0) / privateBytes);
    this.safeItems = Math.max(this.maxItems >> 1, 1);
  }

  /** Checks the size of a launch's groups, or chooses one. */
  fit(global: Size3, local: Size3 | undefined): Size3 {
    const size = local ?? this.choose(global);
    if (size[0] * size[1] * size[2] <= this.maxItems) return size;
    const advice = this.maxItems > 0 ? `Use groups of at most ${this.maxItems} work-items` : 'Use a buffer instead';
    throw new LimitError(
      `Kernel ${this.kernel}: each work-item has ${this.privateBytes} bytes of private arrays, and this driver keeps ` +
        `those of a group of [${size}] on a stack of ${this.device.threadStackBytes} bytes. ${advice}`,
    );
  }

  private choose(global: Size3): Size3 {
    const x = largestDivisor(global[0], this.safeItems);
    const y = largestDivisor(global[1], Math.floor(this.safeItems / x));
    return [x, y, largestDivisor(global[2], Math.floor(this.safeItems / (x * y)))];
  }
}
