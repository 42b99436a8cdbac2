/** The work of the algorithms suite: random data, a way to run on it, and a check of the result. */
import { histogram, matmul, reduce, scan, sort } from '@kernelport/algorithms';
import type { ComputeContext } from '@kernelport/core';
import { checkValues, randomFloats, randomUints } from './data.js';

export type WorkName = 'sum' | 'sum_and_wait' | 'scan' | 'sort' | 'histogram' | 'matmul';

interface Prepared {
  run(): Promise<unknown>;
  /** Throws unless the latest run gave the right result. */
  check(): Promise<void>;
}

export interface Work {
  readonly unit: string;
  /** The size when the run is not scaled down. */
  readonly size: number;
  /** How the amount of work grows with the size. */
  readonly power: number;
  title(size: number): string;
  /** In thousand millions of the unit's bytes, keys or operations. */
  amount(size: number): number;
  prepare(context: ComputeContext, size: number): Prepared;
}

const BINS = 256;
const MATMUL_SAMPLES = 256;
const FLOAT_TOLERANCE = 1e-4;

function count(size: number): string {
  return Number.isInteger(Math.log2(size)) ? `2^${Math.log2(size)}` : `${(size / 1e6).toPrecision(3)} million`;
}

let floats = new Float32Array(0);

/** Making a gibibyte takes seconds, so sums and scans share it. */
function sharedFloats(size: number): Float32Array {
  if (floats.length < size) floats = randomFloats(size);
  return floats.subarray(0, size);
}

function checkPrefixSums(sums: Float32Array, data: Float32Array): void {
  let expected = 0;
  for (let i = 0; i < data.length; i++) {
    expected += data[i];
    if (Math.abs(sums[i] - expected) <= FLOAT_TOLERANCE * expected) continue;
    throw new Error(`scan: element ${i} is ${sums[i]}, and should be ${expected}`);
  }
}

function total(data: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < data.length; i++) sum += data[i];
  return sum;
}

function countBytes(data: Uint8Array): Uint32Array {
  const counts = new Uint32Array(BINS);
  for (let i = 0; i < data.length; i++) counts[data[i]]++;
  return counts;
}

function countDescents(words: Uint32Array): number {
  let descents = 0;
  for (let i = 1; i < words.length; i++) if (words[i] < words[i - 1]) descents++;
  return descents;
}

/** A checksum that ignores order, to show that a sort kept its keys. */
function fingerprint(words: Uint32Array): number {
  let sum = 0;
  for (let i = 0; i < words.length; i++) sum = (sum + Math.imul(words[i] ^ (words[i] >>> 15), words[i] | 1)) | 0;
  return sum;
}

/** A sum either stays on the device, as all other results do, or is waited for on the host. */
function sumWork(waits: boolean): Work {
  return {
    unit: 'GB/s',
    size: 2 ** 28,
    power: 1,
    title: (size) => `Sum of ${count(size)} floats${waits ? ', read back' : ''}`,
    amount: (size) => (4 * size) / 1e9,
    prepare(context, size) {
      const data = sharedFloats(size);
      const input = context.createBuffer(data);
      const out = context.createBuffer('float', 1);
      return {
        run: () => (waits ? reduce(input) : reduce(input, { out })),
        async check() {
          const sums = waits ? [await reduce(input)] : await out.read();
          checkValues('sum', sums, () => total(data), FLOAT_TOLERANCE);
        },
      };
    },
  };
}

export const WORK: Readonly<Record<WorkName, Work>> = {
  sum: sumWork(false),
  sum_and_wait: sumWork(true),

  scan: {
    unit: 'GB/s',
    size: 2 ** 28,
    power: 1,
    title: (size) => `Scan of ${count(size)} floats`,
    amount: (size) => (8 * size) / 1e9,
    prepare(context, size) {
      const data = sharedFloats(size);
      const input = context.createBuffer(data);
      const out = context.createBuffer('float', size);
      return {
        run: () => scan(input, { out }),
        check: async () => checkPrefixSums(await out.read(), data),
      };
    },
  },

  sort: {
    unit: 'G keys/s',
    size: 2 ** 26,
    power: 1,
    title: (size) => `Sort of ${count(size)} uint`,
    amount: (size) => size / 1e9,
    prepare(context, size) {
      const data = randomUints(size);
      const input = context.createBuffer(data);
      const keys = context.createBuffer('uint', size);
      return {
        // Each run sorts a fresh copy, as the peers do, and the copy is timed.
        run() {
          input.copyTo(keys);
          return sort(keys);
        },
        async check() {
          const sorted = await keys.read();
          checkValues('the descents after sort', [countDescents(sorted)], () => 0);
          checkValues('the keys of sort', [fingerprint(sorted)], () => fingerprint(data));
        },
      };
    },
  },

  histogram: {
    unit: 'GB/s',
    size: 2 ** 28,
    power: 1,
    title: (size) => `Histogram of ${count(size)} bytes`,
    amount: (size) => size / 1e9,
    prepare(context, size) {
      const data = new Uint8Array(randomUints(size / 4).buffer);
      const input = context.createBuffer(data);
      const out = context.createBuffer('uint', BINS);
      return {
        run: () => histogram(input, { out }),
        async check() {
          const expected = countBytes(data);
          checkValues('histogram', await out.read(), (bin) => expected[bin]);
        },
      };
    },
  },

  matmul: {
    unit: 'GFLOP/s',
    size: 4096,
    power: 3,
    title: (n) => `Matmul ${n}³`,
    amount: (n) => (2 * n ** 3) / 1e9,
    prepare(context, n) {
      const [left, right] = [1, 2].map((seed) => randomFloats(n * n, seed));
      const [a, b] = [left, right].map((data) => context.createBuffer(data));
      const out = context.createBuffer('float', n * n);
      const expectedAt = (at: number): number => {
        let sum = 0;
        for (let i = 0; i < n; i++) sum += left[at - (at % n) + i] * right[i * n + (at % n)];
        return sum;
      };
      return {
        run: () => matmul(a, b, { m: n, n, k: n, out }),
        async check() {
          const product = await out.read();
          const places = [0, n * n - 1, ...randomUints(MATMUL_SAMPLES).map((word) => word % (n * n))];
          const sampled = places.map((at) => product[at]);
          checkValues('a sample of matmul', sampled, (i) => expectedAt(places[i]), FLOAT_TOLERANCE);
        },
      };
    },
  },
};
