import type { Device } from '@kernelport/core';
import { type Contest, type Library, runContests } from '../algorithms/compare.js';
import { WORK, type WorkName } from '../algorithms/index.js';
import type { Suite } from '../bench.js';

/** The peers of each row, with the least ratio to each on OpenCL and on WebGPU. */
type Peers = Partial<Record<WorkName, Partial<Record<Library, readonly [opencl?: number, webgpu?: number]>>>>;

const ON_A_GPU: Peers = {
  sum: { CUB: [1, 0.95], PyTorch: [] },
  sum_and_wait: { CUB: [0.95, 0.8], PyTorch: [] },
  scan: { PyTorch: [1, 0.7], CUB: [] },
  sort: { CUB: [1, 0.65], 'CUB after a copy': [] },
  histogram: { CUB: [1.2, 1] },
  map: { PyTorch: [4.2, 4] },
  map_reduce: { PyTorch: [2.8, 2.5] },
  filter: { CUB: [0.9, 0.6], PyTorch: [] },
  argsort: { PyTorch: [1, 0.6], CUB: [] },
  top_k: { PyTorch: [3, 2] },
  axis_0: { PyTorch: [1, 0.9] },
  axis_1: { PyTorch: [1, 0.9] },
  transpose: { PyTorch: [2.5, 2.5] },
  random_uniform: { PyTorch: [1.1, 0.8] },
  random_normal: { PyTorch: [1.1, 0.8] },
  fft_batch: { cuFFT: [0.95, 0.85] },
  fft_1d: { cuFFT: [0.75, 0.6] },
  fft_2d: { cuFFT: [0.75, 0.6] },
  matmul_float: { cuBLAS: [1, 0.85] },
  matmul_half: { cuBLAS: [0.5] },
  matmul_double: { cuBLAS: [] },
};

const ON_AN_OPENCL_CPU: Peers = {
  sum: { PyOpenCL: [1] },
  sum_and_wait: { PyOpenCL: [1] },
  scan: { PyOpenCL: [1] },
  sort: { PyOpenCL: [1] },
  matmul_float: { CLBlast: [1] },
};

function peersOf(name: WorkName, { backend, type }: Device): Contest['peers'] {
  const peers = type === 'gpu' ? ON_A_GPU : backend === 'opencl' ? ON_AN_OPENCL_CPU : {};
  return Object.entries(peers[name] ?? {}).map(([library, [opencl, webgpu]]) => {
    const atLeast = backend === 'opencl' ? opencl : webgpu;
    return { name: library as Library, target: atLeast === undefined ? undefined : { atLeast } };
  });
}

export const suite: Suite = {
  description: `the array operations with their default settings, in full and at a tenth of the work, on evenly spread data
  Runs are queued back to back and waited for once. Inputs and results stay on the device, but for the sum that is read
  back and filter's count, which both sides read. Beside PyTorch, map, argsort, topK, transpose and the sums over an axis
  allocate and free their results, as it does. So does filter, where CUB does not; PyTorch allocates the FFTs' results, where
  Kernelport does not. sort works in place, so each run copies the keys first; "CUB" sorts from one buffer to another
  with no copy, and "CUB after a copy" does as Kernelport does. PyTorch's indices have 64 bits, the others' 32.
  map is sqrt(a * a + b * b) * exp(-c) + 1 and mapReduce the sum of (a - b) * (a - b), which PyTorch does not fuse.
  cuFFT and cuBLAS are called through PyTorch, with TF32 off. The smaller FFTs of one and two dimensions are an eighth.`,
  run: (bench) =>
    runContests(bench, (device) => ({
      timing: { rounds: device.type === 'gpu' ? 5 : 3, roundSeconds: 0.02, warmSeconds: 0.25 },
      contests: bench.chosen(Object.keys(ON_A_GPU) as WorkName[]).flatMap((name) =>
        [undefined, 0.1].map((share): Contest => {
          const { unit, shapeAt, amount } = WORK[name];
          const shape = shapeAt(bench.scale * (share ?? 1));
          return { name, share, shape, unit, peers: peersOf(name, device), convert: (time) => amount(shape) / time };
        }),
      ),
    })),
};
