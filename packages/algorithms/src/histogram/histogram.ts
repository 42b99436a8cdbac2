import { type ComputeBuffer, LimitError } from '@kernelport/core';
import { checkApart, checkBuffer, checkKeys, checkOut, checkType, ignore } from '../checks.js';
import { ALGORITHM_OPTIONS, type AlgorithmOptions, Call, rejectingMistakes } from '../runtime/call.js';
import type { Defines, Kernels, Tunable } from '../runtime/device-cache.js';
import { canRun, floorToPowerOfTwo, isSerial } from '../runtime/devices.js';
import type { Job } from '../runtime/job.js';
import { type BinOptions, type Bins, binsOf, HISTOGRAM_TYPES } from './bins.js';
import { histogramSource } from './kernels.js';

/** Options of `histogram`. */
export interface HistogramOptions extends BinOptions, AlgorithmOptions {
  /** Where the counts go: a buffer of `uint`, one for each bin. By default, a new one. */
  readonly out?: ComputeBuffer<Uint32Array>;
}

/** Each item takes `loads` times 16 bytes, and a group keeps up to `copies` tallies. */
type HistogramShape = { readonly group: number; readonly loads: number; readonly copies: number };

interface Plan {
  readonly kernels: Kernels;
  readonly group: number;
  /** The elements that one group counts. */
  readonly span: number;
}

const LOAD_BYTES = 16;
const MAX_LENGTH = 2 ** 32 - 1;
const MIN_CAPACITY = 256;

const SERIAL: readonly HistogramShape[] = [16384, 4096, 65536].map((loads) => ({ group: 1, loads, copies: 1 }));
const SMALL_GROUPS: readonly HistogramShape[] = [64, 16].map((group) => ({ group, loads: 64, copies: 1 }));
const PARALLEL: readonly HistogramShape[] = [1024, 512, 256].flatMap((group) =>
  [32, 4].flatMap((copies) => [32, 8, 16].map((loads) => ({ group, loads, copies }))),
);

export const histogramTuning: Tunable<HistogramShape> = {
  name: 'kernelport/histogram',
  groupOf: ({ group }) => group,
  candidates({ device }) {
    if (device.type === 'cpu') return isSerial(device) ? SERIAL : SMALL_GROUPS;
    const shapes = [...PARALLEL, ...SMALL_GROUPS, SERIAL[0]];
    return shapes.filter(({ group }) => canRun(device, group, 0));
  },
};

/** What a histogram's program depends on, besides its shape. */
function definesOf({ keys, isFloat, lowest, highest, edges, count }: Bins): Defines & { CAPACITY: number } {
  return {
    T: keys.name,
    BITS: keys.bits,
    IS_FLOAT: Number(isFloat),
    UNIT_BINS: Number(!edges),
    WHOLE_RANGE: Number(lowest === keys.lowest && highest === keys.highest),
    // Rounded up, so that few programs serve all counts of bins.
    CAPACITY: Math.max(MIN_CAPACITY, 2 ** Math.ceil(Math.log2(count))),
  };
}

function planHistogram(job: Job, bins: Bins): Plan | Promise<Plan> {
  const defines = definesOf(bins);
  return job.plan(histogramTuning, Object.values(defines).join(), async ({ group, loads, copies }) => {
    const room = job.device.limits.localMemoryBytes / (defines.CAPACITY * Uint32Array.BYTES_PER_ELEMENT);
    const HAS_DOUBLE = Number(job.device.features.has('fp64'));
    const COPIES = room < 1 ? 0 : Math.min(copies, floorToPowerOfTwo(room));
    const kernels = await job.build({
      name: 'histogram',
      source: histogramSource,
      defines: { ...defines, GROUP: group, HAS_DOUBLE, COPIES },
    });
    return { kernels, group, span: (group * loads * LOAD_BYTES * 8) / bins.keys.bits };
  });
}

async function queueHistogram(job: Job, input: ComputeBuffer, bins: Bins, counts: ComputeBuffer): Promise<void> {
  const { kernels, group, span } = await planHistogram(job, bins);
  const { keys, lowest, highest, firstBin, scale, edges } = bins;
  const edgeBuffer = job.scratch(keys.name, edges?.length ?? 1);
  // A write that fails spoils the counts, which then report it.
  if (edges) edgeBuffer.write(edges, job.options).catch(ignore);
  counts.fill(0, job.options);
  const usedBins = edges?.length ?? bins.count;
  for (const [piece] of job.pieces(job.aligned(input.as(keys.name)))) {
    const args = [piece, piece.length, span, lowest, highest, usedBins, firstBin, scale, edgeBuffer, counts];
    job.launch(kernels.count_spans, args, Math.ceil(piece.length / span), group);
  }
}

/**
 * Counts the elements in each of some bins of equal width. Values outside them, and NaN, are left out. Resolves to the
 * buffer of counts once the work is queued.
 */
export function histogram(buffer: ComputeBuffer, options: HistogramOptions = {}): Promise<ComputeBuffer<Uint32Array>> {
  return rejectingMistakes(options, () => {
    const subject = 'The input of histogram';
    const type = checkType(checkBuffer(buffer, subject), HISTOGRAM_TYPES, subject);
    checkKeys(options, ['bins', 'min', 'max', 'out', ...ALGORITHM_OPTIONS], 'histogram');
    if (buffer.length > MAX_LENGTH) {
      throw new LimitError(`${subject} has ${buffer.length} elements, over the ${MAX_LENGTH} that a uint can count`);
    }
    const bins = binsOf(type, options);
    const call = new Call('histogram', buffer, options);
    const { out = buffer.context.createBuffer('uint', bins.count, { device: call.device }) } = options;
    checkOut(out, 'uint', bins.count, buffer);
    checkApart(out, buffer, 'out and the input of histogram');
    return call.enqueue({ reads: [buffer], overwrites: [out] }, async (job) => {
      await queueHistogram(job, job.view(buffer), bins, job.view(out));
      return out;
    });
  });
}
