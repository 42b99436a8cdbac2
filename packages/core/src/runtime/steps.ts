/** Pieces of commands that take more than one call to the driver. */
import type { Completion, Region } from '../contract/driver.js';
import type { Stream } from './stream.js';

/** Holds the stream until `ready`, then calls `action`. */
export function whenReady(stream: Stream, ready: Promise<unknown>, action: () => Completion): Promise<void> {
  // Returned bare, the completion would be awaited too, and the stream held until the command had run.
  const submitted = ready.then(() => [action()]);
  stream.hold(submitted);
  return submitted.then(([completion]) => completion);
}

/** One completion for several. */
export function allOf(completions: readonly Completion[]): Completion {
  const distinct = [...new Set(completions)].filter((completion) => completion !== undefined);
  return distinct.length <= 1 ? distinct[0] : Promise.all(distinct).then(() => undefined);
}

/** Calls `action` once the stream can use memory that was just allocated: a driver zeroes that on its default queue. */
export function afterAllocating(stream: Stream, action: () => Completion): Completion {
  const { queue } = stream.openDevice.driver;
  return stream.queue === queue ? action() : whenReady(stream, stream.openDevice.stream.wait(), action);
}

/** Lends `action` temporary memory of the given lengths. */
export function withScratch(
  stream: Stream,
  lengths: readonly number[],
  action: (scratch: Region[]) => Completion,
): Completion {
  const { openDevice } = stream;
  const scratch: Region[] = [];
  const free = (): void => {
    for (const { allocation } of scratch) openDevice.driver.free(allocation);
  };
  try {
    for (const byteLength of lengths)
      scratch.push({ allocation: openDevice.allocate(byteLength), offset: 0, byteLength });
  } catch (error) {
    free();
    throw error;
  }
  return afterAllocating(stream, () => {
    try {
      return action(scratch);
    } finally {
      free();
    }
  });
}

/** Times the driver call that was just made, if the context is profiling. */
export function timeLastCall(stream: Stream): void {
  if (stream.timing !== undefined) stream.openDevice.watch(stream.timing.take(stream.queue));
}
