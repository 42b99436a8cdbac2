/**
 * The host functions of a checked kernel, for one thread's part in one launch. The kernel calls them before each access
 * and at each barrier; they find accesses out of bounds, races and unwritten reads in local memory, and barriers that
 * only some items reach.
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
import { describeImageMistake } from './image-findings.js';
import { LocalShadow, type RecordedAccess } from './local-shadow.js';

/** An access that is out of bounds goes to the unused memory at the bottom: reads to zeros, and writes above those. */
const SINK_BYTES = GUARD_BYTES / 2;

const VERBS = { read: 'reads', write: 'writes', atomic: 'atomically updates' } as const;

/** An access to local memory. Whether it is a mistake may show only later. */
interface LocalAccess extends RecordedAccess {
  readonly object: MemoryObject;
  readonly offset: number;
  /** Counted from the context. */
  readonly start: number;
  readonly end: number;
}

export class Checker {
  readonly findings: Findings;
  readonly #tables: CheckTables;
  readonly #bytes: Uint8Array;
  readonly #context: ContextReader;
  readonly #shadow: LocalShadow;
  /** By base address, the objects that a pointer made from a number may lie in. */
  readonly #exposed = new Map<number, number>();
  /** For each barrier, the items that have reached it. */
  readonly #arrivals = new Map<number, number[]>();
  /** Reads of unwritten memory in this epoch. If another item then writes there, the mistake is the race. */
  #unwrittenReads: LocalAccess[] = [];
  /** A write that is about to cover another item's. It is harmless if it stores the same. */
  #overwrite: { readonly own: LocalAccess; readonly other: RecordedAccess; readonly before: Uint8Array } | undefined;

  constructor(kernel: string, tables: CheckTables, bytes: Uint8Array, context: ContextReader) {
    this.findings = new Findings(kernel);
    this.#tables = tables;
    this.#bytes = bytes;
    this.#context = context;
    this.#shadow = new LocalShadow(context.word(HEADER.frames));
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

  arrive(siteId: number): void {
    const items = this.#arrivals.get(siteId) ?? [];
    items.push(this.#item);
    this.#arrivals.set(siteId, items);
  }

  release(): void {
    this.#resolveOverwrite();
    const sites = [...this.#arrivals.keys()];
    for (const site of sites) this.#checkBarrier(site);
    this.#arrivals.clear();
    if (sites.length > 0 && !sites.some((site) => this.#tables.barriers[site].local)) return;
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

  #where({ position, access }: Pick<AccessSite, 'position'> & Pick<FindingSite, 'access'>, item: number): FindingSite {
    const { file, line, column } = position;
    return { file, line, column, ...this.#context.idsOf(item), ...(access && { access }) };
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

  #checkLocal(own: LocalAccess): void {
    const { start, end, item, access } = own;
    if (access !== 'write') {
      const unwritten = this.#shadow.countUnwritten(start, end);
      if (this.#tables.accesses[own.site].aggregate ? unwritten === end - start : unwritten > 0)
        this.#unwrittenReads.push(own);
    }
    const other = this.#shadow.findConflict(start, end, item, access);
    if (other?.access === 'write' && access === 'write')
      this.#overwrite = { own, other, before: this.#contentsOf(own).slice() };
    else if (other) this.#addRace(own, other);
    this.#shadow.record(start, end, own);
  }

  #contentsOf({ start, end }: LocalAccess): Uint8Array {
    return this.#bytes.subarray(this.#context.address + start, this.#context.address + end);
  }

  #resolveOverwrite(): void {
    if (!this.#overwrite) return;
    const { own, other, before } = this.#overwrite;
    this.#overwrite = undefined;
    if (this.#contentsOf(own).some((byte, index) => byte !== before[index])) this.#addRace(own, other);
  }

  #addRace(own: LocalAccess, other: RecordedAccess): void {
    const { accesses } = this.#tables;
    this.findings.add(`race ${own.site} ${other.site}`, () => {
      const element = this.#element(own.object, own.offset);
      return {
        ...this.#where(accesses[own.site], own.item),
        ...element,
        kind: 'race',
        other: this.#where(accesses[other.site], other.item),
        message: `${VERBS[own.access]} ${element.buffer}[${element.index}] in local memory, which another item ${VERBS[other.access]} with no barrier between`,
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

  #checkBarrier(site: number): void {
    const items = this.#arrivals.get(site) as number[];
    const [x, y, z] = this.#context.triple(HEADER.localSize);
    if (items.length === x * y * z) return;
    // Items arrive in order.
    const gap = items.findIndex((item, index) => item !== index);
    this.findings.add(`barrier ${site}`, () => ({
      ...this.#where(this.#tables.barriers[site], gap < 0 ? items.length : gap),
      kind: 'divergent-barrier',
      message: `does not reach this barrier, which ${items.length} of the ${x * y * z} items in its group do`,
    }));
  }
}
