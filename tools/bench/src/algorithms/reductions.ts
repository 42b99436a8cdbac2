import { histogram, reduce, scan } from '@kernelport/algorithms';
import { checkValues, floatAt } from '../data.js';
import { BLOCK, checkSamples, forEachBlock, sumOver } from './samples.js';
import { count, dispose, type Floats, list, sides, square, type Uints, type Work } from './work.js';

const BINS = 256;
const SUM_TOLERANCE = 1e-5;
const SCAN_TOLERANCE = 1e-4;

/** The sum of the random floats before each block. A pass over them takes a second, so rows share it. */
const sumsBefore = [0];

function sumOfFirst(length: number): number {
  const blocks = Math.floor(length / BLOCK);
  for (let block = sumsBefore.length - 1; block < blocks; block++) {
    sumsBefore.push(sumsBefore[block] + sumOfRun(block * BLOCK, BLOCK));
  }
  return sumsBefore[blocks] + sumOfRun(blocks * BLOCK, length % BLOCK);
}

function sumOfRun(start: number, length: number): number {
  let sum = 0;
  for (let i = start; i < start + length; i++) sum += floatAt(i);
  return sum;
}

const sum: Work<Floats> = {
  ...list(2 ** 28, 'GB/s', 4),
  title: ([n]) => `Sum of ${count(n)} floats`,
  prepare(inputs, [n]) {
    const [x, out] = [inputs.floats(n), inputs.zeros(1)];
    return {
      run: () => reduce(x, { out }),
      check: () => checkSamples('sum', out, { length: 1, at: () => sumOfFirst(n), tolerance: SUM_TOLERANCE }),
    };
  },
};

const sumAndWait: Work<number> = {
  ...list(2 ** 28, 'GB/s', 4),
  title: (shape) => `${sum.title(shape)}, read back`,
  prepare(inputs, [n]) {
    const x = inputs.floats(n);
    return { run: () => reduce(x), check: (total) => checkValues('sum', [total], () => sumOfFirst(n), SUM_TOLERANCE) };
  },
};

const prefixSums: Work<Floats> = {
  ...list(2 ** 28, 'GB/s', 8),
  title: ([n]) => `Scan of ${count(n)} floats`,
  prepare(inputs, [n]) {
    const [x, out] = [inputs.floats(n), inputs.zeros(n)];
    return {
      run: () => scan(x, { out }),
      check: () => checkSamples('scan', out, { length: n, at: (i) => sumOfFirst(i + 1), tolerance: SCAN_TOLERANCE }),
    };
  },
};

function countBytes(length: number): Uint32Array {
  const counts = new Uint32Array(BINS);
  forEachBlock(length / 4, ({ buffer, byteLength }) => {
    const bytes = new Uint8Array(buffer, 0, byteLength);
    for (let i = 0; i < bytes.length; i++) counts[bytes[i]]++;
  });
  return counts;
}

const byteHistogram: Work<Uints> = {
  ...list(2 ** 28, 'GB/s'),
  title: ([n]) => `Histogram of ${count(n)} bytes`,
  prepare(inputs, [n]) {
    const [x, out] = [inputs.words(n / 4).as('uchar'), inputs.words(BINS)];
    return {
      run: () => histogram(x, { out }),
      async check() {
        const expected = countBytes(n);
        checkValues('histogram', await out.read(), (bin) => expected[bin]);
      },
    };
  },
};

function sumAlong(axis: 0 | 1): Work<Floats> {
  return {
    ...square(8192, 'GB/s', 4),
    title: (shape) => `Sum over axis ${axis} of ${sides(shape)} floats`,
    prepare(inputs, [rows, columns]) {
      const x = inputs.floats(rows * columns);
      const options = { shape: [rows, columns], axis } as const;
      const expected =
        axis === 0
          ? { length: columns, at: (column: number) => sumOver(rows, (row) => floatAt(row * columns + column)) }
          : { length: rows, at: (row: number) => sumOfRun(row * columns, columns) };
      return {
        run: () => reduce(x, options),
        check: (sums) => checkSamples('the sums', sums, { ...expected, tolerance: SUM_TOLERANCE }),
        dispose,
      };
    },
  };
}

export const REDUCTIONS = {
  sum,
  sum_and_wait: sumAndWait,
  scan: prefixSums,
  histogram: byteHistogram,
  axis_0: sumAlong(0),
  axis_1: sumAlong(1),
};
