import type { ComputeBuffer, ComputeContext, Device } from '@kernelport/core';
import { floorToPowerOfTwo, roundUp } from './devices.js';

const MIN_BYTES = 4096;
const SIZES_PER_DOUBLING = 8;
const MAX_IDLE_BUFFERS = 32;
const MAX_IDLE_SHARE_OF_MEMORY = 1 / 2;

/**
 * Temporary buffers on one device. One can be given back as soon as its commands are queued, since core orders the
 * uses of a buffer.
 */
export class ScratchPool {
  /** The longest unused comes first. */
  readonly #idle: ComputeBuffer[] = [];

  constructor(
    private readonly context: ComputeContext,
    private readonly device: Device,
  ) {}

  /** At least `byteLength` bytes, of any content. */
  take(byteLength: number): ComputeBuffer {
    const size = this.#sizeFor(byteLength);
    const index = this.#idle.findLastIndex((buffer) => buffer.byteLength === size);
    return index < 0
      ? this.context.createBuffer('uchar', size, { device: this.device })
      : this.#idle.splice(index, 1)[0];
  }

  giveBack(buffer: ComputeBuffer): void {
    if (buffer.disposed) return;
    // Otherwise one failed input would spoil every later result that passes through this buffer.
    buffer.discard();
    this.#idle.push(buffer);
    const maxBytes = this.device.limits.memoryBytes * MAX_IDLE_SHARE_OF_MEMORY;
    while (this.#idle.length > MAX_IDLE_BUFFERS || this.#idleBytes > maxBytes) this.#idle.shift()?.dispose();
  }

  /** Frees what is idle, and gives its size. */
  clear(): number {
    const bytes = this.#idleBytes;
    for (const buffer of this.#idle.splice(0)) buffer.dispose();
    return bytes;
  }

  get #idleBytes(): number {
    return this.#idle.reduce((sum, buffer) => sum + buffer.byteLength, 0);
  }

  /** Rounds up a little, so that similar lengths share a buffer. */
  #sizeFor(byteLength: number): number {
    if (byteLength <= MIN_BYTES) return MIN_BYTES;
    const rounded = roundUp(byteLength, floorToPowerOfTwo(byteLength) / SIZES_PER_DOUBLING);
    return rounded <= this.device.limits.maxBufferBytes ? rounded : byteLength;
  }
}
