/**
 * Remembers who has touched each byte of local memory. Time goes in epochs, which barriers separate: accesses of two
 * items in one epoch have no order, though this thread happens to run them one after the other.
 */
import type { AccessSite } from '@kernelport/clc/internal/wasm-abi';

type Access = AccessSite['access'];

/** An earlier access to a byte. */
export interface Touch {
  readonly item: number;
  readonly site: number;
  readonly access: Access;
}

/** What each kind of access races with. */
const RIVALS: Readonly<Record<Access, readonly Access[]>> = {
  read: ['write', 'atomic'],
  write: ['read', 'atomic', 'write'],
  atomic: ['read', 'write'],
};

/**
 * Of one kind of access, for each byte: its last epoch, and two different items that made it then. Two are enough to
 * find one that is not the asker.
 */
class Track {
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

  byAnother(byte: number, epoch: number, item: number): { item: number; site: number } | undefined {
    if (this.epochs[byte] !== epoch) return undefined;
    const entry = this.#items[2 * byte] === item ? 2 * byte + 1 : 2 * byte;
    return this.#items[entry] === item ? undefined : { item: this.#items[entry], site: this.#sites[entry] };
  }
}

export class LocalShadow {
  readonly #tracks: Readonly<Record<Access, Track>>;
  #epoch = 1;
  #groupEpoch = 1;

  constructor(bytes: number) {
    this.#tracks = { read: new Track(bytes), write: new Track(bytes), atomic: new Track(bytes) };
  }

  passBarrier(): void {
    this.#epoch++;
  }

  startGroup(): void {
    this.#groupEpoch = ++this.#epoch;
  }

  /** How many bytes of a range the group has not written. */
  countUnwritten(start: number, end: number): number {
    const { write, atomic } = this.#tracks;
    let count = 0;
    for (let byte = start; byte < end; byte++) {
      if (write.epochs[byte] < this.#groupEpoch && atomic.epochs[byte] < this.#groupEpoch) count++;
    }
    return count;
  }

  /** Another item's access in this epoch that races with this one. */
  findRival(start: number, end: number, item: number, access: Access): Touch | undefined {
    for (const rival of RIVALS[access]) {
      for (let byte = start; byte < end; byte++) {
        const touch = this.#tracks[rival].byAnother(byte, this.#epoch, item);
        if (touch) return { ...touch, access: rival };
      }
    }
    return undefined;
  }

  record(start: number, end: number, { item, site, access }: Touch): void {
    for (let byte = start; byte < end; byte++) this.#tracks[access].record(byte, this.#epoch, item, site);
  }
}
