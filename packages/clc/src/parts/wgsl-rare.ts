/** What few kernels need in WGSL: constant tables, `printf`, and long chains of `else if`. */
export { chainAsRow } from '../back/wgsl/passes/else-if-chains.js';
export { tableLiteral } from '../back/wgsl/passes/memory/tables.js';
export { recordPrint } from '../back/wgsl/passes/printf.js';
export { constantBytes } from '../ir/data.js';
