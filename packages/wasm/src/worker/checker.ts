/**
 * The host functions of a checked kernel, for one launch. The kernel calls them before each access
 * and at each barrier; they find accesses out of bounds, races, unwritten reads in local memory, and barriers and copies
 * on which a group's items disagree.
 */
import {
  type AccessSite,
  type CheckTables,
  FIRST_OBJECT,
  GUARD_BYTES,
  HEADER,
  type MemoryObject,
  NULL_OBJECT,
  UNKNOWN_OBJECT,
} from '@kernelport/clc/internal/wasm-abi';
import type { Finding, FindingSite } from '../errors.js';
import type { ContextReader } from './context.js';
import { Findings } from './findings.js';
import { GlobalShadow } from './global-shadow.js';
import { GroupCopies } from './group-copies.js';
import { describeImageMistake } from './image-findings.js';
import { LocalShadow, type RecordedAccess } from './local-shadow.js';

/** An access that is out of bounds goes to the unused memory at the bottom: reads to zeros, and writes above those. */
const SINK_BYTES = GUARD_BYTES / 2;

const VERBS = { read: 'reads', write: 'writes', atomic: 'atomically updates' } as const;

/** An access to memory that items share. Whether it is a mistake may show only later. */
interface SharedAccess extends RecordedAccess {
  readonly object: MemoryObject;
  readonly offset: number;
  /** In local memory, counted from the context. */
  readonly start: number;
  readonly end: number;
}

export class Checker {
  readonly findings: Findings;
  readonly #tables: CheckTables;
  readonly #bytes: Uint8Array;
  readonly #context: ContextReader;
  readonly #shadow: LocalShadow;
  readonly #globalShadow: GlobalShadow;
  /** The ranges of addresses that the launch's arguments let it write. */
  readonly #writable: readonly (readonly [start: number, end: number])[];
  /** In a kernel with atomics or fences, `volatile` marks the flags by which items signal, and counts as atomic. */
  readonly #synchronizes: boolean;
  /** By site, the running item's reads that race with an atomic, unless a compare-and-swap there goes on to check them. */
  readonly #doubtfulReads = new Map<number, { readonly own: SharedAccess; readonly other: RecordedAccess }>();
  readonly #copies = new GroupCopies();
  /** By base address, the objects that a pointer made from a number may lie in. */
  readonly #exposed = new Map<number, number>();
  /** For each barrier, the items that have reached it. */
  readonly #arrivals = new Map<number, number[]>();
  /** Reads of unwritten memory in this epoch. If another item then writes there, the mistake is the race. */
  #unwrittenReads: SharedAccess[] = [];
  /** A write that is about to cover another item's. It is harmless if it stores the same. */
  #overwrite: { readonly own: SharedAccess; readonly other: RecordedAccess; readonly before: Uint8Array } | undefined;

