/** The tile sizes that `sort` can run with. */

import type { Tunable } from '../runtime/device-cache.js';
import { canRun, hasWarpSubGroups, isSerial } from '../runtime/devices.js';

export const RADIX = 256;

export type SortShape = {
  readonly group: number;
  /** How many 32-bit keys each item takes; half as many with 64-bit keys or values. */
  readonly items: number;
  /** Whether a warp finds equal digits by voting, in place of atomics on local memory. */
  readonly ballots: boolean;
};

const shape = (group: number, items: number): SortShape => ({ group, items, ballots: false });

const SERIAL = [shape(1, 16384), shape(1, 65536), shape(1, 262144)];
const PORTABLE = [shape(384, 20), shape(512, 12), shape(256, 32), shape(256, 24), shape(256, 16)];
const VOTING = PORTABLE.map((portable) => ({ ...portable, ballots: true }));

/** The stage, a tally for each 32 items, the places, and the group scan's slots. */
function localBytes({ group, items }: SortShape): number {
  return Uint32Array.BYTES_PER_ELEMENT * (group * items + (group / 32) * RADIX + RADIX + 2 * group);
}

/** A software GPU takes many seconds to compile a kernel with several barriers, so it gets the shortest serial shape. */
export const sortTuning: Tunable<SortShape> = {
  name: 'kernelport/sort',
  groupOf: ({ group }) => group,
  candidates({ device, ptx }) {
    if (isSerial(device)) return SERIAL;
    if (device.type === 'cpu') return [SERIAL[0]];
    const shapes = ptx || hasWarpSubGroups(device) ? [...VOTING, ...PORTABLE] : PORTABLE;
    return [...shapes.filter((one) => canRun(device, one.group, localBytes(one))), SERIAL[0]];
  },
};
