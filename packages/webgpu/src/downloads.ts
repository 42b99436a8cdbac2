/**
 * Reads buffers back through staging buffers, which the host can map. A GPU's driver takes long to make and free one,
 * and longer the more there are, so they are pooled, and small reads that are pending together share one.
 */
import { alignUp } from '@kernelport/core/plugin';
import { BufferUsage, MAP_MODE_READ, PIECE_BYTES, WORD } from './constants.js';
import { ignore } from './ignore.js';
import type { Recorder } from './recorder.js';

/** The size of a shared staging buffer. A larger read has one to itself. */
const SHARED_BYTES = 128 << 10;
/** While this many are being mapped, a shared buffer is not mapped with its batch, and takes later batches' reads too. */
const MAX_MAPPING = 16;
const MAX_POOLED_BYTES = 16 << 20;

/** One use of a staging buffer: reads are copied into it one after another, and then it is mapped once. */
class Staging {
  /** Resolves once there is a `range` or a `failure`. */
  readonly settled: Promise<void>;
  settle: () => void = ignore;
  range: ArrayBuffer | undefined;
  failure: unknown;
  bytesUsed = 0;
  /** The reads that have yet to take their bytes. */
  readers = 0;

  constructor(
    readonly buffer: GPUBuffer,
    readonly capacity: number,
  ) {
    this.settled = new Promise((resolve) => {
      this.settle = resolve;
    });
  }
}

export class Downloads {
  readonly #recorder: Recorder;
  /** Idle staging buffers, in order of last use. Each size is a power of two. */
  readonly #pool: Pick<Staging, 'buffer' | 'capacity'>[] = [];
  #pooledBytes = 0;
  /** Where the next small read goes. */
  #shared: Staging | undefined;
  #mappingCount = 0;
  #emptyBuffer: GPUBuffer | undefined;

  constructor(recorder: Recorder) {
    this.#recorder = recorder;
  }

  /** Fills `bytes` with what `buffer` holds from `offset` on, once the commands recorded so far have run. */
  async read(buffer: GPUBuffer, offset: number, bytes: Uint8Array): Promise<void> {
    const recorder = this.#recorder;
    const lead = offset % WORD;
    const { length } = bytes;
    const size = alignUp(lead + length, WORD);
    const encoder = recorder.encoder();
    const staging = size > SHARED_BYTES ? this.#ownStaging(size) : this.#sharedStaging(size);
    const start = staging.bytesUsed;
    staging.bytesUsed += size;
    staging.readers++;
    encoder.copyBufferToBuffer(buffer, offset - lead, staging.buffer, start, size);
    const completion = recorder.end();
    // The device copies this while the host takes the piece before it.
    if (size >= PIECE_BYTES) recorder.flush();
    await staging.settled;
    try {
      await completion;
      recorder.connection.assertOpen();
      if (!staging.range) throw staging.failure;
      bytes.set(new Uint8Array(staging.range, start + lead, length));
    } catch (error) {
      await recorder.connection.fail(error);
    } finally {
      if (--staging.readers === 0) this.#giveBack(staging);
    }
  }

  /** Waits for the commands recorded so far by reading a word that nobody uses. */
  readNothing(): Promise<void> {
    this.#emptyBuffer ??= this.#recorder.device.createBuffer({ size: WORD, usage: BufferUsage.COPY_SRC });
    const reading = this.read(this.#emptyBuffer, 0, new Uint8Array(WORD));
    this.flush();
    return reading;
  }

  /** Has the shared buffer mapped as soon as its reads are submitted. Later reads go to another. */
  flush(): void {
    const staging = this.#shared;
    this.#shared = undefined;
    if (staging) this.#recorder.afterSubmit(() => this.#map(staging));
  }

  #ownStaging(size: number): Staging {
    const staging = this.#take(2 ** Math.ceil(Math.log2(size)));
    this.#recorder.afterSubmit(() => this.#map(staging));
    return staging;
  }

  #sharedStaging(size: number): Staging {
    if (this.#shared && this.#shared.bytesUsed + size <= SHARED_BYTES) return this.#shared;
    this.flush();
    this.#shared = this.#take(SHARED_BYTES);
    this.#recorder.afterSubmit(() => this.#flushUnlessBusy());
    return this.#shared;
  }

  #flushUnlessBusy(): void {
    if (this.#mappingCount < MAX_MAPPING) this.flush();
  }

  async #map(staging: Staging): Promise<void> {
    const { buffer, bytesUsed } = staging;
    this.#mappingCount++;
    try {
      await this.#recorder.connection.request(() => buffer.mapAsync(MAP_MODE_READ, 0, bytesUsed));
      staging.range = buffer.getMappedRange(0, bytesUsed);
    } catch (error) {
      staging.failure = error;
    }
    staging.settle();
    this.#mappingCount--;
    this.#flushUnlessBusy();
  }

  #take(capacity: number): Staging {
    const index = this.#pool.findLastIndex((idle) => idle.capacity === capacity);
    if (index < 0) return new Staging(this.#recorder.createStagingBuffer(capacity), capacity);
    this.#pooledBytes -= capacity;
    return new Staging(this.#pool.splice(index, 1)[0].buffer, capacity);
  }

  #giveBack({ buffer, capacity, range }: Staging): void {
    if (!range) {
      buffer.destroy();
      return;
    }
    buffer.unmap();
    this.#pool.push({ buffer, capacity });
    this.#pooledBytes += capacity;
    while (this.#pooledBytes > MAX_POOLED_BYTES) {
      const [oldest] = this.#pool.splice(0, 1);
      this.#pooledBytes -= oldest.capacity;
      oldest.buffer.destroy();
    }
  }
}
