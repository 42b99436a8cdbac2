export { type SortOptions, sort } from './sort.js';
