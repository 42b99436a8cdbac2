/** Sorting as a step of a job. */
import type { ComputeBuffer } from '@kernelport/core';
import { type Element, wordType } from '../elements.js';
import { groupScanSource, subGroupSource } from '../group-kernels.js';
import type { Kernels } from '../runtime/device-cache.js';
import { isAligned, type Job } from '../runtime/job.js';
import { chainSource } from './chain-kernels.js';
import { countSource, digitSource, serialScatterSource } from './count-kernels.js';
import { asWords, keyDefines, keySource, type Order, type Payload } from './keys.js';
import { rankSource } from './rank-kernels.js';
import { tiledScatterSource } from './scatter-kernels.js';
import { COUNTING_GROUP, MAX_SHORT_LENGTH, RADIX, type SortShape, sortTuning } from './shapes.js';
import { planShortSort } from './short-sort.js';

/** A job's buffer of keys or values. */
export interface Column {
  readonly buffer: ComputeBuffer;
  readonly element: Element;
}

interface Plan {
  readonly kernels: Kernels;
  readonly group: number;
  readonly tile: number;
  readonly chained: boolean;
}

export const MAX_SORT_LENGTH = 2 ** 31;
const DIGIT_BITS = 8;
/** A tile's state counts keys, and the last tile's padding, in 30 bits. */
const MAX_CHAINED_LENGTH = 2 ** 30 - 2 ** 16;
/** Enough groups of `count_all_digits` to fill a compute unit. Each ends by adding to the same totals. */
const COUNTING_GROUPS_PER_UNIT = 4;

async function buildPasses(
  job: Job,
  shape: SortShape,
  key: Element,
  payload: Payload,
  mayChain: boolean,
): Promise<Plan> {
  const { group, ballots } = shape;
  const chained = shape.chained && mayChain;
  const items = key.bits === 64 || payload === 64 ? Math.floor(shape.items / 2) : shape.items;
  const usesSubGroups = ballots && !job.ptx;
  const steps = [
    usesSubGroups ? subGroupSource : '',
    groupScanSource,
    keySource,
    digitSource,
    chained ? chainSource : countSource,
    group === 1 ? serialScatterSource : rankSource + tiledScatterSource,
  ];
  const kernels = await job.build({
    name: 'sort',
    source: steps.join(''),
    defines: {
      ...keyDefines(key, payload, group),
      T: 'uint',
      COMBINE: 'a + b',
      PTX: Number(job.ptx),
      SUB_GROUPS: Number(usesSubGroups),
      ITEMS: items,
      BALLOTS: Number(ballots),
      CHAINED: Number(chained),
      SPECULATIVE: Number(ballots && payload === 0),
      COUNTING_GROUP,
    },
  });
  return { kernels, group, tile: group * items, chained };
}

/** Counts the digits for all passes at once, and gives the memory in which their tiles look back. */
function startChain(job: Job, { kernels, tile }: Plan, order: Order, keys: ComputeBuffer): ComputeBuffer {
  const tiles = Math.ceil(keys.length / tile);
  const counts = job.scratch('uint', RADIX * (order.key.bits / DIGIT_BITS + 1 + tiles));
  counts.fill(0, job.options);
  const groups = Math.min(tiles, COUNTING_GROUPS_PER_UNIT * job.device.computeUnits);
  job.launch(kernels.count_all_digits, [keys, keys.length, Number(order.descending), counts], groups, COUNTING_GROUP);
  return counts;
}

/**
 * Sorts by the low `bits` of the ordinals. The lists hold aligned buffers of words: the keys, and then any values.
 * `outputs` may be `inputs` if the passes are even in number.
 */
