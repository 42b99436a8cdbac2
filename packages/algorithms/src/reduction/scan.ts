import type { ComputeBuffer } from '@kernelport/core';
import { checkBuffer, checkFlag, checkKeys, checkOut, checkType } from '../checks.js';
import { checkArithmetic, ELEMENTS, type NumberArray, type ScalarBuffer, WORD_TYPES } from '../elements.js';
import { type Monoid, monoidOf, type Operator } from '../operator.js';
import { ALGORITHM_OPTIONS, type AlgorithmOptions, Call, rejectingMistakes } from '../runtime/call.js';
import type { Kernels, Tunable } from '../runtime/device-cache.js';
import { canRun } from '../runtime/devices.js';
import { isAligned, type Job } from '../runtime/job.js';
import { buildWithMonoid, monoidKey } from './monoid-program.js';
import { piecesOf, reduceSpans, type Shape, spanOf } from './passes.js';
import { chainedScanSource, serialScanSource, tiledScanSource } from './scan-kernels.js';

/** Options of `scan`. */
export interface ScanOptions<T extends NumberArray = NumberArray> extends AlgorithmOptions {
  /** By default, the sum. */
  readonly op?: Operator;
  /** Leaves each element out of its own result, so that the first is the operator's identity. */
  readonly exclusive?: boolean;
  /** Where the results go: a buffer of the input's type and length. By default, the input. */
  readonly out?: ComputeBuffer<T>;
}

/** A scan's kernels and their shape. */
interface Plan {
  readonly monoid: Monoid;
  readonly shape: Shape;
  readonly method: keyof typeof SOURCES;
  readonly kernels: Kernels;
  /** For the tiles' totals, where there is a pass that makes them: an inclusive scan in place. */
  readonly totalsKernels: Kernels;
}

const SOURCES = { serial: serialScanSource, tiled: tiledScanSource, chained: chainedScanSource };

const SERIAL: readonly Shape[] = [4096, 1024, 16384].map((quads) => ({ group: 1, quads }));
const PARALLEL: readonly Shape[] = [256, 128, 512].flatMap((group) => [8, 16].map((quads) => ({ group, quads })));
/** A group that looks back waits for others, and a large tile makes up for the wait. */
const CHAINED: Shape = { group: 128, quads: 32 };

/** A padded total for each quad, and the group scan's slots. */
const localBytes = ({ group, quads }: Shape): number => group * (quads + 2) * 5;

/** A software GPU goes serial too: it takes many seconds to compile a kernel with several barriers. */
export const scanTuning: Tunable<Shape> = {
  name: 'kernelport/scan',
  groupOf: ({ group }) => group,
  candidates({ device, ptx }) {
    if (device.type === 'cpu') return SERIAL;
    const shapes = ptx ? [CHAINED, ...PARALLEL] : PARALLEL;
    return [...shapes.filter((shape) => canRun(device, shape.group, localBytes(shape))), SERIAL[0]];
  },
};

async function planScan(job: Job, monoid: Monoid, length: number, exclusive: boolean, inPlace: boolean): Promise<Plan> {
  // The length matters only by whether it passes a tile, which is a power of two.
  const key = `${Math.ceil(Math.log2(length))} ${exclusive} ${inPlace} ${monoidKey(monoid)}`;
  const { shape, method, kernels, totalsKernels } = await job.plan(scanTuning, key, async ({ group, quads }) => {
    const isWide = monoid.element.bits === 64;
    const shape = { group, quads: isWide ? quads / 2 : quads };
    const parallel = job.ptx && !isWide ? 'chained' : 'tiled';
    const method: Plan['method'] = group === 1 ? 'serial' : parallel;
    const build = (EXCLUSIVE: number, IN_PLACE: number): Promise<Kernels> => {
      const defines = { QUADS: shape.quads, EXCLUSIVE, IN_PLACE };
      return buildWithMonoid(job, monoid, group, { name: 'scan', source: SOURCES[method], defines });
    };
    const kernels = await build(Number(exclusive), Number(inPlace));
    const totalsKernels = method !== 'chained' && length > spanOf(shape) ? await build(0, 1) : kernels;
    return { shape, method, kernels, totalsKernels };
  });
  return { monoid, shape, method, kernels, totalsKernels };
}

