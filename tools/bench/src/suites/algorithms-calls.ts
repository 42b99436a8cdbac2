import { runContests } from '../algorithms/compare.js';
import { WORK, type WorkName } from '../algorithms/index.js';
import type { Suite } from '../bench.js';

const ROWS: readonly WorkName[] = [
  'add',
  'map',
  'map_reduce',
  'filter',
  'sum',
  'sum_and_wait',
  'axis_0',
  'scan',
  'histogram',
  'sort',
  'argsort',
  'top_k',
  'gather',
  'transpose',
  'random_uniform',
  'fft_1d',
  'matmul_float',
];

export const suite: Suite = {
  description: `the time of a call on about 1,000 elements, beside PyTorch's on a GPU; a ratio below 1 is faster
  Each call is awaited, which queues it, and the device is waited for once a round. Both sides are warm. The calls are
  those of the suite algorithms. PyTorch's histogram reads the largest value back, and its sort gives indices too.`,
  run: (bench) =>
    runContests(bench, (device) => ({
      timing: { rounds: 7, roundSeconds: 0.01, warmSeconds: 0.25 },
      contests: bench.chosen(ROWS).map((name) => ({
        name,
        shape: WORK[name].small,
        unit: 'µs',
        peers: device.type === 'gpu' ? [{ name: 'PyTorch' }] : [],
        convert: (time) => 1e6 * time,
      })),
    })),
};
