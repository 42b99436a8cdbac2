/** An algorithm whose turn in the queue has come: its kernels, its buffers and its launches. */
import type { Arguments, CompoundCommand, ComputeBuffer, Device, Kernel, Queue, TypeLike } from '@kernelport/core';
import type { TuningSettings } from '../tuning/memory.js';
import type { DeviceCache, Kernels, ProgramSpec, Tunable } from './device-cache.js';
import { pieceBytes } from './devices.js';

/** The widest vector that a kernel loads. */
const VECTOR_BYTES = 32;

type Groups = number | readonly [number, number] | readonly [number, number, number];

export class Job {
  readonly device: Device;
  /** The options that send a transfer to the job's queue. */
  readonly options: { readonly queue: Queue };

  constructor(
    private readonly command: CompoundCommand,
    private readonly cache: DeviceCache,
  ) {
    this.device = cache.device;
    this.options = { queue: command.queue };
  }

  /** Whether the device takes inline PTX. It is known by the time that a plan is built. */
  get ptx(): boolean {
    return this.cache.ptx;
  }

  /**
   * What `build` gives for the algorithm's shape. That is remembered under `key`, which must name all else that it
   * depends on. `build` may be called for several shapes, so it must issue no command.
   */
  plan<S extends TuningSettings, Plan>(
    tunable: Tunable<S>,
    key: string,
    build: (shape: S) => Promise<Plan>,
  ): Plan | Promise<Plan> {
    return this.cache.plan(tunable, key, build);
  }

  build(spec: ProgramSpec): Promise<Kernels> {
    return this.cache.build(spec);
  }

  /** `groups` counts groups, each of `size` items along the first dimension. */
  launch(kernel: Kernel, args: Arguments, groups: Groups, size: number): void {
    const { queue } = this.command;
    if (typeof groups === 'number') kernel.launch(args, { global: groups * size, local: size, queue });
    else if (groups.length === 2)
      kernel.launch(args, { global: [groups[0] * size, groups[1]], local: [size, 1], queue });
    else kernel.launch(args, { global: [groups[0] * size, groups[1], groups[2]], local: [size, 1, 1], queue });
  }

  /** The job's own view of one of the caller's buffers, which the caller may have disposed since. */
  view(buffer: ComputeBuffer): ComputeBuffer {
    return this.command.view(buffer);
  }

  scratch(type: TypeLike, length: number): ComputeBuffer {
    return this.command.scratch(type, length);
  }

  /** Turns scratch memory into a result for the caller. The job cannot use it afterwards. */
  keep(buffer: ComputeBuffer): ComputeBuffer {
    return this.command.keep(buffer);
  }

  /** Fails the call, and spoils its results, if a check that ends after the job does rejects. */
  waitUntil(check: Promise<unknown>): void {
    this.command.waitUntil(check);
  }

  /** The buffer itself, or a copy if it is a view that starts where vectors cannot be loaded. */
  aligned(buffer: ComputeBuffer): ComputeBuffer {
    if (isAligned(buffer)) return buffer;
    const copy = this.scratch(buffer.type ?? 'uchar', buffer.length);
    buffer.copyTo(copy, this.options);
    return copy;
  }

  /** Views of a buffer, each short enough for one launch, with the element at which each starts. */
  *pieces(buffer: ComputeBuffer): Generator<[piece: ComputeBuffer, start: number]> {
    const step = pieceBytes(this.device) / (buffer.byteLength / buffer.length);
    for (let start = 0; start < buffer.length; start += step) {
      yield [pieceOf(buffer, start, Math.min(step, buffer.length - start)), start];
    }
  }
}

export function pieceOf(buffer: ComputeBuffer, start: number, length: number): ComputeBuffer {
  return length === buffer.length ? buffer : buffer.subarray(start, start + length);
}

export function isAligned(buffer: ComputeBuffer): boolean {
  return buffer.byteOffset % VECTOR_BYTES === 0;
}
