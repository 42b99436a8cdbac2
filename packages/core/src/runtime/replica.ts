import type { OpenDevice } from './open-device.js';
import { join, type Outcome } from './outcome.js';
import type { Stream } from './stream.js';

/** Bytes that are only as good as a command that has failed, or may yet. */
interface Doubt {
  readonly begin: number;
  readonly end: number;
  outcome: Outcome;
}

/** The numbers of a stream's last commands on a replica. */
interface Use {
  used: number;
  wrote: number;
}

/** A buffer's memory on one device. */
export class Replica {
  /** Whether it holds the buffer's present data. */
  current = true;
  doubts: Doubt[] = [];
  #uses: Map<Stream, Use> | undefined;

  constructor(
    readonly openDevice: OpenDevice,
    readonly allocation: unknown,
  ) {}

  /** Puts a stream's command behind the commands of other streams that it conflicts with. */
  order(stream: Stream, command: number, writes: boolean): void {
    this.#uses ??= new Map();
    for (const [other, { used, wrote }] of this.#uses) {
      if (used <= other.completed) this.#uses.delete(other);
      else stream.follow(other, writes ? used : wrote);
    }
    const use = this.#uses.get(stream) ?? { used: 0, wrote: 0 };
    use.used = command;
    if (writes) use.wrote = command;
    this.#uses.set(stream, use);
  }

  /** What the bytes in a range depend on. */
  outcomeOf(begin: number, end: number): Outcome | undefined {
    let outcome: Outcome | undefined;
    for (const doubt of this.doubts) {
      if (doubt.begin < end && begin < doubt.end) outcome = join(outcome, doubt.outcome);
    }
    return outcome;
  }

  /** Records that the bytes in a range now depend on `outcome` alone. */
  assign(begin: number, end: number, outcome: Outcome | undefined): void {
    const { doubts } = this;
    if (begin === end || (outcome === undefined && doubts.length === 0)) return;
    const last = doubts.at(-1);
    if (outcome && last?.begin === begin && last.end === end) {
      last.outcome = outcome;
      return;
    }
    const kept: Doubt[] = [];
    let added = outcome && { begin, end, outcome };
    for (const doubt of doubts) {
      if (doubt.outcome.succeeded) continue;
      // Neighbours of one batch merge, so that many small views do not make a long list.
      if (added?.outcome === doubt.outcome && doubt.begin <= added.end && added.begin <= doubt.end) {
        added = { ...added, begin: Math.min(added.begin, doubt.begin), end: Math.max(added.end, doubt.end) };
        continue;
      }
      if (doubt.begin < begin) kept.push(doubt.end <= begin ? doubt : { ...doubt, end: begin });
      if (doubt.end > end) kept.push(doubt.begin >= end ? doubt : { ...doubt, begin: end });
    }
    if (added) kept.push(added);
    this.doubts = kept;
  }
}
