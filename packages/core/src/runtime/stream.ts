/**
 * One in-order queue. Commands normally go straight to the driver. While the stream is held, for another queue, a
 * move between devices or a compilation, they wait in a backlog; so no caller ever has to wait before the next call.
 */
import { timers } from '#timers';
import { ignore } from '../checks.js';
import type { Completion, DriverQueue } from '../contract/driver.js';
import type { OpenDevice } from './open-device.js';
import { type Failure, Outcome } from './outcome.js';
import type { Timing } from './timing.js';

/** Unseen failures past this many are dropped: `finish` reports only the first. */
const KEPT_FAILURES = 64;

export class Stream {
  /** How many commands were given. A command's number is the count just after it. */
  issued = 0;
  /** The commands up to this number are known to have run. */
  completed = 0;
  /** Whether a command can go to the driver at once. */
  open = true;
  /** When profiling, the timing of the command that is being handed to the driver. */
  timing: Timing | undefined;
  /** The buffers of probes, by parameter. A probed launch holds the stream, so one of each is enough. */
  readonly probeMemory = new Map<string, { readonly allocation: unknown; readonly byteLength: number }>();

  #holds = 0;
  #backlog: (() => void)[] = [];
  #next = 0;
  readonly #awaited = new WeakMap<Stream, number>();
  readonly #unsettled = new Set<Outcome>();
  #failures: Failure[] = [];
  #lastCompletion: Completion;
  #lastOutcome: Outcome | undefined;

  constructor(
    readonly openDevice: OpenDevice,
    readonly queue: DriverQueue,
    /** Its place among the device's queues. */
    readonly index: number,
  ) {}

  /** Calls `action` in its turn: now, if the stream is open. */
  submit<T extends Completion>(action: () => T): T | Promise<void> {
    if (this.open) return action();
    return new Promise<void>((resolve, reject) => {
      this.#backlog.push(() => {
        try {
          this.openDevice.assertLive();
          resolve(action());
        } catch (error) {
          reject(error);
        }
      });
    });
  }

  /** Keeps later commands from the driver until `promise` settles. Only the command whose turn it is may call it. */
  hold(promise: Promise<unknown>): void {
    this.#holds++;
    this.open = false;
    const release = (): void => {
      this.#holds--;
      this.#drain();
    };
    promise.then(release, release);
  }

  /** Makes the commands given from now on wait until `promise` settles. */
  waitFor(promise: Promise<unknown>): void {
    promise.catch(ignore);
    if (this.open) this.hold(promise);
    else this.#backlog.push(() => this.hold(promise));
  }

  /** Makes the commands given from now on wait for another stream's command. */
  follow(other: Stream, command: number): void {
    if (other === this || command <= other.completed || command <= (this.#awaited.get(other) ?? 0)) return;
    this.#awaited.set(other, other.issued);
    this.waitFor(other.settle());
  }

  /** Resolves when every command given so far has reached the driver. */
  submitted(): Promise<void> | undefined {
    return this.open ? undefined : new Promise((resolve) => this.#backlog.push(resolve));
  }

  /** Resolves when every command given so far has run. */
  async settle(): Promise<void> {
    const { issued, openDevice } = this;
    openDevice.assertLive();
    openDevice.begin();
    try {
      await this.submit(() => this.queue.wait());
      openDevice.assertLive();
      this.completed = Math.max(this.completed, issued);
    } catch (error) {
      throw openDevice.explain(error);
    } finally {
      openDevice.end();
    }
  }

  /** Waits for every command given so far, and rejects for a failure that nobody saw. */
  async finish(): Promise<void> {
    const outcomes = [...this.#unsettled];
    await this.settle();
    for (const outcome of outcomes) await outcome.settled;
    // A read that waited on the same outcome gets to report it first.
    if (this.#failures.length > 0) await timers.nextTurn();
    const unseen = this.#failures.find((failure) => !failure.seen);
    this.#failures = [];
    if (unseen) throw unseen.error;
  }

  /** Follows a completion, so that its failure is never lost. The commands of one batch get one outcome. */
  outcomeOf(completion: Completion): Outcome | undefined {
    if (completion === undefined) return undefined;
    if (completion === this.#lastCompletion) return this.#lastOutcome;
    const succeed = (): undefined => {
      this.#unsettled.delete(outcome);
    };
    const fail = (error: unknown): Failure => {
      this.#unsettled.delete(outcome);
      return this.#record(error);
    };
    const outcome: Outcome = new Outcome(completion.then(succeed, fail));
    this.#unsettled.add(outcome);
    this.#lastCompletion = completion;
    this.#lastOutcome = outcome;
    return outcome;
  }

  /** Hands the unseen failures of a stream that is going away to another. */
  handOverFailures(heir: Stream): void {
    for (const outcome of this.#unsettled) {
      heir.#unsettled.add(outcome);
      outcome.settled.then(() => {
        heir.#unsettled.delete(outcome);
        if (outcome.failure) heir.#failures.push(outcome.failure);
      });
    }
    heir.#failures.push(...this.#failures);
  }

  #record(error: unknown): Failure {
    const failure = { error: this.openDevice.explain(error), seen: false };
    this.#failures = this.#failures.filter(({ seen }) => !seen);
    if (this.#failures.length < KEPT_FAILURES) this.#failures.push(failure);
    return failure;
  }

  #drain(): void {
    while (this.#holds === 0 && this.#next < this.#backlog.length) {
      const step = this.#backlog[this.#next];
      this.#backlog[this.#next++] = ignore;
      step();
    }
    if (this.#next * 2 >= this.#backlog.length) {
      this.#backlog = this.#backlog.slice(this.#next);
      this.#next = 0;
    }
    this.open = this.#holds === 0;
  }
}
