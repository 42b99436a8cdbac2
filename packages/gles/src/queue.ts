import { ArgumentError, LimitError } from '@kernelport/core';
import type { Completion, DriverQueue, Launch, Region } from '@kernelport/core/plugin';
import type { Channel } from './channel.js';
import type { GlesKernel } from './kernel.js';
import type { Range } from './protocol.js';

/** A transfer up to this long travels in the message itself, which saves a round trip. */
const MAX_INLINE_BYTES = 64 << 10;
/** `gl_GlobalInvocationID` has 32 bits. */
const MAX_ITEMS = 2 ** 32;

export class GlesQueue implements DriverQueue<number, GlesKernel> {
  readonly #channel: Channel;

  constructor(channel: Channel) {
    this.#channel = channel;
  }

  copiesWrite(byteLength: number): boolean {
    return byteLength <= MAX_INLINE_BYTES;
  }

  async write(target: Region<number>, bytes: Uint8Array): Promise<void> {
    // A message takes along all the memory behind a view, so the view is copied.
    if (this.copiesWrite(bytes.length)) return this.#channel.call('write', rangeOf(target), new Uint8Array(bytes));
    return this.#channel.transfer('upload', rangeOf(target), (window, start) =>
      window.set(checkLength(bytes, target).subarray(start, start + window.length)),
    );
  }

  async read(source: Region<number>, bytes: Uint8Array): Promise<void> {
    const receive = (piece: Uint8Array, start = 0) => checkLength(bytes, source).set(piece, start);
    if (bytes.length <= MAX_INLINE_BYTES) return receive(await this.#channel.call('read', rangeOf(source)));
    return this.#channel.transfer('download', rangeOf(source), receive);
  }

  copy(source: Region<number>, target: Region<number>): Completion {
    return this.#channel.post('copy', rangeOf(source), rangeOf(target));
  }

  fill(target: Region<number>, pattern: Uint8Array): Completion {
    return this.#channel.post('fill', rangeOf(target), new Uint8Array(pattern));
  }

  launch(kernel: GlesKernel, { regions, values, global }: Launch<number>): Completion {
    if (Math.max(...global) > MAX_ITEMS) {
      throw new LimitError(`OpenGL ES runs at most ${MAX_ITEMS} items along a dimension; got ${global.join(' x ')}`);
    }
    const ranges = regions.map((region) => region && rangeOf(region));
    return this.#channel.post('launch', kernel.programFor(global), {
      ranges,
      values: values.slice(),
      global: [...global],
      bindingPoint: kernel.bindingPoint,
    });
  }

  wait(): Promise<void> {
    return this.#channel.call('finish');
  }
}

function rangeOf({ allocation, offset, byteLength }: Region<number>): Range {
  return { buffer: allocation, offset, byteLength };
}

function checkLength(bytes: Uint8Array, { byteLength }: Region): Uint8Array {
  if (bytes.length === byteLength) return bytes;
  throw new ArgumentError('The array was detached or shrunk during its transfer');
}
