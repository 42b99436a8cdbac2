/**
 * Work that finishes at once resolves through microtasks alone, so a loop of it would starve timers and I/O. Such work
 * runs in slices, with a turn of the event loop between them.
 */
import { performance } from 'node:perf_hooks';
import { setImmediate } from 'node:timers/promises';

const SLICE_MILLISECONDS = 3;

let sliceEnd = 0;
let nextSlice: Promise<void> | undefined;

/** How much of the current slice is left. */
export function microsecondsLeft(): number {
  return Math.max(0, Math.floor(1000 * (sliceEnd - performance.now())));
}

/** Await this before a step of work. It lets the event loop turn if the slice is used up. */
export function shareEventLoop(): Promise<void> | undefined {
  if (performance.now() < sliceEnd) return undefined;
  nextSlice ??= setImmediate().then(() => {
    nextSlice = undefined;
    sliceEnd = performance.now() + SLICE_MILLISECONDS;
  });
  return nextSlice;
}
