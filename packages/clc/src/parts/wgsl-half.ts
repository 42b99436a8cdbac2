/** `half` as WGSL's `f16`. */
export { HalfWriter } from '../back/wgsl/write/half.js';
