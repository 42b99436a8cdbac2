import { alignUp, type ImageDescription } from '@kernelport/core/plugin';
import { Allocation, LARGE_BYTES, upload } from './allocation.js';
import type { Connection } from './connection.js';
import { BufferUsage, PIECE_BYTES, WORD } from './constants.js';
import { bytesIn, createTexture, Texture } from './texture.js';

/** The device's `allocationPadding`: it lets a translator bind a buffer's end as a whole vector. */
export const PADDING = 16;

/** Makes a device's storage buffers and textures, and remembers when an allocation fails. */
export class Allocator {
  /** WebGPU refuses a command on a buffer that it could not make as merely invalid. This is then the real cause. */
  lastFailure: unknown;
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** A storage buffer that holds `contents`, or else zeros. `moreUsage` is what the application adds for its own use. */
  allocate(byteLength: number, contents?: Uint8Array, moreUsage = 0): Allocation {
    const { device } = this.#connection;
    const size = alignUp(byteLength || 1, PADDING);
    const usage = BufferUsage.STORAGE | BufferUsage.COPY_SRC | BufferUsage.COPY_DST | moreUsage;
    const [buffer, created] = this.#create(byteLength, () => {
      const buffer = device.createBuffer({ size, usage });
      if (contents) initialize(device, buffer, contents);
      return buffer;
    });
    return new Allocation(buffer, { size, usage }, created);
  }

  /** A texture that holds `contents`, or else zeros. */
  allocateImage(image: ImageDescription, contents?: Uint8Array): Texture {
    const { device } = this.#connection;
    const byteLength = bytesIn(image, image.size);
    const [texture, created] = this.#create(byteLength, () => createTexture(device, image, contents));
    return new Texture(texture, image, byteLength >= LARGE_BYTES, created);
  }

  /** Notes the failure, if `created` rejects. */
  watch(created: Promise<unknown>): Promise<unknown> {
    created.catch((failure) => {
      this.lastFailure = failure;
    });
    return created;
  }

  /** Gives what `make` gives, and a promise that rejects if WebGPU could not make it. */
  #create<T extends GPUBuffer | GPUTexture>(byteLength: number, make: () => T): [T, Promise<unknown>] {
    const connection = this.#connection;
    const outcomes: Promise<void>[] = [];
    let made: T;
    connection.beginScope();
    connection.beginScope('out-of-memory');
    try {
      made = connection.own(make());
    } finally {
      outcomes.push(connection.endScope(`allocate ${byteLength} bytes`, 'out-of-memory'));
      outcomes.push(connection.endScope(`allocate ${byteLength} bytes`));
    }
    return [made, this.watch(Promise.all(outcomes))];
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
