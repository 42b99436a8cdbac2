import { ALIGNMENT, GUARD_BYTES, MAX_PAGES, PAGE_BYTES } from '@kernelport/clc/internal/wasm';
import { LimitError } from '@kernelport/core';
import { alignUp } from '@kernelport/core/plugin';
import { GapTree } from './gap-tree.js';

/** A stretch of the device's memory. */
export interface Allocation {
  readonly address: number;
  readonly size: number;
}

/** Hands out the device's memory, lowest address first. */
export class Heap {
  /** Memory from here on has never been handed out, and so holds zeros. */
  untouched = GUARD_BYTES;
  /** No two are adjacent. */
  readonly #gaps = new GapTree();
  readonly #byteLength: number;
  readonly #reserve: (pages: number) => void;

  /** `reserve` makes the memory at least so large, or throws. */
  constructor(reserve: (pages: number) => void, maxPages = MAX_PAGES) {
    this.#reserve = reserve;
    this.#byteLength = maxPages * PAGE_BYTES;
    this.#gaps.add(GUARD_BYTES, this.#byteLength - 2 * GUARD_BYTES);
  }

  allocate(byteLength: number): Allocation {
    // The extra byte keeps the address at the end of one allocation out of the next.
    const size = alignUp(byteLength + 1, ALIGNMENT);
    const gap = this.#gaps.firstFit(size);
    if (!gap) {
      const { largest } = this.#gaps;
      const mebibytes = this.#byteLength / 2 ** 20;
      const limit = mebibytes < 1024 ? `${mebibytes} MiB` : `${mebibytes / 1024} GiB`;
      throw new LimitError(
        `The built-in device has no room for ${byteLength} bytes: its memory is limited to ${limit}, and the largest free stretch has ${largest} bytes.`,
      );
    }
    const { address, size: available } = gap;
    if (address + size > this.untouched) {
      this.#reserve(Math.ceil((address + size + GUARD_BYTES) / PAGE_BYTES));
      this.untouched = address + size;
    }
    this.#gaps.delete(gap);
    if (available > size) this.#gaps.add(address + size, available - size);
    return { address, size };
  }

  free({ address, size }: Allocation): void {
    const before = this.#gaps.touching(address);
    const after = this.#gaps.touching(address + size);
    if (before) this.#gaps.delete(before);
    if (after) this.#gaps.delete(after);
    this.#gaps.add(before?.address ?? address, (before?.size ?? 0) + size + (after?.size ?? 0));
  }
}
