import { type Argument, type ComputeContext, type LaunchOptions, NoDeviceError } from '@kernelport/core';
import type { Baseline, Bench, Suite } from '../bench.js';
import { checkValues, randomFloats } from '../data.js';
import { type Measure, seconds } from '../measure.js';

const KERNELS = new URL('../../kernels/', import.meta.url);

/** A kernel in kernels/, whose parameters are its output, its inputs and then its values. */
interface Workload {
  readonly kernel: string;
  readonly size: string;
  readonly outputLength: number;
  readonly inputs: readonly Float32Array[];
  readonly values: readonly number[];
  readonly range: Pick<LaunchOptions, 'global' | 'local'>;
  readonly unit: 'GB/s' | 'GFLOP/s';
  /** The bytes or operations of one launch. */
  readonly work: number;
  /** The first elements of the output after one launch on zeros. */
  expected(index: number): number;
}

const CHECKED_ELEMENTS = 8;

function sum(count: number, term: (index: number) => number): number {
  let total = 0;
  for (let index = 0; index < count; index++) total += term(index);
  return total;
}

function saxpy(bench: Bench): Workload {
  const n = bench.scaled(2 ** 26, 256);
  const x = randomFloats(n);
  return {
    kernel: 'saxpy',
    size: `${n} floats`,
    outputLength: n,
    inputs: [x],
    values: [2, n],
    range: { global: n },
    unit: 'GB/s',
    work: 12 * n,
    expected: (i) => 2 * x[i],
  };
}

function matmul(bench: Bench): Workload {
  const n = 16 * Math.ceil(128 * Math.cbrt(bench.scale));
  const [a, b] = [1, 2].map((seed) => randomFloats(n * n, seed));
  return {
    kernel: 'matmul',
    size: `${n}³`,
    outputLength: n * n,
    inputs: [a, b],
    values: [n],
    range: { global: [n, n], local: [16, 16] },
    unit: 'GFLOP/s',
    work: 2 * n ** 3,
    expected: (column) => sum(n, (k) => a[k] * b[k * n + column]),
  };
}

function reduction(bench: Bench): Workload {
  const groups = bench.scaled(4096);
  const items = 256 * groups;
  const values = randomFloats(64 * items);
  return {
    kernel: 'reduction',
    size: `${values.length} floats`,
    outputLength: groups,
    inputs: [values],
    values: [values.length],
    range: { global: items, local: 256 },
    unit: 'GB/s',
    work: values.byteLength,
    expected: (group) => sum(64, (turn) => sum(256, (item) => values[turn * items + group * 256 + item])),
  };
}

function nbody(bench: Bench): Workload {
  const n = 256 * Math.ceil(256 * Math.sqrt(bench.scale));
  const bodies = randomFloats(4 * n);
  const pull = (body: number, axis: number, other: number): number => {
    const apart = [0, 1, 2].map((i) => bodies[4 * other + i] - bodies[4 * body + i]);
    return (apart[axis] * bodies[4 * other + 3]) / (Math.hypot(...apart) ** 2 + 0.01) ** 1.5;
  };
  return {
    kernel: 'nbody',
    size: `${n} bodies`,
    outputLength: 4 * n,
    inputs: [bodies],
    values: [n],
    range: { global: n, local: 256 },
    unit: 'GFLOP/s',
    work: 20 * n * n,
    expected: (i) => (i % 4 === 3 ? 0 : sum(n, (other) => pull(i >> 2, i % 4, other))),
  };
}

function stencil(bench: Bench): Workload {
  const side = 32 * Math.ceil(256 * Math.sqrt(bench.scale));
  const grid = randomFloats(side * side);
  return {
    kernel: 'stencil',
    size: `${side}²`,
    outputLength: grid.length,
    inputs: [grid],
    values: [side, side],
    range: { global: [side, side] },
    unit: 'GB/s',
    work: 2 * grid.byteLength,
    expected: (x) => 0.2 * (2 * grid[x] + grid[Math.max(x - 1, 0)] + grid[x + 1] + grid[x + side]),
  };
}

/** Checks the kernel's result, and gives a measure of the seconds that one of `launches` launches takes. */
async function timer(context: ComputeContext, workload: Workload, extension: string, launches: number) {
  const program = await (await context.loadProgram(new URL(workload.kernel + extension, KERNELS))).build();
  const kernel = program.createKernel(workload.kernel);
  const output = context.createBuffer('float', workload.outputLength);
  const args: Argument[] = [output, ...workload.inputs.map((input) => context.createBuffer(input)), ...workload.values];
  kernel.launch(args, workload.range);
  const first = await output.subarray(0, Math.min(CHECKED_ELEMENTS, output.length)).read();
  checkValues(workload.kernel + extension, first, workload.expected, 1e-3);
  return async (): Promise<number> => {
    const elapsed = await seconds(() => {
      for (let left = launches; left > 0; left--) kernel.launch(args, workload.range);
      return context.finish();
    });
    return elapsed / launches;
  };
}

async function compareKernel(
  bench: Bench,
  webgpu: ComputeContext,
  opencl: ComputeContext | string,
  workload: Workload,
) {
  const rate = async (context: ComputeContext, extension: string): Promise<Measure> => {
    const time = await timer(context, workload, extension, bench.scaled(workload.unit === 'GB/s' ? 100 : 10));
    return async () => (1e-9 * workload.work) / (await time());
  };
  const baselines: Baseline[] = [
    { name: 'hand-written WGSL', measure: await rate(webgpu, '.wgsl'), target: { atLeast: 0.9 } },
    { name: 'native OpenCL', measure: typeof opencl === 'string' ? opencl : await rate(opencl, '.cl') },
  ];
  const work = `${workload.kernel}.cl on WebGPU, ${workload.size}`;
  await bench.compare({ work, unit: workload.unit, measure: await rate(webgpu, '.cl'), baselines });
}

async function compareLaunches(bench: Bench, webgpu: ComputeContext): Promise<void> {
  const tiny = { ...saxpy(bench), range: { global: 256 } };
  const microseconds = async (extension: string): Promise<Measure> => {
    const time = await timer(webgpu, tiny, extension, bench.scaled(5000));
    return async () => 1e6 * (await time());
  };
  const baselines = [{ name: 'hand-written WGSL', measure: await microseconds('.wgsl') }];
  await bench.compare({
    work: 'Launch of a translated kernel',
    unit: 'µs',
    measure: await microseconds('.cl'),
    baselines,
  });
}

export const suite: Suite = {
  description: 'OpenCL C translated for WebGPU, beside hand-written WGSL and a native driver',
  async run(bench) {
    const webgpu = await bench.open('webgpu', { cache: false });
    const opencl = await bench.open(`opencl,${webgpu.primaryDevice.type}`).catch((error) => {
      if (error instanceof NoDeviceError) return 'no OpenCL device of the same type';
      throw error;
    });
    for (const workload of [saxpy, matmul, reduction, nbody, stencil]) {
      await compareKernel(bench, webgpu, opencl, workload(bench));
    }
    await compareLaunches(bench, webgpu);
  },
};