async function queuePasses(
  job: Job,
  order: Order,
  payload: Payload,
  inputs: readonly ComputeBuffer[],
  outputs: readonly ComputeBuffer[],
  bits: number = order.key.bits,
): Promise<void> {
  const { key } = order;
  const { length } = inputs[0];
  const mayChain = length <= MAX_CHAINED_LENGTH;
  const plan = await job.plan(sortTuning, `${key.name} ${payload} ${mayChain}`, (shape) =>
    buildPasses(job, shape, key, payload, mayChain),
  );
  const { kernels, group, chained } = plan;
  const tiles = Math.ceil(length / plan.tile);
  const counts = chained ? startChain(job, plan, order, inputs[0]) : job.scratch('uint', RADIX * (tiles + 1));
  const passes = Math.max(1, Math.ceil(bits / DIGIT_BITS));
  const spares = passes > 1 ? outputs.map((output) => job.scratch(output.type ?? 'uint', length)) : [];
  for (let pass = 0, from = inputs; pass < passes; pass++) {
    const to = (passes - pass) % 2 === 1 ? outputs : spares;
    const args = [from[0], length, pass * DIGIT_BITS, Number(order.descending), counts];
    if (!chained) {
      job.launch(kernels.count_digits, args, tiles, group);
      job.launch(kernels.scan_counts, [counts, tiles], RADIX, group);
    }
    job.launch(kernels.scatter, payload ? [...args, to[0], from[1], to[1]] : [...args, to[0]], tiles, group);
    from = to;
  }
}

const payloadOf = (columns: readonly Column[]): Payload => (columns.at(1)?.element.bits ?? 0) as Payload;
const wordsOf = ({ buffer, element }: Column): ComputeBuffer => asWords(buffer, element.bits);

/** The first column holds the keys, and a second the values. */
export async function sortInPlace(job: Job, columns: readonly Column[], descending: boolean): Promise<void> {
  const [{ buffer, element: key }] = columns;
  const { length } = buffer;
  if (length < 2) return;
  const payload = payloadOf(columns);
  const words = columns.map(wordsOf);
  const short = length <= MAX_SHORT_LENGTH && (await planShortSort(job, key, payload));
  if (short && length <= short.capacity) {
    job.launch(short.kernels.sort_in_place, [length, Number(descending), ...words], 1, short.group);
    return;
  }
  const aligned = words.map((column) => job.aligned(column));
  await queuePasses(job, { key, descending }, payload, aligned, aligned);
  words.forEach((column, i) => {
    if (!isAligned(column)) aligned[i].copyTo(column, job.options);
  });
}

/**
 * Gives sorted copies, in aligned scratch memory, of a job's keys and of the values that move with them, if any.
 * Unsigned keys that are known to be under 2^`bits` take fewer passes.
 */
export async function sortedCopies(job: Job, columns: readonly Column[], bits?: number): Promise<ComputeBuffer[]> {
  const [{ buffer, element: key }] = columns;
  const copies = columns.map(({ element }) => ({ buffer: job.scratch(element.name, buffer.length), element }));
  if (buffer.length > MAX_SHORT_LENGTH) {
    const inputs = columns.map((column) => job.aligned(wordsOf(column)));
    await queuePasses(job, { key, descending: false }, payloadOf(columns), inputs, copies.map(wordsOf), bits);
  } else {
    for (const [i, column] of columns.entries()) column.buffer.copyTo(copies[i].buffer, job.options);
    await sortInPlace(job, copies, false);
  }
  return copies.map((copy) => copy.buffer);
}

/** Gives, in scratch memory, the indices that would sort a buffer of words. */
export async function sortedIndices(job: Job, order: Order, keys: ComputeBuffer): Promise<ComputeBuffer> {
  const { length } = keys;
  const indices = job.scratch('uint', length);
  if (length === 0) return indices;
  const short = length <= MAX_SHORT_LENGTH && (await planShortSort(job, order.key, 'indices'));
  if (short && length <= short.capacity) {
    const args = [keys, length, Number(order.descending), length, null, 0, indices, null];
    job.launch(short.kernels.select_first, args, 1, short.group);
    return indices;
  }
  // The first pass reads no values, so any buffer can stand for them.
  const outputs = [job.scratch(wordType(order.key.bits), length), indices];
  await queuePasses(job, order, 'indices', [job.aligned(keys), indices], outputs);
  return indices;
}
