/** The sizes of the groups and tiles that `fft` can run with. A tile is the lines that one group transforms. */
import type { Tunable } from '../runtime/device-cache.js';
import { canRun, isSerial } from '../runtime/devices.js';

export type FftShape = {
  /** The most items in a group. With 1, the item's lines are the lanes of vectors. */
  readonly group: number;
  /** The most local memory that a group takes. */
  readonly localBytes: number;
  /** The items that a group should have if its lines are short enough: where they are rows, and where they are not. */
  readonly rowGroup: number;
  readonly columnGroup: number;
  /** The number of elements from which a kernel is built for each length of pass. */
  readonly unrollFrom: number;
};

const NEVER = Number.MAX_SAFE_INTEGER;
const KIB = 1024;

export const fftTuning: Tunable<FftShape> = {
  name: 'kernelport/fft',
  groupOf: ({ group }) => group,
  candidates({ device, ptx }) {
    const shapeOf = (group: number, localBytes: number, unrollFrom: number): FftShape => ({
      group,
      localBytes: Math.min(localBytes, device.limits.localMemoryBytes),
      rowGroup: Math.min(group, 64),
      columnGroup: Math.min(group, ptx ? 256 : 128),
      unrollFrom,
    });
    const serial = shapeOf(1, 192 * KIB, NEVER);
    if (isSerial(device)) return [serial];
    // SwiftShader's time to compile grows with local memory.
    const shapes =
      device.type === 'cpu'
        ? [shapeOf(16, 3 * KIB, NEVER)]
        : [256, 128, 64, 32].map((group) => shapeOf(group, group * 192, 2 ** 18));
    return [...shapes.filter(({ group }) => canRun(device, group, 0)), serial];
  },
};
