/** Pieces of commands that take more than one call to the driver. */
import type { Region, Verdict } from '../contract/driver.js';
import type { Lane } from './lane.js';

/** Holds the lane until `ready`, then calls `action`. */
export function whenReady(lane: Lane, ready: Promise<unknown>, action: () => Verdict): Promise<void> {
  // The list keeps the verdict from being awaited while the lane is still held.
  const submitted = ready.then(() => [action()]);
  lane.hold(submitted);
  return submitted.then(([verdict]) => verdict);
}

/** One verdict for several. */
export function allOf(verdicts: readonly Verdict[]): Verdict {
  const distinct = [...new Set(verdicts)].filter((verdict) => verdict !== undefined);
  return distinct.length <= 1 ? distinct[0] : Promise.all(distinct).then(() => undefined);
}

/** Calls `action` once the lane can use memory that was just allocated: a driver zeroes that on its default queue. */
export function afterAllocating(lane: Lane, action: () => Verdict): Verdict {
  const { queue } = lane.port.driver;
  return lane.queue === queue ? action() : whenReady(lane, queue.wait(), action);
}

/** Lends `action` temporary memory of the given lengths. */
export function withScratch(lane: Lane, lengths: readonly number[], action: (scratch: Region[]) => Verdict): Verdict {
  const { port } = lane;
  const scratch: Region[] = [];
  const free = (): void => {
    for (const { allocation } of scratch) port.driver.free(allocation);
  };
  try {
    for (const byteLength of lengths) scratch.push({ allocation: port.allocate(byteLength), offset: 0, byteLength });
  } catch (error) {
    free();
    throw error;
  }
  return afterAllocating(lane, () => {
    try {
      return action(scratch);
    } finally {
      free();
    }
  });
}

/** Times the driver call that was just made, if the context is profiling. */
export function stampLast(lane: Lane): void {
  if (lane.stamp !== undefined) lane.port.track(lane.stamp.take(lane.queue));
}
