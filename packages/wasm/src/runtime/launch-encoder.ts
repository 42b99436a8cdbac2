import type { ImageKey, KernelFacts, LaunchShape } from '@kernelport/clc/internal/wasm';
import { ALIGNMENT, HEADER, pointerArgumentOffset, valuesOffset } from '@kernelport/clc/internal/wasm';
import { LimitError } from '@kernelport/core';
import { alignUp, bindingsOf, type Launch, type Size3 } from '@kernelport/core/plugin';
import { COMMAND, COMMAND_KINDS, LAUNCH } from '../protocol.js';
import type { Channel } from './channel.js';
import { chooseGrouping } from './grouping.js';
import type { Allocation } from './heap.js';
import type { DeviceMemory } from './memory.js';
import type { ModuleLoader } from './modules.js';
import type { DriverOptions } from './options.js';
import type { Subject } from './outcome.js';
import { Variants } from './variants.js';

const MAX_ARGUMENT_BYTES = 64 * 1024;
const MAX_ID = 2 ** 32 - 1;

/** A launch of fewer items, none of which loops, is not worth starting more threads for. */
const ITEMS_FOR_THREADS = 1 << 13;

/** What the kernels of one program share. */
export interface ProgramResources {
  readonly options: DriverOptions;
  readonly channel: Channel;
  readonly memory: DeviceMemory;
  readonly loader: ModuleLoader;
}

export interface EncodedLaunch {
  /** Valid until the kernel's next launch. */
  readonly command: Uint32Array;
  readonly subject: Subject;
}

/** What follows from a launch's sizes. The next launch mostly has the same. */
interface Plan {
  readonly global: Size3;
  readonly local: Size3 | undefined;
  readonly group: Size3;
  readonly threads: number;
  /** The key of its variant. */
  readonly shape: LaunchShape;
}

function isSameSize(a: Size3 | undefined, b: Size3 | undefined): boolean {
  return a && b ? a[0] === b[0] && a[1] === b[1] && a[2] === b[2] : a === b;
}

const product = ([x, y, z]: readonly number[]): number => x * y * z;

/** Turns one kernel's launches into commands for the workers. */
export class LaunchEncoder {
  readonly #kernel: KernelFacts;
  readonly #resources: ProgramResources;
  readonly #littleEndian: boolean;
  readonly #variants: Variants;
  readonly #command: Uint32Array;
  /** The start of a thread's context, within the command. */
  readonly #header: DataView;
  readonly #values: Uint8Array;
  readonly #bufferPositions: readonly number[];
  #plan: Plan | undefined;

  constructor(kernel: KernelFacts, index: number, resources: ProgramResources, images?: ImageKey) {
    const { name, parameters, valueBytes } = kernel.signature;
    const valuesAt = valuesOffset(parameters.length);
    if (valuesAt + valueBytes > MAX_ARGUMENT_BYTES) {
      throw new LimitError(
        `Kernel ${name} takes ${valueBytes} bytes by value, and all its arguments must fit in ${MAX_ARGUMENT_BYTES}. Pass a buffer instead.`,
      );
    }
    this.#kernel = kernel;
    this.#bufferPositions = [...parameters.keys()].filter((index) => parameters[index].kind === 'buffer');
    this.#resources = resources;
    this.#variants = new Variants({ index, name, images }, resources.loader);
    this.#littleEndian = resources.options.byteOrder === 'little';
    this.#command = new Uint32Array(LAUNCH.image + Math.ceil((valuesAt + valueBytes) / 4));
    this.#command[COMMAND.kind] = COMMAND_KINDS.launch;
    this.#header = new DataView(this.#command.buffer, 4 * LAUNCH.image);
    this.#values = new Uint8Array(this.#command.buffer, 4 * LAUNCH.image + valuesAt);
  }

  prepare(launch: Launch): Promise<void> | undefined {
    return this.#variants.prepare(this.#planFor(launch).shape);
  }

