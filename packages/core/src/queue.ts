import { checkOptions, checkSignal } from './checks.js';
import type { Claim } from './claim.js';
import type { Device } from './contract/device.js';
import { ArgumentError, DisposedError } from './errors.js';
import type { ComputeEvent } from './event.js';
import { inspectAs } from './inspect.js';
import { FailureLog } from './runtime/failure-log.js';
import type { Scheduler } from './runtime/scheduler.js';
import type { Stream } from './runtime/stream.js';

/** Options of `wait` and `finish`. */
export interface WaitOptions {
  /** Ends the wait with its reason. The commands go on. */
  readonly signal?: AbortSignal;
}

/** Where and when a command runs. */
export interface CommandOptions {
  /** The device whose default queue takes the command. */
  readonly device?: Device;
  /** A queue from `createQueue`. */
  readonly queue?: Queue;
  /** Commands that must run first. Uses of one buffer are ordered without it. */
  readonly waitFor?: ComputeEvent | readonly ComputeEvent[];
  /**
   * If it aborts before the command has run, the command fails at once with its reason, and what it would have written
   * is spoilt. It never runs if it has not reached the driver, and the built-in device stops it even then.
   */
  readonly signal?: AbortSignal;
  /**
   * Marks the command as the work that a claim was made for, so that no claim refuses it.
   * @deprecated Use `context.enqueue`.
   */
  readonly claim?: Claim;
}

export const COMMAND_OPTIONS = ['device', 'queue', 'waitFor', 'signal', 'claim'];
const WAIT_OPTIONS = ['signal'];

/** The signal of a wait. It throws if that has aborted. */
export function waitSignal(options: WaitOptions | undefined, method: string): AbortSignal | undefined {
  if (options === undefined) return undefined;
  if (options instanceof AbortSignal) throw new ArgumentError(`${method} takes its signal as { signal }`);
  checkOptions(options, WAIT_OPTIONS, method);
  checkSignal(options.signal);
  return options.signal;
}

const finalizers = /* @__PURE__ */ new FinalizationRegistry<Stream>((stream) => stream.openDevice.removeStream(stream));

/** An extra in-order queue on one device. Its commands may run beside those of other queues. */
export class Queue {
  readonly device: Device;
  /** @internal */
  readonly scheduler: Scheduler;
  readonly #stream: Stream;
  #disposed = false;

  static {
    inspectAs(Queue, ({ device, disposed }) => ({ device: device.id, disposed }));
  }

  /** @internal */
  constructor(scheduler: Scheduler, stream: Stream) {
    this.device = stream.openDevice.device;
    this.scheduler = scheduler;
    this.#stream = stream;
    if (!stream.parent) finalizers.register(this, stream, this);
  }

  /** @internal */
  get stream(): Stream {
    if (!this.disposed) return this.#stream;
    this.scheduler.assertOpen();
    throw new DisposedError('The queue has been disposed');
  }

  /** Whether it or its context has been disposed. */
  get disposed(): boolean {
    return this.#disposed || (this.scheduler.disposed && !this.#stream.parent);
  }

  /** Waits for its commands, and rejects for a failure among them that nobody saw. */
  async finish(options?: WaitOptions): Promise<void> {
    const { stream } = this;
    const signal = waitSignal(options, 'finish');
    await stream.openDevice.wait(stream.conclude(), signal);
    await FailureLog.report([stream.failures]);
  }

  /** Gives the queue up. Commands already given still run. */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    if (this.#stream.parent) return;
    finalizers.unregister(this);
    this.#stream.openDevice.removeStream(this.#stream);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
