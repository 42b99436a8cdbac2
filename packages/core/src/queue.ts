import type { Claim } from './claim.js';
import type { Device } from './contract/device.js';
import { DisposedError } from './errors.js';
import type { ComputeEvent } from './event.js';
import { inspectAs } from './inspect.js';
import type { Scheduler } from './runtime/scheduler.js';
import type { Stream } from './runtime/stream.js';

/** Where and when a command runs. */
export interface CommandOptions {
  /** The device whose default queue takes the command. */
  readonly device?: Device;
  /** A queue from `createQueue`. */
  readonly queue?: Queue;
  /** Commands that must run first. Uses of one buffer are ordered without it. */
  readonly waitFor?: ComputeEvent | readonly ComputeEvent[];
  /** Marks the command as the work that a claim was made for, so that no claim refuses it. */
  readonly claim?: Claim;
}

export const COMMAND_OPTIONS = ['device', 'queue', 'waitFor', 'claim'];

const forgotten = /* @__PURE__ */ new FinalizationRegistry<Stream>((stream) => stream.openDevice.removeStream(stream));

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
    forgotten.register(this, stream, this);
  }

  /** @internal */
  get stream(): Stream {
    this.scheduler.assertOpen();
    if (this.#disposed) throw new DisposedError('The queue has been disposed');
    return this.#stream;
  }

  /** Whether it or its context has been disposed. */
  get disposed(): boolean {
    return this.#disposed || this.scheduler.disposed;
  }

  /** Waits for its commands, and rejects for a failure among them that nobody saw. */
  async finish(): Promise<void> {
    await this.stream.finish();
  }

  /** Gives the queue up. Commands already given still run. */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    forgotten.unregister(this);
    this.#stream.openDevice.removeStream(this.#stream);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
