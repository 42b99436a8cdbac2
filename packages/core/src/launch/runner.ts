/**
 * A runner takes a checked launch to the driver. Runners nest: a probed kernel's runner adds its buffers and calls a
 * translated kernel's, which picks a variant and calls the runner of the driver's kernel.
 */
import type { Bindings } from '../contract/binding.js';
import type { Size3 } from '../contract/device.js';
import type { Completion, Launch, Region } from '../contract/driver.js';
import { whenReady } from '../runtime/steps.js';
import type { Stream } from '../runtime/stream.js';

/** Hands a launch to a stream whose turn it is. It may hold the stream. */
export type Runner = (stream: Stream, launch: Launch) => Completion;

/** Compiles what a runner would for a launch, and runs nothing. The launch must stay as it is meanwhile. */
export type Preparer = (launch: Launch) => Promise<void>;

/** A copy of a launch, which stays as it is when core refills the original. */
export class LaunchCopy implements Launch {
  readonly values: Uint8Array<ArrayBuffer>;
  readonly regions: (Region | undefined)[];
  readonly sizes: readonly number[];
  readonly dimensions: number;
  readonly global: Size3;
  readonly local: Size3 | undefined;
  readonly offset: Size3 | undefined;
  readonly signal: AbortSignal | undefined;
  readonly #bindings: Bindings | undefined;

  constructor(launch: Launch, bindings = launch.bindings) {
    const { global, local, offset } = launch;
    this.values = launch.values.slice();
    this.regions = [...launch.regions];
    this.sizes = [...launch.sizes];
    this.dimensions = launch.dimensions;
    this.global = [...global];
    this.local = local && [...local];
    this.offset = offset && [...offset];
    this.signal = launch.signal;
    this.#bindings = bindings;
  }

  /** Absent on a plugin's proxy of this launch, which may have other sizes. */
  get bindings(): Bindings | undefined {
    return #bindings in this ? this.#bindings : undefined;
  }
}

/** Holds the stream until `ready`, then runs a copy of the launch, unless its signal has aborted in the meantime. */
export function runWhenReady(stream: Stream, ready: Promise<unknown>, launch: Launch, run: Runner): Completion {
  const copy = new LaunchCopy(launch);
  return whenReady(stream, ready, () => {
    copy.signal?.throwIfAborted();
    return run(stream, copy);
  });
}

/** Puts a kernel's `prepare` before a runner. */
export function withPreparation(kernel: { prepare?(launch: Launch): Promise<void> | undefined }, run: Runner): Runner {
  return (stream, launch) => {
    const ready = kernel.prepare?.(launch);
    return ready === undefined ? run(stream, launch) : runWhenReady(stream, ready, launch, run);
  };
}
