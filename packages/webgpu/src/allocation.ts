import type { Region } from '@kernelport/core/plugin';

/** From this size on an allocation may well fail, and a submission of its own costs little beside the work on it. */
const LARGE_BYTES = 64 << 20;

let allocationCount = 0;

/** A storage buffer. WebGPU tells only later whether it could make one, and commands do not wait to hear. */
export class Allocation {
  readonly id = ++allocationCount;
  readonly buffer: GPUBuffer;
  #mayFail: boolean;
  #failure: unknown;

  /** `created` rejects if WebGPU could not make the buffer. */
  constructor(buffer: GPUBuffer, byteLength: number, created: Promise<unknown>) {
    this.buffer = buffer;
    this.#mayFail = byteLength >= LARGE_BYTES;
    created.then(
      () => {
        this.#mayFail = false;
      },
      (failure) => {
        this.#failure = failure;
      },
    );
  }

  /** For `Recorder.begin`: its id while it is large and not yet known to exist, else 0. Throws once it has failed. */
  batchKey(): number {
    if (this.#failure) throw this.#failure;
    return this.#mayFail ? this.id : 0;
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
