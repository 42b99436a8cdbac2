import type { DeviceTimes } from '@kernelport/core/plugin';
import { BufferUsage } from './constants.js';
import type { Downloads } from './downloads.js';
import type { Recorder } from './recorder.js';

const TIMESTAMPS_BYTES = 16;

/** Times one command after another. WebGPU takes timestamps only at the edges of passes. */
export class Stopwatch {
  readonly #recorder: Recorder;
  readonly #downloads: Downloads;
  /** Each pair of timestamps is copied out before the next is taken, so one set will do. */
  readonly #querySet: GPUQuerySet;
  readonly #resolved: GPUBuffer;
  /** Times count from the first one seen, since the device's own clock can pass what a number holds exactly. */
  #origin: bigint | undefined;

  constructor(recorder: Recorder, downloads: Downloads) {
    this.#recorder = recorder;
    this.#downloads = downloads;
    this.#querySet = recorder.device.createQuerySet({ type: 'timestamp', count: 2 });
    const usage = BufferUsage.QUERY_RESOLVE | BufferUsage.COPY_SRC;
    this.#resolved = recorder.device.createBuffer({ size: TIMESTAMPS_BYTES, usage });
  }

  start(): void {
    this.#recorder.beginPass({ timestampWrites: { querySet: this.#querySet, beginningOfPassWriteIndex: 0 } });
  }

  async stop(): Promise<DeviceTimes> {
    this.#recorder.beginPass({ timestampWrites: { querySet: this.#querySet, endOfPassWriteIndex: 1 } });
    this.#recorder.encoder().resolveQuerySet(this.#querySet, 0, 2, this.#resolved, 0);
    const timestamps = new BigUint64Array(2);
    await this.#downloads.read(this.#resolved, 0, new Uint8Array(timestamps.buffer));
    const [start, end] = timestamps;
    this.#origin ??= start;
    return { start: Number(start - this.#origin), end: Number(end - this.#origin) };
  }
}
