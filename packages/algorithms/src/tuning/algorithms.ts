/** Tunes the package's own algorithms, on random data. */
import { ArgumentError, type ComputeBuffer, type ComputeContext, type Device } from '@kernelport/core';
import { checkCount, checkKeys, describe } from '../checks.js';
import { histogram, histogramTuning } from '../histogram/histogram.js';
import { matmul } from '../matmul/matmul.js';
import { matmulTuning } from '../matmul/shapes.js';
import { reduceTuning } from '../reduction/passes.js';
import { reduce } from '../reduction/reduce.js';
import { scan, scanTuning } from '../reduction/scan.js';
import { DeviceCache, type Tunable } from '../runtime/device-cache.js';
import { sortTuning } from '../sorting/shapes.js';
import { sort } from '../sorting/sort.js';
import { checkDevice, prefer, type TuningSettings } from './memory.js';
import { type Tuning, tune } from './tune.js';

/** The algorithms that `tuneAlgorithm` knows. */
export type AlgorithmName = 'reduce' | 'scan' | 'sort' | 'histogram' | 'matmul';

/** Options of `tuneAlgorithm`. */
export interface TuneAlgorithmOptions {
  /** By default, the context's primary device. */
  readonly device?: Device;
  /** How many 32-bit elements to time it on; for `matmul`, those of one square matrix. By default 2^24 on a GPU, else 2^20. */
  readonly length?: number;
}

interface Workload {
  readonly tunable: Tunable<TuningSettings>;
  /** Both buffers hold `uint`s; those of `input` are random. */
  run(input: ComputeBuffer<Uint32Array>, output: ComputeBuffer<Uint32Array>): Promise<unknown>;
}

const MIN_LENGTH = 256;
const MAX_LENGTH = 2 ** 28;

const WORKLOADS: Readonly<Record<AlgorithmName, Workload>> = {
  reduce: { tunable: reduceTuning, run: (input) => reduce(input) },
  scan: { tunable: scanTuning, run: (input, out) => scan(input, { out }) },
  sort: {
    tunable: sortTuning,
    run(input, output) {
      input.copyTo(output);
      return sort(output);
    },
  },
  histogram: {
    tunable: histogramTuning,
    run: (input, output) => histogram(input.as('uchar'), { out: output.subarray(0, 256) }),
  },
  matmul: {
    tunable: matmulTuning,
    run(input, output) {
      const n = Math.floor(Math.sqrt(input.length));
      const [a, out] = [input, output].map((buffer) => buffer.subarray(0, n * n).as('float'));
      return matmul(a, a, { m: n, n, k: n, out });
    },
  },
};

function randomWords(name: AlgorithmName, length: number): Uint32Array {
  // Random bits make subnormal products, which slow a CPU down.
  if (name === 'matmul') return new Uint32Array(new Float32Array(length).map(Math.random).buffer);
  return new Uint32Array(length).map(() => Math.random() * 2 ** 32);
}

/** Times an algorithm's group and tile sizes on a device. Later calls use the fastest, in this run and in later ones. */
export async function tuneAlgorithm(
  context: ComputeContext,
  name: AlgorithmName,
  options: TuneAlgorithmOptions = {},
): Promise<Tuning> {
  checkKeys(options, ['device', 'length'], 'tuneAlgorithm');
  if (!Object.hasOwn(WORKLOADS, name)) {
    throw new ArgumentError(`The algorithm must be one of ${Object.keys(WORKLOADS).join(', ')}; got ${describe(name)}`);
  }
  const { tunable, run } = WORKLOADS[name];
  const device = checkDevice(context, options.device);
  const length = checkCount(options.length ?? 2 ** (device.type === 'gpu' ? 24 : 20), 'length', MIN_LENGTH, MAX_LENGTH);
  const cache = DeviceCache.of(context, device);
  const task = { name: tunable.name, device, candidates: tunable.candidates(await cache.traits()) };
  const input = context.createBuffer(randomWords(name, length), { device });
  const output = context.createBuffer('uint', length, { device });
  cache.isTuning = true;
  try {
    return await tune(context, task, (settings) => {
      prefer(device, task.name, settings);
      return () => run(input, output);
    });
  } catch (error) {
    prefer(device, task.name, undefined);
    throw error;
  } finally {
    cache.isTuning = false;
    input.dispose();
    output.dispose();
  }
}
