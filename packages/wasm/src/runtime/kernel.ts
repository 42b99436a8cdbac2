import { reachableFrom, summarize, type ValidKernel } from '@kernelport/clc/internal';
import { WIDTHS } from '@kernelport/clc/internal/wasm';
import { ALIGNMENT, HEADER, pointerArgumentOffset, valuesOffset } from '@kernelport/clc/internal/wasm-abi';
import { LimitError } from '@kernelport/core';
import {
  alignUp,
  type DriverKernel,
  type KernelSignature,
  type Launch,
  type Size3,
  type WorkGroupInfo,
} from '@kernelport/core/plugin';
import { COMMAND, COMMAND_KINDS, LAUNCH } from '../protocol.js';
import { chooseGrouping } from './grouping.js';
import type { Allocation } from './heap.js';
import { MAX_GROUP_ITEMS } from './options.js';
import type { Subject } from './outcome.js';
import { type ProgramResources, type Variant, Variants } from './variants.js';

const MAX_ARGUMENT_BYTES = 64 * 1024;
const MAX_ID = 2 ** 32 - 1;

/** A launch of fewer items, none of which loops, is not worth starting more threads for. */
const ITEMS_FOR_THREADS = 1 << 13;

/** What follows from a launch's sizes. The next launch mostly has the same. */
interface Plan {
  readonly global: Size3;
  readonly local: Size3 | undefined;
  readonly abortable: boolean;
  readonly variant: Variant;
  readonly threads: number;
  readonly framesBytes: number;
}

function isSameSize(a: Size3 | undefined, b: Size3 | undefined): boolean {
  return a && b ? a[0] === b[0] && a[1] === b[1] && a[2] === b[2] : a === b;
}

const product = ([x, y, z]: readonly number[]): number => x * y * z;

/** Turns launches into commands. */
export class WasmKernel implements DriverKernel<Allocation> {
  readonly signature: KernelSignature;
  readonly workGroupInfo: WorkGroupInfo;
  readonly #definition: ValidKernel;
  readonly #resources: ProgramResources;
  readonly #littleEndian: boolean;
  readonly #variants: Variants;
  readonly #command: Uint32Array;
  /** The start of a thread's context, within the command. */
  readonly #image: DataView;
  readonly #values: Uint8Array;
  #plan: Plan | undefined;

  constructor(definition: ValidKernel, signature: KernelSignature, resources: ProgramResources) {
    const locals = reachableFrom([definition]).variables.filter(({ space }) => space === 'local');
    this.signature = signature;
    this.workGroupInfo = {
      maxItems: MAX_GROUP_ITEMS,
      preferredMultiple: WIDTHS[0],
      requiredSize: definition.requiredGroupSize,
      localMemoryBytes: locals.reduce((sum, { type }) => sum + type.size, 0),
    };
    this.#definition = definition;
    this.#resources = resources;
    this.#variants = new Variants(definition, signature, resources);
    this.#littleEndian = resources.options.byteOrder === 'little';
    const valuesAt = valuesOffset(signature.parameters.length);
    this.#command = new Uint32Array(LAUNCH.image + Math.ceil((valuesAt + signature.valueBytes) / 4));
    this.#command[COMMAND.kind] = COMMAND_KINDS.launch;
    this.#image = new DataView(this.#command.buffer, 4 * LAUNCH.image);
    this.#values = new Uint8Array(this.#command.buffer, 4 * LAUNCH.image + valuesAt);
  }

