export { type ReduceOptions, reduce } from './reduce.js';
export { type ScanOptions, scan } from './scan.js';
