import { ALIGNMENT, GUARD_BYTES, MAX_PAGES, PAGE_BYTES } from '@kernelport/clc/internal/wasm';
import { LimitError } from '@kernelport/core';
import { alignUp } from '@kernelport/core/plugin';

/** A stretch of the device's memory. */
export interface Allocation {
  readonly address: number;
  readonly size: number;
}

/** Hands out the device's memory, lowest address first. */
export class Heap {
  /** Memory from here on has never been handed out, and so holds zeros. */
  untouched = GUARD_BYTES;
  /** In order, and never adjacent. */
  readonly #free: Allocation[];
  readonly #byteLength: number;
  readonly #reserve: (pages: number) => void;

  /** `reserve` makes the memory at least so large, or throws. */
  constructor(reserve: (pages: number) => void, maxPages = MAX_PAGES) {
    this.#reserve = reserve;
    this.#byteLength = maxPages * PAGE_BYTES;
    this.#free = [{ address: GUARD_BYTES, size: this.#byteLength - 2 * GUARD_BYTES }];
  }

  allocate(byteLength: number): Allocation {
    // The extra byte keeps the address at the end of one allocation out of the next.
    const size = alignUp(byteLength + 1, ALIGNMENT);
    const index = this.#free.findIndex((gap) => gap.size >= size);
    if (index < 0) {
      const largest = this.#free.reduce((most, gap) => Math.max(most, gap.size), 0);
      const mebibytes = this.#byteLength / 2 ** 20;
      const limit = mebibytes < 1024 ? `${mebibytes} MiB` : `${mebibytes / 1024} GiB`;
      throw new LimitError(
        `The built-in device has no room for ${byteLength} bytes: its memory is limited to ${limit}, and the largest free stretch has ${largest} bytes.`,
      );
    }
    const { address, size: available } = this.#free[index];
    if (address + size > this.untouched) {
      this.#reserve(Math.ceil((address + size + GUARD_BYTES) / PAGE_BYTES));
      this.untouched = address + size;
    }
    if (available === size) this.#free.splice(index, 1);
    else this.#free[index] = { address: address + size, size: available - size };
    return { address, size };
  }

  free({ address, size }: Allocation): void {
    const following = this.#free.findIndex((gap) => gap.address > address);
    const index = following < 0 ? this.#free.length : following;
    const [before, after] = [this.#free[index - 1], this.#free[index]];
    const joinsBefore = before !== undefined && before.address + before.size === address;
    const joinsAfter = after?.address === address + size;
    const start = joinsBefore ? before.address : address;
    const end = address + size + (joinsAfter ? after.size : 0);
    this.#free.splice(index - Number(joinsBefore), Number(joinsBefore) + Number(joinsAfter), {
      address: start,
      size: end - start,
    });
  }
}
