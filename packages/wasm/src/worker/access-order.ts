/**
 * Which of a launch's accesses to global memory are ordered, though this thread runs them all one after the other.
 *
 * A **segment** is what one item does between two of its barriers or atomics. An earlier segment is ordered before the
 * running one if it is of the same item, or of the same group before a barrier. Locks and counters order segments too:
 * an atomic **releases** what its item has done so far, and **acquires** what was released up to the last atomic at the
 * same place. That errs on the side of order, so it can hide a race and never makes one up.
 */

/** The numbers kept for each segment. */
const GROUP = 0;
const ITEM = 1;
/** When it was released, by a clock that counts atomics; or 0. */
const RELEASED = 2;
const FIELDS = 3;

export class AccessOrder {
  /** Segments count from 1. */
  #segments = new Uint32Array(1024 * FIELDS);
  #count = 0;
  #isOpen = false;
  #clock = 0;
  /** The first segments of the running group, and of its time since the last barrier on global memory. */
  #groupStart = 1;
  #epochStart = 1;
  /** The group's segments that no atomic has released yet: those before its last barrier, and those since. */
  #groupUnreleased: number[] = [];
  readonly #unreleased: number[] = [];
  /** The time up to which the whole group has acquired, and each item since the last barrier. */
  #groupAcquired = 0;
  readonly #acquired = new Map<number, number>();

  constructor(
    private readonly runningGroup: () => number,
    private readonly hasAtomics: boolean,
  ) {}

  get byteLength(): number {
    return this.#segments.length * Uint32Array.BYTES_PER_ELEMENT;
  }

  /** The segment that the running item is in. */
  segmentOf(item: number): number {
    if (this.#isOpen && this.#segments[this.#count * FIELDS + ITEM] === item) return this.#count;
    const segment = ++this.#count;
    if ((segment + 1) * FIELDS > this.#segments.length) {
      const grown = new Uint32Array(2 * this.#segments.length);
      grown.set(this.#segments);
      this.#segments = grown;
    }
    const segments = this.#segments;
    segments[segment * FIELDS + GROUP] =
      segment > this.#groupStart ? segments[(segment - 1) * FIELDS + GROUP] : this.runningGroup();
    segments[segment * FIELDS + ITEM] = item;
    this.#isOpen = true;
    if (this.hasAtomics) this.#unreleased.push(segment);
    return segment;
  }

  ownerOf(segment: number): { group: number; item: number } {
    return { group: this.#segments[segment * FIELDS + GROUP], item: this.#segments[segment * FIELDS + ITEM] };
  }

  /** Whether a segment is ordered before what an item of the running group does now. */
  precedes(segment: number, item: number): boolean {
    const at = segment * FIELDS;
    if (segment >= this.#groupStart && (segment < this.#epochStart || this.#segments[at + ITEM] === item)) return true;
    const released = this.#segments[at + RELEASED];
    return released !== 0 && released <= this.#acquiredBy(item);
  }

  /** The item's atomic follows the one that ended `segment`. */
  acquire(item: number, segment: number): void {
    this.#acquired.set(item, Math.max(this.#acquiredBy(item), this.#segments[segment * FIELDS + RELEASED]));
  }

  /** Ends the item's segment with an atomic. */
  release(item: number): void {
    this.#clock++;
    this.#groupUnreleased.push(this.segmentOf(item));
    for (const segment of this.#groupUnreleased.splice(0)) this.#segments[segment * FIELDS + RELEASED] = this.#clock;
    this.#unreleased.pop();
    this.#isOpen = false;
  }

  /** Any barrier passes on what the items have acquired, since one may tell the others through local memory. */
  passBarrier(ordersGlobalMemory: boolean): void {
    if (ordersGlobalMemory) this.#epochStart = this.#count + 1;
    this.#groupUnreleased.push(...this.#unreleased);
    this.#groupAcquired = Math.max(this.#groupAcquired, ...this.#acquired.values());
    this.#endTurns();
  }

  startGroup(): void {
    this.#groupStart = this.#count + 1;
    this.#epochStart = this.#groupStart;
    this.#groupUnreleased = [];
    this.#groupAcquired = 0;
    this.#endTurns();
  }

  #acquiredBy(item: number): number {
    return this.#acquired.get(item) ?? this.#groupAcquired;
  }

  #endTurns(): void {
    this.#unreleased.length = 0;
    this.#acquired.clear();
    this.#isOpen = false;
  }
}
