import { compareApplications } from '../applications/compare.js';
import type { Suite } from '../bench.js';

export const suite: Suite = {
  description: 'ten kinds of application kernel on the built-in device, beside an OpenCL driver for the same cores',
  async run(bench) {
    const [translated, native] = [await bench.open('wasm'), await bench.open('opencl,cpu')];
    await compareApplications(bench, { translated, native, scale: 1 / 16, launches: 1, targets: { mean: 0.5 } });
  },
};
