import { readFile } from 'node:fs/promises';
import type { Suite } from '../bench.js';
import { seconds } from '../measure.js';

const KERNELS = ['saxpy', 'matmul', 'reduction', 'nbody', 'stencil'];
const FUNCTION_NAME = new RegExp(`\\b(cell|${KERNELS.join('|')})\\(`, 'g');
const TARGET = { atMost: 50 };

/** Copies of some kernels under new names, enough to fill the lines. */
function repeated(kernels: string, lines: number): string {
  const length = Math.ceil(lines / kernels.split('\n').length);
  return Array.from({ length }, (_, i) => kernels.replace(FUNCTION_NAME, `$1${i}(`)).join('');
}

export const suite: Suite = {
  description: 'the time to build OpenCL C for WebGPU, from its text to the WGSL of every kernel',
  async run(bench) {
    const context = await bench.open('webgpu', { cache: false });
    const files = KERNELS.map((name) => readFile(new URL(`../../kernels/${name}.cl`, import.meta.url), 'utf8'));
    const kernels = (await Promise.all(files)).join('');
    let builds = 0;
    const timer = (lines: number) => {
      const source = repeated(kernels, lines);
      // The comment keeps the program cache from answering.
      return async () => 1000 * (await seconds(() => context.createProgram(`${source}// ${builds++}`).build()));
    };

    await bench.compare({ work: 'Translate 500 lines, at first', unit: 'ms', measure: timer(500), target: TARGET });
    await bench.compare({ work: 'Translate 10000 lines', unit: 'ms', measure: timer(10_000) });
    await bench.compare({ work: 'Translate 1000 lines', unit: 'ms', measure: timer(1000) });
    await bench.compare({ work: 'Translate 500 lines, after those', unit: 'ms', measure: timer(500), target: TARGET });
  },
};
