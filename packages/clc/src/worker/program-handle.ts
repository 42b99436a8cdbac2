/**
 * Decides on which thread a program is compiled. A large source goes to its compiler's worker, so that the event loop
 * keeps running. A small one is done sooner than a worker starts, and stays on the calling thread. So does any source
 * where no worker can start, as under a strict content security policy.
 */
import { ArgumentError, ComputeError, LimitError } from '@kernelport/core';
import type { BuildTarget } from '@kernelport/core/plugin';
import type { CompilerWorker } from './client.js';
import {
  type Call,
  type Compiler,
  type CompilerInput,
  type CompilerModule,
  type ErrorData,
  invoke,
} from './protocol.js';

/** The characters of source that are worth starting a worker for, and worth sending to one that is running. */
const LARGE = { toStart: 32 * 1024, toSend: 4 * 1024 };

const workers = new Map<Compiler, CompilerWorker>();
let lastId = 0;

type Arguments<Method> = Method extends (...args: infer List) => unknown ? List : never;
type Result<Method> = Method extends (...args: never) => infer Value ? Value : never;

/**
 * Makes again an error that a compiler threw on purpose. It loses its class between threads, and in browsers the
 * compilers have their own copy of core's classes.
 */
function withClass({ name, message, stack }: ErrorData): ComputeError | undefined {
  const ErrorClass = { ComputeError, ArgumentError, LimitError }[name];
  return ErrorClass && Object.assign(new ErrorClass(message), { stack });
}

async function workerFor(compiler: Compiler): Promise<CompilerWorker> {
  const { CompilerWorker } = await import('./client.js');
  const worker = workers.get(compiler) ?? new CompilerWorker(compiler);
  workers.set(compiler, worker);
  return worker;
}

/** A program of one of the compilers, wherever it lives. */
export class ProgramHandle<Input extends CompilerInput, Program> {
  readonly #compiler: Compiler<Input, Program>;
  readonly #input: Input;
  readonly #cached: BuildTarget['cached'];
  readonly #id = ++lastId;
  /** Set once the program has been made on the calling thread. */
  #local: Program | undefined;

  /** With `cached`, the results of `call` come from the disk cache where it has them, and the compiler need not load. */
  constructor(compiler: Compiler<Input, Program>, input: Input, cached?: BuildTarget['cached']) {
    this.#compiler = compiler;
    this.#input = input;
    this.#cached = cached;
  }

  /** Calls a method of the program, which is made first if need be. */
  async call<Name extends keyof Program & string>(
    method: Name,
    ...args: Arguments<Program[Name]>
  ): Promise<Result<Program[Name]>> {
    if (!this.#cached) return this.#call(method, args);
    const key = JSON.stringify([this.#compiler.name, method, args, this.#input]);
    const result = await this.#cached(key, () => this.#call(method, args));
    // `callNow` loads the compiler through this, and cannot wait for it. No thread starts yet.
    if (this.#local === undefined) await workerFor(this.#compiler);
    return result;
  }

  async #call<Name extends keyof Program & string>(
    method: Name,
    args: Arguments<Program[Name]>,
  ): Promise<Result<Program[Name]>> {
    if (this.#local === undefined && this.#isLarge) {
      const call: Call = { program: this.#id, input: this.#input, method, args };
      const reply = await (await workerFor(this.#compiler)).send(call);
      if (reply && 'result' in reply) return reply.result as Result<Program[Name]>;
      const error = reply && withClass(reply.error);
      // Any other error may be the worker's alone, such as its smaller stack running out, so the call is made again here.
      if (error) throw error;
    }
    for (;;) {
      try {
        if (this.#local === undefined) this.#make(await this.#compiler.load());
        return this.callNow(method, ...args);
      } catch (error) {
        if (!(await (await this.#compiler.load()).downloadPart?.(error))) throw error;
      }
    }
  }

  /** Calls a method on the calling thread, however long it takes. A `call` must have ended before. */
  callNow<Name extends keyof Program & string>(method: Name, ...args: Arguments<Program[Name]>): Result<Program[Name]> {
    if (this.#local === undefined) this.#make((workers.get(this.#compiler) as CompilerWorker).loadNow());
    try {
      return invoke(this.#local, { method, args }) as Result<Program[Name]>;
    } catch (error) {
      throw error instanceof ComputeError ? error : (withClass(error as Error) ?? error);
    }
  }

  get #isLarge(): boolean {
    return this.#input.source.text.length >= (workers.get(this.#compiler)?.isRunning ? LARGE.toSend : LARGE.toStart);
  }

  #make(module: CompilerModule<Input>): void {
    this.#local ??= module.createProgram(this.#input) as Program;
  }
}
