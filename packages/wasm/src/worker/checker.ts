/**
 * The host functions of a checked kernel, for one launch. The kernel calls them before each access and at each barrier.
 * They find accesses out of bounds, and barriers and copies on which a group's items disagree.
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
import type { Finding } from '../errors.js';
import type { ContextReader } from './context.js';
import { Describer, VERBS } from './describer.js';
import { Findings } from './findings.js';
import { GroupCopies } from './group-copies.js';
import { describeImageMistake } from './image-findings.js';
import { SharedMemoryChecker } from './shared-memory-checker.js';

/** An access that is out of bounds goes to the unused memory at the bottom: reads to zeros, and writes above those. */
const SINK_BYTES = GUARD_BYTES / 2;

export class Checker {
  readonly findings: Findings;
  readonly #tables: CheckTables;
  readonly #context: ContextReader;
  readonly #describer: Describer;
  readonly #shared: SharedMemoryChecker;
  readonly #copies = new GroupCopies();
  /** By base address, the objects that a pointer made from a number may lie in. */
  readonly #exposed = new Map<number, number>();
  /** For each barrier, the items that have reached it. */
  readonly #arrivals = new Map<number, number[]>();

  constructor(kernel: string, tables: CheckTables, bytes: Uint8Array, context: ContextReader) {
    this.findings = new Findings(kernel);
    this.#tables = tables;
    this.#context = context;
    this.#describer = new Describer(context);
    this.#shared = new SharedMemoryChecker(this.findings, tables, bytes, context);
  }

  access(siteId: number, objectId: number, base: number, offset: number): number {
    this.#shared.resolveOverwrite();
    if (objectId === UNKNOWN_OBJECT) return base + offset;
    const site = this.#tables.accesses[siteId];
    const object = objectId === NULL_OBJECT ? undefined : this.#tables.objects[objectId - FIRST_OBJECT];
    if (!object || offset < 0 || offset + site.bytes > this.#context.sizeOf(object)) {
      this.findings.add(`bounds ${siteId} ${objectId}`, () => this.#describeOutOfBounds(site, object, base, offset));
      if (site.bytes > SINK_BYTES) throw new Error('it went out of bounds');
      return site.access === 'read' ? 0 : SINK_BYTES;
    }
    if (object.space !== 'private') this.#shared.access(siteId, object, base + offset, offset);
    return base + offset;
  }

  subscript(siteId: number, index: number): number {
    const { position, access, name, space, length } = this.#tables.subscripts[siteId];
    if (index >= 0 && index < length) return index;
    this.findings.add(`subscript ${siteId}`, () => ({
      ...this.#describer.where({ position, access }, this.#item),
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
      ...this.#describer.where(site, this.#item),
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
      const room = base + this.#context.sizeOf(this.#tables.objects[objectId - FIRST_OBJECT]) - address;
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
      ...this.#describer.where(site, this.#item),
      kind: 'divergent-copy',
      other: this.#describer.where(site, other.item),
      message: `gives this asynchronous copy a different ${other.argument} than another item of its group does`,
    }));
  }

  arrive(siteId: number): void {
    const items = this.#arrivals.get(siteId) ?? [];
    items.push(this.#item);
    this.#arrivals.set(siteId, items);
  }

  release(): void {
    const { barriers, copies } = this.#tables;
    for (const [site, items] of this.#arrivals)
      this.#checkAllReach(`barrier ${site}`, 'barrier', barriers[site], items);
    for (const { site, items } of this.#copies.take())
      this.#checkAllReach(`copy ${site}`, 'copy', { position: copies[site] }, items);
    this.#shared.release([...this.#arrivals.keys()].map((site) => barriers[site]));
    this.#arrivals.clear();
  }

  get #item(): number {
    return this.#context.word(HEADER.item);
  }

  #describeOutOfBounds(
    site: AccessSite,
    object: MemoryObject | undefined,
    base: number,
    offset: number,
  ): Omit<Finding, 'count' | 'kernel'> {
    const where = { ...this.#describer.where(site, this.#item), kind: 'out-of-bounds' } as const;
    if (!object) return { ...where, message: `${VERBS[site.access]} through a null pointer` };
    if (base === 0) {
      const element = this.#describer.element(object, offset);
      const { buffer, index } = element;
      return {
        ...where,
        ...element,
        message: `${VERBS[site.access]} ${buffer}[${index}], and ${buffer} is a null pointer`,
      };
    }
    // Of an access that starts inside, the first element that is not.
    const element = this.#describer.element(
      object,
      offset < 0 ? offset : Math.max(offset, this.#context.sizeOf(object)),
    );
    const { buffer, index, length, space } = element;
    return {
      ...where,
      ...element,
      message: `${VERBS[site.access]} ${buffer}[${index}], outside its ${length} elements of ${space} memory`,
    };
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
      ...this.#describer.where(site, gap < 0 ? items.length : gap),
      kind: `divergent-${what}`,
      message: `does not reach this ${what}, which ${items.length} of the ${x * y * z} items in its group do`,
    }));
  }
}