/** What tells each tile of the tiles before it: their states in a single pass, or else their running totals. */
function linkTiles(job: Job, plan: Plan, kernels: Kernels, input: ComputeBuffer): ComputeBuffer {
  const tiles = Math.ceil(input.length / spanOf(plan.shape));
  if (plan.method === 'chained') {
    const states = job.scratch('ulong', 1 + tiles);
    if (tiles > 1) states.fill(0, job.options);
    return states;
  }
  const totals = job.scratch(plan.monoid.element.name, tiles);
  if (tiles > 1) {
    reduceSpans(job, { kernels, monoid: plan.monoid, shape: plan.shape }, piecesOf(job, input), totals);
    queueScan(job, plan, plan.totalsKernels, totals, totals);
  }
  return totals;
}

/** Both buffers are aligned and not empty. The output is the input itself, or lies apart from it. */
function queueScan(job: Job, plan: Plan, kernels: Kernels, input: ComputeBuffer, output: ComputeBuffer): void {
  const { shape } = plan;
  const tile = spanOf(shape);
  const links = linkTiles(job, plan, kernels, input);
  for (const [piece, start] of job.pieces(output)) {
    const { length } = piece;
    const data = input === output ? [piece] : [piece, input.subarray(start, start + length)];
    const args = [...data, length, plan.monoid.identity, links, start / tile];
    const separateTail = plan.method === 'tiled' && length % tile > 0;
    job.launch(kernels.scan_tiles, args, Math.ceil(length / tile) - Number(separateTail), shape.group);
    if (separateTail) job.launch(kernels.scan_partial_tile, args, 1, shape.group);
  }
}

/** Copies a view that is not aligned, or that overlaps the output only in part, to where the kernels can take it. */
async function scanInto(
  job: Job,
  monoid: Monoid,
  exclusive: boolean,
  input: ComputeBuffer,
  out: ComputeBuffer,
): Promise<void> {
  const output = isAligned(out) ? out : job.scratch(monoid.element.name, out.length);
  const isOutput = input.overlaps(output) && input.byteOffset === output.byteOffset;
  const isUsable = isAligned(input) && !input.overlaps(output);
  const plan = await planScan(job, monoid, input.length, exclusive, !isUsable);
  if (!isOutput && !isUsable) input.copyTo(output, job.options);
  queueScan(job, plan, plan.kernels, isUsable ? input : output, output);
  if (output !== out) output.copyTo(out, job.options);
}

/** Replaces each element by the combination of all up to it. Resolves to the buffer of results once the work is queued. */
export function scan<T extends NumberArray>(
  buffer: ScalarBuffer<T>,
  options: ScanOptions<T> = {},
): Promise<ComputeBuffer<T>> {
  return rejectingMistakes(options, () => {
    const subject = 'The input of scan';
    const element = ELEMENTS[checkType(checkBuffer(buffer, subject), WORD_TYPES, subject)];
    checkKeys(options, ['op', 'exclusive', 'out', ...ALGORITHM_OPTIONS], 'scan');
    const { op = 'sum', out = buffer } = options;
    checkOut(out, element.name, buffer.length, buffer);
    const monoid = monoidOf(op, element);
    const exclusive = checkFlag(options.exclusive, 'exclusive');
    const call = new Call('scan', buffer, options);
    checkArithmetic(element, call.device, 'scan');
    return call.enqueue({ reads: [buffer], overwrites: [out] }, async (job) => {
      if (buffer.length > 0) await scanInto(job, monoid, exclusive, job.view(buffer), job.view(out));
      return out;
    });
  });
}
