/** One call of an algorithm, from the checks of its arguments to its place in a queue. */
import {
  ArgumentError,
  type ComputeBuffer,
  type ComputeContext,
  type ComputeEvent,
  type Device,
  type EnqueueOptions,
  Queue,
} from '@kernelport/core';
import { describe, ignore } from '../checks.js';
import { checkDevice } from '../tuning/memory.js';
import { DeviceCache } from './device-cache.js';
import { Job } from './job.js';

/** Where and when an algorithm runs. By default, on the default queue of the device that holds its first buffer. */
export interface AlgorithmOptions {
  readonly device?: Device;
  readonly queue?: Queue;
  /** Commands that must run first. Uses of one buffer are ordered without it. */
  readonly waitFor?: ComputeEvent | readonly ComputeEvent[];
  /** Fails the call with its reason, and spoils its results. With it, the promise waits until the work has run. */
  readonly signal?: AbortSignal;
}

export const ALGORITHM_OPTIONS = ['device', 'queue', 'waitFor', 'signal'];

/** Frees the scratch memory that the algorithms keep between calls, and gives its size in bytes. */
export function releaseScratch(context: ComputeContext): number {
  checkDevice(context, undefined);
  return context.releaseScratch();
}

/**
 * Turns a mistake in a call into a rejection. An `async` function would do that too, but would wrap the command's
 * promise in one of its own, whose later failure ends the process if nobody awaits it.
 */
export function rejectingMistakes<T>(options: AlgorithmOptions, call: () => Promise<T>): Promise<T> {
  try {
    return call();
  } catch (error) {
    const refused = Promise.reject(error);
    // An abort is no mistake, so it must not end a process that does not await its calls.
    if (options?.signal?.aborted && error === options.signal.reason) refused.catch(ignore);
    return refused;
  }
}

export class Call {
  readonly device: Device;
  readonly #context: ComputeContext;

  constructor(
    private readonly name: string,
    first: ComputeBuffer,
    private readonly options: AlgorithmOptions,
  ) {
    const { device, queue } = options;
    if (queue !== undefined && !(queue instanceof Queue)) {
      throw new ArgumentError(`queue must come from createQueue; got ${describe(queue)}`);
    }
    this.#context = first.context;
    this.device = (device ?? queue) !== undefined ? checkDevice(first.context, device ?? queue?.device) : first.device;
  }

  /** Takes the call's place in its queue, and runs `work` when its turn comes. */
  enqueue<T>(
    { reads, writes, overwrites }: Pick<EnqueueOptions, 'reads' | 'writes' | 'overwrites'>,
    work: (job: Job) => Promise<T>,
  ): Promise<T> {
    const cache = DeviceCache.of(this.#context, this.device);
    // Spelt out, because spreading objects takes longer than a launch.
    const { queue, waitFor, signal } = this.options;
    const options = { reads, writes, overwrites, device: this.device, queue, waitFor, signal };
    return this.#context.enqueue(this.name, options, (command) => work(new Job(command, cache)));
  }
}
