import type { ComputeContext, Kernel } from '@kernelport/core';
import type { Bench, Suite } from '../bench.js';
import { checkValues, randomFloats } from '../data.js';
import { type Measure, seconds } from '../measure.js';
import { HandKernel } from '../webgpu-by-hand.js';

const ITEMS = 64;
const GROUP = 256;
/** The groups in a row of a hand-written launch that needs two dimensions. */
const ROW = 1024;
const SHORT_PASS = 250;

/** `y += a * x`, where `index` may use `id` and `groups`. */
function shader(element: string, scalar: string, width: number, index = 'id.x'): string {
  return `
    @group(0) @binding(0) var<storage, read_write> y: array<${element}>;
    @group(0) @binding(1) var<storage> x: array<${element}>;
    @group(0) @binding(2) var<uniform> a: ${scalar};
    @compute @workgroup_size(${width})
    fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
      let i = ${index};
      y[i] += a * x[i];
    }`;
}

const ACCUMULATE = shader('u32', 'u32', ITEMS);

async function kernelOf(context: ComputeContext, source: string): Promise<Kernel> {
  return (await context.createProgram(source, { language: 'wgsl' }).build()).createKernel('main');
}

/** Launches with a = 0, 1, ..., and gives the seconds that it took. */
async function accumulate(kernel: Kernel, count: number, readEach: boolean): Promise<number> {
  const { context } = kernel;
  const y = context.createBuffer('uint', ITEMS);
  const x = context.createBuffer(new Uint32Array(ITEMS).fill(1));
  await context.finish();
  const elapsed = await seconds(async () => {
    for (let a = 0; a < count; a++) {
      kernel.launch({ y, x, a }, { global: ITEMS });
      if (readEach) await y.read();
    }
    await context.finish();
  });
  checkValues('accumulate', await y.read(), () => ((count * (count - 1)) / 2) % 2 ** 32);
  y.dispose();
  x.dispose();
  return elapsed;
}

async function compareLaunches(bench: Bench, kernel: Kernel): Promise<void> {
  const hand = new HandKernel(kernel.context, ACCUMULATE, new Uint32Array(ITEMS).fill(1));
  const withImmediate = ACCUMULATE.replace('@group(0) @binding(2) var<uniform>', 'var<immediate>');
  const changing = new HandKernel(kernel.context, withImmediate, new Uint32Array(ITEMS));
  const one = Uint32Array.of(1);
  let handLaunches = 0;
  const launchByHand = (count: number): void => {
    handLaunches += count;
    hand.launch(count, 1);
  };
  const byHand =
    (count: number, perSubmit: number, submit: () => unknown): Measure =>
    async () => {
      const elapsed = await seconds(async () => {
        for (let left = count; left > 0; left -= perSubmit) await submit();
        await hand.finish();
      });
      return (1e6 * elapsed) / count;
    };
  hand.setUniform(one);

  const launches = bench.scaled(10_000, SHORT_PASS);
  await bench.compare({
    work: 'Launch, 3 arguments by name, one changing',
    unit: 'µs',
    rounds: 15,
    measure: async () => (1e6 * (await accumulate(kernel, launches, false))) / launches,
    baselines: [
      {
        name: 'By hand, fixed arguments, one pass',
        measure: byHand(launches, launches, () => launchByHand(launches)),
        target: { atMost: 1.5 },
      },
      {
        name: `By hand, fixed arguments, passes of ${SHORT_PASS}`,
        measure: byHand(launches, SHORT_PASS, () => launchByHand(SHORT_PASS)),
        target: { atMost: 1.25 },
      },
      {
        name: `By hand, a changing immediate, passes of ${SHORT_PASS}`,
        measure: byHand(launches, SHORT_PASS, () => changing.launch(SHORT_PASS, 1)),
      },
    ],
  });

  const trips = bench.scaled(1000);
  const roundTrip = () => {
    handLaunches++;
    hand.setUniform(one);
    return hand.launchAndRead(1);
  };
  await bench.compare({
    work: 'Launch and 256-byte read, awaited',
    unit: 'µs',
    rounds: 15,
    measure: async () => (1e6 * (await accumulate(kernel, trips, true))) / trips,
    baselines: [{ name: 'By hand', measure: byHand(trips, 1, roundTrip), target: { atMost: 1.1 } }],
  });
  checkValues('accumulate by hand', new Uint32Array(await hand.launchAndRead(0)), () => handLaunches);
}

/** The growth of resident memory over a million launches, once a tenth as many have warmed everything up. */
async function reportGrowth(bench: Bench, kernel: Kernel): Promise<void> {
  const launches = bench.scaled(1_000_000, 10);
  await accumulate(kernel, launches / 10, false);
  for (const turn of ['first', 'second']) {
    const before = process.memoryUsage.rss();
    await accumulate(kernel, launches, false);
    const figure = (process.memoryUsage.rss() - before) / 2 ** 20;
    bench.report({
      work: `Memory growth over the ${turn} ${launches} launches`,
      unit: 'MiB',
      figure,
      target: { atMost: 8 },
    });
  }
}

/** Past 65,535 groups, Kernelport spreads a launch over two dimensions. The hand-written shader must do so itself. */
async function compareSaxpy(bench: Bench, context: ComputeContext, width: 1 | 4): Promise<void> {
  const element = width === 1 ? 'f32' : 'vec4f';
  const floats = bench.scaled(2 ** 27, 4 * GROUP * ROW);
  const runs = 50;
  const input = randomFloats(floats);
  const kernel = await kernelOf(context, shader(element, 'f32', GROUP));
  const x = context.createBuffer(input);
  const y = context.createBuffer('float', floats);
  const hand = new HandKernel(context, shader(element, 'f32', GROUP, `id.y * groups.x * ${GROUP} + id.x`), input);
  hand.setUniform(Float32Array.of(2));
  const rate = async (work: () => Promise<void>) => (12e-9 * floats * runs) / (await seconds(work));
  const byHand = () => {
    hand.launch(runs, ROW, floats / width / GROUP / ROW);
    return hand.finish();
  };
  await bench.compare({
    work: `saxpy on ${floats} floats, as ${element}`,
    unit: 'GB/s',
    async measure() {
      await y.fill(0).wait();
      return rate(() => {
        for (let left = runs; left > 0; left--) kernel.launch({ y, x, a: 2 }, { global: floats / width });
        return context.finish();
      });
    },
    baselines: [{ name: 'By hand', measure: () => rate(byHand), target: { atLeast: 0.97 } }],
  });
  checkValues('saxpy', await y.read(), (index) => 2 * runs * input[index], 1e-5);
}

export const suite: Suite = {
  description: 'launches, round trips and saxpy beside hand-written WebGPU, and memory over many launches',
  async run(bench) {
    const context = await bench.open('webgpu');
    const kernel = await kernelOf(context, ACCUMULATE);
    await compareLaunches(bench, kernel);
    await reportGrowth(bench, kernel);
    await compareSaxpy(bench, context, 4);
    await compareSaxpy(bench, context, 1);
  },
};
