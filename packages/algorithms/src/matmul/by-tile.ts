/** Launches a product of tiles, block by block, and packs the factors into panels where the plan wants them. */
import type { ComputeBuffer, Kernel } from '@kernelport/core';
import { roundUp } from '../runtime/devices.js';
import type { Job } from '../runtime/job.js';
import { carriesSums, type Plan } from './plan.js';
import { BYTES, type Factor, levelStrideOf, lineStrideOf, type Product, sumTypeOf } from './product.js';

interface Range {
  readonly first: number;
  readonly count: number;
}

/** How much one launch takes, and the sizes of one matrix's panels. */
interface Limits {
  readonly matrices: number;
  readonly lines: number;
  readonly levels: number;
  readonly height: number;
  readonly width: number;
  readonly panelDepth: number;
}

/** A kernel's arguments for a block of a matrix. */
type Block = [buffer: ComputeBuffer, start: number, pitch: number, step: number];
type Source = (matrices: Range, lines: Range, levels: Range) => Block;

/** Drivers take at least this many groups in each dimension. */
const MAX_GROUPS = 65_535;
/** The most that the panels of one factor's block take, which bounds the scratch memory. */
const PANEL_BYTES = 96 * 2 ** 20;
/** The side of the square that a group packs. */
const SQUARE = 32;

function rangesOf(count: number, size: number): Range[] {
  const ranges: Range[] = [];
  for (let first = 0; first < count; first += size) ranges.push({ first, count: Math.min(size, count - first) });
  return ranges;
}

const startOf = (factor: Factor, matrices: Range, lines: Range, levels: Range): number =>
  matrices.first * factor.step + lines.first * lineStrideOf(factor) + levels.first * levelStrideOf(factor);

const inPlace =
  (factor: Factor): Source =>
  (matrices, lines, levels) => [factor.buffer, startOf(factor, matrices, lines, levels), factor.pitch, factor.step];

function packed(
  job: Job,
  { shape, group }: Plan,
  kernel: Kernel,
  factor: Factor,
  tile: number,
  panels: ComputeBuffer,
): Source {
  return (matrices, lines, levels) => {
    const [height, depth] = [roundUp(lines.count, tile), roundUp(levels.count, shape.tileK)];
    const from = [
      factor.buffer,
      startOf(factor, matrices, lines, levels),
      lineStrideOf(factor),
      levelStrideOf(factor),
      factor.step,
    ];
    const isShared = factor.step === 0;
    const squares = [Math.ceil(height / SQUARE), Math.ceil(depth / SQUARE), isShared ? 1 : matrices.count] as const;
    job.launch(kernel, [...from, lines.count, levels.count, depth, panels], squares, group);
    return [panels, 0, depth, isShared ? 0 : height * depth];
  };
}

function limitsOf(product: Product, { shape, packsA }: Plan): Limits {
  const { type, a, b, depth, batch } = product;
  const carries = carriesSums(product, shape);
  // Panels and carried sums must each fit a binding of 128 MiB, which is all that WebGPU promises.
  const lines = !packsA ? MAX_GROUPS * shape.tileN : carries ? 4096 : 6144;
  const levels = type === 'half' && !carries ? depth : shape.depth;
  const height = roundUp(Math.min(a.lines, lines), shape.tileM);
  const width = roundUp(Math.min(b.lines, lines), shape.tileN);
  const panelDepth = roundUp(Math.min(depth, levels), shape.tileK);
  const elements = packsA ? Math.max(height * panelDepth, width * panelDepth, carries ? height * width : 0) : 0;
  const matrices = Math.max(1, Math.floor(PANEL_BYTES / BYTES[sumTypeOf(type)] / elements));
  return { matrices: Math.min(batch, MAX_GROUPS, matrices), lines, levels, height, width, panelDepth };
}

export function queueByTile(job: Job, product: Product, plan: Plan): void {
  const { type, a, b, depth, batch, alpha, beta, out } = product;
  const { kernels, group, packsA, packsB } = plan;
  const { tileM, tileN } = plan.shape;
  const most = limitsOf(product, plan);
  const { height, width, panelDepth } = most;

  const panelsFor = ({ step }: Factor, lines: number): ComputeBuffer =>
    job.scratch(sumTypeOf(type), lines * panelDepth * (step === 0 ? 1 : most.matrices));
  const left = packsA ? packed(job, plan, kernels.pack_a, a, tileM, panelsFor(a, height)) : inPlace(a);
  const right = packsB ? packed(job, plan, kernels.pack_b, b, tileN, panelsFor(b, width)) : inPlace(b);
  const sums = carriesSums(product, plan.shape) ? job.scratch('float', height * width * most.matrices) : undefined;

  for (const matrices of rangesOf(batch, most.matrices)) {
    for (const columns of rangesOf(b.lines, most.lines)) {
      for (const rows of rangesOf(a.lines, most.lines)) {
        const start = (matrices.first * a.lines + rows.first) * b.lines + columns.first;
        const result: Block = [out, start, b.lines, a.lines * b.lines];
        const target: Block = sums ? [sums, 0, width, height * width] : result;
        const tiles = [Math.ceil(rows.count / tileM), Math.ceil(columns.count / tileN), matrices.count] as const;
        for (const levels of rangesOf(depth, most.levels)) {
          const scales = [sums ? 1 : alpha, levels.first > 0 ? 1 : sums ? 0 : beta];
          const factors = [...left(matrices, rows, levels), ...right(matrices, columns, levels), levels.count];
          job.launch(kernels.multiply, [...factors, ...target, rows.count, columns.count, ...scales], tiles, group);
        }
        if (sums) {
          const groups = [Math.ceil(columns.count / SQUARE), rows.count, matrices.count] as const;
          job.launch(kernels.round_sums, [...target, ...result, columns.count, alpha, beta], groups, group);
        }
      }
    }
  }
}
