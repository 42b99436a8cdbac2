/** What a launch pays for more buffers than WebGPU binds, beside the same work on views of one buffer. */
import type { ComputeBuffer, Kernel } from '@kernelport/core';
import type { Suite } from '../bench.js';
import { checkValues } from '../data.js';
import { type Measure, seconds } from '../measure.js';

const LAUNCHES = 100;
const GROUP = 256;

function sourceFor(inputs: number): string {
  const names = Array.from({ length: inputs }, (_, n) => `in${n}`);
  return `kernel void sum(global float* out, ${names.map((name) => `global const float* ${name}`).join(', ')}) {
    size_t i = get_global_id(0);
    out[i] = ${names.map((name) => `${name}[i]`).join(' + ')};
  }`;
}

/** Microseconds for each launch of a batch. */
async function timeSum(
  kernel: Kernel,
  out: ComputeBuffer<Float32Array>,
  inputs: readonly ComputeBuffer[],
): Promise<Measure> {
  const launch = () => kernel.launch([out, ...inputs], { global: out.length });
  for (const input of inputs) input.fill(1);
  out.fill(0);
  launch();
  checkValues('sum', await out.read(), () => inputs.length);
  const run = async (): Promise<void> => {
    for (let left = LAUNCHES; left > 0; left--) launch();
    await kernel.context.finish();
  };
  return async () => (1e6 * (await seconds(run))) / LAUNCHES;
}

export const suite: Suite = {
  description: 'what it costs to have more buffers than WebGPU binds',
  async run(bench) {
    const context = await bench.open('webgpu');
    for (const length of [GROUP, bench.scaled(2 ** 22, GROUP)]) {
      for (const surplus of [1, 4]) {
        const count = context.primaryDevice.limits.maxBufferArguments + surplus - 1;
        const kernel = (await context.createProgram(sourceFor(count)).build()).createKernel('sum');
        const out = context.createBuffer('float', length);
        const separate = Array.from({ length: count }, () => context.createBuffer('float', length));
        const whole = context.createBuffer('float', count * length);
        const views = separate.map((_, n) => whole.subarray(n * length, (n + 1) * length));
        await bench.compare({
          work: `Sum of ${count} buffers of ${length} floats, ${surplus} past the limit`,
          unit: 'µs',
          measure: await timeSum(kernel, out, separate),
          baselines: [{ name: 'views of one buffer', measure: await timeSum(kernel, out, views) }],
        });
        for (const buffer of [out, whole, ...separate]) buffer.dispose();
      }
    }
  },
};
