/** Builds the kernels that multiply tiles, for one shape and one arrangement of the matrices. */

import { BuildError, type ComputeBuffer } from '@kernelport/core';
import type { Kernels } from '../runtime/device-cache.js';
import { isNvidia } from '../runtime/devices.js';
import { isAligned, type Job } from '../runtime/job.js';
import { tuningFor } from './choose.js';
import { serialSource } from './panel-kernels.js';
import { BYTES, type Factor, hasWhole, hasWholeChunks, type Product, sumTypeOf } from './product.js';
import { groupOf, type MatmulShape, matmulTuning } from './shapes.js';
import { ruleOut, tensorCoresOf } from './tensor-cores.js';
import { tensorSource } from './tensor-kernels.js';
import { directSource, packedSource } from './tiled-kernels.js';

export interface Plan {
  readonly kernels: Kernels;
  readonly shape: MatmulShape;
  readonly group: number;
  readonly packsA: boolean;
  readonly packsB: boolean;
}

function layoutOf({ buffer, byLines, pitch }: Factor): string {
  if (byLines) return 'BY_LINES';
  return hasWhole(buffer, pitch, 4) ? 'BY_LEVELS_ALIGNED' : 'BY_LEVELS';
}

/** Sums of halves that take several launches are kept as floats between them. */
export const carriesSums = ({ type, depth }: Product, shape: MatmulShape): boolean =>
  type === 'half' && !shape.isDirect && depth > shape.depth;

async function build(job: Job, product: Product, shape: MatmulShape): Promise<Plan> {
  const { type, a, b, out } = product;
  const group = groupOf(shape);
  const common = {
    GROUP: group,
    TILE_M: shape.tileM,
    TILE_N: shape.tileN,
    TILE_K: shape.tileK,
    FACTOR_TYPE: type,
    ALIGNED_ROWS: Number(hasWhole(out, b.lines, 4)),
  };
  if (shape.stages) {
    const defines = {
      ...common,
      SUM_TYPE: type === 'half' ? 'float' : 'double',
      RESULT_TYPE: type,
      FACTOR_BYTES: BYTES[type],
      HAS_HALF_INSTRUCTIONS: 1,
      WARP_M: shape.itemM * 8,
      WARP_N: shape.itemN * 4,
      STAGES: shape.stages,
      A_BY_LINES: Number(a.byLines),
      B_BY_LINES: Number(b.byLines),
      A_ALIGNED: Number(hasWholeChunks(a, type)),
      B_ALIGNED: Number(hasWholeChunks(b, type)),
    };
    const kernels = await job.build({ name: 'matmul-tensor', source: tensorSource, defines });
    return { kernels, shape, group, packsA: false, packsB: false };
  }
  const sum = sumTypeOf(type);
  const packsA = !shape.isDirect;
  // Under WebGPU, an NVIDIA GPU reads such a B as fast as it does panels.
  const readsB =
    group > 1 && type === 'float' && layoutOf(b) === 'BY_LEVELS_ALIGNED' && isNvidia(job.device) && !job.ptx;
  const packsB = packsA && !readsB;
  const defines = {
    ...common,
    SUM_TYPE: sum,
    RESULT_TYPE: carriesSums(product, shape) ? sum : type,
    CARRIES: Number(carriesSums(product, shape)),
    ITEM_M: shape.itemM,
    ITEM_N: shape.itemN,
    A_LAYOUT: packsA ? 'PANELS' : layoutOf(a),
    B_LAYOUT: packsB ? 'PANELS' : layoutOf(b),
    A_TYPE: packsA ? sum : type,
    B_TYPE: packsB ? sum : type,
    SOFTWARE_SUMS: Number(type === 'double' && !job.device.features.has('fp64')),
  };
  const source = group === 1 ? serialSource : packsA ? packedSource : directSource;
  return { kernels: await job.build({ name: 'matmul', source, defines }), shape, group, packsA, packsB };
}

/** The widest vectors, up to 8, that its rows are made of. */
const widthOf = (buffer: ComputeBuffer, pitch: number): number => (isAligned(buffer) ? (pitch | 8) & -(pitch | 8) : 1);

export async function planFor(job: Job, product: Product, isTimed: boolean): Promise<Plan> {
  const { type, a, b, out, depth } = product;
  const widths = `${widthOf(a.buffer, a.pitch)}${widthOf(b.buffer, b.pitch)}${widthOf(out, b.lines)}`;
  // Shapes' depths are powers of two, so the depth's next one decides whether sums are carried.
  const key = `${type} ${a.byLines} ${b.byLines} ${widths} ${type === 'half' ? Math.clz32(depth - 1) : 0}`;
  const cores = tensorCoresOf(job.device);
  let usesCores = false;
  try {
    return await job.plan(isTimed ? matmulTuning : tuningFor(job.device, product), key, (shape) => {
      usesCores = shape.stages !== undefined;
      return build(job, product, shape);
    });
  } catch (error) {
    if (!(usesCores && error instanceof BuildError)) throw error;
    ruleOut(job.device, cores);
    return planFor(job, product, isTimed);
  }
}
