/**
 * One in-order queue. Commands normally go straight to the driver. While the stream is held, for another queue, a
 * move between devices, a compilation or a compound command, they wait in a backlog; so no caller ever has to wait
 * before the next call.
 */
import { ignore } from '../checks.js';
import type { Completion, DriverQueue, ImageRegion, Region } from '../contract/driver.js';
import { FailureLog } from './failure-log.js';
import type { OpenDevice } from './open-device.js';
import type { Failure, Outcome } from './outcome.js';
import type { Block } from './scratch-pool.js';
import type { Span } from './storage.js';
import { Throttle } from './throttle.js';
import type { Timing } from './timing.js';

/** A compound command. Its parts go to a stream of their own, a child of the stream that it holds meanwhile. */
export interface Parent {
  readonly name: string;
  readonly stream: Stream;
  readonly command: number;
  readonly signal: AbortSignal | undefined;
  /** The outcome of what it is computed from. */
  readonly inputs: Outcome | undefined;
  /** The outcome of its parts so far. */
  parts: Outcome | undefined;
  mayWrite(span: Span): boolean;
  /** Makes the start of a block a part of its scratch memory. */
  borrow(block: Block, byteLength: number): Span;
  /** Notes that its work has been told of a failure. */
  handle(failure: Failure): void;
}

export class Stream {
  /** How many commands were given. A command's number is the count just after it. */
  issued = 0;
  /** The value of `issued` when the device last began to wait for all of its streams. */
  awaited = 0;
  /** Whether a command can go to the driver at once. */
  open = true;
  /** When profiling, the timing of the command that is being handed to the driver. */
  timing: Timing | undefined;
  /** The promise that the caller of the last write was given. */
  lastWrite: { readonly outcome: Outcome; readonly promise: Promise<void> } | undefined;
  /** That of the last completion alone, without what its command was computed from. */
  lastOutcome: Outcome | undefined;
  readonly failures = new FailureLog();
  readonly throttle: Throttle;
  /** The buffers of probes, by parameter. A probed launch holds the stream, so one of each is enough. */
  readonly probeMemory: Map<string, { readonly allocation: unknown; readonly byteLength: number }>;

  /** The commands up to this number are known to have run. */
  #completed = 0;
  /** A command of another stream that comes after all of this one's, in the same queue of the driver. */
  #successor: Pick<Parent, 'stream' | 'command'> | undefined;
  #holds = 0;
  #backlog: (() => void)[] = [];
  #next = 0;
  /** For each other stream, its last command that this one already waits for. */
  #followed: WeakMap<Stream, number> | undefined;
  #lastCompletion: Completion;

  constructor(
    readonly openDevice: OpenDevice,
    /** Streams may share one: those of a driver with a single queue do, and a child shares its parent's. */
    readonly queue: DriverQueue,
    /** Its place among the device's queues. */
    readonly index: number,
    readonly parent?: Parent,
  ) {
    this.#successor = parent;
    this.throttle = parent?.stream.throttle ?? Throttle.of(this);
    this.probeMemory = parent?.stream.probeMemory ?? new Map();
  }

  /** Whether a command is known to have run. */
  hasRun(command: number): boolean {
    return command <= this.#completed || (this.#successor?.stream.hasRun(this.#successor.command) ?? false);
  }

  /** Leaves it to a stream on the same driver queue to tell when this one's commands, all submitted, have run. */
  mergeInto(stream: Stream): void {
    this.#successor = { stream, command: ++stream.issued };
  }

  /** Records that a command has run, and so have all before it. */
  markRun(command: number): void {
    this.#completed = Math.max(this.#completed, command);
  }

  /** Calls `action` in its turn: now, if the stream is open. */
  submit<T extends Completion>(action: () => T): T | Promise<void> {
    if (this.open) return action();
    return new Promise<void>((resolve, reject) => {
      this.#defer(() => {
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
    this.#noteBacklog();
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
    else this.#defer(() => this.hold(promise));
  }

  /** Makes the commands given from now on wait for another stream's command. */
  follow(other: Stream, command: number): void {
    // A driver's queue is in order, so if both share one, the other's commands need only have reached it.
    const isShared = other.queue === this.queue;
    if (other === this || (isShared && other.open)) return;
    if (other.hasRun(command) || command <= (this.#followed?.get(other) ?? 0)) return;
    this.#followed ??= new WeakMap();
    this.#followed.set(other, other.issued);
    const ready = isShared ? other.submitted() : other.openDevice.wait(other.settle());
    if (ready) this.waitFor(ready);
  }

  /** Resolves when every command given so far has reached the driver. */
  submitted(): Promise<void> | undefined {
    return this.open ? undefined : new Promise((resolve) => this.#backlog.push(resolve));
  }

  /** The driver's `read` or `readImage`, for the command whose turn it is. `write` and `wait` are the same. */
  read(source: Region | ImageRegion, bytes: Uint8Array): Promise<void> {
    const queue = this.queue as Required<DriverQueue>;
    return this.openDevice.watch('image' in source ? queue.readImage(source, bytes) : queue.read(source, bytes));
  }

  write(target: Region | ImageRegion, bytes: Uint8Array): Promise<void> {
    const queue = this.queue as Required<DriverQueue>;
    return this.openDevice.watch('image' in target ? queue.writeImage(target, bytes) : queue.write(target, bytes));
  }

  wait(): Promise<void> {
    return this.openDevice.watch(this.queue.wait());
  }

  /** Resolves when every command given so far has run. */
  async settle(): Promise<void> {
    const { issued, openDevice } = this;
    openDevice.assertLive();
    try {
      await this.submit(() => this.wait());
      openDevice.assertLive();
      this.markRun(issued);
    } catch (error) {
      throw openDevice.explain(error);
    }
  }

  /** The same as `settle`, and it also waits until the failures of those commands are in the log. */
  conclude(): Promise<unknown> {
    const outcomes = this.failures.settled();
    const settled = this.settle();
    return outcomes ? settled.then(() => outcomes) : settled;
  }

  /** The outcome of a completion, whose failure also goes to the log. Commands that share a completion share it. */
  outcomeOf(completion: Completion): Outcome | undefined {
    if (completion === undefined) return undefined;
    if (completion === this.#lastCompletion) return this.lastOutcome;
    const fail = (error: unknown): Failure => this.failures.add({ error: this.openDevice.explain(error), seen: false });
    const outcome = this.failures.expect(completion.then(ignore, fail));
    this.#lastCompletion = completion;
    this.lastOutcome = outcome;
    return outcome;
  }

  #defer(step: () => void): void {
    this.#backlog.push(step);
    this.#noteBacklog();
  }

  #noteBacklog(): void {
    // A child's parent is held for as long as the child has a backlog.
    if (!this.parent) this.openDevice.noteBacklog(this);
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
