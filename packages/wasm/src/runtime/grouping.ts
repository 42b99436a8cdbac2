/** How a launch's items are put into groups. */
import { type KernelFacts, WIDTHS } from '@kernelport/clc/internal/wasm';
import { alignUp, type Size3 } from '@kernelport/core/plugin';
import type { DriverOptions } from './options.js';

const [WIDEST] = WIDTHS;

/** For a kernel that can tell its group's size. */
const PREFERRED_GROUP_ITEMS = 256;

/** Each thread should get several groups, so that they finish together. */
const GROUPS_PER_THREAD = 8;

/** The items of a tile: enough to make light of the cost of starting it. An item with no loop is over very soon. */
const TILE_ITEMS = { fewestWithLoops: WIDEST, fewest: 2048, most: 16384 };

/** The largest divisor up to a limit, and one that fills whole batches if there is such. */
function bestDivisor(size: number, limit: number, multiples: readonly number[]): number {
  const multiple = multiples.find((candidate) => size % candidate === 0) ?? 1;
  let divisor = Math.min(size, limit);
  while (size % divisor !== 0 || divisor % multiple !== 0) divisor--;
  return divisor;
}

/** A group size that divides the range. */
function chooseGroupSize([x, y, z]: Size3): Size3 {
  const width = bestDivisor(x, PREFERRED_GROUP_ITEMS, WIDTHS);
  const height = bestDivisor(y, Math.floor(PREFERRED_GROUP_ITEMS / width), []);
  return [width, height, bestDivisor(z, Math.floor(PREFERRED_GROUP_ITEMS / width / height), [])];
}

/** A group size for a kernel that cannot tell. It need not divide the range: the last tiles are cut short. */
function chooseTileSize([x, y, z]: Size3, loops: boolean, threads: number): Size3 {
  const share = Math.ceil((x * y * z) / (threads * GROUPS_PER_THREAD));
  const fewest = loops ? TILE_ITEMS.fewestWithLoops : TILE_ITEMS.fewest;
  const items = alignUp(Math.min(Math.max(share, fewest), TILE_ITEMS.most), WIDEST);
  const width = Math.min(x, items);
  const height = Math.min(y, Math.floor(items / width));
  return [width, height, Math.min(z, Math.floor(items / width / height))];
}

/** `given` is the size that the launch or the source asks for, which is kept wherever that could be told. */
export function chooseGrouping(
  global: Size3,
  given: Size3 | undefined,
  kernel: KernelFacts,
  options: DriverOptions,
): Size3 {
  if (kernel.observesGroups || options.checked) return given ?? chooseGroupSize(global);
  // Items that know nothing of their group could share local memory only by racing for it, so each gets its own.
  if (kernel.usesLocalMemory) return given ?? [1, 1, 1];
  return chooseTileSize(global, kernel.hasLoop, options.threadCount);
}
