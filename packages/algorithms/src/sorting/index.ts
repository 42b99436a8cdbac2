export { type ArgsortOptions, argsort, type SortOptions, sort } from './sort.js';
export { type TopKOptions, type TopKResult, topK } from './top-k.js';
