/** The tile sizes that `matmul` can run with. */
import { canRun, isSerial } from './runtime/devices.js';
import type { Tunable } from './runtime/workshop.js';

/** A group computes `tileM` × `tileN` elements, `tileK` levels at a time, and each of its items `itemM` × `itemN`. */
export type MatmulShape = {
  readonly tileM: number;
  readonly tileN: number;
  readonly tileK: number;
  readonly itemM: number;
  readonly itemN: number;
  /** How many slices local memory holds. */
  readonly stages: number;
  /** Whether slices are loaded by PTX's `cp.async`. */
  readonly async: boolean;
  /** A cap on each item's registers, so that two groups share a multiprocessor; or 0. It needs NVIDIA's compiler. */
  readonly registers: number;
  /** How much of the depth one launch takes. */
  readonly depth: number;
};

export const groupOf = ({ tileM, tileN, itemM, itemN }: MatmulShape): number => (tileM / itemM) * (tileN / itemN);

function serial(tileM: number, tileN: number, depth: number): MatmulShape {
  return { tileM, tileN, tileK: 1, itemM: tileM, itemN: tileN, stages: 0, async: false, registers: 0, depth };
}

function tiled(
  [tileM, tileN, tileK]: number[],
  [itemM, itemN]: number[],
  more: Partial<MatmulShape> = {},
): MatmulShape {
  return { tileM, tileN, tileK, itemM, itemN, stages: 2, async: false, registers: 0, depth: 4096, ...more };
}

const SERIAL = [
  serial(6, 16, 256),
  serial(4, 8, 256),
  serial(6, 16, 512),
  serial(12, 16, 256),
  serial(6, 8, 256),
  serial(4, 16, 256),
];

const PORTABLE = [
  tiled([128, 64, 8], [8, 8]),
  tiled([128, 128, 16], [8, 8]),
  tiled([128, 64, 4], [16, 8]),
  tiled([64, 128, 8], [8, 8]),
  tiled([128, 128, 16], [16, 8]),
  tiled([64, 64, 16], [4, 4]),
  tiled([64, 64, 8], [8, 8]),
];

const PTX = [
  tiled([128, 128, 16], [8, 8], { async: true, registers: 128 }),
  tiled([128, 128, 8], [8, 8], { async: true, stages: 4, registers: 128 }),
  tiled([128, 128, 16], [8, 8], { registers: 128 }),
  tiled([128, 128, 16], [16, 8], { async: true }),
  tiled([128, 128, 16], [8, 16], { async: true }),
  tiled([128, 128, 8], [16, 8], { async: true, stages: 4 }),
  tiled([128, 128, 8], [8, 16], { async: true, stages: 4 }),
  tiled([128, 256, 8], [8, 16], { async: true, stages: 3 }),
  tiled([128, 64, 16], [8, 8], { async: true, stages: 3 }),
  tiled([128, 64, 16], [8, 8], { async: true, registers: 128 }),
];

export const matmulTuning: Tunable<MatmulShape> = {
  name: 'kernelport/matmul',
  candidates({ device, ptx }) {
    if (isSerial(device)) return SERIAL;
    const fits = (shape: MatmulShape): boolean =>
      canRun(
        device,
        groupOf(shape),
        shape.stages * shape.tileK * (shape.tileM + shape.tileN) * Float32Array.BYTES_PER_ELEMENT,
      );
    return [...(ptx ? PTX : []), ...PORTABLE].filter(fits).concat(SERIAL[1]);
  },
};
