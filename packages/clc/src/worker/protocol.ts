/**
 * What the calling thread and a compiler's worker agree on.
 *
 * A compiler, in `compilers/`, makes a program object from an input. The input, and the arguments and results of the
 * program's methods, are plain data, and a result depends on nothing else. So any thread can answer a call, and a
 * thread that has dropped a program can make it again.
 */
import type { SourceText } from '../front/options.js';

export interface CompilerInput {
  readonly source: SourceText;
}

/** What each module in `compilers/` exports. */
export interface CompilerModule<Input extends CompilerInput = CompilerInput, Program = unknown> {
  createProgram(input: Input): Program;
  /** Only in the build for browsers: a script that runs this compiler in a worker. */
  workerScript?(): Promise<string>;
  /** Only there too: downloads the part whose absence threw this error. False if the error has another cause. */
  downloadPart?(error: unknown): Promise<boolean>;
}

/** A compiler that may not be loaded yet. */
export interface Compiler<Input extends CompilerInput = CompilerInput, Program = unknown> {
  /** The name of its module in `compilers/`. */
  readonly name: string;
  load(): Promise<CompilerModule<Input, Program>>;
}

/** A call of a program's method. */
export interface Call {
  /** The same number always comes with the same input. */
  readonly program: number;
  readonly input: CompilerInput;
  readonly method: string;
  readonly args: readonly unknown[];
}

export type ErrorData = Pick<Error, 'name' | 'message' | 'stack'>;

export interface Success {
  readonly result: unknown;
  /**
   * The result's list of `kernels`, if it has one, as pieces of JSON. The calling thread reads one piece in each turn of
   * its event loop, whereas it would clone a message with hundreds of signatures all at once, in over 10 ms.
   */
  readonly kernelPages?: readonly string[];
}

/** A worker replies to each call, in order. */
export type Reply = Success | { readonly error: ErrorData };

export function invoke(program: unknown, { method, args }: Pick<Call, 'method' | 'args'>): unknown {
  return (program as Record<string, (...args: unknown[]) => unknown>)[method](...args);
}
