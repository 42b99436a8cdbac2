/**
 * A runner takes a checked launch to the driver. Runners nest: a probed kernel's runner adds its buffers and calls a
 * translated kernel's, which picks a variant and calls the runner of the driver's kernel.
 */
import type { Completion, Launch, Region } from '../contract/driver.js';
import { whenReady } from '../runtime/steps.js';
import type { Stream } from '../runtime/stream.js';

/** Hands a launch to a stream whose turn it is. It may hold the stream. */
export type Runner = (stream: Stream, launch: Launch) => Completion;

/** A copy of a launch, which stays as it is when core refills the original. */
export function copyLaunch(launch: Launch): Launch & { readonly regions: (Region | undefined)[] } {
  const { global, local, offset } = launch;
  return {
    values: launch.values.slice(),
    regions: [...launch.regions],
    sizes: [...launch.sizes],
    dimensions: launch.dimensions,
    global: [...global],
    local: local && [...local],
    offset: offset && [...offset],
    signal: launch.signal,
  };
}

/** Holds the stream until `ready`, then runs a copy of the launch, unless its signal has aborted in the meantime. */
export function runWhenReady(stream: Stream, ready: Promise<unknown>, launch: Launch, run: Runner): Completion {
  const copy = copyLaunch(launch);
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
