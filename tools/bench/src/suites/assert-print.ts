import { assertPrint } from '@kernelport/assert-print';
import { clc } from '@kernelport/clc';
import { type ComputeContext, PluginRegistry } from '@kernelport/core';
import { deviceFilter, parseFilter } from '@kernelport/device-filter';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import type { Bench, Suite } from '../bench.js';
import { checkValues, randomFloats } from '../data.js';
import { type Measure, seconds } from '../measure.js';

const GROUP = 256;
const CHECKS = 'assert_lt(i, count); assert(x[i] >= 0);';

/** saxpy, with room for two assertions that always hold. */
const SOURCES: Readonly<Record<string, (checks: string) => string>> = {
  'opencl-c': (checks) => `
    kernel void saxpy(global float* y, global const float* x, uint count) {
      uint i = get_global_id(0);
      ${checks}
      y[i] += 2 * x[i];
    }`,
  wgsl: (checks) => `
    @group(0) @binding(0) var<storage, read_write> y: array<f32>;
    @group(0) @binding(1) var<storage> x: array<f32>;
    @group(0) @binding(2) var<uniform> count: u32;
    @compute @workgroup_size(${GROUP}) fn saxpy(@builtin(global_invocation_id) id: vec3u) {
      let i = id.x;
      ${checks}
      y[i] += 2 * x[i];
    }`,
};

interface Workload {
  readonly name: string;
  readonly count: number;
  readonly launches: number;
}

/** Microseconds for each launch of a batch. */
async function timeSaxpy(
  context: ComputeContext,
  { count, launches }: Workload,
  checks: string,
  debug: boolean,
): Promise<Measure> {
  const [language] = context.primaryDevice.nativeLanguages;
  const program = await context.createProgram(SOURCES[language](checks), { language }).build({ debug });
  const kernel = program.createKernel('saxpy');
  const input = randomFloats(count).map(Math.abs);
  const x = context.createBuffer(input);
  const y = context.createBuffer('float', count);
  kernel.launch({ y, x, count }, { global: count, local: GROUP });
  checkValues('saxpy', await y.read(), (index) => 2 * input[index]);
  const run = async (): Promise<void> => {
    for (let left = launches; left > 0; left--) kernel.launch({ y, x, count }, { global: count, local: GROUP });
    await context.finish();
  };
  return async () => (1e6 * (await seconds(run))) / launches;
}

async function compareBuilds(bench: Bench, context: ComputeContext, workload: Workload): Promise<void> {
  const plain = { name: 'no assertions', measure: await timeSaxpy(context, workload, '', false) };
  await bench.compare({
    work: `${workload.name}, two assertions, release`,
    unit: 'µs',
    rounds: 15,
    measure: await timeSaxpy(context, workload, CHECKS, false),
    baselines: [{ ...plain, target: { atMost: 1.03 } }],
  });
  await bench.compare({
    work: `${workload.name}, two passing assertions, debug`,
    unit: 'µs',
    measure: await timeSaxpy(context, workload, CHECKS, true),
    baselines: [plain],
  });
}

export const suite: Suite = {
  description: 'what assertions cost in a release build and in a debug build, in the language of the device',
  async run(bench) {
    const registry = new PluginRegistry([opencl(), webgpu(), wasm(), clc(), deviceFilter(), assertPrint()]);
    const context = await registry.createContext({ filter: bench.device ? parseFilter(bench.device) : undefined });
    const { id, name, driverVersion } = context.primaryDevice;
    bench.devices.add(`${id} ${name}, ${driverVersion}`);
    const count = bench.scaled(2 ** 26, GROUP);
    try {
      await compareBuilds(bench, context, { name: `saxpy on ${count} floats`, count, launches: 20 });
      await compareBuilds(bench, context, {
        name: 'Launch of one group',
        count: GROUP,
        launches: bench.scaled(2000, 100),
      });
    } finally {
      await context.dispose();
    }
  },
};
