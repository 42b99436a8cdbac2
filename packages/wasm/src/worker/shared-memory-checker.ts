/** Finds the mistakes in memory that items share: races in local and global memory, and unwritten reads in local memory. */
import {
  type AccessSite,
  type BarrierSite,
  type CheckTables,
  HEADER,
  type MemoryObject,
} from '@kernelport/clc/internal/wasm-abi';
import type { ContextReader } from './context.js';
import { Describer, VERBS } from './describer.js';
import type { Findings } from './findings.js';
import { GlobalShadow } from './global-shadow.js';
import { LocalShadow, type RecordedAccess } from './local-shadow.js';

/** An access to memory that items share. Whether it is a mistake may show only later. */
interface SharedAccess extends RecordedAccess {
  readonly object: MemoryObject;
  readonly offset: number;
  /** In local memory, counted from the context. */
  readonly start: number;
  readonly end: number;
}

export class SharedMemoryChecker {
  readonly #findings: Findings;
  readonly #tables: CheckTables;
  readonly #bytes: Uint8Array;
  readonly #context: ContextReader;
  readonly #describer: Describer;
  readonly #localShadow: LocalShadow;
  readonly #globalShadow: GlobalShadow;
  /** The ranges of addresses that the launch's arguments let it write. */
  readonly #writable: readonly (readonly [start: number, end: number])[];
  /** In a kernel with atomics or fences, `volatile` marks the flags by which items signal, and counts as atomic. */
  readonly #synchronizes: boolean;
  /** By site, the running item's reads that race with an atomic, unless a compare-and-swap there goes on to check them. */
  readonly #doubtfulReads = new Map<number, { readonly own: SharedAccess; readonly other: RecordedAccess }>();
  /** Reads of unwritten memory in this epoch. If another item then writes there, the mistake is the race. */
  #unwrittenReads: SharedAccess[] = [];
  /** A write that is about to cover another item's. It is harmless if it stores the same. */
  #overwrite: { readonly own: SharedAccess; readonly other: RecordedAccess; readonly before: Uint8Array } | undefined;

