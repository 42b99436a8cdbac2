import { ArgumentError, type ComputeBuffer, type Kernel } from '@kernelport/core';
import {
  checkApart,
  checkBuffer,
  checkCount,
  checkFits,
  checkFlag,
  checkKeys,
  checkLength,
  checkType,
  describe,
} from '../checks.js';
import { ALGORITHM_OPTIONS, type AlgorithmOptions, Call, rejectingMistakes } from '../runtime/call.js';
import type { Kernels } from '../runtime/device-cache.js';
import { roundUp } from '../runtime/devices.js';
import { isAligned, type Job } from '../runtime/job.js';
import { serialMatmulSource, tiledMatmulSource } from './kernels.js';
import { groupOf, type MatmulShape, matmulTuning } from './shapes.js';

/** Options of `matmul`. Matrices are stored row by row. */
export interface MatmulOptions extends AlgorithmOptions {
  /** The rows of A and of the result. */
  readonly m: number;
  /** The columns of B and of the result. */
  readonly n: number;
  /** The columns of A and the rows of B. */
  readonly k: number;
  /** The first buffer holds A's transpose, k × m. */
  readonly transposeA?: boolean;
  /** The second buffer holds B's transpose, n × k. */
  readonly transposeB?: boolean;
  /** Scales the product. By default 1. */
  readonly alpha?: number;
  /** Scales what `out` holds, which is then added. By default 0, and `out` is not read. */
  readonly beta?: number;
  /** Where the result goes. By default, a new buffer. */
  readonly out?: ComputeBuffer<Float32Array>;
}

/** A or B, as lines that run along the shared dimension: A's rows, or B's columns. */
interface Factor {
  readonly matrix: ComputeBuffer;
  readonly lines: number;
  readonly lineStride: number;
  readonly depthStride: number;
}

interface Product {
  readonly a: Factor;
  readonly b: Factor;
  readonly depth: number;
  readonly alpha: number;
  readonly beta: number;
  readonly out: ComputeBuffer;
}

const OPTIONS = ['m', 'n', 'k', 'transposeA', 'transposeB', 'alpha', 'beta', 'out', ...ALGORITHM_OPTIONS];
const MAX_LENGTH = 2 ** 32 - 1;
/** Larger factors go block by block, which bounds the scratch memory. */
const BLOCK_LINES = 6144;
/** The side of the square that a group packs. */
const SQUARE = 32;

/** Cuts a count into blocks. A count of 0 is one empty block. */
function blocksOf(count: number, size: number): { first: number; count: number }[] {
  const length = Math.max(1, Math.ceil(count / size));
  return Array.from({ length }, (_, i) => ({ first: i * size, count: Math.min(size, count - i * size) }));
}

async function buildMatmul(
  job: Job,
  shape: MatmulShape,
  hasAlignedRows: boolean,
): Promise<{ kernels: Kernels; shape: MatmulShape; group: number }> {
  const group = groupOf(shape);
  const kernels = await job.build({
    name: 'matmul',
    source: group === 1 ? serialMatmulSource : tiledMatmulSource,
    defines: {
      GROUP: group,
      TILE_M: shape.tileM,
      TILE_N: shape.tileN,
      TILE_K: shape.tileK,
      ITEM_M: shape.itemM,
      ITEM_N: shape.itemN,
      ALIGNED_ROWS: Number(hasAlignedRows),
    },
  });
  return { kernels, shape, group };
}

