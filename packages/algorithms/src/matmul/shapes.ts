/** The tile sizes that `matmul` can run with. */
import type { Device } from '@kernelport/core';
import type { Tunable } from '../runtime/device-cache.js';
import { canRun, isNvidia } from '../runtime/devices.js';
import { BYTES, type MatrixType, sumTypeOf } from './product.js';
import { tensorCoresOf } from './tensor-cores.js';

/** A group computes `tileM` × `tileN` elements, `tileK` levels at a time, and each of its items `itemM` × `itemN`. */
export type MatmulShape = {
  readonly tileM: number;
  readonly tileN: number;
  readonly tileK: number;
  readonly itemM: number;
  readonly itemN: number;
  /** How much of the depth one launch takes. On a CPU, a panel of that depth should fit the nearest cache. */
  readonly depth: number;
  /** The kernel reads the matrices as they are, and not panels. */
  readonly isDirect?: boolean;
  /** Only for tensor cores: how many slices are in local memory at once. */
  readonly stages?: number;
};

export const groupOf = ({ tileM, tileN, itemM, itemN }: MatmulShape): number => (tileM / itemM) * (tileN / itemN);

function serial(tileM: number, tileN: number, depth: number): MatmulShape {
  return { tileM, tileN, tileK: 1, itemM: tileM, itemN: tileN, depth };
}

function packed([tileM, tileN, tileK]: number[], [itemM, itemN]: number[]): MatmulShape {
  return { tileM, tileN, tileK, itemM, itemN, depth: 4096 };
}

export const direct = (tile: number[], item: number[]): MatmulShape => ({ ...packed(tile, item), isDirect: true });

/** A warp's items lie 8 down and 4 across. */
export function tensor(tile: number[], [warpM, warpN]: number[], stages: number): MatmulShape {
  return { ...direct(tile, [warpM / 8, warpN / 4]), stages };
}

/** Sixteen vector registers hold a tile and its operands: those of AVX2, or those of 128 bits. */
const WIDE_VECTORS = serial(6, 16, 512);
export const NARROW_VECTORS = serial(4, 8, 512);
const SERIAL = [serial(6, 16, 256), serial(12, 16, 512), serial(6, 8, 512)];
export const WIDE_DOUBLES = serial(6, 8, 256);
export const NARROW_DOUBLES = serial(4, 4, 256);

/** These need more registers than compilers other than NVIDIA's manage well. */
export const NVIDIA_OPENCL = packed([128, 128, 16], [16, 8]);
const NVIDIA_OTHER = packed([128, 128, 8], [16, 8]);
const PACKED = [
  packed([128, 64, 8], [8, 8]),
  packed([128, 64, 16], [8, 8]),
  packed([128, 128, 16], [8, 8]),
  packed([64, 64, 8], [8, 8]),
  packed([64, 64, 16], [4, 4]),
];
export const FLOATS_AS_DOUBLES = tensor([128, 64, 16], [64, 32], 3);

/** Two slices of each factor, which unless they are panels have a spare quad for each level. */
export function fits(device: Device, shape: MatmulShape, type: MatrixType): boolean {
  const elements = 2 * shape.tileK * (shape.tileM + shape.tileN + (shape.isDirect ? 8 : 0));
  return shape.stages !== undefined || canRun(device, groupOf(shape), elements * BYTES[sumTypeOf(type)]);
}

function packedShapes(device: Device): MatmulShape[] {
  const isOpenCl = device.backend === 'opencl';
  if (device.type === 'cpu')
    return isOpenCl ? [WIDE_VECTORS, NARROW_VECTORS, ...SERIAL] : [NARROW_VECTORS, WIDE_VECTORS, ...SERIAL];
  const large = isOpenCl ? [NVIDIA_OPENCL, NVIDIA_OTHER] : [NVIDIA_OTHER, NVIDIA_OPENCL];
  const shapes = isNvidia(device) ? [...large, ...PACKED] : [...PACKED, ...large];
  return [...shapes.filter((shape) => fits(device, shape, 'float')), NARROW_VECTORS];
}

/** For large products that are summed in float, and for all of those on a CPU. */
export const matmulTuning: Tunable<MatmulShape> = {
  name: 'kernelport/matmul',
  groupOf,
  candidates: ({ device }) => [
    ...(tensorCoresOf(device) === 'hopper' ? [FLOATS_AS_DOUBLES] : []),
    ...packedShapes(device),
  ],
};
