export type { BinOptions } from './bins.js';
export { type HistogramOptions, histogram, type WeightedHistogramOptions } from './histogram.js';
