import type { ValidKernel } from '@kernelport/clc/internal';
import { type CompiledKernel, KernelCompiler } from '@kernelport/clc/internal/wasm';
import type { KernelSignature, Source } from '@kernelport/core/plugin';
import type { Channel } from './channel.js';
import type { Constants } from './constants.js';
import { chooseBatching } from './grouping.js';
import type { DeviceMemory } from './memory.js';
import type { DriverOptions } from './options.js';
import type { Subject } from './outcome.js';

/** What the kernels of one program share. */
export interface ProgramResources {
  readonly source: Source;
  readonly options: DriverOptions;
  readonly channel: Channel;
  readonly memory: DeviceMemory;
  readonly constants: Constants;
  /** Sends a module to the workers, and gives its id. */
  load(name: string, compiled: CompiledKernel): number;
}

export interface Variant {
  readonly module: number;
  readonly width: number;
  readonly compiled: CompiledKernel;
  readonly subject: Subject;
}

/**
 * A kernel's modules: one for each way of batching its items, with or without looking for an abort, made when needed.
 */
export class Variants {
  readonly #definition: ValidKernel;
  readonly #signature: KernelSignature;
  readonly #resources: ProgramResources;
  /** By whether they can be aborted. */
  readonly #compilers = new Map<boolean, KernelCompiler>();
  readonly #variants = new Map<string, Variant>();

  constructor(definition: ValidKernel, signature: KernelSignature, resources: ProgramResources) {
    this.#definition = definition;
    this.#signature = signature;
    this.#resources = resources;
  }

  /** `row` is the length of a group's rows, and `globalRow` that of the range's. */
  get(row: number, globalRow: number, abortable: boolean): Variant {
    const { source, channel, load } = this.#resources;
    const { name } = this.#signature;
    const compiler = this.#compilerFor(abortable);
    const batching = chooseBatching(row, globalRow, compiler.bestWidth);
    const key = `${abortable} ${batching.width} ${batching.ragged}`;
    let variant = this.#variants.get(key);
    if (!variant) {
      const compiled = compiler.compile(batching, channel.view !== undefined);
      const subject = { name, source, prints: compiled.prints };
      variant = { module: load(name, compiled), width: batching.width, compiled, subject };
      this.#variants.set(key, variant);
    }
    return variant;
  }

  #compilerFor(abortable: boolean): KernelCompiler {
    const { options, constants } = this.#resources;
    let compiler = this.#compilers.get(abortable);
    if (!compiler) {
      compiler = new KernelCompiler(this.#definition, this.#signature, {
        byteOrder: options.byteOrder,
        checked: options.checked,
        abortable,
        addressOfConstant: (variable) => constants.addressOf(variable),
      });
      this.#compilers.set(abortable, compiler);
    }
    return compiler;
  }
}
