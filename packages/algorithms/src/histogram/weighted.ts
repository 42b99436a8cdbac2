/** A histogram with weights. A GPU adds them with atomics where it has those; otherwise each item has a table of its own. */
import type { Argument, ComputeBuffer } from '@kernelport/core';
import type { Element } from '../elements.js';
import { type GroupSize, groupSizes } from '../reduction/group-sizes.js';
import type { Kernels, Tunable } from '../runtime/device-cache.js';
import { isSerial, pieceBytes, roundUp } from '../runtime/devices.js';
import { type Job, pieceOf } from '../runtime/job.js';
import { binArguments, binDefines, binKey, copiesThatFit } from './binning.js';
import type { Bins } from './bins.js';
import { atomicWeightsSource, weightTablesSource } from './weighted-kernels.js';

interface Weights {
  readonly buffer: ComputeBuffer;
  readonly element: Element;
}

interface Plan {
  readonly kernels: Kernels;
  readonly group: number;
  /** The type of the tables' sums, if there are tables. */
  readonly total?: Element['name'];
}

const MAX_COPIES = 32;
/** Each group ends by adding its tally to the result, so there should be no more than fill a GPU a few times. */
const MAX_GROUPS = 1024;
const MIN_ELEMENTS_PER_ITEM = 8;

const MAX_TABLES = 4096;
const MAX_TABLE_BYTES = 2 ** 26;
/** It keeps two threads' tables out of one line of the cache. */
const GAP = 32;
const MIN_TABLE_SPAN = 2048;
/** The most steps of an item that is not a CPU's thread, in one launch. */
const SHORT_LOOP = 8192;

const weightedTuning: Tunable<GroupSize> = {
  name: 'kernelport/weighted-histogram',
  groupOf: ({ group }) => group,
  candidates: ({ device }) => groupSizes(device, [512, 256, 64], 0),
};

function planWeighted(job: Job, bins: Bins, { name, bits, kind }: Element): Plan | Promise<Plan> {
  return job.plan(weightedTuning, `${name} ${binKey(bins)}`, async ({ group }): Promise<Plan> => {
    const defines = binDefines(job, bins);
    const { features } = job.device;
    if (group > 1 && (bits === 32 || features.has('int64-atomics'))) {
      const COPIES = Math.min(MAX_COPIES, copiesThatFit(job, defines.CAPACITY, bits));
      const own = { Weight: name, GROUP: group, COPIES, WEIGHT_BITS: bits, FLOAT_WEIGHTS: Number(kind === 'float') };
      const spec = { name: 'atomic-weights', source: atomicWeightsSource, defines: { ...defines, ...own } };
      return { group, kernels: await job.build(spec) };
    }
    // A bin takes its weights one by one, which a float would round too often.
    const total = name === 'float' && features.has('fp64') ? 'double' : name;
    const own = { CAPACITY: 0, Weight: name, Total: total, GROUP: 1 };
    const spec = { name: 'weight-tables', source: weightTablesSource, defines: { ...defines, ...own } };
    return { group: 1, total, kernels: await job.build(spec) };
  });
}

/** Launches `add_spans` over all of the input, with at most `groups` groups at a time. `rest` ends its arguments. */
function addSpans(
  job: Job,
  plan: Plan,
  columns: readonly ComputeBuffer[],
  span: number,
  groups: number,
  rest: Argument[],
): void {
  const { length } = columns[0];
  const step = Math.min(span * groups, pieceBytes(job.device) / 8);
  for (let start = 0; start < length; start += step) {
    const count = Math.min(step, length - start);
    const pieces = columns.map((column) => pieceOf(column, start, count));
    job.launch(plan.kernels.add_spans, [...pieces, count, span, ...rest], Math.ceil(count / span), plan.group);
  }
}

export async function queueWeighted(
  job: Job,
  input: ComputeBuffer,
  bins: Bins,
  weights: Weights,
  sums: ComputeBuffer,
): Promise<void> {
  const plan = await planWeighted(job, bins, weights.element);
  const { device } = job;
  const columns = [input.as(bins.keys.name), weights.buffer];
  const length = Math.min(input.length, pieceBytes(device) / 8);
  const binArgs = binArguments(job, bins);
  // The bins past the type's highest value stay empty.
  const usedBins = bins.edges?.length ?? bins.count;
  sums.fill(0, job.options);
  if (length === 0) return;
  if (!plan.total) {
    const span = roundUp(length / MAX_GROUPS, plan.group * MIN_ELEMENTS_PER_ITEM);
    return addSpans(job, plan, columns, span, MAX_GROUPS, [...binArgs, sums]);
  }
  const stride = usedBins + GAP;
  const room = Math.min(MAX_TABLE_BYTES, pieceBytes(device)) / 8 / stride;
  const wanted = isSerial(device) ? Math.min(device.computeUnits, length / usedBins) : MAX_TABLES;
  const count = Math.max(1, Math.floor(Math.min(wanted, room, length / MIN_TABLE_SPAN)));
  const span = Math.min(Math.ceil(length / count), isSerial(device) ? length : SHORT_LOOP);
  const tables = job.scratch(plan.total, count * stride - GAP);
  tables.fill(0, job.options);
  addSpans(job, plan, columns, span, count, [...binArgs, stride, tables]);
  const binsPerItem = Math.floor(SHORT_LOOP / (count + 1));
  job.launch(
    plan.kernels.add_tables,
    [tables, count, stride, usedBins, binsPerItem, sums],
    Math.ceil(usedBins / binsPerItem),
    1,
  );
}
