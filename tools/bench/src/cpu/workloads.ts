/** Five classic kernels, each as a launch of its file in kernels/, as plain loops, and as a GPU.js kernel. */
import type { Bench } from '../bench.js';
import { randomFloats } from '../data.js';

type Floats = Float32Array<ArrayBuffer>;

export interface Workload {
  /** The name of the kernel, and of its file. */
  readonly name: string;
  readonly size: string;
  /** Billions of the unit's operations or bytes in one pass. */
  readonly work: number;
  readonly unit: string;
  /** Passes in one measurement, on the same inputs. */
  readonly passes: number;
  readonly outputLength: number;
  /** The kernel takes the output, then these, then the numbers. */
  readonly inputs: readonly Floats[];
  readonly numbers: readonly number[];
  readonly range: { readonly global: number[]; readonly local?: number[] };
  /** Whether a pass adds to the output. */
  readonly accumulates?: boolean;
  loops(output: Floats): void;
  /** It takes the last pass's output if it accumulates, and then the inputs. `output` is a GPU.js size. */
  readonly gpuJs: { readonly source: string; readonly output: number[] };
}

const GROUP = 256;

function saxpy(bench: Bench): Workload {
  const n = bench.scaled(2 ** 22, GROUP);
  const x = randomFloats(n);
  return {
    name: 'saxpy',
    size: `${n} floats`,
    work: 12e-9 * n,
    unit: 'GB/s',
    passes: 20,
    outputLength: n,
    inputs: [x],
    numbers: [2, n],
    range: { global: [n], local: [GROUP] },
    accumulates: true,
    loops(y) {
      for (let i = 0; i < n; i++) y[i] += 2 * x[i];
    },
    gpuJs: { source: 'function (y, x) { return 2 * x[this.thread.x] + y[this.thread.x]; }', output: [n] },
  };
}

function matmul(bench: Bench): Workload {
  const n = Math.ceil(32 * Math.cbrt(bench.scale)) * 16;
  const [a, b] = [randomFloats(n * n, 1), randomFloats(n * n, 2)];
  return {
    name: 'matmul',
    size: `${n} x ${n}`,
    work: 2e-9 * n ** 3,
    unit: 'GFLOP/s',
    passes: 2,
    outputLength: n * n,
    inputs: [a, b],
    numbers: [n],
    range: { global: [n, n], local: [16, 16] },
    loops(c) {
      c.fill(0);
      for (let row = 0; row < n; row++) {
        for (let k = 0; k < n; k++) {
          const factor = a[row * n + k];
          for (let column = 0; column < n; column++) c[row * n + column] += factor * b[k * n + column];
        }
      }
    },
    gpuJs: {
      source: `function (a, b) {
        let sum = 0;
        for (let k = 0; k < ${n}; k++) sum += a[this.thread.y * ${n} + k] * b[k * ${n} + this.thread.x];
        return sum;
      }`,
      output: [n, n],
    },
  };
}

/** Each item adds up 16 values before its group adds up the items'. */
function reduction(bench: Bench): Workload {
  const perItem = 16;
  const n = bench.scaled(2 ** 22, perItem * GROUP);
  const items = n / perItem;
  const values = randomFloats(n);
  return {
    name: 'reduction',
    size: `${n} floats`,
    work: 4e-9 * n,
    unit: 'GB/s',
    passes: 20,
    outputLength: items / GROUP,
    inputs: [values],
    numbers: [n],
    range: { global: [items], local: [GROUP] },
    loops(sums) {
      for (let group = 0; group < sums.length; group++) {
        let sum = 0;
        for (let start = group * GROUP; start < n; start += items) {
          for (let i = start; i < start + GROUP; i++) sum += values[i];
        }
        sums[group] = sum;
      }
    },
    // GPU.js uses threads only from 4096 outputs on, so each sum is split into four. Adding those is not timed.
    gpuJs: {
      source: `function (values) {
        let sum = 0;
        for (let round = 0; round < ${perItem}; round++) {
          for (let i = 0; i < ${GROUP / 4}; i++) sum += values[round * ${items} + this.thread.y * ${GROUP} + 4 * i + this.thread.x];
        }
        return sum;
      }`,
      output: [4, items / GROUP],
    },
  };
}

