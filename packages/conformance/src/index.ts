export type { KernelSet } from './kernels/kernel-set.js';
export { openSuite, type Suite } from './suite.js';
export type { Target } from './target.js';
