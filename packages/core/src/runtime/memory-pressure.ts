/**
 * Gets forgotten buffers collected before a device runs out of memory. The JavaScript engine sees only a buffer's small
 * object, and so no reason to collect. When the memory in use has grown enough, this shows it a large `ArrayBuffer`,
 * which is never written and so takes no real memory.
 */
import { timers } from '#host';

const MIB = 2 ** 20;
const MIN_THRESHOLD = 256 * MIB;
/** Until a collection comes, each further step of growth asks again. */
const STEP = 32 * MIB;
/** The size of that `ArrayBuffer`. Engines start a full collection after about half as much. */
const BALLAST = 128 * MIB;
const TURNS_FOR_A_COLLECTION = 16;

const collections = /* @__PURE__ */ new FinalizationRegistry<MemoryPressure>((pressure) => pressure.collected());

export class MemoryPressure {
  #used = 0;
  #threshold = 0;
  #turnsOwed = 0;

  constructor(private readonly capacity: number) {
    this.collected();
  }

  allocated(byteLength: number): void {
    this.#used += byteLength;
    if (this.#used <= this.#threshold) return;
    this.#threshold = this.#used + STEP;
    this.#turnsOwed = TURNS_FOR_A_COLLECTION;
    try {
      // As the target of a registry, it survives the minor collections, which would not free any buffer.
      collections.register(new ArrayBuffer(BALLAST), this);
    } catch {
      // An engine that has no room for it has just collected all that it can.
    }
  }

  /** Collections end between turns of the event loop, which a program that awaits only promises may never take. */
  yieldAfter<T>(promise: Promise<T>): Promise<T> {
    if (this.#turnsOwed === 0) return promise;
    this.#turnsOwed--;
    return promise.finally(timers.nextTurn);
  }

  freed(byteLength: number): void {
    this.#used -= byteLength;
  }

  /**
   * Sets the next threshold from what a collection left. It doubles, so a program that needs its memory pays for few
   * collections, but it takes at most half of the room that remains.
   */
  collected(): void {
    // Where an API does not tell a device's capacity it is a guess, which the memory in use can exceed.
    const room =
      this.#used <= this.capacity ? Math.max(STEP, (this.capacity - this.#used) / 2) : Number.POSITIVE_INFINITY;
    this.#turnsOwed = 0;
    this.#threshold = this.#used + Math.min(room, Math.max(this.#used, MIN_THRESHOLD));
  }
}
