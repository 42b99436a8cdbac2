import type { Suite } from '../bench.js';
import { seconds } from '../measure.js';
import { manyKernels } from '../sources.js';

const TARGET = { atMost: 50 };

export const suite: Suite = {
  description: 'the time to build OpenCL C for WebGPU, from its text to the WGSL of every kernel',
  async run(bench) {
    const context = await bench.open('webgpu', { cache: false });
    let builds = 0;
    const timer = (lines: number) => {
      const source = manyKernels(lines);
      // The comment makes the source new to the program cache.
      return async () => 1000 * (await seconds(() => context.createProgram(`${source}// ${builds++}`).build()));
    };

    await bench.compare({ work: 'Translate 500 lines, at first', unit: 'ms', measure: timer(500), target: TARGET });
    await bench.compare({ work: 'Translate 10000 lines', unit: 'ms', measure: timer(10_000) });
    await bench.compare({ work: 'Translate 1000 lines', unit: 'ms', measure: timer(1000) });
    await bench.compare({ work: 'Translate 500 lines, after those', unit: 'ms', measure: timer(500), target: TARGET });
  },
};
