/**
 * What the OpenCL backend asks of the front end, about source that a native driver will compile. Browsers never load
 * this folder.
 */
import type { NativeProgram, OffsetRequest } from '../compilers/native.js';
import type { ReflectInput } from '../compilers/reflect.js';
import { ProgramHandle } from '../worker/program-handle.js';
import type { Compiler } from '../worker/protocol.js';

export { openclC } from '../language.js';
export type { OffsetRequest };
export type NativeSource = ProgramHandle<ReflectInput, NativeProgram>;

const compiler: Compiler<ReflectInput, NativeProgram> = { name: 'native', load: () => import('#compilers/native') };

/** Starts to load the front end, for a caller that is about to wait for something else. A failure shows at its use. */
export function preloadFrontEnd(): void {
  Promise.allSettled([compiler.load(), import('#compilers/reflect')]);
}

/** Nothing is read until a method is called. A large source is then read in a worker. */
export function nativeSource(input: ReflectInput): NativeSource {
  return new ProgramHandle(compiler, input);
}
