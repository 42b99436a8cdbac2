import type { Claim } from './claim.js';
import type { Device } from './contract/device.js';
import { DisposedError } from './errors.js';
import type { ComputeEvent } from './event.js';
import { inspectAs } from './inspect.js';
import type { Lane } from './runtime/lane.js';
import type { Session } from './runtime/session.js';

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

const forgotten = /* @__PURE__ */ new FinalizationRegistry<Lane>((lane) => lane.port.removeLane(lane));

/** An extra in-order queue on one device. Its commands may run beside those of other queues. */
export class Queue {
  readonly device: Device;
  /** @internal */
  readonly session: Session;
  readonly #lane: Lane;
  #disposed = false;

  static {
    inspectAs(Queue, ({ device, disposed }) => ({ device: device.id, disposed }));
  }

  /** @internal */
  constructor(session: Session, lane: Lane) {
    this.device = lane.port.device;
    this.session = session;
    this.#lane = lane;
    forgotten.register(this, lane, this);
  }

  /** @internal */
  get lane(): Lane {
    this.session.assertOpen();
    if (this.#disposed) throw new DisposedError('The queue has been disposed');
    return this.#lane;
  }

  /** Whether it or its context has been disposed. */
  get disposed(): boolean {
    return this.#disposed || this.session.disposed;
  }

  /** Waits for its commands, and rejects for a failure among them that nobody saw. */
  async finish(): Promise<void> {
    await this.lane.finish();
  }

  /** Gives the queue up. Commands already given still run. */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    forgotten.unregister(this);
    this.#lane.port.removeLane(this.#lane);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
