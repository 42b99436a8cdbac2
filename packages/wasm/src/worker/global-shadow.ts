/**
 * Remembers who has touched global memory during a launch. It keeps records only for the pages that are touched, by the
 * word until a page is accessed in smaller pieces. When they fill its budget it forgets them all and goes on.
 */
import { AccessOrder } from './access-order.js';
import { type Access, CONFLICTS, type RecordedAccess } from './local-shadow.js';

const BUDGET_BYTES = 256 * 2 ** 20;
const PAGE_SHIFT = 12;
const PAGE_BYTES = 1 << PAGE_SHIFT;
const WORD_SHIFT = 2;

/** What an engine needs for an array, beside its contents. */
const LOG_OVERHEAD_BYTES = 256;

/**
 * Each kind of access has two logs, of which this is the first. It keeps an access until a later one is ordered after
 * it; the second has the latest that was not. So one of them is by an item other than any given one.
 */
const FIRST_LOG: Readonly<Record<Access, number>> = { read: 0, write: 2, atomic: 4 };
const ACCESS_OF_LOG: readonly Access[] = ['read', 'read', 'write', 'write', 'atomic', 'atomic'];

const logsOf = (kinds: readonly Access[]): number[] => kinds.flatMap((kind) => [FIRST_LOG[kind], FIRST_LOG[kind] + 1]);
const [READS, WRITES] = [logsOf(['read']), logsOf(['write'])];
const [AGAINST_READS, AGAINST_WRITES] = [logsOf(CONFLICTS.read), logsOf(CONFLICTS.write)];

interface Page {
  /** A **cell** is the piece of memory that has one record. This is the logarithm of its size. */
  shift: number;
  /** For each cell, a log has the segment that made an access, or 0, and then the access's site. */
  logs: (Uint32Array | undefined)[];
}

export class GlobalShadow {
  readonly #pages = new Map<number, Page>();
  readonly #newOrder: () => AccessOrder;
  #order: AccessOrder;
  #logBytes = 0;
  /** The segment that the running group's last atomic on local memory ended. */
  #lastLocalAtomic = 0;

  constructor(runningGroup: () => number, hasAtomics: boolean) {
    this.#newOrder = () => new AccessOrder(runningGroup, hasAtomics);
    this.#order = this.#newOrder();
  }

  /** Records an access to the bytes from `start` to `end`, and gives an earlier one that races with it. */
  access(start: number, end: number, own: RecordedAccess): RecordedAccess | undefined {
    this.#keepToBudget();
    const isInWords = (start | end) % (1 << WORD_SHIFT) === 0;
    let conflict: RecordedAccess | undefined;
    for (let address = start; address < end; ) {
      const page = this.#pageAt(address, isInWords);
      const at = 2 * ((address % PAGE_BYTES) >> page.shift);
      const found =
        own.access === 'atomic'
          ? this.#acquire(page, at, own.item)
          : this.#find(page, at, own.item, own.access === 'read' ? AGAINST_READS : AGAINST_WRITES);
      // Two writes may prove harmless, so any other conflict counts for more.
      if (found && (!conflict || conflict.access === 'write')) conflict = found;
      this.#record(page, at, own);
      address += 1 << page.shift;
    }
    if (own.access === 'atomic') this.#order.release(own.item);
    return conflict;
  }

  /** A lock in local memory can guard global memory. */
  passLocalAtomic(item: number): void {
    this.#keepToBudget();
    this.#order.acquire(item, this.#lastLocalAtomic);
    this.#lastLocalAtomic = this.#order.segmentOf(item);
    this.#order.release(item);
  }

  passBarrier(ordersGlobalMemory: boolean): void {
    this.#order.passBarrier(ordersGlobalMemory);
  }

  startGroup(): void {
    this.#order.startGroup();
    this.#lastLocalAtomic = 0;
  }

  /** An atomic orders the reads that were released at its place, as in a compare-and-swap loop, but no plain write. */
  #acquire(page: Page, at: number, item: number): RecordedAccess | undefined {
    const write = this.#find(page, at, item, WRITES);
    this.#order.acquire(item, page.logs[FIRST_LOG.atomic]?.[at] ?? 0);
    return write ?? this.#find(page, at, item, READS);
  }

  #find({ logs }: Page, at: number, item: number, indices: readonly number[]): RecordedAccess | undefined {
    for (let i = 0; i < indices.length; i++) {
      const log = logs[indices[i]];
      if (log === undefined || log[at] === 0 || this.#order.precedes(log[at], item)) continue;
      return { ...this.#order.ownerOf(log[at]), site: log[at + 1], access: ACCESS_OF_LOG[indices[i]] };
    }
    return undefined;
  }

  #record(page: Page, at: number, { item, site, access }: RecordedAccess): void {
    const first = FIRST_LOG[access];
    const kept = page.logs[first]?.[at];
    const index = kept && !this.#order.precedes(kept, item) ? first + 1 : first;
    page.logs[index] ??= this.#newLog(page.shift);
    const log = page.logs[index];
    log[at] = this.#order.segmentOf(item);
    log[at + 1] = site;
  }

  #newLog(shift: number): Uint32Array {
    const log = new Uint32Array(2 * (PAGE_BYTES >> shift));
    this.#logBytes += log.byteLength + LOG_OVERHEAD_BYTES;
    return log;
  }

  #pageAt(address: number, isInWords: boolean): Page {
    let page = this.#pages.get(address >>> PAGE_SHIFT);
    if (!page) {
      page = { shift: WORD_SHIFT, logs: ACCESS_OF_LOG.map(() => undefined) };
      this.#pages.set(address >>> PAGE_SHIFT, page);
    }
    if (!isInWords && page.shift !== 0) {
      page.shift = 0;
      page.logs = page.logs.map((words) => words && this.#inBytes(words));
    }
    return page;
  }

  #inBytes(words: Uint32Array): Uint32Array {
    const bytes = this.#newLog(0);
    for (let i = 0; i < bytes.length; i++) bytes[i] = words[2 * (i >> (WORD_SHIFT + 1)) + (i & 1)];
    return bytes;
  }

  #keepToBudget(): void {
    if (this.#logBytes + this.#order.byteLength <= BUDGET_BYTES) return;
    this.#pages.clear();
    this.#logBytes = 0;
    this.#order = this.#newOrder();
    this.#lastLocalAtomic = 0;
  }
}
