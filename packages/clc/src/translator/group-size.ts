/** The group size of a launch that names none. */
import type { DeviceLimits, Size3 } from '@kernelport/core/plugin';

/** Enough to hide memory latency on every GPU, and within WebGPU's least limit. */
const PREFERRED_ITEMS = 256;

/** A row of this many neighbours reads whole cache lines; the rest of a group is better spent on more rows. */
const PREFERRED_WIDTH = 32;

export type MutableSize3 = [x: number, y: number, z: number];

function powerOfTwoCovering(size: number, most: number): number {
  let power = 1;
  while (power < size && power * 2 <= most) power *= 2;
  return power;
}

function largestDivisor(size: number, most: number): number {
  let divisor = Math.min(size, Math.floor(most));
  while (size % divisor !== 0) divisor--;
  return divisor;
}

/** A size that divides `global` if `exact`; otherwise powers of two, of which the last groups may be partly used. */
export function chooseGroupSize(global: Size3, exact: boolean, limits: DeviceLimits, size: MutableSize3): void {
  const fit = exact ? largestDivisor : powerOfTwoCovering;
  const most = limits.maxGroupSize;
  const items = Math.min(PREFERRED_ITEMS, limits.maxGroupItems);
  const rows = global[1] * global[2];
  // One size for all lengths means one shader for all lengths.
  const width = exact || rows > 1 ? global[0] : items;
  size[0] = fit(width, Math.min(most[0], Math.max(items / rows, Math.min(PREFERRED_WIDTH, items))));
  size[1] = fit(global[1], Math.min(most[1], items / size[0]));
  size[2] = fit(global[2], Math.min(most[2], items / (size[0] * size[1])));
  size[0] = fit(width, Math.min(most[0], items / (size[1] * size[2])));
}