  constructor(kernel: string, tables: CheckTables, bytes: Uint8Array, context: ContextReader) {
    this.findings = new Findings(kernel);
    this.#tables = tables;
    this.#bytes = bytes;
    this.#context = context;
    this.#shadow = new LocalShadow(context.word(HEADER.frames));
    this.#synchronizes = tables.hasFence || tables.accesses.some(({ access }) => access === 'atomic');
    this.#globalShadow = new GlobalShadow(() => context.groupIndex(), this.#synchronizes);
    this.#writable = tables.writableParameters.map((parameter) => {
      const start = context.argumentAddress(parameter);
      return [start, start + context.argumentBytes(parameter)];
    });
  }

  access(siteId: number, objectId: number, base: number, offset: number): number {
    this.#resolveOverwrite();
    if (objectId === UNKNOWN_OBJECT) return base + offset;
    const site = this.#tables.accesses[siteId];
    const object = objectId === NULL_OBJECT ? undefined : this.#tables.objects[objectId - FIRST_OBJECT];
    if (!object || offset < 0 || offset + site.bytes > this.#sizeOf(object)) {
      this.findings.add(`bounds ${siteId} ${objectId}`, () => this.#describeOutOfBounds(site, object, base, offset));
      if (site.bytes > SINK_BYTES) throw new Error('it went out of bounds');
      return site.access === 'read' ? 0 : SINK_BYTES;
    }
    if (object.space === 'local') {
      const start = base + offset - this.#context.address;
      this.#checkLocal({
        item: this.#item,
        site: siteId,
        access: site.access,
        object,
        offset,
        start,
        end: start + site.bytes,
      });
    } else if (object.space !== 'private' && this.#mayRace(site, object, base + offset)) {
      const access = site.volatile && this.#synchronizes ? 'atomic' : site.access;
      const start = base + offset;
      this.#checkGlobal({ item: this.#item, site: siteId, access, object, offset, start, end: start + site.bytes });
    }
    return base + offset;
  }

  subscript(siteId: number, index: number): number {
    const { position, access, name, space, length } = this.#tables.subscripts[siteId];
    if (index >= 0 && index < length) return index;
    this.findings.add(`subscript ${siteId}`, () => ({
      ...this.#where({ position, access }, this.#item),
      kind: 'out-of-bounds',
      buffer: name,
      space,
      index,
      length,
      message: `${VERBS[access]} ${name}[${index}], outside the ${length} elements of that ${space ? `${space} ` : ''}array`,
    }));
    // The mistake is known; an index that is in bounds keeps it from being found again as an access outside the object.
    return 0;
  }

  misuseImage(siteId: number, numbers: readonly number[]): void {
    const site = this.#tables.images[siteId];
    this.findings.add(`image ${siteId}`, () => ({
      ...this.#where(site, this.#item),
      ...describeImageMistake(site, numbers),
    }));
  }

  expose(objectId: number, base: number): void {
    if (objectId >= FIRST_OBJECT) this.#exposed.set(base, objectId);
  }

  identify(address: number): bigint {
    const identity = (objectId: number, base: number) => (BigInt(objectId) << 32n) | BigInt(base);
    if (address < GUARD_BYTES) return identity(NULL_OBJECT, 0);
    let found = identity(UNKNOWN_OBJECT, 0);
    let mostRoom = -1;
    // Views of one buffer can overlap. The one that reaches furthest gives no false alarm.
    for (const [base, objectId] of this.#exposed) {
      const room = base + this.#sizeOf(this.#tables.objects[objectId - FIRST_OBJECT]) - address;
      if (address < base || room <= mostRoom) continue;
      found = identity(objectId, base);
      mostRoom = room;
    }
    return found;
  }

  copy(siteId: number, args: readonly number[]): void {
    const other = this.#copies.add(siteId, this.#item, args);
    if (!other) return;
    const site = { position: this.#tables.copies[siteId] };
    this.findings.add(`copy arguments ${siteId}`, () => ({
      ...this.#where(site, this.#item),
      kind: 'divergent-copy',
      other: this.#where(site, other.item),
      message: `gives this asynchronous copy a different ${other.argument} than another item of its group does`,
    }));
  }

  arrive(siteId: number): void {
    const items = this.#arrivals.get(siteId) ?? [];
    items.push(this.#item);
    this.#arrivals.set(siteId, items);
  }

  release(): void {
    this.#resolveOverwrite();
    const sites = [...this.#arrivals.keys()];
    const { barriers, copies } = this.#tables;
    for (const [site, items] of this.#arrivals)
      this.#checkAllReach(`barrier ${site}`, 'barrier', barriers[site], items);
    for (const { site, items } of this.#copies.take())
      this.#checkAllReach(`copy ${site}`, 'copy', { position: copies[site] }, items);
    this.#arrivals.clear();
    this.#resolveDoubtfulReads();
    if (sites.length > 0) this.#globalShadow.passBarrier(sites.some((site) => barriers[site].global));
    else this.#globalShadow.startGroup();
    if (sites.length > 0 && !sites.some((site) => barriers[site].local)) return;
    this.#resolveUnwrittenReads();
    if (sites.length > 0) this.#shadow.passBarrier();
    else this.#shadow.startGroup();
  }

  get #item(): number {
    return this.#context.word(HEADER.item);
  }

  #sizeOf({ extent }: MemoryObject): number {
    return 'bytes' in extent ? extent.bytes : this.#context.argumentBytes(extent.parameter);
  }

  #where(
    { position, access }: Pick<AccessSite, 'position'> & Pick<FindingSite, 'access'>,
    item: number,
    group?: number,
  ): FindingSite {
    const { file, line, column } = position;
    return { file, line, column, ...this.#context.idsOf(item, group), ...(access && { access }) };
  }

  #element(object: MemoryObject, offset: number): Required<Pick<Finding, 'buffer' | 'space' | 'index' | 'length'>> {
    const { name, space, elementBytes } = object;
    return {
      buffer: name,
      space,
      index: Math.floor(offset / elementBytes),
      length: Math.floor(this.#sizeOf(object) / elementBytes),
    };
  }

  #describeOutOfBounds(
    site: AccessSite,
    object: MemoryObject | undefined,
    base: number,
    offset: number,
  ): Omit<Finding, 'count' | 'kernel'> {
    const where = { ...this.#where(site, this.#item), kind: 'out-of-bounds' } as const;
    if (!object) return { ...where, message: `${VERBS[site.access]} through a null pointer` };
    if (base === 0) {
      const element = this.#element(object, offset);
      const { buffer, index } = element;
      return {
        ...where,
        ...element,
        message: `${VERBS[site.access]} ${buffer}[${index}], and ${buffer} is a null pointer`,
      };
    }
    // Of an access that starts inside, the first element that is not.
    const element = this.#element(object, offset < 0 ? offset : Math.max(offset, this.#sizeOf(object)));
    const { buffer, index, length, space } = element;
    return {
      ...where,
      ...element,
      message: `${VERBS[site.access]} ${buffer}[${index}], outside its ${length} elements of ${space} memory`,
    };
  }

  #checkLocal(own: SharedAccess): void {
    const { start, end, item, access } = own;
    if (access !== 'write') {
      const unwritten = this.#shadow.countUnwritten(start, end);
      if (this.#tables.accesses[own.site].aggregate ? unwritten === end - start : unwritten > 0)
        this.#unwrittenReads.push(own);
    }
    const other = this.#shadow.findConflict(start, end, item, access);
    if (other) this.#noteConflict(own, other);
    this.#shadow.record(start, end, own);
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

  #resolveOverwrite(): void {
    if (!this.#overwrite) return;
    const { own, other, before } = this.#overwrite;
    this.#overwrite = undefined;
    if (this.#contentsOf(own).some((byte, index) => byte !== before[index])) this.#addRace(own, other);
  }

  #addRace(own: SharedAccess, other: RecordedAccess): void {
    const { accesses } = this.#tables;
    this.findings.add(`race ${own.site} ${other.site}`, () => {
      const element = this.#element(own.object, own.offset);
      const [ownVerb, otherVerb] = [own, other].map(({ site }) => VERBS[accesses[site].access]);
      const isOwnGroup = other.group === undefined || other.group === this.#context.groupIndex();
      // A program's global variables are held among its constants.
      const space = element.space === 'local' ? 'local' : 'global';
      const barrier = space === 'local' ? 'barrier' : 'CLK_GLOBAL_MEM_FENCE barrier';
      const which = isOwnGroup
        ? `another item ${otherVerb} with no ${barrier} between`
        : `an item of another group ${otherVerb}`;
      return {
        ...this.#where(accesses[own.site], own.item),
        ...element,
        space,
        kind: 'race',
        other: this.#where(accesses[other.site], other.item, other.group),
        message: `${ownVerb} ${element.buffer}[${element.index}] in ${space} memory, which ${which}`,
      };
    });
  }

  #resolveUnwrittenReads(): void {
    for (const { site, item, object, offset, start, end, access } of this.#unwrittenReads) {
      if (this.#shadow.findConflict(start, end, item, access)) continue;
      this.findings.add(`unwritten ${site}`, () => {
        const element = this.#element(object, offset);
        const message = `${VERBS[access]} ${element.buffer}[${element.index}] in local memory, which nothing has written`;
        return { ...this.#where(this.#tables.accesses[site], item), ...element, kind: 'uninitialized-read', message };
      });
    }
    this.#unwrittenReads = [];
  }

  #checkAllReach(
    id: string,
    what: 'barrier' | 'copy',
    site: Pick<AccessSite, 'position'>,
    items: readonly number[],
  ): void {
    const [x, y, z] = this.#context.triple(HEADER.localSize);
    if (items.length === x * y * z) return;
    // Items arrive in order.
    const gap = items.findIndex((item, index) => item !== index);
    this.findings.add(id, () => ({
      ...this.#where(site, gap < 0 ? items.length : gap),
      kind: `divergent-${what}`,
      message: `does not reach this ${what}, which ${items.length} of the ${x * y * z} items in its group do`,
    }));
  }
}
