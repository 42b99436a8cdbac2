import type { BufferOf, ComputeBuffer, ScalarName } from '@kernelport/core';
import { checkBuffer, checkFits, checkKeys, checkLength, checkType } from '../checks.js';
import {
  ALL_TYPES,
  checkArithmetic,
  ELEMENTS,
  type Element,
  type NumberArray,
  type ScalarBuffer,
  WORD_TYPES,
} from '../elements.js';
import { type Monoid, monoidOf } from '../operator.js';
import { ALGORITHM_OPTIONS, Call, rejectingMistakes } from '../runtime/call.js';
import { isSerial } from '../runtime/devices.js';
import type { Job } from '../runtime/job.js';
import { combineRepeats } from './hashing.js';
import { convertKeys, type Entries, measureKeys } from './keys.js';
import type { ReduceOptions } from './reduce.js';
import { reduceRuns } from './runs.js';
import { reduceInTables } from './tables.js';

/** The arrays of the types that keys may have. */
type KeyArray = NumberArray | Int8Array | Uint8Array | Int16Array | Uint16Array;
type KeyBuffer<K extends KeyArray> = ComputeBuffer<K> & BufferOf<Exclude<ScalarName, 'half'>>;

/** What `reduceByKey` resolves to: two new buffers, with an element for each distinct key. */
export interface KeyedTotals<K extends KeyArray = KeyArray, V extends NumberArray = NumberArray> {
  /** In ascending order. */
  readonly keys: ComputeBuffer<K>;
  readonly values: ComputeBuffer<V>;
}

const MAX_LENGTH = 2 ** 31;

async function entriesOf(
  job: Job,
  given: ComputeBuffer,
  element: Element,
  values: ComputeBuffer,
  monoid: Monoid,
): Promise<Entries> {
  if (given.length === 0) return { keys: job.scratch(element.name, 0), values: job.scratch(monoid.element.name, 0) };
  if (element.bits < 32) {
    const words = await convertKeys(job, given, element, ELEMENTS.int);
    const wide = await entriesOf(job, words, ELEMENTS.int, values, monoid);
    return { keys: await convertKeys(job, wide.keys.as('int'), ELEMENTS.int, element), values: wide.values };
  }
  const keys = await measureKeys(job, given, element);
  const entries = await reduceInTables(job, keys, values, monoid);
  if (entries) return entries;
  const fewer = isSerial(job.device) && (await combineRepeats(job, keys, values, monoid));
  if (fewer) return reduceRuns(job, { ...keys, buffer: fewer.keys }, fewer.values, monoid);
  return reduceRuns(job, keys, values, monoid);
}

/**
 * Combines the values of each distinct key, in their order. The keys may come in any order. 0 and -0 are one key, and so
 * are all NaNs, which come last. Resolves once the count of keys is known.
 */
export function reduceByKey<K extends KeyArray, V extends NumberArray>(
  keys: KeyBuffer<K>,
  values: ScalarBuffer<V>,
  options: ReduceOptions = {},
): Promise<KeyedTotals<K, V>> {
  return rejectingMistakes(options, () => {
    const [keysSubject, valuesSubject] = ['The key buffer of reduceByKey', 'The value buffer of reduceByKey'];
    const key = ELEMENTS[checkType(checkBuffer(keys, keysSubject), ALL_TYPES, keysSubject)];
    const element = ELEMENTS[checkType(checkBuffer(values, valuesSubject, keys), WORD_TYPES, valuesSubject)];
    checkLength(values, keys.length, valuesSubject);
    checkKeys(options, ['op', ...ALGORITHM_OPTIONS], 'reduceByKey');
    const { op = 'sum' } = options;
    const monoid = monoidOf(op, element);
    const call = new Call('reduceByKey', keys, options);
    checkArithmetic(element, call.device, 'reduceByKey');
    checkFits(keys, call.device, MAX_LENGTH, keysSubject);
    checkFits(values, call.device, MAX_LENGTH, valuesSubject);
    return call.enqueue({ reads: [keys, values] }, async (job) => {
      const entries = await entriesOf(job, job.view(keys), key, job.view(values), monoid);
      return { keys: job.keep(entries.keys.as(key.name)), values: job.keep(entries.values) } as KeyedTotals<K, V>;
    });
  });
}