  /** Gives a command that stays valid until the next call. */
  encode(launch: Launch<Allocation>): { command: Uint32Array; subject: Subject } {
    const { variant, threads, framesBytes } = this.#planFor(launch);
    const command = this.#command;
    const framesAt = this.#encodeArguments(launch, variant.compiled.staticBytes);
    const contextBytes = alignUp(framesAt + framesBytes, ALIGNMENT);
    this.#setWord(HEADER.frames, framesAt);
    this.#setWord(HEADER.dimensions, launch.dimensions);
    for (let dimension = 0; dimension < 3; dimension++) {
      const offset = launch.offset?.[dimension] ?? 0;
      if (offset + launch.global[dimension] > MAX_ID) {
        throw new LimitError(
          `Kernel ${this.signature.name}: size_t has 32 bits on the built-in device, so offset and global may add up to ${MAX_ID} at most.`,
        );
      }
      this.#setWord(HEADER.globalOffset + 4 * dimension, offset);
    }
    command[LAUNCH.contexts] = this.#resources.memory.contexts(threads * contextBytes);
    command[LAUNCH.contextBytes] = contextBytes;
    return { command, subject: variant.subject };
  }

  /** Whether two launches can write just the same memory. */
  writesTheSame(a: Launch['regions'], b: Launch['regions']): boolean {
    return this.signature.parameters.every(
      (parameter, index) => a[index] === b[index] || (parameter.kind === 'buffer' && !parameter.writable),
    );
  }

  #setWord(offset: number, value: number): void {
    this.#image.setUint32(offset, value, this.#littleEndian);
  }

  /** Local arguments are laid out from `localsAt`. Gives where they end. */
  #encodeArguments({ regions, sizes, values }: Launch<Allocation>, localsAt: number): number {
    const { parameters } = this.signature;
    let end = localsAt;
    for (let index = 0; index < parameters.length; index++) {
      const region = regions[index];
      const at = pointerArgumentOffset(index);
      if (parameters[index].kind === 'local') {
        this.#setWord(at, end);
        this.#setWord(at + 4, sizes[index]);
        end = alignUp(end + sizes[index] + 1, ALIGNMENT);
      } else {
        this.#setWord(at, region ? region.allocation.address + region.offset : 0);
        this.#setWord(at + 4, region?.byteLength ?? 0);
      }
    }
    this.#values.set(values);
    return end;
  }

  #planFor({ global, local, signal }: Launch): Plan {
    const abortable = signal !== undefined;
    const last = this.#plan;
    if (last?.abortable === abortable && isSameSize(last.global, global) && isSameSize(last.local, local)) return last;
    this.#plan = this.#makePlan([...global], local && [...local], abortable);
    return this.#plan;
  }

  #makePlan(global: Size3, local: Size3 | undefined, abortable: boolean): Plan {
    const { options, channel } = this.#resources;
    const { name, valueBytes } = this.signature;
    if (this.#image.byteLength > MAX_ARGUMENT_BYTES) {
      throw new LimitError(
        `Kernel ${name} takes ${valueBytes} bytes by value, and all its arguments must fit in ${MAX_ARGUMENT_BYTES}. Pass a buffer instead.`,
      );
    }
    const summary = summarize(this.#definition);
    const group = chooseGrouping(global, local ?? this.workGroupInfo.requiredSize, summary, options);
    const groupCount = global.map((size, dimension) => Math.ceil(size / group[dimension]));
    const variant = this.#variants.get(group[0], global[0], abortable);

    const isSmall = !summary.hasLoop && product(global) < ITEMS_FOR_THREADS;
    const threads = isSmall ? 1 : Math.min(options.threadCount, product(groupCount));
    channel.hire(threads);
    this.#command[LAUNCH.module] = variant.module;
    this.#command[LAUNCH.threads] = threads;
    this.#command[LAUNCH.groupItems] = product(group);
    this.#command.set(groupCount, LAUNCH.groupCount);
    for (let dimension = 0; dimension < 3; dimension++) {
      this.#setWord(HEADER.globalSize + 4 * dimension, global[dimension]);
      this.#setWord(HEADER.localSize + 4 * dimension, group[dimension]);
      this.#setWord(HEADER.groupCount + 4 * dimension, groupCount[dimension]);
    }
    const { keepsFrames, frameBytes } = variant.compiled;
    const frames = keepsFrames ? Math.ceil(group[0] / variant.width) * group[1] * group[2] : 1;
    return { global, local, abortable, variant, threads, framesBytes: frames * frameBytes };
  }
}
