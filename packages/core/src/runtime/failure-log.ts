/** The failures of one stream's commands, kept so that `finish` can report one that no caller has seen. */

import { timers } from '#host';
import { type Failure, isHandled, Outcome } from './outcome.js';

/** Unseen failures past this many are dropped: `finish` reports only the first. */
const KEPT_FAILURES = 64;

export class FailureLog {
  #failures: Failure[] = [];
  /** The pending outcomes that `#earlier` does not cover yet. */
  readonly #pending = new Set<Outcome>();
  #earlier: Promise<unknown> | undefined;

  add(failure: Failure): Failure {
    this.#failures = this.#failures.filter((other) => !isHandled(other) && other !== failure);
    if (this.#failures.length < KEPT_FAILURES) this.#failures.push(failure);
    return failure;
  }

  /** The outcome of a promise that adds its own failure to the log. `settled` waits for it. */
  expect(result: Promise<Failure | undefined>): Outcome {
    return new Outcome(result, undefined, this.#pending);
  }

  /** Resolves once every command so far is known to have failed or not. */
  settled(): Promise<unknown> | undefined {
    if (this.#pending.size === 0) return this.#earlier;
    const all = this.#earlier ? [this.#earlier] : [];
    for (const { settled } of this.#pending) all.push(settled);
    this.#pending.clear();
    this.#earlier = all.length === 1 ? all[0] : Promise.all(all).then(() => undefined);
    return this.#earlier;
  }

  /** Throws the first failure in the logs that no caller has seen, and empties them. */
  static async report(logs: readonly FailureLog[]): Promise<void> {
    if (logs.every((log) => log.#failures.length === 0)) return;
    // A read that waited on the same outcome gets to report it first.
    await timers.nextTurn();
    const unseen = logs.flatMap((log) => log.#failures.splice(0)).filter((failure) => !isHandled(failure));
    for (const failure of unseen) failure.seen = true;
    if (unseen.length > 0) throw unseen[0].error;
  }

  /** Copies its failures to the log of the stream that outlives this one. Call it once they have all settled. */
  handOver(successor: FailureLog): void {
    for (const failure of this.#failures) successor.add(failure);
  }
}
