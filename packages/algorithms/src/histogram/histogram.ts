import { type ComputeBuffer, type Device, LimitError } from '@kernelport/core';
import { checkApart, checkBuffer, checkKeys, checkLength, checkOut, checkType } from '../checks.js';
import {
  checkArithmetic,
  ELEMENTS,
  type Element,
  type NumberArray,
  type ScalarBuffer,
  WORD_TYPES,
} from '../elements.js';
import { ALGORITHM_OPTIONS, type AlgorithmOptions, Call, rejectingMistakes } from '../runtime/call.js';
import type { Kernels, Tunable } from '../runtime/device-cache.js';
import { canRun, isSerial, roundUp } from '../runtime/devices.js';
import type { Job } from '../runtime/job.js';
import { binArguments, binDefines, binKey, copiesThatFit } from './binning.js';
import { type BinOptions, type Bins, binsOf, HISTOGRAM_TYPES } from './bins.js';
import { histogramSource } from './kernels.js';
import { queueWeighted } from './weighted.js';

/** Options of `histogram`. */
export interface HistogramOptions extends BinOptions, AlgorithmOptions {
  /** Where the counts go: a buffer of `uint`, one for each bin. By default, a new one. */
  readonly out?: ComputeBuffer<Uint32Array>;
}

/** Options of `histogram` with weights. */
export interface WeightedHistogramOptions<W extends NumberArray = NumberArray> extends BinOptions, AlgorithmOptions {
  /** What each element adds to its bin, in place of 1. */
  readonly weights: ScalarBuffer<W>;
  /** Where the sums go: a buffer of the weights' type, one for each bin. By default, a new one. */
  readonly out?: ComputeBuffer<W>;
}

/** Each item takes up to `loads` times 16 bytes, and a group keeps up to `copies` tallies. */
type HistogramShape = { readonly group: number; readonly loads: number; readonly copies: number };

interface Plan {
  readonly kernels: Kernels;
  readonly group: number;
  /** The elements that one group counts, in a short input and in a long one. */
  readonly shortest: number;
  readonly longest: number;
}

const LOAD_BYTES = 16;
const BYTE_VALUES = 256;
/** A short input is spread over about this many groups, while each item has a few loads to make. */
const ENOUGH_GROUPS = 256;
const FEWEST_LOADS = 4;
/** A fill costs the host more than a launch does, so one group zeroes up to this many counts. */
const MAX_ZEROED_BINS = 4096;
const MAX_LENGTH = 2 ** 32 - 1;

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

function planHistogram(job: Job, bins: Bins): Plan | Promise<Plan> {
  return job.plan(histogramTuning, binKey(bins), async ({ group, loads, copies }) => {
    const defines = binDefines(job, bins);
    const isBytes = bins.keys.bits === 8;
    const isCpu = job.device.type === 'cpu';
    const CAPACITY = isBytes ? BYTE_VALUES : defines.CAPACITY;
    const COPIES = Math.min(copies, copiesThatFit(job, CAPACITY, 32));
    // A search for the bin is too much code to repeat.
    const IN_FLIGHT = isCpu || (bins.edges && !isBytes) ? 1 : 2;
    const kernels = await job.build({
      name: 'histogram',
      source: histogramSource,
      defines: { ...defines, CAPACITY, GROUP: group, COPIES, IN_FLIGHT },
    });
    const perLoad = (group * LOAD_BYTES * 8) / bins.keys.bits;
    // A CPU has too few cores to gain from short spans, each of which clears and adds up a tally.
    const fewestLoads = isCpu || group === 1 ? loads : FEWEST_LOADS;
    return { kernels, group, shortest: perLoad * fewestLoads, longest: perLoad * loads };
  });
}

async function queueHistogram(job: Job, input: ComputeBuffer, bins: Bins, counts: ComputeBuffer): Promise<void> {
  const { kernels, group, shortest, longest } = await planHistogram(job, bins);
  const span = Math.min(longest, roundUp(input.length / ENOUGH_GROUPS, shortest));
  const binArgs = binArguments(job, bins);
  let stale = input.length > 0 && bins.count <= MAX_ZEROED_BINS ? bins.count : 0;
  if (stale === 0) counts.fill(0, job.options);
  for (const [piece] of job.pieces(job.aligned(input.as(bins.keys.name)))) {
    const groups = Math.ceil(piece.length / span);
    if (stale > 0 && groups > 1) job.launch(kernels.count_spans, [piece, 0, span, ...binArgs, counts, stale], 1, group);
    job.launch(
      kernels.count_spans,
      [piece, piece.length, span, ...binArgs, counts, groups > 1 ? 0 : stale],
      groups,
      group,
    );
    stale = 0;
  }
}

function checkWeights(weights: unknown, input: ComputeBuffer, device: Device): Element {
  const buffer = checkBuffer(weights, 'weights', input);
  const element = ELEMENTS[checkType(buffer, WORD_TYPES, 'weights')];
  checkLength(buffer, input.length, 'weights');
  checkArithmetic(element, device, 'histogram with weights');
  return element;
}

/** Sums the weights of the elements in each bin. Resolves to the buffer of sums once the work is queued. */
export function histogram<W extends NumberArray>(
  buffer: ComputeBuffer,
  options: WeightedHistogramOptions<W>,
): Promise<ComputeBuffer<W>>;
/**
 * Counts the elements in each of some bins of equal width. Values outside them, and NaN, are left out. Resolves to the
 * buffer of counts once the work is queued.
 */
export function histogram(buffer: ComputeBuffer, options?: HistogramOptions): Promise<ComputeBuffer<Uint32Array>>;
export function histogram(
  buffer: ComputeBuffer,
  options: Partial<WeightedHistogramOptions> = {},
): Promise<ComputeBuffer> {
  return rejectingMistakes(options, () => {
    const subject = 'The input of histogram';
    const type = checkType(checkBuffer(buffer, subject), HISTOGRAM_TYPES, subject);
    checkKeys(options, ['bins', 'min', 'max', 'weights', 'out', ...ALGORITHM_OPTIONS], 'histogram');
    const { weights, out } = options;
    if (weights === undefined && buffer.length > MAX_LENGTH) {
      throw new LimitError(`${subject} has ${buffer.length} elements, over the ${MAX_LENGTH} that a uint can count`);
    }
    const bins = binsOf(type, options);
    const call = new Call('histogram', buffer, options);
    const element = weights === undefined ? ELEMENTS.uint : checkWeights(weights, buffer, call.device);
    if (out !== undefined) {
      checkOut(out, element.name, bins.count, buffer);
      checkApart(out, buffer, 'out and the input of histogram');
      if (weights) checkApart(out, weights, 'out and the weights of histogram');
    }
    return call.enqueue({ reads: weights ? [buffer, weights] : [buffer], overwrites: out && [out] }, async (job) => {
      const sums = out ? job.view(out) : job.scratch(element.name, bins.count);
      if (weights) await queueWeighted(job, job.view(buffer), bins, { buffer: job.view(weights), element }, sums);
      else await queueHistogram(job, job.view(buffer), bins, sums);
      return out ?? job.keep(sums);
    });
  });
}