async function queueProduct(job: Job, { a, b, depth, alpha, beta, out }: Product): Promise<void> {
  const hasAlignedRows = isAligned(out) && b.lines % 4 === 0;
  const { kernels, shape, group } = await job.plan(matmulTuning, `${hasAlignedRows}`, (shape) =>
    buildMatmul(job, shape, hasAlignedRows),
  );
  const { tileM, tileN, tileK } = shape;

  const padded = (levels: number): number => roundUp(Math.max(levels, 1), tileK);
  const packer = (kernel: Kernel, { matrix, lines, lineStride, depthStride }: Factor, tile: number) => {
    const panels = job.scratch(
      'float',
      roundUp(Math.min(lines, BLOCK_LINES), tile) * padded(Math.min(depth, shape.depth)),
    );
    return (block: { first: number; count: number }, levels: { first: number; count: number }): ComputeBuffer => {
      const start = block.first * lineStride + levels.first * depthStride;
      const args = [matrix, start, block.count, levels.count, lineStride, depthStride, padded(levels.count), panels];
      job.launch(
        kernel,
        args,
        [Math.ceil(roundUp(block.count, tile) / SQUARE), Math.ceil(padded(levels.count) / SQUARE)],
        group,
      );
      return panels;
    };
  };
  const packA = packer(kernels.pack_a, a, tileM);
  const packB = packer(kernels.pack_b, b, tileN);

  for (const levels of blocksOf(depth, shape.depth)) {
    for (const columns of blocksOf(b.lines, BLOCK_LINES)) {
      const right = packB(columns, levels);
      for (const rows of blocksOf(a.lines, BLOCK_LINES)) {
        const factors = [packA(rows, levels), right, padded(levels.count)];
        const result = [out, rows.first * b.lines + columns.first, b.lines, rows.count, columns.count];
        const tiles = [Math.ceil(rows.count / tileM), Math.ceil(columns.count / tileN)] as const;
        job.launch(kernels.multiply, [...factors, ...result, alpha, levels.first === 0 ? beta : 1], tiles, group);
      }
    }
  }
}

function checkMatrix(matrix: ComputeBuffer, rows: number, columns: number, subject: string, { device }: Call): void {
  checkType(matrix, ['float'], subject);
  checkLength(matrix, rows * columns, `${subject} (${rows} × ${columns})`);
  checkFits(matrix, device, MAX_LENGTH, subject);
}

function checkScale(value: unknown, subject: string): number {
  if (typeof value !== 'number') throw new ArgumentError(`${subject} must be a number; got ${describe(value)}`);
  return value;
}

function factorOf(matrix: ComputeBuffer, lines: number, depth: number, linesAreRows: boolean): Factor {
  return { matrix, lines, lineStride: linesAreRows ? depth : 1, depthStride: linesAreRows ? 1 : lines };
}

/** Computes `alpha × A × B + beta × out` in single precision. Resolves to the result's buffer once the work is queued. */
export function matmul(
  a: ComputeBuffer<Float32Array>,
  b: ComputeBuffer<Float32Array>,
  options: MatmulOptions,
): Promise<ComputeBuffer<Float32Array>> {
  return rejectingMistakes(options, () => {
    checkBuffer(b, 'B', checkBuffer(a, 'A'));
    checkKeys(options, OPTIONS, 'matmul');
    const [m, n, k] = (['m', 'n', 'k'] as const).map((name) => checkCount(options[name], name, 0, MAX_LENGTH));
    const call = new Call('matmul', a, options);
    checkMatrix(a, m, k, 'A', call);
    checkMatrix(b, k, n, 'B', call);
    const product = {
      a: factorOf(a, m, k, !checkFlag(options.transposeA, 'transposeA')),
      b: factorOf(b, n, k, checkFlag(options.transposeB, 'transposeB')),
      depth: k,
      alpha: checkScale(options.alpha ?? 1, 'alpha'),
      beta: checkScale(options.beta ?? 0, 'beta'),
    };
    if (product.beta !== 0 && options.out === undefined)
      throw new ArgumentError('beta scales out, so matmul needs one');
    const { out = a.context.createBuffer('float', m * n, { device: call.device }) } = options;
    checkMatrix(checkBuffer(out, 'out', a), m, n, 'out', call);
    checkApart(out, a, 'out and A');
    checkApart(out, b, 'out and B');
    const uses = product.beta === 0 ? { overwrites: [out] } : { writes: [out] };
    return call.enqueue({ reads: [a, b], ...uses }, async (job) => {
      const [left, right] = [product.a, product.b].map((factor) => ({ ...factor, matrix: job.view(factor.matrix) }));
      if (out.length > 0) await queueProduct(job, { ...product, a: left, b: right, out: job.view(out) });
      return out;
    });
  });
}
