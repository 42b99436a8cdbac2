/**
 * Remembers who has touched each byte of local memory. Time goes in epochs, which barriers separate: accesses of two
 * items in one epoch have no order, though this thread happens to run them one after the other.
 */
import type { AccessSite } from '@kernelport/clc/internal/wasm-abi';

export type Access = AccessSite['access'];

/** An earlier access to a byte. */
export interface RecordedAccess {
  readonly item: number;
  readonly site: number;
  readonly access: Access;
  /** Its group's place among all, where that need not be the running group. */
  readonly group?: number;
}

/** What each kind of access races with. */
export const CONFLICTS: Readonly<Record<Access, readonly Access[]>> = {
  read: ['write', 'atomic'],
  write: ['read', 'atomic', 'write'],
  atomic: ['read', 'write'],
};

/**
 * Of one kind of access, for each byte: its last epoch, and two different items that made it then. Two are enough to
 * find an item other than any given one.
 */
class AccessLog {
  readonly epochs: Float64Array;
  readonly #items: Int16Array;
  readonly #sites: Int32Array;

  constructor(bytes: number) {
    this.epochs = new Float64Array(bytes);
    this.#items = new Int16Array(2 * bytes);
    this.#sites = new Int32Array(2 * bytes);
  }

  record(byte: number, epoch: number, item: number, site: number): void {
    const isFirst = this.epochs[byte] !== epoch;
    if (isFirst) {
      this.epochs[byte] = epoch;
      this.#items[2 * byte] = item;
      this.#sites[2 * byte] = site;
    }
    if (isFirst || this.#items[2 * byte] !== item) {
      this.#items[2 * byte + 1] = item;
      this.#sites[2 * byte + 1] = site;
    }
  }

  byAnotherItem(byte: number, epoch: number, item: number): { item: number; site: number } | undefined {
    if (this.epochs[byte] !== epoch) return undefined;
    const entry = this.#items[2 * byte] === item ? 2 * byte + 1 : 2 * byte;
    return this.#items[entry] === item ? undefined : { item: this.#items[entry], site: this.#sites[entry] };
  }
}

export class LocalShadow {
  readonly #logs: Readonly<Record<Access, AccessLog>>;
  #epoch = 1;
  #groupEpoch = 1;

  constructor(bytes: number) {
    this.#logs = { read: new AccessLog(bytes), write: new AccessLog(bytes), atomic: new AccessLog(bytes) };
  }

  passBarrier(): void {
    this.#epoch++;
  }

  startGroup(): void {
    this.#groupEpoch = ++this.#epoch;
  }

  /** How many bytes of a range the group has not written. */
  countUnwritten(start: number, end: number): number {
    const { write, atomic } = this.#logs;
    let count = 0;
    for (let byte = start; byte < end; byte++) {
      if (write.epochs[byte] < this.#groupEpoch && atomic.epochs[byte] < this.#groupEpoch) count++;
    }
    return count;
  }

  /** Another item's access in this epoch that races with this one. */
  findConflict(start: number, end: number, item: number, access: Access): RecordedAccess | undefined {
    for (const other of CONFLICTS[access]) {
      for (let byte = start; byte < end; byte++) {
        const recorded = this.#logs[other].byAnotherItem(byte, this.#epoch, item);
        if (recorded) return { ...recorded, access: other };
      }
    }
    return undefined;
  }

  record(start: number, end: number, { item, site, access }: RecordedAccess): void {
    for (let byte = start; byte < end; byte++) this.#logs[access].record(byte, this.#epoch, item, site);
  }
}
