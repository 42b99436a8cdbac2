import { filter, map, mapReduce } from '@kernelport/algorithms';
import { checkValues, floatAt } from '../data.js';
import { BLOCK, checkLength, checkSamples, forEachBlock, placesUpTo, readAt } from './samples.js';
import { count, dispose, type Floats, list, type Work } from './work.js';

export const MAP_EXPRESSION = 'sqrt(a * a + b * b) * exp(-c) + 1';
const TOLERANCE = 1e-5;

const add: Work<Floats> = {
  ...list(2 ** 26, 'GB/s', 12),
  title: ([n]) => `map a + b of ${count(n)} floats`,
  prepare(inputs, [n]) {
    const [a, b] = [1, 2].map((seed) => inputs.floats(n, seed));
    const at = (i: number): number => Math.fround(floatAt(i, 1) + floatAt(i, 2));
    return {
      run: () => map({ a, b }, 'a + b'),
      check: (sums) => checkSamples('map', sums, { length: n, at }),
      dispose,
    };
  },
};

const fusedMap: Work<Floats> = {
  ...list(2 ** 26, 'GB/s', 16),
  title: ([n]) => `map of 3 × ${count(n)} floats`,
  prepare(inputs, [n]) {
    const [a, b, c] = [1, 2, 3].map((seed) => inputs.floats(n, seed));
    const at = (i: number): number => Math.hypot(floatAt(i, 1), floatAt(i, 2)) * Math.exp(-floatAt(i, 3)) + 1;
    return {
      run: () => map({ a, b, c }, MAP_EXPRESSION),
      check: (result) => checkSamples('map', result, { length: n, at, tolerance: TOLERANCE }),
      dispose,
    };
  },
};

function squaredDistance(length: number): number {
  let sum = 0;
  for (let i = 0; i < length; i++) {
    const difference = floatAt(i, 1) - floatAt(i, 2);
    sum += difference * difference;
  }
  return sum;
}

const fusedSum: Work<Floats> = {
  ...list(2 ** 26, 'GB/s', 8),
  title: ([n]) => `mapReduce of 2 × ${count(n)} floats`,
  prepare(inputs, [n]) {
    const [a, b, out] = [inputs.floats(n, 1), inputs.floats(n, 2), inputs.zeros(1)];
    return {
      run: () => mapReduce({ a, b }, '(a - b) * (a - b)', { out }),
      check: () => checkSamples('mapReduce', out, { length: 1, at: () => squaredDistance(n), tolerance: TOLERANCE }),
    };
  },
};

/** Checks the count, and what some blocks of the input keep. A random float is below a half if its word's top bit is 0. */
async function checkKept(kept: Floats, length: number): Promise<void> {
  const keptBefore = [0];
  forEachBlock(length, (words, start) => {
    let dropped = 0;
    for (let i = 0; i < words.length; i++) dropped += words[i] >>> 31;
    keptBefore.push(keptBefore[start / BLOCK] + words.length - dropped);
  });
  checkLength('filter', kept, keptBefore[keptBefore.length - 1]);
  for (const block of placesUpTo(keptBefore.length - 2)) {
    const start = block * BLOCK;
    const input = Array.from({ length: Math.min(BLOCK, length - start) }, (_, i) => floatAt(start + i));
    const expected = input.filter((value) => value < 0.5);
    if (expected.length === 0) continue;
    checkValues(`filter from ${start}`, await readAt(kept, keptBefore[block], expected.length), (i) => expected[i]);
  }
}

const keepHalf: Work<Floats> = {
  ...list(2 ** 28, 'G elements/s'),
  title: ([n]) => `filter of ${count(n)} floats, half kept`,
  prepare(inputs, [n]) {
    const x = inputs.floats(n);
    return { run: () => filter({ x, t: 0.5 }, 'x < t'), check: (kept) => checkKept(kept, n), dispose };
  },
};

export const ELEMENTWISE = { add, map: fusedMap, map_reduce: fusedSum, filter: keepHalf };
