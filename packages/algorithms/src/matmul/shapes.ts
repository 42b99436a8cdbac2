/** The tile sizes that `matmul` can run with. */

import type { Tunable } from '../runtime/device-cache.js';
import { canRun } from '../runtime/devices.js';

/** A group computes `tileM` × `tileN` elements, `tileK` levels at a time, and each of its items `itemM` × `itemN`. */
export type MatmulShape = {
  readonly tileM: number;
  readonly tileN: number;
  readonly tileK: number;
  readonly itemM: number;
  readonly itemN: number;
  /** How much of the depth one launch takes. On a CPU, a panel of that depth should fit the nearest cache. */
  readonly depth: number;
};

export const groupOf = ({ tileM, tileN, itemM, itemN }: MatmulShape): number => (tileM / itemM) * (tileN / itemN);

function serial(tileM: number, tileN: number, depth: number): MatmulShape {
  return { tileM, tileN, tileK: 1, itemM: tileM, itemN: tileN, depth };
}

function tiled([tileM, tileN, tileK]: number[], [itemM, itemN]: number[]): MatmulShape {
  return { tileM, tileN, tileK, itemM, itemN, depth: 4096 };
}

/** Sixteen vector registers hold a tile and its operands: those of AVX2, or those of 128 bits. */
const WIDE_VECTORS = serial(6, 16, 512);
const NARROW_VECTORS = serial(4, 8, 512);
const SERIAL = [serial(6, 16, 256), serial(12, 16, 512), serial(6, 8, 512)];

/** The fastest with NVIDIA's OpenCL compiler. It needs more registers than other compilers manage well. */
const LARGE = tiled([128, 128, 16], [16, 8]);
const TILED = [
  tiled([128, 64, 8], [8, 8]),
  tiled([128, 128, 16], [8, 8]),
  tiled([64, 64, 8], [8, 8]),
  tiled([64, 64, 16], [4, 4]),
];

/** Two slices of each factor. */
const localBytes = ({ tileM, tileN, tileK }: MatmulShape): number =>
  2 * tileK * (tileM + tileN) * Float32Array.BYTES_PER_ELEMENT;

export const matmulTuning: Tunable<MatmulShape> = {
  name: 'kernelport/matmul',
  groupOf,
  candidates({ device, ptx }) {
    if (device.type === 'cpu') {
      const hasWideVectors = device.backend === 'opencl';
      return hasWideVectors ? [WIDE_VECTORS, NARROW_VECTORS, ...SERIAL] : [NARROW_VECTORS, WIDE_VECTORS, ...SERIAL];
    }
    const shapes = ptx ? [LARGE, ...TILED] : [...TILED, LARGE];
    return [...shapes.filter((shape) => canRun(device, groupOf(shape), localBytes(shape))), NARROW_VECTORS];
  },
};
