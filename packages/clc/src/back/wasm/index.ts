/** What the built-in device takes from the WebAssembly back end. Its threads import only `abi.ts`. */
export { type Batching, type CompiledKernel, KernelCompiler } from './compiler.js';
export type { PrintSite } from './lower/unit.js';
export { WIDTHS } from './passes/width.js';
