/** Chooses the shape for a product, from an estimate of each one's time. */
import type { Device } from '@kernelport/core';
import type { Tunable } from '../runtime/device-cache.js';
import { isNvidia, roundUp } from '../runtime/devices.js';
import { hasWholeChunks, type MatrixType, type Product } from './product.js';
import {
  direct,
  FLOATS_AS_DOUBLES,
  fits,
  groupOf,
  type MatmulShape,
  matmulTuning,
  NARROW_DOUBLES,
  NARROW_VECTORS,
  NVIDIA_OPENCL,
  tensor,
  WIDE_DOUBLES,
} from './shapes.js';
import { tensorCoresOf } from './tensor-cores.js';

/** A shape, and about its TFLOP/s on large matrices on an H200. */
type Rated = readonly [shape: MatmulShape, speed: number];

const PACKED_FLOATS: Rated = [NVIDIA_OPENCL, 49];
const DIRECT_FLOATS: Rated[] = [
  [direct([64, 64, 16], [8, 4]), 37],
  [direct([32, 32, 16], [4, 4]), 31],
];
const DIRECT_DOUBLES: Rated[] = [
  [direct([64, 64, 8], [8, 4]), 18],
  [direct([32, 32, 8], [4, 4]), 12],
];
const HALVES: Rated[] = [
  [tensor([128, 64, 32], [64, 32], 3), 340],
  [tensor([64, 64, 32], [32, 32], 4), 300],
  [tensor([32, 32, 32], [16, 16], 4), 140],
];
const HOPPER: Readonly<Record<MatrixType, Rated[]>> = {
  half: [[tensor([128, 128, 32], [64, 64], 4), 435], ...HALVES],
  float: [
    [FLOATS_AS_DOUBLES, 57],
    [tensor([64, 64, 16], [32, 32], 3), 56],
    [tensor([32, 32, 16], [16, 16], 3), 49],
  ],
  double: [
    [tensor([128, 64, 16], [64, 32], 3), 55],
    [tensor([64, 64, 16], [32, 32], 2), 50],
    [tensor([32, 32, 16], [16, 16], 3), 40],
  ],
};

function untuned(shape: MatmulShape, type: MatrixType): Tunable<MatmulShape> {
  const name = `kernelport/matmul-${shape.tileM}-${shape.tileN}-${shape.stages ?? 0}`;
  return { name, groupOf, candidates: () => [shape, type === 'double' ? NARROW_DOUBLES : NARROW_VECTORS] };
}

/** A product's time in picoseconds. The last round of tiles takes as long as a full one. */
function timeOf({ a, b, batch, depth }: Product, [{ tileM, tileN }, speed]: Rated, units: number): number {
  const tiles = batch * Math.ceil(a.lines / tileM) * Math.ceil(b.lines / tileN);
  return (2 * roundUp(tiles, units) * tileM * tileN * depth) / speed;
}

/** Packing takes two launches, and reads and writes each element. */
const packingTime = ({ a, b }: Product): number => 10e6 + 3.5 * (a.buffer.length + b.buffer.length);

function ratedFor(device: Device, { type, a, b }: Product): Rated[] {
  const cores = tensorCoresOf(device);
  // Halves that are copied one at a time leave too few registers for the largest tiles.
  if (cores && type === 'half' && !(hasWholeChunks(a, type) && hasWholeChunks(b, type))) return HALVES.slice(1);
  if (cores === 'hopper') return HOPPER[type];
  if (cores && type === 'half') return HALVES;
  if (type !== 'double') return DIRECT_FLOATS;
  return device.features.has('fp64') ? DIRECT_DOUBLES : DIRECT_DOUBLES.slice(1);
}

/** The shapes for a product: those that should take the least time. */
export function tuningFor(device: Device, product: Product): Tunable<MatmulShape> {
  const { type } = product;
  if (device.type === 'cpu') {
    if (type !== 'double') return matmulTuning;
    return untuned(device.backend === 'opencl' ? WIDE_DOUBLES : NARROW_DOUBLES, type);
  }
  // WebGPU does not tell how many compute units a GPU has.
  const units = device.computeUnits || (isNvidia(device) ? 128 : 32);
  let [best, least] = [NARROW_DOUBLES, Infinity];
  for (const rated of ratedFor(device, product)) {
    const time = fits(device, rated[0], type) ? timeOf(product, rated, units) : Infinity;
    if (time < least) [best, least] = [rated[0], time];
  }
  const mayPack = type !== 'double' && best.stages === undefined;
  const packs = mayPack && timeOf(product, PACKED_FLOATS, units) + packingTime(product) < least;
  return packs || best === FLOATS_AS_DOUBLES ? matmulTuning : untuned(best, type);
}
