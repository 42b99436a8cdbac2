export * as build from './build.js';
export { constantBytes } from './data.js';
export * from './expressions.js';
export { fitValue, foldBinary, foldComparison } from './fold.js';
export * from './module.js';
export * from './statements.js';
export * from './types.js';
export * from './walk.js';
