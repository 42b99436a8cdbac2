/**
 * The first k keys of a sort lie in the k chunks whose own first keys come first: for a key in any other chunk, each of
 * those k has one that goes before it. So one pass finds each chunk's best key, the same method picks k of those, and
 * only their chunks are sorted. The work does not depend on the keys' values, and the host reads nothing.
 */
import type { ComputeBuffer } from '@kernelport/core';
import { checkBuffer, checkCount, checkFits, checkFlag, checkKeys, checkType } from '../checks.js';
import { ELEMENTS, type NumberArray, type ScalarBuffer, WORD_TYPES, wordType } from '../elements.js';
import { groupSource } from '../group-kernels.js';
import { ALGORITHM_OPTIONS, type AlgorithmOptions, Call, rejectingMistakes } from '../runtime/call.js';
import type { Kernels, Tunable } from '../runtime/device-cache.js';
import { canRun } from '../runtime/devices.js';
import type { Job } from '../runtime/job.js';
import { asWords, keyDefines, keySource, type Order } from './keys.js';
import { MAX_SORT_LENGTH, sortedIndices, sortInPlace } from './radix-sort.js';
import { planShortSort, type ShortPlan } from './short-sort.js';
import { topKSource } from './top-k-kernels.js';

/** Options of `topK`. */
export interface TopKOptions extends AlgorithmOptions {
  /** Takes the least elements in place of the greatest. */
  readonly smallest?: boolean;
}

/** The result of `topK`: two new buffers of k elements, best first. */
export interface TopKResult<T extends NumberArray = NumberArray> {
  readonly values: ComputeBuffer<T>;
  /** Where each of the values is in the input. */
  readonly indices: ComputeBuffer<Uint32Array>;
}

interface Plan {
  readonly kernels: Kernels;
  readonly group: number;
  /** How many elements a group takes. */
  readonly span: number;
}

/** What all the levels of one call share. */
interface Search {
  readonly job: Job;
  readonly order: Order;
  readonly k: number;
  readonly short: ShortPlan;
  /** Each level leaves its k best keys here, as words. The input's own level is the last to do so. */
  readonly values: ComputeBuffer;
}

const MIN_CHUNK_BITS = 2;
const MAX_CHUNK_BITS = 8;
/** As MIN_CHUNK in `select_first`. Smaller chunks would take too many levels. */
const MIN_SHORT_CHUNK_BITS = 3;
/** On a GPU, a sort of this many keys takes less time than the launches of another level. */
const GPU_SORT_LENGTH = 2 ** 20;

const topKTuning: Tunable<{ readonly group: number; readonly quads: number }> = {
  name: 'kernelport/top-k',
  groupOf: ({ group }) => group,
  candidates({ device }) {
    const serial = { group: 1, quads: 4096 };
    return device.type !== 'cpu' && canRun(device, 256, 2 ** 14) ? [{ group: 256, quads: 4 }, serial] : [serial];
  },
};

function planTopK({ job, order: { key } }: Search): Plan | Promise<Plan> {
  return job.plan(topKTuning, key.name, async ({ group, quads }) => {
    const defines = { ...keyDefines(key, 0, group), QUADS: quads };
    const kernels = await job.build({ name: 'top-k', source: groupSource + keySource + topKSource, defines });
    return { kernels, group, span: group * quads * 4 };
  });
}

const chunkBitsUpTo = (size: number): number => Math.min(MAX_CHUNK_BITS, Math.floor(Math.log2(size)));

/** Gives the numbers of the k best chunks, best first. */
async function selectChunks(search: Search, keys: ComputeBuffer, chunkBits: number): Promise<ComputeBuffer> {
  const { job, order } = search;
  const { kernels, group, span } = await planTopK(search);
  const best = job.scratch(wordType(order.key.bits), Math.ceil(keys.length / 2 ** chunkBits));
  const args = [job.aligned(keys), keys.length, Number(order.descending), chunkBits, best];
  job.launch(kernels.best_of_chunks, args, Math.ceil(keys.length / span), group);
  return select(search, best);
}