function nbody(bench: Bench): Workload {
  const n = Math.ceil(16 * Math.sqrt(bench.scale)) * GROUP;
  const bodies = randomFloats(4 * n);
  return {
    name: 'nbody',
    size: `${n} bodies`,
    work: 1e-9 * n * n,
    unit: 'G pairs/s',
    passes: 2,
    outputLength: 4 * n,
    inputs: [bodies],
    numbers: [n],
    range: { global: [n], local: [GROUP] },
    loops(accelerations) {
      for (let own = 0; own < 4 * n; own += 4) {
        let [ax, ay, az] = [0, 0, 0];
        for (let other = 0; other < 4 * n; other += 4) {
          const dx = bodies[other] - bodies[own];
          const dy = bodies[other + 1] - bodies[own + 1];
          const dz = bodies[other + 2] - bodies[own + 2];
          const inverse = 1 / Math.sqrt(dx * dx + dy * dy + dz * dz + 0.01);
          const pull = bodies[other + 3] * inverse * inverse * inverse;
          ax += dx * pull;
          ay += dy * pull;
          az += dz * pull;
        }
        accelerations.set([ax, ay, az, 0], own);
      }
    },
    gpuJs: {
      source: `function (bodies) {
        const x = bodies[4 * this.thread.x], y = bodies[4 * this.thread.x + 1], z = bodies[4 * this.thread.x + 2];
        let ax = 0, ay = 0, az = 0;
        for (let other = 0; other < ${n}; other++) {
          const dx = bodies[4 * other] - x, dy = bodies[4 * other + 1] - y, dz = bodies[4 * other + 2] - z;
          const inverse = 1 / Math.sqrt(dx * dx + dy * dy + dz * dz + 0.01);
          const pull = bodies[4 * other + 3] * inverse * inverse * inverse;
          ax += dx * pull;
          ay += dy * pull;
          az += dz * pull;
        }
        return [ax, ay, az, 0];
      }`,
      output: [n],
    },
  };
}

function stencil(bench: Bench): Workload {
  const n = Math.ceil(128 * Math.sqrt(bench.scale)) * 16;
  const grid = randomFloats(n * n);
  return {
    name: 'stencil',
    size: `${n} x ${n}`,
    work: 1e-9 * n * n,
    unit: 'G cells/s',
    passes: 10,
    outputLength: n * n,
    inputs: [grid],
    numbers: [n, n],
    range: { global: [n, n] },
    loops(next) {
      for (let y = 0; y < n; y++) {
        const [row, above, below] = [y * n, Math.max(y - 1, 0) * n, Math.min(y + 1, n - 1) * n];
        for (let x = 0; x < n; x++) {
          const beside = grid[row + Math.max(x - 1, 0)] + grid[row + Math.min(x + 1, n - 1)];
          next[row + x] = 0.2 * (grid[row + x] + beside + grid[above + x] + grid[below + x]);
        }
      }
    },
    gpuJs: {
      source: `function (grid) {
        const x = this.thread.x, y = this.thread.y;
        const beside = grid[y * ${n} + Math.max(x - 1, 0)] + grid[y * ${n} + Math.min(x + 1, ${n - 1})];
        const upright = grid[Math.max(y - 1, 0) * ${n} + x] + grid[Math.min(y + 1, ${n - 1}) * ${n} + x];
        return 0.2 * (grid[y * ${n} + x] + beside + upright);
      }`,
      output: [n, n],
    },
  };
}

export const workloads: readonly ((bench: Bench) => Workload)[] = [saxpy, matmul, reduction, nbody, stencil];
