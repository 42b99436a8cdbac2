import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import type { ComputeContext } from '@kernelport/core';
import type { Bench, Suite } from '../bench.js';
import { outputOf, startGpuJs } from '../cpu/gpu-js.js';
import { type Workload, workloads } from '../cpu/workloads.js';
import { checkValues } from '../data.js';
import { longestStall, type Measure, seconds } from '../measure.js';
import type { Row, Threshold } from '../table.js';

const BASELINES: Readonly<Record<string, Threshold>> = {
  'OpenCL on the CPU': { atLeast: 0.5 },
  'JavaScript loops': { atLeast: 1 },
  'GPU.js webasm': { atLeast: 1 },
};

/** Floats are summed in other orders, and by the loops in double precision. */
const TOLERANCE = 5e-3;

const kernelFile = (name: string): URL => new URL(`../../kernels/${name}.cl`, import.meta.url);

/** Checks a device's result, and gives a way to make all passes on it. */
async function prepare(
  context: ComputeContext,
  workload: Workload,
  expected: Float32Array,
): Promise<() => Promise<void>> {
  const { name, inputs, numbers, range, passes, outputLength } = workload;
  const kernel = await context.createKernel(kernelFile(name), name);
  const output = context.createBuffer('float', outputLength);
  const args = [output, ...inputs.map((input) => context.createBuffer(input)), ...numbers];
  const run = async (): Promise<void> => {
    for (let pass = 0; pass < passes; pass++) kernel.launch(args, range);
    await context.finish();
  };
  await run();
  checkValues(`${name} on ${context.primaryDevice.id}`, await output.read(), (index) => expected[index], TOLERANCE);
  return run;
}

async function compareKernel(bench: Bench, contexts: readonly ComputeContext[], workload: Workload): Promise<Row> {
  const { name, size, unit, work, passes, outputLength } = workload;
  const runLoops = (output = new Float32Array(outputLength)): Float32Array => {
    for (let pass = 0; pass < passes; pass++) workload.loops(output);
    return output;
  };
  const expected = runLoops();
  const scratch = new Float32Array(outputLength);
  const runs = await Promise.all(contexts.map((context) => prepare(context, workload, expected)));
  const gpuJs = startGpuJs(workload);
  try {
    checkValues(`${name} in GPU.js`, outputOf(await gpuJs.run(), workload), (index) => expected[index], TOLERANCE);
    const [measure, ...others] = [...runs, () => runLoops(scratch), gpuJs.run].map(
      (run): Measure =>
        async () =>
          (work * passes) / (await seconds(run)),
    );
    const baselines = Object.keys(BASELINES).map((baseline, index) => ({ name: baseline, measure: others[index] }));
    return await bench.compare({ work: `${name}, ${size}`, unit, measure, baselines });
  } finally {
    await gpuJs.close();
  }
}

async function millisecondsToFirstResult(): Promise<number> {
  const start = performance.now();
  const script = fileURLToPath(new URL('../cpu/first-result.js', import.meta.url));
  const child = spawn(process.execPath, [script], { stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  const [printed] = await Promise.race([once(child.stdout, 'data'), closed]);
  const elapsed = performance.now() - start;
  await closed;
  if (String(printed).trim() !== '2.5 5 7.5') throw new Error(`The first result was ${printed}`);
  return elapsed;
}

async function compareOverheads(bench: Bench, contexts: readonly ComputeContext[]): Promise<void> {
  const count = bench.scaled(5000);
  for (const [work, readsEach] of [
    ['Launch of 64 items', false],
    ['Launch and 256-byte read, awaited', true],
  ] as const) {
    const [measure, baseline] = await Promise.all(
      contexts.map(async (context): Promise<Measure> => {
        const kernel = await context.createKernel(kernelFile('saxpy'), 'saxpy');
        const [y, x] = [context.createBuffer('float', 64), context.createBuffer('float', 64)];
        const run = async (): Promise<void> => {
          for (let step = 0; step < count; step++) {
            kernel.launch({ y, x, a: step, n: 64 }, { global: 64 });
            if (readsEach) await y.read();
          }
          await context.finish();
        };
        return async () => (1e6 * (await seconds(run))) / count;
      }),
    );
    await bench.compare({ work, unit: 'µs', measure, baselines: [{ name: 'OpenCL on the CPU', measure: baseline }] });
  }
}

async function reportStall(bench: Bench, context: ComputeContext): Promise<void> {
  const data = new Uint8Array(bench.scaled(2 ** 28)).fill(1);
  const buffer = context.createBuffer('uchar', data.length);
  const transfer = async (): Promise<void> => {
    await buffer.write(data);
    await buffer.read({ into: data });
  };
  await bench.compare({
    work: `Longest stall, ${data.length} bytes up and down`,
    unit: 'ms',
    rounds: 3,
    measure: () => longestStall(transfer),
  });
  buffer.dispose();
}

export const suite: Suite = {
  description: 'the built-in device beside an OpenCL driver for the same cores, plain JavaScript, and GPU.js',
  async run(bench) {
    await bench.compare({
      work: 'Process start to first result',
      unit: 'ms',
      measure: millisecondsToFirstResult,
      target: { atMost: 300 },
    });
    const contexts = [await bench.open('wasm'), await bench.open('opencl,cpu')];
    const rows: Row[] = [];
    for (const workload of workloads) rows.push(await compareKernel(bench, contexts, workload(bench)));
    bench.reportMean(rows, Object.values(BASELINES));
    await compareOverheads(bench, contexts);
    await reportStall(bench, contexts[0]);
  },
};
