export type { BinOptions } from './bins.js';
export { type HistogramOptions, histogram } from './histogram.js';
