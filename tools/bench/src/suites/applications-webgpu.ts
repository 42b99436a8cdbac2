import { compareApplications } from '../applications/compare.js';
import type { Suite } from '../bench.js';

export const suite: Suite = {
  description: 'ten kinds of application kernel in OpenCL C, on WebGPU beside a native driver',
  async run(bench) {
    const translated = await bench.open('webgpu', { cache: false });
    const native = await bench.open(`opencl,${translated.primaryDevice.type}`);
    const launches = bench.scaled(20);
    await compareApplications(bench, { translated, native, scale: 1, launches, targets: { mean: 0.9, each: 0.7 } });
  },
};
