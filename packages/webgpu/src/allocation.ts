import { ArgumentError } from '@kernelport/core';
import type { Region } from '@kernelport/core/plugin';
import { BufferUsage } from './constants.js';

/** From this size on an allocation may well fail, and a submission of its own costs little beside the work on it. */
export const LARGE_BYTES = 64 << 20;

let resourceCount = 0;

/** Something that a kernel can bind. WebGPU tells only later whether it is valid, and commands do not wait to hear. */
export class Resource {
  readonly id = ++resourceCount;
  #mayFail: boolean;
  #failure: unknown;

  /** `verified` rejects if WebGPU refuses the resource. */
  constructor(mayFail: boolean, verified?: Promise<unknown>) {
    this.#mayFail = mayFail;
    verified?.then(
      () => {
        this.#mayFail = false;
      },
      (failure) => {
        this.#failure = failure;
      },
    );
  }

  /** For `Recorder.begin`: its id while it may still turn out to be invalid, else 0. Throws once it has failed. */
  batchKey(): number {
    if (this.#failure) throw this.#failure;
    return this.#mayFail ? this.id : 0;
  }
}

/** A storage buffer. */
export class Allocation extends Resource {
  /** The buffer's, kept here because Dawn is slow to give an attribute. */
  readonly size: number;
  readonly usage: number;

  constructor(
    readonly buffer: GPUBuffer,
    { size, usage }: GPUBufferDescriptor,
    verified: Promise<unknown>,
    mayFail = size >= LARGE_BYTES,
  ) {
    super(mayFail, verified);
    this.size = size;
    this.usage = usage;
  }

  /** Throws if an imported buffer was made without a usage. `purpose` completes "which it needs". */
  require(usage: keyof typeof BufferUsage, purpose: string): void {
    if (this.usage & BufferUsage[usage]) return;
    throw new ArgumentError(`The imported buffer lacks GPUBufferUsage.${usage}, which it needs ${purpose}`);
  }

  destroy(): void {
    this.buffer.destroy();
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
  device.queue.writeBuffer(buffer, offset, unshared(bytes));
}

/** Dawn crashes on a view of a SharedArrayBuffer. */
export function unshared(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  return bytes.buffer instanceof ArrayBuffer ? (bytes as Uint8Array<ArrayBuffer>) : new Uint8Array(bytes);
}
