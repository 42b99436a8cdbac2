export { type AxisOptions, type ReduceOptions, reduce } from './reduce.js';
export { type KeyedTotals, reduceByKey } from './reduce-by-key.js';
export { type ScanOptions, scan } from './scan.js';