  constructor(findings: Findings, tables: CheckTables, bytes: Uint8Array, context: ContextReader) {
    this.#findings = findings;
    this.#tables = tables;
    this.#bytes = bytes;
    this.#context = context;
    this.#describer = new Describer(context);
    this.#localShadow = new LocalShadow(context.word(HEADER.frames));
    this.#synchronizes = tables.hasFence || tables.accesses.some(({ access }) => access === 'atomic');
    this.#globalShadow = new GlobalShadow(() => context.groupIndex(), this.#synchronizes);
    this.#writable = tables.writableParameters.map((parameter) => {
      const start = context.argumentAddress(parameter);
      return [start, start + context.argumentBytes(parameter)];
    });
  }

  /** The running item is about to make an access that lies inside its object. */
  access(siteId: number, object: MemoryObject, address: number, offset: number): void {
    const site = this.#tables.accesses[siteId];
    const isLocal = object.space === 'local';
    if (!isLocal && !this.#mayRace(site, object, address)) return;
    const start = isLocal ? address - this.#context.address : address;
    const access = !isLocal && site.volatile && this.#synchronizes ? 'atomic' : site.access;
    const own = {
      item: this.#context.word(HEADER.item),
      site: siteId,
      access,
      object,
      offset,
      start,
      end: start + site.bytes,
    };
    if (isLocal) this.#checkLocal(own);
    else this.#checkGlobal(own);
  }

  /** Every item has reached one of these barriers, or with none, the group has ended. */
  release(barriers: readonly BarrierSite[]): void {
    this.resolveOverwrite();
    this.#resolveDoubtfulReads();
    const hasEnded = barriers.length === 0;
    if (hasEnded) this.#globalShadow.startGroup();
    else this.#globalShadow.passBarrier(barriers.some(({ global }) => global));
    if (!hasEnded && !barriers.some(({ local }) => local)) return;
    this.#resolveUnwrittenReads();
    if (hasEnded) this.#localShadow.startGroup();
    else this.#localShadow.passBarrier();
  }

  #checkLocal(own: SharedAccess): void {
    const { start, end, item, access } = own;
    const { aggregate, onlyStores } = this.#tables.accesses[own.site];
    if (access !== 'write' && !onlyStores) {
      const unwritten = this.#localShadow.countUnwritten(start, end);
      if (aggregate ? unwritten === end - start : unwritten > 0) this.#unwrittenReads.push(own);
    }
    const other = this.#localShadow.findConflict(start, end, item, access);
    if (other) this.#noteConflict(own, other);
    this.#localShadow.record(start, end, own);
    if (access === 'atomic') this.#globalShadow.passLocalAtomic(item);
  }

  /** Reads of a buffer that no argument can write need no record. */
  #mayRace({ access, bytes }: AccessSite, { extent }: MemoryObject, address: number): boolean {
    if (access !== 'read' || 'bytes' in extent) return true;
    return this.#writable.some(([start, end]) => address < end && start < address + bytes);
  }

  #checkGlobal(own: SharedAccess): void {
    const other = this.#globalShadow.access(own.start, own.end, own);
    if (own.access === 'atomic') {
      for (const [site, { own: read }] of this.#doubtfulReads) {
        if (read.item === own.item && read.start === own.start) this.#doubtfulReads.delete(site);
      }
    }
    if (other?.access === 'atomic' && own.access === 'read') {
      const earlier = this.#doubtfulReads.get(own.site);
      if (earlier && (earlier.own.item !== own.item || earlier.own.start !== own.start))
        this.#addRace(earlier.own, earlier.other);
      this.#doubtfulReads.set(own.site, { own, other });
    } else if (other) {
      this.#noteConflict(own, other);
    }
  }

  #resolveDoubtfulReads(): void {
    for (const { own, other } of this.#doubtfulReads.values()) this.#addRace(own, other);
    this.#doubtfulReads.clear();
  }

  #noteConflict(own: SharedAccess, other: RecordedAccess): void {
    if (other.access !== 'write' || own.access !== 'write') this.#addRace(own, other);
    else this.#overwrite = { own, other, before: this.#contentsOf(own).slice() };
  }

  #contentsOf({ object, start, end }: SharedAccess): Uint8Array {
    const base = object.space === 'local' ? this.#context.address : 0;
    return this.#bytes.subarray(base + start, base + end);
  }

  /** Call it before any access, so that memory still holds what the last one stored. */
  resolveOverwrite(): void {
    if (!this.#overwrite) return;
    const { own, other, before } = this.#overwrite;
    this.#overwrite = undefined;
    if (this.#contentsOf(own).some((byte, index) => byte !== before[index])) this.#addRace(own, other);
  }

  #addRace(own: SharedAccess, other: RecordedAccess): void {
    const { accesses } = this.#tables;
    this.#findings.add(`race ${own.site} ${other.site}`, () => {
      const element = this.#describer.element(own.object, own.offset);
      const [ownVerb, otherVerb] = [own, other].map(({ site }) => VERBS[accesses[site].access]);
      const isOwnGroup = other.group === undefined || other.group === this.#context.groupIndex();
      // A program's global variables are held among its constants.
      const space = element.space === 'local' ? 'local' : 'global';
      const barrier = space === 'local' ? 'barrier' : 'CLK_GLOBAL_MEM_FENCE barrier';
      const which = isOwnGroup
        ? `another item ${otherVerb} with no ${barrier} between`
        : `an item of another group ${otherVerb}`;
      return {
        ...this.#describer.where(accesses[own.site], own.item),
        ...element,
        space,
        kind: 'race',
        other: this.#describer.where(accesses[other.site], other.item, other.group),
        message: `${ownVerb} ${element.buffer}[${element.index}] in ${space} memory, which ${which}`,
      };
    });
  }

  #resolveUnwrittenReads(): void {
    for (const { site, item, object, offset, start, end, access } of this.#unwrittenReads) {
      if (this.#localShadow.findConflict(start, end, item, access)) continue;
      this.#findings.add(`unwritten ${site}`, () => {
        const element = this.#describer.element(object, offset);
        const message = `${VERBS[access]} ${element.buffer}[${element.index}] in local memory, which nothing has written`;
        return {
          ...this.#describer.where(this.#tables.accesses[site], item),
          ...element,
          kind: 'uninitialized-read',
          message,
        };
      });
    }
    this.#unwrittenReads = [];
  }
}
