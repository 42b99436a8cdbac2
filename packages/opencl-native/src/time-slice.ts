/**
 * Work that finishes at once resolves through microtasks alone, so a loop of it would starve timers and I/O. Such work
 * runs in slices, with a turn of the event loop between them.
 */
import { timers } from '@kernelport/core/plugin';

const SLICE_MILLISECONDS = 3;

let sliceEnd = 0;
let nextSlice: Promise<void> | undefined;

/** How much of the current slice is left. */
export function microsecondsLeft(): number {
  return Math.max(0, Math.floor(1000 * (sliceEnd - timers.now())));
}

/** Await this before a step of work. It lets the event loop turn if the slice is used up. */
export function shareEventLoop(): Promise<void> | undefined {
  if (timers.now() < sliceEnd) return undefined;
  nextSlice ??= timers.nextTurn().then(() => {
    nextSlice = undefined;
    sliceEnd = timers.now() + SLICE_MILLISECONDS;
  });
  return nextSlice;
}
