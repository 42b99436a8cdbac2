export * as build from './build.js';
export { constantBytes } from './data.js';
export * from './expressions.js';
export * from './flow.js';
export * from './module.js';
export * from './statements.js';
export * from './types.js';
export type { ValidKernel, ValidModule } from './validate.js';
export * from './walk.js';
