import { alignUp } from '@kernelport/core/plugin';
import { Allocation, upload } from './allocation.js';
import type { Connection } from './connection.js';
import { BufferUsage, PIECE_BYTES, WORD } from './constants.js';

/** The device's `allocationPadding`: it lets a translator bind a buffer's end as a whole vector. */
export const PADDING = 16;

/** Makes a device's storage buffers, and remembers when an allocation fails. */
export class Allocator {
  /** WebGPU refuses a command on a buffer that it could not make as merely invalid. This is then the real cause. */
  lastFailure: unknown;
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** A storage buffer that holds `contents`, or else zeros. */
  allocate(byteLength: number, contents?: Uint8Array): Allocation {
    const connection = this.#connection;
    const size = alignUp(byteLength || 1, PADDING);
    const usage = BufferUsage.STORAGE | BufferUsage.COPY_SRC | BufferUsage.COPY_DST;
    const outcomes: Promise<void>[] = [];
    let buffer: GPUBuffer;
    connection.beginScope();
    connection.beginScope('out-of-memory');
    try {
      buffer = connection.device.createBuffer({ size, usage });
      if (contents) initialize(connection.device, buffer, contents);
    } finally {
      outcomes.push(connection.endScope(`allocate ${byteLength} bytes`, 'out-of-memory'));
      outcomes.push(connection.endScope(`allocate ${byteLength} bytes`));
    }
    return new Allocation(buffer, byteLength, this.watch(Promise.all(outcomes)));
  }

  /** Notes the failure, if `created` rejects. */
  watch(created: Promise<unknown>): Promise<unknown> {
    created.catch((failure) => {
      this.lastFailure = failure;
    });
    return created;
  }
}

/** No recorded command knows a new buffer, so this may overtake them all. */
function initialize(device: GPUDevice, buffer: GPUBuffer, contents: Uint8Array): void {
  const wholeBytes = contents.length - (contents.length % WORD);
  for (let start = 0; start < wholeBytes; start += PIECE_BYTES) {
    upload(device, buffer, start, contents.subarray(start, Math.min(start + PIECE_BYTES, wholeBytes)));
  }
  if (wholeBytes === contents.length) return;
  const lastWord = new Uint8Array(WORD);
  lastWord.set(contents.subarray(wholeBytes));
  upload(device, buffer, wholeBytes, lastWord);
}