/** Where k chunks fit in one group, a single launch gathers and sorts them. */
async function selectInGroup(
  search: Search,
  keys: ComputeBuffer,
  chunkBits: number,
  indices: ComputeBuffer,
): Promise<void> {
  const { job, order, k, short, values } = search;
  const chunks = chunkBits > 0 ? await selectChunks(search, keys, chunkBits) : null;
  const args = [keys, keys.length, Number(order.descending), k, chunks, chunkBits, indices, values];
  job.launch(short.kernels.select_first, args, 1, short.group);
}

async function selectBySorting(
  search: Search,
  keys: ComputeBuffer,
  chunkBits: number,
  indices: ComputeBuffer,
): Promise<void> {
  const { job, order, k, values } = search;
  const { kernels, group, span } = await planTopK(search);
  const chunks = chunkBits > 0 ? await selectChunks(search, keys, chunkBits) : null;
  let positions: ComputeBuffer;
  if (chunks) {
    // Ties go to the lower index, so the chunks must be taken in order.
    await sortInPlace(job, [{ buffer: chunks, element: ELEMENTS.uint }], false);
    const gathered = job.scratch(wordType(order.key.bits), k * 2 ** chunkBits);
    const args = [keys, keys.length, Number(order.descending), chunks, chunkBits, gathered.length, gathered];
    job.launch(kernels.gather_chunks, args, Math.ceil(gathered.length / span), group);
    positions = await sortedIndices(job, order, gathered);
  } else {
    positions = await sortedIndices(job, order, keys);
  }
  const args = [keys, positions, k, chunks, chunkBits, indices, values];
  job.launch(kernels.take_first, args, Math.ceil(k / span), group);
}

/** Gives the indices of the first k of a buffer of words, in scratch memory. */
async function select(search: Search, keys: ComputeBuffer): Promise<ComputeBuffer> {
  const { job, k, short } = search;
  const { length } = keys;
  const indices = job.scratch('uint', k);
  // This size of chunk leaves as many keys in k chunks as there are chunks.
  const evenBits = chunkBitsUpTo(Math.sqrt(length / k));
  const shortBits = chunkBitsUpTo(short.capacity / k);
  if (length <= short.capacity) {
    await selectInGroup(search, keys, 0, indices);
  } else if (shortBits >= MIN_SHORT_CHUNK_BITS) {
    await selectInGroup(search, keys, Math.min(shortBits, Math.max(MIN_CHUNK_BITS, evenBits + 1)), indices);
  } else {
    const sortsAll = evenBits < MIN_CHUNK_BITS || (job.device.type !== 'cpu' && length <= GPU_SORT_LENGTH);
    await selectBySorting(search, keys, sortsAll ? 0 : evenBits, indices);
  }
  return indices;
}

/**
 * Gives the k greatest elements and their indices, best first; the lower index wins a tie. As in `sort`, -0 is less than
 * 0, and NaN is the greatest. Resolves once the work is queued.
 */
export function topK<T extends NumberArray>(
  buffer: ScalarBuffer<T>,
  k: number,
  options: TopKOptions = {},
): Promise<TopKResult<T>> {
  return rejectingMistakes(options, () => {
    const subject = 'The input of topK';
    const key = ELEMENTS[checkType(checkBuffer(buffer, subject), WORD_TYPES, subject)];
    checkCount(k, 'k', 0, buffer.length);
    checkKeys(options, ['smallest', ...ALGORITHM_OPTIONS], 'topK');
    const order = { key, descending: !checkFlag(options.smallest, 'smallest') };
    const call = new Call('topK', buffer, options);
    checkFits(buffer, call.device, MAX_SORT_LENGTH, subject);
    return call.enqueue({ reads: [buffer] }, async (job) => {
      const values = job.scratch(key.name, k);
      if (k === 0) return { values: job.keep(values), indices: job.keep(job.scratch('uint', 0)) } as TopKResult<T>;
      const short = await planShortSort(job, key, 'indices');
      const search = { job, order, k, short, values: asWords(values, key.bits) };
      const indices = await select(search, asWords(job.view(buffer), key.bits));
      return { values: job.keep(values), indices: job.keep(indices) } as TopKResult<T>;
    });
  });
}
