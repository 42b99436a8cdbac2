export * from './expressions.js';
export * from './module.js';
export * from './statements.js';
export * from './types.js';
export * from './walk.js';
