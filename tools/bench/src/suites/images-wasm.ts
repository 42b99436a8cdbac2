import type { Suite } from '../bench.js';
import { compareImages } from '../image-work.js';

export const suite: Suite = {
  description: 'OpenCL C that reads and writes images, on the built-in device beside a native driver',
  run: async (bench) => compareImages(bench, await bench.open('wasm')),
};
