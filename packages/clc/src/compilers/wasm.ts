/**
 * The compile half of the built-in device, from OpenCL C to WebAssembly. It may run in a worker, so all that goes in and
 * out is plain data. A build only checks the program: a kernel becomes WebAssembly when a launch needs it.
 */

import type { ByteOrder, CompilerMessage, FailedKernel, KernelSignature } from '@kernelport/core/plugin';
import { MAX_GROUP_ITEMS } from '../back/wasm/abi.js';
import { ArrivalReporter } from '../back/wasm/arrival.js';
import { type Batching, chooseBatching } from '../back/wasm/batching.js';
import { type CompiledKernel, KernelCompiler } from '../back/wasm/compiler.js';
import { type Compiled, compile } from '../compile.js';
import { readFlags, type SourceText } from '../front/options.js';
import type { GroupFeatures } from '../front/target.js';
import type { BoundSignature, ImageKey } from '../images/launch.js';
import type { ValidKernel } from '../ir/index.js';
import { loadPart } from '../parts/load.js';
import { globalsOf } from '../transform/globals.js';
import { cached } from '../transform/nodes.js';
import type { Budget } from '../transform/optimise/budget.js';
import { createOptimiser, type Optimiser } from '../transform/pipeline.js';
import { type Summary, summarize } from '../transform/summary.js';
import { ConstantBlock } from './wasm-constants.js';

export interface WasmInput {
  readonly source: SourceText;
  readonly byteOrder: ByteOrder;
  readonly checked: boolean;
  /** Whether the device's memory is shared among threads. */
  readonly sharedMemory: boolean;
}

/** What the device must know of a kernel to plan a launch. */
export interface KernelFacts extends Pick<Summary, 'observesGroups' | 'usesLocalMemory' | 'hasLoop'> {
  /** As the user sees it. */
  readonly signature: KernelSignature;
  /** For a kernel that uses images or samplers, what its modules take. */
  readonly bound?: BoundSignature;
  /** What it declares itself, without its arguments. */
  readonly localMemoryBytes: number;
}

export interface WasmBuild {
  readonly messages: readonly CompilerMessage[];
  /** Absent if there was an error. */
  readonly kernels: readonly KernelFacts[] | undefined;
  readonly failedKernels: readonly FailedKernel[];
  /** The size of the block that holds the program's constant variables. */
  readonly constantBytes: number;
}

/** The facts of a launch that decide its module. */
export interface LaunchShape {
  /** The length of a group's rows. */
  readonly row: number;
  /** The length of the range's rows. */
  readonly globalRow: number;
  /** Whether loops must look for an abort. */
  readonly abortable: boolean;
  /** Whether an argument is a null pointer. */
  readonly hasNull?: boolean;
}

/** The block of constant variables in the device's memory. */
export interface ConstantPlacement {
  /** The same for all of a program's modules. */
  readonly address: number;
  readonly isFilled: boolean;
}

export interface WasmModule extends CompiledKernel {
  readonly batching: Batching;
  /** The widest batch that pays for this kernel. */
  readonly bestWidth: number;
  /** What to fill the block of constants with, unless it is filled. */
  readonly constants: Uint8Array | undefined;
}

function groupFeatures(checked: boolean): GroupFeatures {
  return {
    maxItems: MAX_GROUP_ITEMS,
    converge: (kernel) =>
      loadPart('converge').convergeKernel(checked ? new ArrivalReporter().definition(kernel) : kernel),
  };
}

/** A batch already does a loop's work for many items at once, so unrolling pays little unless it frees private arrays. */
const BUDGET: Budget = { loop: 120, favouredLoop: 6000, kernel: 16_000 };

function factsOf(definition: ValidKernel, signature: KernelSignature, bound: BoundSignature | undefined): KernelFacts {
  const { observesGroups, usesLocalMemory, hasLoop } = summarize(definition);
  const variables = usesLocalMemory ? globalsOf([definition]) : [];
  const localMemoryBytes = variables.reduce((sum, { space, type }) => sum + (space === 'local' ? type.size : 0), 0);
  return { signature, observesGroups, usesLocalMemory, hasLoop, localMemoryBytes, bound };
}

export class WasmProgram {
  readonly #input: WasmInput;
  readonly #compiled: Compiled;
  readonly #kernels: readonly ValidKernel[];
  readonly #constants: ConstantBlock;
  readonly #optimise: Optimiser;
  /** A kernel is lowered once for all its batchings: for each choice of images, `abortable` and `hasNull`. */
  readonly #lowered = new Map<string, KernelCompiler>();

  constructor(input: WasmInput) {
    this.#input = input;
    const images = { checked: input.checked };
    this.#compiled = compile(input.source, {
      fp64: 'native',
      int64Atomics: true,
      roundsCorrectly: true,
      byteOrder: input.byteOrder,
      images,
      programVariables: true,
      groups: groupFeatures(input.checked),
    });
    // The checked device must see every access that the source makes.
    this.#optimise = createOptimiser(
      readFlags(input.source.flags ?? []).optimises && !input.checked ? BUDGET : undefined,
    );
    this.#kernels = this.#compiled.module?.kernels ?? [];
    this.#constants = new ConstantBlock(globalsOf(this.#kernels).filter(({ space }) => space === 'constant'));
  }

  build(): WasmBuild {
    const { module, signatures, imageKernels, messages, failures } = this.#compiled;
    const kernels = module?.kernels.map((definition, index) =>
      factsOf(definition, signatures[index], imageKernels[index]?.bound),
    );
    return { messages, kernels, failedKernels: failures.list(), constantBytes: this.#constants.byteLength };
  }

  /** The module of the kernel at `index` for one shape of launch. */
  module(
    index: number,
    { row, globalRow, abortable, hasNull }: LaunchShape,
    { address, isFilled }: ConstantPlacement,
    images?: ImageKey,
  ): WasmModule {
    const { byteOrder, checked, sharedMemory } = this.#input;
    const lowered = cached(this.#lowered, `${index} ${abortable} ${hasNull} ${images}`, () => {
      const imageKernel = this.#compiled.imageKernels[index];
      const definition = this.#optimise(
        images && imageKernel ? imageKernel.bind(images).definition : this.#kernels[index],
      );
      return new KernelCompiler(definition, imageKernel?.bound.signature ?? this.#compiled.signatures[index], {
        byteOrder,
        checked,
        abortable,
        hasNull,
        addressOfConstant: (variable) => this.#constants.addressOf(variable, address),
      });
    });
    const { bestWidth } = lowered;
    const batching = chooseBatching(row, globalRow, bestWidth);
    const constants = isFilled ? undefined : this.#constants.contents(address, byteOrder === 'little');
    return { ...lowered.compile(batching, sharedMemory), batching, bestWidth, constants };
  }
}

export function createProgram(input: WasmInput): WasmProgram {
  return new WasmProgram(input);
}
