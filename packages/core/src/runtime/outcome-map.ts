/**
 * The outcome on which each byte of an allocation depends, as a segment tree: a range either has one outcome
 * throughout or is split in halves. A command on a whole buffer takes one step, and one on a part takes a step for each
 * level, however many other parts have commands pending.
 */
import { join, type Outcome } from './outcome.js';

class Halves {
  /** The outcomes of both halves, joined. It is `null` until someone asks, and again after a change. */
  joined: Outcome | undefined | null = null;

  constructor(
    public low: Range,
    public high: Range,
  ) {}
}

type Range = Halves | Outcome | undefined;

const MIN_SWEEP_INTERVAL = 256;

const middleOf = (from: number, to: number): number => Math.floor((from + to) / 2);

function outcomeOfAll(range: Range): Outcome | undefined {
  if (!(range instanceof Halves)) return range;
  if (range.joined === null) range.joined = join(outcomeOfAll(range.low), outcomeOfAll(range.high));
  return range.joined;
}

/** `range` covers the bytes from `from` up to `to`, and the question is about those from `begin` up to `end`. */
function lookUp(range: Range, from: number, to: number, begin: number, end: number): Outcome | undefined {
  if (end <= from || to <= begin) return undefined;
  if (!(range instanceof Halves) || (begin <= from && to <= end)) return outcomeOfAll(range);
  const middle = middleOf(from, to);
  return join(lookUp(range.low, from, middle, begin, end), lookUp(range.high, middle, to, begin, end));
}

function assign(range: Range, from: number, to: number, begin: number, end: number, outcome: Range): Range {
  if (end <= from || to <= begin || range === outcome) return range;
  if (begin <= from && to <= end) return outcome;
  const halves = range instanceof Halves ? range : new Halves(range, range);
  const middle = middleOf(from, to);
  halves.low = assign(halves.low, from, middle, begin, end, outcome);
  halves.high = assign(halves.high, middle, to, begin, end, outcome);
  halves.joined = null;
  return halves.low === halves.high ? halves.low : halves;
}

export class OutcomeMap {
  #root: Range;
  /** Outcomes that have succeeded are swept out when this many more parts have been assigned. */
  #untilSweep = MIN_SWEEP_INTERVAL;

  constructor(private readonly byteLength: number) {}

  /** Whether no byte can be spoilt. */
  get isEmpty(): boolean {
    return this.#root === undefined;
  }

  /** What the bytes in a range depend on. */
  get(begin: number, end: number): Outcome | undefined {
    if (begin === end) return undefined;
    return this.#root instanceof Halves ? lookUp(this.#root, 0, this.byteLength, begin, end) : this.#root;
  }

  /** Records that the bytes in a range now depend on `outcome` alone. */
  set(begin: number, end: number, outcome: Outcome | undefined): void {
    if (begin === end || this.#root === outcome) return;
    this.#root = assign(this.#root, 0, this.byteLength, begin, end, outcome);
    if (!(this.#root instanceof Halves) || --this.#untilSweep > 0) return;
    this.#untilSweep = MIN_SWEEP_INTERVAL;
    this.#root = this.#sweep(this.#root);
  }

  /** Takes the outcomes of another map of the same length, each joined with that of the copy of the bytes. */
  copyFrom(source: OutcomeMap, copied: Outcome | undefined): void {
    const copy = (range: Range): Range =>
      range instanceof Halves ? new Halves(copy(range.low), copy(range.high)) : join(range, copied);
    this.#root = copy(source.#root);
  }

  /** Each node that survives delays the next sweep by one assignment, so sweeps cost a constant time for each. */
  #sweep(range: Range): Range {
    if (!(range instanceof Halves)) return range?.succeeded ? undefined : range;
    range.low = this.#sweep(range.low);
    range.high = this.#sweep(range.high);
    if (range.low === range.high) return range.low;
    this.#untilSweep++;
    return range;
  }
}
