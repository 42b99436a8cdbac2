export type * from './contract/data-type.js';
export type * from './contract/device.js';
export type { Diagnostic } from './contract/language.js';
export type { Plugin } from './contract/plugin.js';
export * from './errors.js';
export { fromHalf, toHalf } from './layout/half.js';
export { arrayOf, structOf, type TypeLike, typeOf } from './layout/types.js';
