export { type FilterOptions, filter } from './filter.js';
export { type MapOptions, map } from './map.js';
export { type MapReduceOptions, mapReduce } from './map-reduce.js';
