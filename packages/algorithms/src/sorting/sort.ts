import type { ComputeBuffer } from '@kernelport/core';
import { checkApart, checkBuffer, checkFits, checkFlag, checkKeys, checkLength, checkType } from '../checks.js';
import { ELEMENTS, type NumberArray, type ScalarBuffer, WORD_TYPES } from '../elements.js';
import { ALGORITHM_OPTIONS, type AlgorithmOptions, Call, rejectingMistakes } from '../runtime/call.js';
import { asWords } from './keys.js';
import { type Column, MAX_SORT_LENGTH, sortedIndices, sortInPlace } from './radix-sort.js';

/** Options of `argsort`. */
export interface ArgsortOptions extends AlgorithmOptions {
  /** Puts the greatest key first. Equal keys still keep their order. */
  readonly descending?: boolean;
}

/** Options of `sort`. */
export interface SortOptions extends ArgsortOptions {
  /** Moves with the keys: a buffer of the same length, of any 32-bit or 64-bit scalar type. */
  readonly values?: ComputeBuffer<NumberArray>;
}

/**
 * Sorts in place, by default in ascending order; equal keys keep their order. As in `Float32Array.sort`, -0 is less than
 * 0, and NaN is the greatest. Resolves once the work is queued.
 */
export function sort<T extends NumberArray>(
  keys: ScalarBuffer<T>,
  options: SortOptions = {},
): Promise<ComputeBuffer<T>> {
  return rejectingMistakes(options, () => {
    const subject = 'The input of sort';
    const key = ELEMENTS[checkType(checkBuffer(keys, subject), WORD_TYPES, subject)];
    checkKeys(options, ['values', 'descending', ...ALGORITHM_OPTIONS], 'sort');
    const descending = checkFlag(options.descending, 'descending');
    const call = new Call('sort', keys, options);
    checkFits(keys, call.device, MAX_SORT_LENGTH, subject);
    const columns: Column[] = [{ buffer: keys, element: key }];
    if (options.values !== undefined) {
      const buffer = checkBuffer(options.values, 'values', keys);
      columns.push({ buffer, element: ELEMENTS[checkType(buffer, WORD_TYPES, 'values')] });
      checkLength(buffer, keys.length, 'values');
      checkFits(buffer, call.device, MAX_SORT_LENGTH, 'values');
      checkApart(keys, buffer, 'The keys and values of sort');
    }
    return call.enqueue({ writes: columns.map(({ buffer }) => buffer) }, async (job) => {
      const views = columns.map(({ buffer, element }) => ({ buffer: job.view(buffer), element }));
      await sortInPlace(job, views, descending);
      return keys;
    });
  });
}

/** Gives the indices of the keys in the order of `sort`, and leaves the keys as they are. Resolves once the work is queued. */
export function argsort(
  keys: ScalarBuffer<NumberArray>,
  options: ArgsortOptions = {},
): Promise<ComputeBuffer<Uint32Array>> {
  return rejectingMistakes(options, () => {
    const subject = 'The input of argsort';
    const key = ELEMENTS[checkType(checkBuffer(keys, subject), WORD_TYPES, subject)];
    checkKeys(options, ['descending', ...ALGORITHM_OPTIONS], 'argsort');
    const order = { key, descending: checkFlag(options.descending, 'descending') };
    const call = new Call('argsort', keys, options);
    checkFits(keys, call.device, MAX_SORT_LENGTH, subject);
    return call.enqueue({ reads: [keys] }, async (job) => {
      const indices = await sortedIndices(job, order, asWords(job.view(keys), key.bits));
      return job.keep(indices) as ComputeBuffer<Uint32Array>;
    });
  });
}
