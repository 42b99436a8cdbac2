/** Runs a compiled kernel on one thread, and serves the functions that it imports. */
import type { HostFunctions } from '@kernelport/clc/internal/wasm-abi';
import { type KernelModule, LAUNCH, MAX_PRINTS, type Printed, type Report } from '../protocol.js';
import { Checker } from './checker.js';
import { ContextReader } from './context.js';

type Run = (context: number, x: number, y: number, z: number, count: number) => void;

export function groupCountOf(command: Uint32Array, at: number): number {
  const start = at + LAUNCH.groupCount;
  return command[start] * command[start + 1] * command[start + 2];
}

/**
 * A kernel's module, which is instantiated when this thread first runs it. Threads of one process share the machine
 * code.
 */
export class LoadedModule {
  readonly source: KernelModule;
  readonly #memory: WebAssembly.Memory;
  #run: Run | undefined;
  #launch!: RunningLaunch;

  constructor(source: KernelModule, memory: WebAssembly.Memory) {
    this.source = source;
    this.#memory = memory;
  }

  /** Gives the entry point, whose host functions now serve this launch. */
  entryFor(launch: RunningLaunch): Run {
    this.#launch = launch;
    this.#run ??= this.#instantiate();
    return this.#run;
  }

  #instantiate(): Run {
    const checker = () => this.#launch.checker as Checker;
    const functions: HostFunctions = {
      poll: () => this.#launch.poll(),
      print: (site, address, bytes) => this.#launch.print(site, address >>> 0, bytes),
      access: (site, object, base, offset) => checker().access(site, object, base >>> 0, offset),
      subscript: (site, index) => checker().subscript(site, index),
      misuseImage: (site, ...numbers) => checker().misuseImage(site, numbers),
      expose: (object, base) => checker().expose(object, base >>> 0),
      identify: (address) => checker().identify(address >>> 0),
      copy: (site, ...args) => checker().copy(site, args),
      arrive: (site) => checker().arrive(site),
      release: () => checker().release(),
    };
    const module = new WebAssembly.Module(this.source.bytes);
    return new WebAssembly.Instance(module, { host: { ...functions, memory: this.#memory } }).exports.run as Run;
  }
}

export interface LaunchSetup {
  readonly ticket: number;
  /** The number of groups along x and along y. */
  readonly columns: number;
  readonly rows: number;
  /** The device's memory. */
  readonly bytes: Uint8Array;
  readonly context: number;
  readonly littleEndian: boolean;
  isAborted(): boolean;
}

/** One thread's part in a launch. */
export class RunningLaunch {
  readonly checker: Checker | undefined;
  readonly #module: LoadedModule;
  readonly #setup: LaunchSetup;
  #reader: ContextReader | undefined;
  #printed: Printed[] | undefined;
  #trap: string | undefined;

  constructor(module: LoadedModule, setup: LaunchSetup) {
    this.#module = module;
    this.#setup = setup;
    const { name, checks } = module.source;
    this.checker = checks && new Checker(name, checks, setup.bytes, this.#context);
  }

  /** Runs some groups, and gives whether the launch can go on. */
  run(first: number, count: number): boolean {
    const { context, columns, rows } = this.#setup;
    const row = Math.floor(first / columns);
    try {
      this.poll();
      this.#module.entryFor(this)(context, first % columns, row % rows, Math.floor(row / rows), count);
      return true;
    } catch (error) {
      this.#trap = `Kernel ${this.#module.source.name} was stopped: ${(error as Error).message}.`;
      return false;
    }
  }

  /** Gives a report if there is anything to tell. */
  end(): Report | undefined {
    const findings = this.checker?.findings.list();
    if (!this.#trap && !this.#printed && !findings?.length) return undefined;
    return { kind: 'report', ticket: this.#setup.ticket, trap: this.#trap, printed: this.#printed, findings };
  }

  poll(): void {
    if (this.#setup.isAborted()) throw new Error('it was aborted');
  }

  /** One more than is shown is kept, by which the host knows that there were too many. */
  print(site: number, address: number, byteLength: number): void {
    this.#printed ??= [];
    if (this.#printed.length > MAX_PRINTS) return;
    this.#printed.push({
      group: this.#context.groupIndex(),
      site,
      bytes: this.#setup.bytes.slice(address, address + byteLength),
    });
  }

  get #context(): ContextReader {
    this.#reader ??= new ContextReader(this.#setup.bytes, this.#setup.context, this.#setup.littleEndian);
    return this.#reader;
  }
}
