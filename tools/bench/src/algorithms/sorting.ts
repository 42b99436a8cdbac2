import { argsort, sort, topK } from '@kernelport/algorithms';
import { checkValues, floatAt, wordAt } from '../data.js';
import { checkLength, forEachBlock, placesUpTo, readAt } from './samples.js';
import { count, dispose, type Floats, list, type Uints, type Work } from './work.js';

const KEYS_PER_RANGE = 1024;
const TOP = 100;

/** The input's keys that lie in one range of values. */
interface Range {
  /** How many keys are below it. */
  readonly start: number;
  /** Where its keys are in the input, in ascending order. */
  readonly indices: number[];
}

/** Splits the words' values evenly into ranges, and gives some of them, the last included. Floats go as their words do. */
function sampleRanges(length: number): Range[] {
  const bits = Math.max(1, Math.floor(Math.log2(length / KEYS_PER_RANGE)));
  const sizes = new Uint32Array(2 ** bits);
  const isSampled = new Uint8Array(sizes.length);
  const sampled = new Map(placesUpTo(sizes.length - 1).map((range): [number, number[]] => [range, []]));
  for (const range of sampled.keys()) isSampled[range] = 1;
  forEachBlock(length, (words, start) => {
    for (let i = 0; i < words.length; i++) {
      const range = words[i] >>> (32 - bits);
      sizes[range]++;
      if (isSampled[range]) sampled.get(range)?.push(start + i);
    }
  });
  return [...sampled]
    .map(([range, indices]) => ({ start: sizes.subarray(0, range).reduce((sum, size) => sum + size, 0), indices }))
    .filter(({ indices }) => indices.length > 0)
    .sort((a, b) => a.start - b.start);
}

/** `arrange` gives what the result should hold for the keys at some indices. */
async function checkOrder(
  what: string,
  result: Uints,
  n: number,
  arrange: (indices: number[]) => number[],
): Promise<void> {
  checkLength(what, result, n);
  for (const { start, indices } of sampleRanges(n)) {
    const expected = arrange(indices);
    checkValues(`${what} from ${start}`, await readAt(result, start, expected.length), (i) => expected[i]);
  }
}

const sortKeys: Work<Uints> = {
  ...list(2 ** 26, 'G keys/s'),
  title: ([n]) => `Sort of ${count(n)} uint`,
  prepare(inputs, [n]) {
    const [x, keys] = [inputs.words(n), inputs.words(n)];
    return {
      // The sort is in place, so each run needs a fresh copy, which is timed.
      run() {
        x.copyTo(keys);
        return sort(keys);
      },
      check: () => checkOrder('sort', keys, n, (indices) => indices.map((i) => wordAt(i)).sort((a, b) => a - b)),
    };
  },
};

const sortIndices: Work<Uints> = {
  ...list(2 ** 26, 'G keys/s'),
  title: ([n]) => `argsort of ${count(n)} floats`,
  prepare(inputs, [n]) {
    const x = inputs.floats(n);
    return {
      run: () => argsort(x),
      check: (order) => checkOrder('argsort', order, n, (indices) => indices.sort((a, b) => floatAt(a) - floatAt(b))),
      dispose,
    };
  },
};

const largest: Work<{ readonly values: Floats; readonly indices: Uints }> = {
  ...list(2 ** 26, 'G keys/s'),
  // The highest range must hold all of the largest keys, even in a run that is scaled down.
  shapeAt: (share) => [Math.max(KEYS_PER_RANGE, Math.ceil(2 ** 26 * share)), TOP],
  small: [1000, 10],
  title: ([n, k]) => `Top ${k} of ${count(n)} floats`,
  prepare(inputs, [n, k]) {
    const x = inputs.floats(n);
    return {
      run: () => topK(x, k),
      async check({ values, indices }) {
        const [highest] = sampleRanges(n).slice(-1);
        const expected = highest.indices.sort((a, b) => floatAt(b) - floatAt(a));
        checkLength('topK', indices, k);
        checkValues('The indices of topK', await indices.read(), (i) => expected[i]);
        checkValues('The values of topK', await values.read(), (i) => floatAt(expected[i]));
      },
      dispose({ values, indices }) {
        values.dispose();
        indices.dispose();
      },
    };
  },
};

export const SORTING = { sort: sortKeys, argsort: sortIndices, top_k: largest };
