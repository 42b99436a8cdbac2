import type { ComputeBuffer } from '@kernelport/core';
import { checkApart, checkBuffer, checkFits, checkKeys, checkLength, checkType } from '../checks.js';
import { ELEMENTS, type Element, type NumberArray, type ScalarBuffer, WORD_TYPES } from '../elements.js';
import { subGroupSource } from '../group-kernels.js';
import { monoidOf } from '../operator.js';
import { monoidDefines } from '../reduction/reduce.js';
import { ALGORITHM_OPTIONS, type AlgorithmOptions, Call, rejectingMistakes } from '../runtime/call.js';
import type { Kernels } from '../runtime/device-cache.js';
import { isAligned, type Job } from '../runtime/job.js';
import { RADIX, type SortShape, sortTuning } from './shapes.js';
import { serialSortSource, tiledSortSource } from './sort-kernels.js';

/** Options of `sort`. */
export interface SortOptions extends AlgorithmOptions {
  /** Moves with the keys: a buffer of the same length, of any 32-bit or 64-bit scalar type. */
  readonly values?: ComputeBuffer<NumberArray>;
}

export interface Column {
  readonly buffer: ComputeBuffer;
  readonly element: Element;
}

const DIGIT_BITS = 8;
const MAX_LENGTH = 2 ** 31;
const COUNTING = monoidOf('sum', ELEMENTS.uint);

/** A buffer seen as unsigned words, and one like it in scratch memory. Passes go back and forth between them. */
function pairOf(job: Job, { buffer, element }: Column): ComputeBuffer[] {
  const type = element.bits === 64 ? 'ulong' : 'uint';
  return [job.aligned(buffer.as(type)), job.scratch(type, buffer.length)];
}

async function buildSort(
  job: Job,
  shape: SortShape,
  key: Element,
  valueBits: number,
): Promise<{ kernels: Kernels; group: number; tile: number }> {
  const { group, ballots } = shape;
  const isWide = key.bits === 64 || valueBits === 64;
  const items = isWide ? shape.items / 2 : shape.items;
  const usesSubGroups = ballots && !job.ptx;
  const tiledSource = usesSubGroups ? subGroupSource + tiledSortSource : tiledSortSource;
  const kernels = await job.build({
    name: 'sort',
    source: group === 1 ? serialSortSource : tiledSource,
    defines: {
      ...monoidDefines(job, COUNTING, group),
      KEY_BITS: key.bits,
      KEY_KIND: key.kind.toUpperCase(),
      VALUE_BITS: valueBits,
      ITEMS: items,
      BALLOTS: Number(ballots),
      SUB_GROUPS: Number(usesSubGroups),
    },
  });
  return { kernels, group, tile: group * items };
}

/** The first column holds the keys, and a second the values. */
export async function queueSort(job: Job, columns: readonly Column[]): Promise<void> {
  const { length } = columns[0].buffer;
  const key = columns[0].element;
  const valueBits = columns.at(1)?.element.bits ?? 0;
  const { kernels, group, tile } = await job.plan(sortTuning, `${key.name} ${valueBits}`, (shape) =>
    buildSort(job, shape, key, valueBits),
  );
  const tiles = Math.ceil(length / tile);
  const counts = job.scratch('uint', RADIX * (tiles + 1));
  const pairs = columns.map((column) => pairOf(job, column));
  const [keys, values = []] = pairs;
  for (let shift = 0; shift < key.bits; shift += DIGIT_BITS) {
    job.launch(kernels.count_digits, [keys[0], length, shift, counts], tiles, group);
    job.launch(kernels.scan_counts, [counts, tiles], RADIX, group);
    job.launch(kernels.scatter, [keys[0], length, shift, counts, keys[1], ...values], tiles, group);
    for (const pair of pairs) pair.reverse();
  }
  // The passes are even in number, so only a view that had to be aligned still has to be copied back.
  columns.forEach(({ buffer, element }, i) => {
    if (!isAligned(buffer)) pairs[i][0].as(element.name).copyTo(buffer, job.options);
  });
}

/**
 * Sorts in place and in ascending order; equal keys keep their order. Floats go as in `Float32Array.sort`: -0 before 0,
 * and NaN last. Resolves once the work is queued.
 */
export function sort<T extends NumberArray>(
  keys: ScalarBuffer<T>,
  options: SortOptions = {},
): Promise<ComputeBuffer<T>> {
  return rejectingMistakes(options, () => {
    const subject = 'The input of sort';
    const key = ELEMENTS[checkType(checkBuffer(keys, subject), WORD_TYPES, subject)];
    checkKeys(options, ['values', ...ALGORITHM_OPTIONS], 'sort');
    const call = new Call('sort', keys, options);
    checkFits(keys, call.device, MAX_LENGTH, subject);
    const columns: Column[] = [{ buffer: keys, element: key }];
    if (options.values !== undefined) {
      const buffer = checkBuffer(options.values, 'values', keys);
      columns.push({ buffer, element: ELEMENTS[checkType(buffer, WORD_TYPES, 'values')] });
      checkLength(buffer, keys.length, 'values');
      checkFits(buffer, call.device, MAX_LENGTH, 'values');
      checkApart(keys, buffer, 'The keys and values of sort');
    }
    return call.enqueue({ writes: columns.map(({ buffer }) => buffer) }, async (job) => {
      const views = columns.map(({ buffer, element }) => ({ buffer: job.view(buffer), element }));
      if (keys.length > 1) await queueSort(job, views);
      return keys;
    });
  });
}
