/**
 * Shared memory cannot move, so a host sets aside the addresses for its maximum size when it is made. Some refuse the
 * full 4 GiB: Safari on iOS grants as little as 256 MiB.
 */
import { MAX_PAGES } from '@kernelport/clc/internal/wasm';

const INITIAL_PAGES = 256;
const SMALLEST_MAXIMUM_PAGES = 1024;

export interface SharedMemory {
  readonly memory: WebAssembly.Memory;
  readonly maxPages: number;
}

/** The memory with the largest maximum that the host grants, if it grants any. */
export function reserveSharedMemory(): SharedMemory | undefined {
  for (let maxPages = MAX_PAGES; maxPages >= SMALLEST_MAXIMUM_PAGES; maxPages /= 2) {
    try {
      return { memory: new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum: maxPages, shared: true }), maxPages };
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }
  return undefined;
}
