import type { Suite } from '../bench.js';
import { compareImages } from '../image-work.js';

export const suite: Suite = {
  description: 'OpenCL C that reads and writes images, on WebGPU beside a native driver',
  run: async (bench) => compareImages(bench, await bench.open('webgpu')),
};
