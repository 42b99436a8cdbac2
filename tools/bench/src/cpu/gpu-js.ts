/**
 * GPU.js in its WebAssembly mode, at its best: passes fused into one pipeline, which keeps data resident and uses
 * threads.
 */
import { createRequire } from 'node:module';
import type { Workload } from './workloads.js';

type Kernel = (...args: unknown[]) => unknown;
type Nested = ArrayLike<number> | readonly Nested[];

/** What is used of the package, whose own types need those of a browser's WebGL. */
interface Gpu {
  createKernel(source: string, settings: object): Kernel;
  createPipeline(
    orchestrate: Kernel,
  ): ((...args: unknown[]) => Promise<Nested>) & { backend: string; executorKind: string };
  destroy(): Promise<void>;
}

export interface GpuJsRun {
  /** Makes all passes, and gives the output. */
  run(): Promise<Nested>;
  close(): Promise<void>;
}

/** The arrays of numbers in a result, in order. */
function rowsOf(nested: Nested): ArrayLike<number>[] {
  return Array.isArray(nested) && typeof nested[0] !== 'number'
    ? nested.flatMap(rowsOf)
    : [nested as ArrayLike<number>];
}

/** The output as the workload lays it out. Where GPU.js computes several cells for each element, they are added. */
export function outputOf(nested: Nested, { outputLength }: Workload): Float32Array {
  const rows = rowsOf(nested);
  const cellsPerElement = (rows.length * rows[0].length) / outputLength;
  const output = new Float32Array(outputLength);
  rows.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) output[Math.floor((y * row.length + x) / cellsPerElement)] += row[x];
  });
  return output;
}

export function startGpuJs({ gpuJs, inputs, passes, accumulates, outputLength }: Workload): GpuJsRun {
  const { GPU } = createRequire(import.meta.url)('gpu.js') as { GPU: new (settings: object) => Gpu };
  const gpu = new GPU({ mode: 'webasm' });
  const kernel = gpu.createKernel(gpuJs.source, { output: gpuJs.output, loopMaxIterations: 2 ** 20 });
  const orchestrate = (first: unknown, second?: unknown) => {
    let output = first;
    for (let pass = 0; pass < passes; pass++)
      output = kernel(...[accumulates ? output : first, second].filter(Boolean));
    return output;
  };
  const args = accumulates ? [new Float32Array(outputLength), ...inputs] : inputs;
  const pipeline = gpu.createPipeline(args.length === 1 ? (only) => orchestrate(only) : orchestrate);
  return {
    async run() {
      const output = await pipeline(...args);
      if (pipeline.backend !== 'webasm') throw new Error(`GPU.js fell back to its ${pipeline.backend} mode`);
      return output;
    },
    close: () => gpu.destroy(),
  };
}
