export { type GatherOptions, gather } from './gather.js';
export { type TransposeOptions, transpose } from './transpose.js';
