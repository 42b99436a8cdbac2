import { alignUp } from '@kernelport/core/plugin';
import { BufferUsage, MAP_MODE_READ, WORD } from './constants.js';
import type { Recorder } from './recorder.js';

const SMALLEST_STAGING_BYTES = 256;
const MAX_POOLED_BYTES = 16 << 20;
const MAX_POOLED_PER_SIZE = 64;

/** Reads buffers back through a pool of mappable ones. */
export class Downloads {
  readonly #recorder: Recorder;
  /** Idle staging buffers by size, which is a power of two. */
  readonly #pool = new Map<number, GPUBuffer[]>();
  #pooledBytes = 0;
  #emptyBuffer: GPUBuffer | undefined;

  constructor(recorder: Recorder) {
    this.#recorder = recorder;
  }

  /** Fills `bytes` with what `buffer` holds from `offset` on, once the commands recorded so far have run. */
  async read(buffer: GPUBuffer, offset: number, bytes: Uint8Array): Promise<void> {
    const recorder = this.#recorder;
    const { connection } = recorder;
    const lead = offset % WORD;
    const { length } = bytes;
    const size = alignUp(lead + length, WORD);
    const encoder = recorder.encoder();
    const capacity = 2 ** Math.ceil(Math.log2(Math.max(size, SMALLEST_STAGING_BYTES)));
    const staging = this.#take(capacity);
    encoder.copyBufferToBuffer(buffer, offset - lead, staging, 0, size);
    const mapped = new Promise((resolve) => {
      recorder.afterSubmit(() => resolve(connection.request(() => staging.mapAsync(MAP_MODE_READ, 0, size))));
    });
    try {
      for (const outcome of await Promise.allSettled([recorder.end(), mapped])) {
        if (outcome.status === 'rejected') throw outcome.reason;
      }
      connection.assertOpen();
      bytes.set(new Uint8Array(staging.getMappedRange(0, size), lead, length));
    } catch (error) {
      staging.destroy();
      await connection.fail(error);
    }
    staging.unmap();
    this.#giveBack(staging, capacity);
  }

  /** Waits for the commands recorded so far by reading a word that nobody uses. */
  readNothing(): Promise<void> {
    this.#emptyBuffer ??= this.#recorder.device.createBuffer({ size: WORD, usage: BufferUsage.COPY_SRC });
    return this.read(this.#emptyBuffer, 0, new Uint8Array(WORD));
  }

  #take(size: number): GPUBuffer {
    const pooled = this.#pool.get(size)?.pop();
    if (!pooled) return this.#recorder.createStagingBuffer(size);
    this.#pooledBytes -= size;
    return pooled;
  }

  #giveBack(staging: GPUBuffer, size: number): void {
    const idle = this.#pool.get(size) ?? [];
    if (idle.length >= MAX_POOLED_PER_SIZE || this.#pooledBytes + size > MAX_POOLED_BYTES) {
      staging.destroy();
      return;
    }
    idle.push(staging);
    this.#pool.set(size, idle);
    this.#pooledBytes += size;
  }
}
