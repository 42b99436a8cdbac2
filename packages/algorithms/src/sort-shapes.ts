/** The tile sizes that `sort` can run with. */
import { canRun, hasWgslWarps } from './runtime/devices.js';
import type { Tunable } from './runtime/workshop.js';

export const RADIX = 256;

export type SortShape = {
  readonly group: number;
  /** How many 32-bit keys each item takes; half as many with 64-bit keys or values. */
  readonly items: number;
  /** Whether a warp finds equal digits by voting, in place of atomics on local memory. */
  readonly ballots: boolean;
  /** A cap on each item's registers, so that more groups share a multiprocessor; or 0. It needs NVIDIA's compiler. */
  readonly registers: number;
};

function shape(group: number, items: number, more: Partial<SortShape> = {}): SortShape {
  return { group, items, ballots: false, registers: 0, ...more };
}

const SIZES = [
  [512, 12],
  [256, 32],
  [256, 24],
  [256, 16],
  [384, 20],
];
const SERIAL = [16384, 65536, 262144].map((items) => shape(1, items));
const PORTABLE = SIZES.map(([group, items]) => shape(group, items));
const VOTING = SIZES.map(([group, items]) => shape(group, items, { ballots: true }));
const CAPPED = [...VOTING, ...PORTABLE].flatMap((free) =>
  (free.group > 256 ? [56] : [64, 80]).map((registers) => ({ ...free, registers })),
);

/** The stage, a tally for each 32 items, the places, and the group scan's slots. */
const localBytes = ({ group, items }: SortShape): number =>
  4 * (group * items + (group / 32) * RADIX + RADIX + 2 * group);

/** A software GPU goes serial too: it takes many seconds to compile a kernel with several barriers. */
export const sortTuning: Tunable<SortShape> = {
  name: 'kernelport/sort',
  candidates({ device, ptx }) {
    if (device.type === 'cpu') return SERIAL;
    const shapes = [...(ptx ? CAPPED : []), ...(ptx || hasWgslWarps(device) ? VOTING : []), ...PORTABLE];
    return [...shapes.filter((one) => canRun(device, one.group, localBytes(one))), SERIAL[0]];
  },
};
