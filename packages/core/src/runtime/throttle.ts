/**
 * Keeps commands that have a signal away from a driver's queue until the work before them has ended, since most
 * drivers cannot take a command back. A round trip for each would leave the device idle between short launches, so
 * a few may queue behind a kernel that has just been seen to be short. That knowledge lasts for one burst: until no
 * such command is pending.
 */
import { timers } from '#host';
import { ignore } from '../checks.js';
import type { DriverQueue } from '../contract/driver.js';
import type { Stream } from './stream.js';

const SHORT_MILLISECONDS = 2;
const MAX_AT_DRIVER = 16;

const throttles = new WeakMap<DriverQueue, Throttle>();

export class Throttle {
  /** Whether the queue has had a command that did not pass through here, since the last one that did. */
  bypassed = true;
  /** Resolves when the next command may go, as far as those that passed through here are concerned. */
  #next: Promise<unknown> | undefined;
  /** For each of the latest commands, oldest first: a promise that it has ended. */
  readonly #ends: Promise<void>[] = [];
  /** The commands, by name, whose last run in this burst was short. */
  readonly #shortNames = new Set<string>();
  #unfinished = 0;
  #lastEnd = 0;

  private constructor(private readonly stream: Stream) {}

  /** Streams that share a driver's queue share its throttle. */
  static of(stream: Stream): Throttle {
    const { queue } = stream;
    const throttle = throttles.get(queue) ?? new Throttle(stream);
    throttles.set(queue, throttle);
    return throttle;
  }

  /** Resolves when a command may go to the driver. `ended` is asked then, and settles once it has run or was dropped. */
  admit(name: string, signal: AbortSignal, ended: () => Promise<unknown>): Promise<void> {
    this.#unfinished++;
    const admitted = this.#awaitEarlierWork(this.#next).catch(ignore);
    this.#next = admitted.then(() => {
      const start = timers.now();
      const note = (): void => this.#noteEnd(name, signal.aborted ? undefined : start);
      const end = ended().then(note, note);
      const oldest = this.#ends.push(end) >= MAX_AT_DRIVER ? this.#ends.shift() : undefined;
      return this.#shortNames.has(name) ? oldest : end;
    });
    return admitted;
  }

  async #awaitEarlierWork(admittedBefore: Promise<unknown> | undefined): Promise<void> {
    await admittedBefore;
    if (!this.bypassed) return;
    this.bypassed = false;
    await this.stream.wait();
  }

  #noteEnd(name: string, start: number | undefined): void {
    const now = timers.now();
    const isShort = start !== undefined && now - Math.max(start, this.#lastEnd) < SHORT_MILLISECONDS;
    this.#lastEnd = now;
    if (isShort) this.#shortNames.add(name);
    else this.#shortNames.delete(name);
    // The next burst may give the same kernels far more to do.
    if (--this.#unfinished === 0) this.#shortNames.clear();
  }
}
