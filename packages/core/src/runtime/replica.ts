import type { OpenDevice } from './open-device.js';
import { OutcomeMap } from './outcome-map.js';
import type { Block } from './scratch-pool.js';
import type { Stream } from './stream.js';

const MIN_READERS_TO_SWEEP = 16;

/** A buffer's memory on one device. */
export class Replica {
  /** Whether it holds the buffer's present data. */
  current = true;
  /** Whether the memory is the application's, and so not Kernelport's to free. */
  isImported = false;
  /** Present where the memory came from the scratch pool. */
  block: Block | undefined;
  readonly outcomes: OutcomeMap;
  /** The last command that wrote it. That one waited for every earlier use, so those need no record. */
  #writer: Stream | undefined;
  #written = 0;
  /** Each stream's last command that has read it since. */
  #readers: Map<Stream, number> | undefined;
  #readersToSweep = MIN_READERS_TO_SWEEP;

  constructor(
    readonly openDevice: OpenDevice,
    readonly allocation: unknown,
    byteLength: number,
  ) {
    this.outcomes = new OutcomeMap(byteLength);
  }

  /** Puts a stream's command behind the commands of other streams that it conflicts with. */
  order(stream: Stream, command: number, writes: boolean): void {
    if (this.#writer) stream.follow(this.#writer, this.#written);
    if (writes) {
      for (const [reader, read] of this.#readers ?? []) stream.follow(reader, read);
      this.#readers = undefined;
      this.#writer = stream;
      this.#written = command;
      return;
    }
    this.#readers ??= new Map();
    const readers = this.#readers.set(stream, command);
    if (readers.size < this.#readersToSweep) return;
    for (const [reader, read] of readers) if (reader.hasRun(read)) readers.delete(reader);
    this.#readersToSweep = MIN_READERS_TO_SWEEP + 2 * readers.size;
  }
}
