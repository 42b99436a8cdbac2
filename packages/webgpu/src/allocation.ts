import { alignUp, type Region } from '@kernelport/core/plugin';
import { beginScope, endScope } from './errors.js';
import { BufferUsage } from './flags.js';

/** From this size on an allocation may well fail, and a submission of its own costs little beside the work on it. */
const LARGE_BYTES = 64 << 20;

/** The device's `allocationPadding`: it lets a translator bind a buffer's end as a whole vector. */
export const PADDING = 16;

let allocationCount = 0;

/** A storage buffer, padded. */
export class Allocation {
  readonly id = ++allocationCount;
  readonly buffer: GPUBuffer;
  #doubtful: boolean;
  #failure: unknown;

  /** `initialize` runs in the allocation's error scope. */
  constructor(device: GPUDevice, byteLength: number, initialize?: (buffer: GPUBuffer) => void) {
    this.#doubtful = byteLength >= LARGE_BYTES;
    beginScope(device);
    beginScope(device, 'out-of-memory');
    try {
      const usage = BufferUsage.STORAGE | BufferUsage.COPY_SRC | BufferUsage.COPY_DST;
      this.buffer = device.createBuffer({ size: alignUp(byteLength || 1, PADDING), usage });
      initialize?.(this.buffer);
    } finally {
      const action = `allocate ${byteLength} bytes`;
      Promise.all([endScope(device, action, 'out-of-memory'), endScope(device, action)]).then(
        () => {
          this.#doubtful = false;
        },
        (failure) => {
          this.#failure = failure;
        },
      );
    }
  }

  /** Its id while it is large and not yet known to exist, else 0. Throws once it is known not to. */
  risk(): number {
    if (this.#failure) throw this.#failure;
    return this.#doubtful ? this.id : 0;
  }
}

export type Span = Region<Allocation>;

/** The part of `span` that starts `start` bytes in, and is at most `byteLength` long. */
export function partOf(span: Span, start: number, byteLength: number): Span {
  return {
    allocation: span.allocation,
    offset: span.offset + start,
    byteLength: Math.min(byteLength, span.byteLength - start),
  };
}

/** Hands whole words to the device's queue, ahead of commands that have not been submitted. */
export function upload(device: GPUDevice, buffer: GPUBuffer, offset: number, bytes: Uint8Array): void {
  // Dawn crashes on a view of a SharedArrayBuffer.
  const unshared = bytes.buffer instanceof ArrayBuffer ? (bytes as Uint8Array<ArrayBuffer>) : new Uint8Array(bytes);
  device.queue.writeBuffer(buffer, offset, unshared);
}
