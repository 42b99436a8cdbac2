/** The values that are too wide for WGSL: 64-bit integers, and long vectors. */
export { VectorSplitter } from '../back/wgsl/passes/split-vectors.js';
export { LongWriter } from '../back/wgsl/write/long.js';
export { LONG_FUNCTIONS } from '../back/wgsl/write/long-functions.js';
