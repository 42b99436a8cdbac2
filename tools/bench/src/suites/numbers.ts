/** What `double` and `half` cost beside `float`, in the same OpenCL C source. */
import { type ComputeContext, fromHalf } from '@kernelport/core';
import type { Bench, Suite } from '../bench.js';
import { type Measure, seconds } from '../measure.js';

type Real = 'half' | 'float' | 'double';

const GROUP = 256;
const START = 0.5;

interface Workload {
  readonly name: string;
  /** The next `x`. `a` is 0.75, and `b` is 0.25. */
  readonly step: string;
  readonly expected: (x: number) => number;
  /** How often each item takes the step. */
  readonly steps: number;
  readonly items: number;
}

const WORKLOADS: readonly Workload[] = [
  { name: 'One a * x + b from memory', step: 'a * x + b', expected: (x) => 0.75 * x + 0.25, steps: 1, items: 2 ** 25 },
  { name: 'a * x + b', step: 'a * x + b', expected: (x) => 0.75 * x + 0.25, steps: 512, items: 2 ** 20 },
  { name: 'fma', step: 'fma(a, x, b)', expected: (x) => 0.75 * x + 0.25, steps: 512, items: 2 ** 20 },
  { name: 'b + a / x', step: 'b + a / x', expected: (x) => 0.25 + 0.75 / x, steps: 512, items: 2 ** 20 },
  { name: 'sqrt(x + b)', step: 'sqrt(x + b)', expected: (x) => Math.sqrt(x + 0.25), steps: 512, items: 2 ** 20 },
  { name: 'exp(-x)', step: 'exp(-x)', expected: (x) => Math.exp(-x), steps: 64, items: 2 ** 20 },
  { name: 'cos(x)', step: 'cos(x)', expected: Math.cos, steps: 64, items: 2 ** 20 },
];

/** Picoseconds for each step. */
async function timeSteps(bench: Bench, context: ComputeContext, type: Real, workload: Workload): Promise<Measure> {
  const { name, step, expected, steps } = workload;
  const source = `kernel void iterate(global ${type}* values, ${type} a, ${type} b, int steps) {
    ${type} x = values[get_global_id(0)];
    for (int i = 0; i < steps; i++) x = ${step};
    values[get_global_id(0)] = x;
  }`;
  const kernel = (await context.createProgram(source).build()).createKernel('iterate');
  const items = bench.scaled(workload.items, GROUP);
  const values = context.createBuffer(type, items);
  const launch = () => kernel.launch([values, 0.75, 0.25, steps], { global: items, local: GROUP });

  values.fill(START);
  launch();
  const [stored] = await values.subarray(items - 1).read();
  const got = type === 'half' ? fromHalf(stored) : stored;
  let wanted = START;
  for (let i = 0; i < steps; i++) wanted = expected(wanted);
  if (!(Math.abs(got - wanted) < 0.01)) throw new Error(`${name} of ${type} gave ${got}, not ${wanted}`);

  const launches = 8;
  const run = async (): Promise<void> => {
    for (let left = launches; left > 0; left--) launch();
    await context.finish();
  };
  return async () => (1e12 * (await seconds(run))) / (launches * items * steps);
}

const FMA_CALLS = 60;

/** Milliseconds from source to result. Each round has a constant of its own, so that no cache knows the shader. */
function timeFirstLaunch(context: ComputeContext): Measure {
  const values = context.createBuffer('float', 2);
  return async () => {
    const source = `kernel void chain(global float* p) {
      float x = p[0], a = p[1];
      ${'x = fma(x, a, x);'.repeat(FMA_CALLS)}
      p[0] = x + ${Math.random().toFixed(7)}f;
    }`;
    const run = async (): Promise<void> => {
      (await context.createProgram(source).build()).createKernel('chain').launch([values], { global: 1 });
      await context.finish();
    };
    return 1e3 * (await seconds(run));
  };
}

export const suite: Suite = {
  description: 'what double and half cost beside float, on WebGPU unless --device names another',
  async run(bench) {
    const context = await bench.open(bench.device ? undefined : 'webgpu');
    for (const workload of WORKLOADS) {
      const float = { name: 'float', measure: await timeSteps(bench, context, 'float', workload) };
      for (const type of ['double', 'half'] as const) {
        const measure = await timeSteps(bench, context, type, workload);
        await bench.compare({ work: `${workload.name}, ${type}`, unit: 'ps', rounds: 5, measure, baselines: [float] });
      }
    }
    const work = `First result of ${FMA_CALLS} calls of fma, float`;
    await bench.compare({ work, unit: 'ms', rounds: 3, measure: timeFirstLaunch(context), target: { atMost: 3000 } });
  },
};
