/** The group and tile sizes that the sorts can run with. */

import type { Tunable } from '../runtime/device-cache.js';
import { canRun, hasWarpSubGroups, isSerial } from '../runtime/devices.js';

export const RADIX = 256;
/** The items in a group of `count_all_digits`, which a chained shape needs besides its own groups. */
export const COUNTING_GROUP = 512;

export type SortShape = {
  readonly group: number;
  /** How many 32-bit keys each item takes; half as many with 64-bit keys or values. */
  readonly items: number;
  /** Whether a warp finds equal digits by voting, in place of masks in local memory. */
  readonly ballots: boolean;
  /** Whether tiles look back at one another, in place of a count and a scan before each pass. */
  readonly chained: boolean;
};

const shape = (group: number, items: number): SortShape => ({ group, items, ballots: false, chained: false });

const serialShapes = (): SortShape[] => [shape(1, 16384), shape(1, 65536), shape(1, 262144)];
const tiledShapes = (): SortShape[] => [shape(384, 21), shape(512, 13), shape(256, 31), shape(256, 23), shape(256, 19)];

/** By a tiled shape's items, those of the shape that it has replaced. */
const FORMER_ITEMS: Readonly<Record<number, number>> = { 21: 20, 13: 12, 31: 32, 23: 24, 19: 16 };

/** The stage, a tally for each 32 items, the places, and the group scan's slots. */
function localBytes({ group, items }: SortShape): number {
  return Uint32Array.BYTES_PER_ELEMENT * (group * items + (group / 32) * RADIX + RADIX + 2 * group);
}

/** A software GPU takes many seconds to compile a kernel with several barriers, so it gets the shortest serial shape. */
export const sortTuning: Tunable<SortShape> = {
  name: 'kernelport/sort',
  groupOf: ({ group, chained }) => (chained ? Math.max(group, COUNTING_GROUP) : group),
  formerly: ({ group, items, ballots }) => ({ group, items: FORMER_ITEMS[items] ?? items, ballots }),
  candidates({ device, ptx }) {
    const serial = serialShapes();
    if (isSerial(device)) return serial;
    if (device.type === 'cpu') return [serial[0]];
    const portable = tiledShapes();
    const voting = ptx || hasWarpSubGroups(device) ? portable.map((one) => ({ ...one, ballots: true })) : [];
    const chained = ptx ? voting.map((one) => ({ ...one, chained: true })) : [];
    const shapes = [...chained, ...voting, ...portable];
    return [...shapes.filter((one) => canRun(device, one.group, localBytes(one))), serial[0]];
  },
};

/** The kernels that sort in one group take up to `group` × `items` keys. */
export type ShortShape = { readonly group: number; readonly items: number };

/** No shape takes more, so a longer input need not build those kernels. */
export const MAX_SHORT_LENGTH = 4096;
/** A 64-bit key, its padding, and its share of the list of chunks. */
const SHORT_BYTES_PER_KEY = 9;

/** The last shape stands for no kernels. A software GPU gets that, since local memory makes its builds slow. */
export const shortSortTuning: Tunable<ShortShape> = {
  name: 'kernelport/short-sort',
  groupOf: ({ group }) => group,
  candidates({ device }) {
    const tiled = device.type === 'cpu' ? [] : [1024, 256].map((group) => ({ group, items: 4 }));
    const shapes = isSerial(device) ? [{ group: 1, items: MAX_SHORT_LENGTH }] : tiled;
    const fitting = shapes.filter(({ group, items }) => canRun(device, group, group * items * SHORT_BYTES_PER_KEY));
    return [...fitting, { group: 1, items: 0 }];
  },
};
