/** The temporary memory of one device's compound commands and packed launches, kept between them because allocating is slow. */
import { alignUp } from '../layout/rules.js';
import type { OpenDevice } from './open-device.js';
import type { Parent, Stream } from './stream.js';

const MIN_BYTES = 4096;
const SIZES_PER_DOUBLING = 8;
const MAX_IDLE_BLOCKS = 32;
const MAX_IDLE_SHARE_OF_MEMORY = 1 / 2;
const MIN_SHARE_IN_USE = 1 / 4;

export interface Block {
  readonly allocation: unknown;
  readonly byteLength: number;
}

/** A block with the command that used it last, all of whose parts have reached the driver. */
type IdleBlock = Block & User;

type User = Pick<Parent, 'stream' | 'command'>;

export class ScratchPool {
  /** The longest unused comes first. */
  readonly #idle: IdleBlock[] = [];
  #idleBytes = 0;

  constructor(private readonly openDevice: OpenDevice) {}

  /** At least `byteLength` bytes, of any content, for the commands that a stream is given from now on. */
  take(stream: Stream, byteLength: number): Block {
    const size = this.#sizeFor(byteLength);
    const index = this.#idle.findLastIndex(
      (idle) => idle.byteLength === size && (idle.stream.queue === stream.queue || idle.stream.hasRun(idle.command)),
    );
    if (index >= 0) {
      this.#idleBytes -= size;
      return this.#idle.splice(index, 1)[0];
    }
    const { openDevice } = this;
    const allocation = openDevice.allocate(size);
    // A driver zeroes new memory on its default queue.
    if (stream.queue !== openDevice.stream.queue) stream.waitFor(openDevice.stream.wait());
    return { allocation, byteLength: size };
  }

  giveBack({ allocation, byteLength }: Block, user: User): void {
    // A child stream refers to its context, which the pool must not keep from being collected.
    let outermost = user;
    while (outermost.stream.parent) outermost = outermost.stream.parent;
    this.#idle.push({ allocation, byteLength, stream: outermost.stream, command: outermost.command });
    this.#idleBytes += byteLength;
    const maxBytes = this.openDevice.device.limits.memoryBytes * MAX_IDLE_SHARE_OF_MEMORY;
    while (this.#idle.length > MAX_IDLE_BLOCKS || this.#idleBytes > maxBytes) this.#freeOldest();
  }

  /** Takes back the block of a disposed buffer, all of whose commands have reached the driver. */
  recycle(block: Block): void {
    const { stream, streams, driver } = this.openDevice;
    // With several queues there is no one command after which it is idle.
    if (streams.size > 1) driver.free(block.allocation);
    else this.giveBack(block, { stream, command: stream.issued });
  }

  /** Whether most of a block would go unused if it held only so many bytes. */
  isWasteful(block: Block, byteLength: number): boolean {
    return this.#sizeFor(byteLength) < block.byteLength * MIN_SHARE_IN_USE;
  }

  /** Frees what is idle, and gives its size. */
  clear(): number {
    const bytes = this.#idleBytes;
    while (this.#idle.length > 0) this.#freeOldest();
    return bytes;
  }

  #freeOldest(): void {
    const { openDevice } = this;
    const { allocation, byteLength } = this.#idle.shift() as Block;
    this.#idleBytes -= byteLength;
    openDevice.releaseNow(() => openDevice.driver.free(allocation));
  }

  /** Rounds up a little, so that similar lengths share a block. */
  #sizeFor(byteLength: number): number {
    if (byteLength <= MIN_BYTES) return MIN_BYTES;
    const rounded = alignUp(byteLength, 2 ** Math.floor(Math.log2(byteLength)) / SIZES_PER_DOUBLING);
    return rounded <= this.openDevice.device.limits.maxBufferBytes ? rounded : byteLength;
  }
}
