/** One call of an algorithm: where it runs, and the scratch memory that it holds until its commands are queued. */
import {
  ArgumentError,
  type Arguments,
  type BufferUses,
  type CommandOptions,
  type ComputeBuffer,
  type ComputeContext,
  type Device,
  type Kernel,
  Queue,
  type Size,
} from '@kernelport/core';
import { describe, ignore } from '../checks.js';
import { ELEMENTS, type ElementName } from '../elements.js';
import { checkDevice, type TuningSettings } from '../tuning/memory.js';
import { pieceBytes } from './devices.js';
import { type Kernels, type Recipe, type Tunable, Workshop } from './workshop.js';

/** Where an algorithm runs. By default, on the default queue of the device that holds its first buffer. */
export interface AlgorithmOptions {
  readonly device?: Device;
  readonly queue?: Queue;
}

export const ALGORITHM_OPTIONS = ['device', 'queue'];

/** The widest vector that a kernel loads. */
const VECTOR_BYTES = 32;

interface ContextState {
  readonly workshops: Map<Device, Workshop>;
  /** Settles when the latest call has queued its commands. */
  turn: Promise<unknown>;
}

const states = new WeakMap<ComputeContext, ContextState>();

function stateOf(context: ComputeContext): ContextState {
  const known = states.get(context);
  if (known) return known;
  const state: ContextState = { workshops: new Map(), turn: Promise.resolve() };
  states.set(context, state);
  context.signal.addEventListener('abort', () => states.delete(context));
  return state;
}

export function workshopOf(context: ComputeContext, device: Device): Workshop {
  const { workshops } = stateOf(context);
  const workshop = workshops.get(device) ?? new Workshop(context, device);
  workshops.set(device, workshop);
  return workshop;
}

/** Frees the scratch memory that the algorithms keep between calls, and gives its size in bytes. */
export function releaseScratch(context: ComputeContext): number {
  checkDevice(context, undefined);
  return [...stateOf(context).workshops.values()].reduce((bytes, { pool }) => bytes + pool.clear(), 0);
}

export class Job {
  readonly device: Device;
  /** The options that send a command to the job's queue. */
  place: CommandOptions;
  /** Whether the device takes inline PTX. It is known once the job runs. */
  ptx = false;
  readonly #context: ComputeContext;
  readonly #workshop: Workshop;
  readonly #held: ComputeBuffer[] = [];

  constructor(first: ComputeBuffer, { device, queue }: AlgorithmOptions) {
    if (queue !== undefined && !(queue instanceof Queue)) {
      throw new ArgumentError(`queue must come from createQueue; got ${describe(queue)}`);
    }
    this.#context = first.context;
    this.device = checkDevice(first.context, device ?? queue?.device ?? first.device);
    this.place = { device: this.device, queue };
    this.#workshop = workshopOf(first.context, this.device);
  }

  /**
   * Runs `work` after the context's earlier jobs, so that calls keep their order though some must wait for a build.
   * Until then, the caller's own commands cannot overtake it.
   */
  run<T>(name: string, uses: BufferUses, work: () => Promise<T>): Promise<T> {
    const state = stateOf(this.#context);
    const claim = this.#context.claim(name, uses);
    this.place = { ...this.place, claim };
    const result = state.turn.then(async () => {
      try {
        this.ptx = (await this.#workshop.target()).ptx;
        return await work();
      } finally {
        claim.dispose();
        for (const buffer of this.#held.splice(0)) this.#workshop.pool.giveBack(buffer);
      }
    });
    state.turn = result.then(ignore, ignore);
    return result;
  }

  settings<S extends TuningSettings>(tunable: Tunable<S>): Promise<S> {
    return this.#workshop.settings(tunable);
  }

  build(recipe: Recipe): Promise<Kernels> {
    return this.#workshop.build(recipe);
  }

  /** `groups` counts groups, each of `size` items along the first dimension. */
  launch(kernel: Kernel, args: Arguments, groups: number | readonly [number, number], size: number): void {
    const isRow = typeof groups === 'number';
    const global: Size = isRow ? groups * size : [groups[0] * size, groups[1]];
    const { device, queue, claim } = this.place;
    kernel.launch(args, { global, local: isRow ? size : [size, 1], device, queue, claim });
  }

  scratch(type: ElementName, length: number): ComputeBuffer {
    const byteLength = (length * ELEMENTS[type].bits) / 8;
    const buffer = this.#workshop.pool.take(byteLength);
    this.#held.push(buffer);
    return buffer.subarray(0, byteLength).as(type);
  }

  /** The buffer itself, or a copy if it is a view that starts where vectors cannot be loaded. */
  aligned(buffer: ComputeBuffer): ComputeBuffer {
    if (isAligned(buffer)) return buffer;
    const copy = this.scratch(buffer.type?.name as ElementName, buffer.length);
    buffer.copyTo(copy, this.place);
    return copy;
  }

  /** Views of a buffer, each short enough for one launch, with the element at which each starts. */
  *pieces(buffer: ComputeBuffer): Generator<[piece: ComputeBuffer, start: number]> {
    const step = pieceBytes(this.device) / (buffer.byteLength / buffer.length);
    for (let start = 0; start < buffer.length; start += step) {
      yield [buffer.length <= step ? buffer : buffer.subarray(start, Math.min(start + step, buffer.length)), start];
    }
  }
}

export function isAligned(buffer: ComputeBuffer): boolean {
  return buffer.byteOffset % VECTOR_BYTES === 0;
}