  encode(launch: Launch<Allocation>): EncodedLaunch {
    const { shape, group, threads } = this.#planFor(launch);
    const { id, subject, batching, staticBytes, frameBytes, keepsFrames } = this.#variants.get(shape);
    const frames = keepsFrames ? Math.ceil(group[0] / batching.width) * group[1] * group[2] : 1;
    const nullAddress = shape.hasNull ? this.#resources.memory.unusedAddress : 0;
    this.#setWord(HEADER.nullAddress, nullAddress);
    const framesAt = this.#encodeArguments(launch, staticBytes, nullAddress);
    const contextBytes = alignUp(framesAt + frames * frameBytes, ALIGNMENT);
    this.#setWord(HEADER.frames, framesAt);
    this.#setWord(HEADER.dimensions, launch.dimensions);
    for (let dimension = 0; dimension < 3; dimension++) {
      this.#setWord(HEADER.globalOffset + 4 * dimension, launch.offset?.[dimension] ?? 0);
    }
    const command = this.#command;
    command[LAUNCH.module] = id;
    command[LAUNCH.contexts] = this.#resources.memory.contexts(threads * contextBytes);
    command[LAUNCH.contextBytes] = contextBytes;
    return { command, subject };
  }

  release(): void {
    this.#variants.release();
  }

  #setWord(offset: number, value: number): void {
    this.#header.setUint32(offset, value, this.#littleEndian);
  }

  /** Local arguments are laid out from `localsAt`. Gives where they end. */
  #encodeArguments(launch: Launch<Allocation>, localsAt: number, nullAddress: number): number {
    const bindings = bindingsOf(launch, this.#kernel.signature);
    let end = localsAt;
    for (let index = 0; index < bindings.length; index++) {
      const binding = bindings[index];
      const region = launch.regions[index];
      const at = pointerArgumentOffset(index);
      if (binding?.kind === 'local') {
        this.#setWord(at, end);
        this.#setWord(at + 4, binding.byteLength);
        end = alignUp(end + binding.byteLength + 1, ALIGNMENT);
      } else {
        this.#setWord(at, region ? region.allocation.address + region.offset : nullAddress);
        this.#setWord(at + 4, region?.byteLength ?? 0);
      }
    }
    this.#values.set(launch.values);
    return end;
  }

  /** The checked device knows a null pointer by its address, 0, and needs no other module for it. */
  #hasNull({ regions }: Launch): boolean {
    const buffers = this.#bufferPositions;
    for (let i = 0; i < buffers.length; i++)
      if (regions[buffers[i]] === undefined) return !this.#resources.options.checked;
    return false;
  }

  #planFor(launch: Launch): Plan {
    const { global, local, offset, signal } = launch;
    if (offset) this.#checkIds(global, offset);
    const abortable = signal !== undefined;
    const hasNull = this.#hasNull(launch);
    const last = this.#plan;
    if (
      last?.shape.abortable === abortable &&
      last.shape.hasNull === hasNull &&
      isSameSize(last.global, global) &&
      isSameSize(last.local, local)
    ) {
      return last;
    }
    this.#checkIds(global, [0, 0, 0]);
    this.#plan = this.#makePlan([...global], local && [...local], abortable, hasNull);
    return this.#plan;
  }

  #checkIds(global: Size3, offset: Size3): void {
    if (Math.max(global[0] + offset[0], global[1] + offset[1], global[2] + offset[2]) <= MAX_ID) return;
    throw new LimitError(
      `Kernel ${this.#kernel.signature.name}: size_t has 32 bits on the built-in device, so offset and global may add up to ${MAX_ID} at most.`,
    );
  }

  /** It also writes the part of the command that follows from the plan. */
  #makePlan(global: Size3, local: Size3 | undefined, abortable: boolean, hasNull: boolean): Plan {
    const { options, channel } = this.#resources;
    const kernel = this.#kernel;
    const group = chooseGrouping(global, local ?? kernel.signature.groupSize, kernel, options);
    const groupCount = global.map((size, dimension) => Math.ceil(size / group[dimension]));
    const isSmall = !kernel.hasLoop && product(global) < ITEMS_FOR_THREADS;
    // Races between groups show only to a thread that sees them all.
    const threads = isSmall || options.checked ? 1 : Math.min(options.threadCount, product(groupCount));
    channel.startWorkers(threads);
    this.#command[LAUNCH.threads] = threads;
    this.#command[LAUNCH.groupItems] = product(group);
    this.#command.set(groupCount, LAUNCH.groupCount);
    for (let dimension = 0; dimension < 3; dimension++) {
      this.#setWord(HEADER.globalSize + 4 * dimension, global[dimension]);
      this.#setWord(HEADER.localSize + 4 * dimension, group[dimension]);
      this.#setWord(HEADER.groupCount + 4 * dimension, groupCount[dimension]);
    }
    const shape = this.#variants.keyFor({ row: group[0], globalRow: global[0], abortable, hasNull });
    return { global, local, group, threads, shape };
  }
}
