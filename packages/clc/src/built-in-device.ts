/**
 * What the built-in device takes from this package, in one module so that it loads quickly. The compiler itself loads
 * later, on the thread that runs it. The threads that run kernels import only `back/wasm/abi.ts`.
 */
import type { WasmInput, WasmProgram } from './compilers/wasm.js';
import { ProgramHandle } from './worker/program-handle.js';
import type { Compiler } from './worker/protocol.js';

export * from './back/wasm/abi.js';
export { chooseBatching, WIDTHS } from './back/wasm/batching.js';
export type { PrintSite } from './back/wasm/lower/module-state.js';
export type { ConstantPlacement, KernelFacts, LaunchShape, WasmModule } from './compilers/wasm.js';
export { type BoundSignature, type ImageKey, ImageLaunches } from './images/launch.js';
export { openclC } from './language.js';
export { formatPrintf } from './printf/format.js';

export type WasmProgramHandle = ProgramHandle<WasmInput, WasmProgram>;

const compiler: Compiler<WasmInput, WasmProgram> = { name: 'wasm', load: () => import('#compilers/wasm') };

export function openWasmProgram(input: WasmInput): WasmProgramHandle {
  return new ProgramHandle(compiler, input);
}
