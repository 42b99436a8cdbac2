/**
 * Fits more buffers to a shader than the device can bind. Those that are cheapest to copy share a **pack**: temporary
 * memory that is filled before the launch, and from which the written ones are copied back after it. To the shader they
 * are views of one buffer, except that it keeps each one's accesses to its own part.
 */
import { LimitError } from '@kernelport/core';
import { alignUp, type Launch, type Pack, type PackedRegion, type Region } from '@kernelport/core/plugin';
import { rangeAlignment, widestAccess } from '../back/wgsl/abi.js';
import type { BufferBinding } from '../compilers/wgsl-layout.js';
import { type BufferUse, Views } from './views.js';

/**
 * Costs count in whole units of this, and a tie goes to the earlier parameter. Each choice of buffers needs a shader of
 * its own, so small changes of size should not change the choice.
 */
const COST_UNIT_BYTES = 16 * 1024;

/** An empty view has no part of its own, so its accesses go to these bytes at the start of its pack. */
const SPARE_BYTES = rangeAlignment;

interface View extends BufferUse {
  readonly region: Region;
}

/** The views that would have one binding, if there were enough. */
interface Group {
  readonly leader: number;
  readonly views: readonly View[];
  /** The room that it takes in a pack. */
  readonly byteLength: number;
  readonly cost: number;
}

const COPIES = { none: 0, read: 1, write: 2 };

function costOf({ region, access }: View): number {
  return COPIES[access] * Math.ceil(region.byteLength / COST_UNIT_BYTES);
}

/** Allocations are padded to whole vectors, so a view can be copied in as such, which is fastest. */
function widened({ region, offset }: PackedRegion): PackedRegion {
  const before = region.offset % widestAccess;
  const byteLength = alignUp(before + region.byteLength, widestAccess);
  return {
    region: { allocation: region.allocation, offset: region.offset - before, byteLength },
    offset: offset - before,
  };
}

export class PackedViews extends Views {
  /** The latest launch's, by leader. */
  readonly #packs = new Map<number, Omit<Pack, 'index'>>();
  #fitted: Launch['regions'] | undefined;

  override fit(regions: Launch['regions']): void {
    // Regions are immutable, and a loop mostly gives the same ones.
    if (this.#fitted?.every((region, position) => region === regions[position])) return;
    this.#fitted = undefined;
    const { maxBufferArguments, maxBufferArgumentBytes } = this.limits;
    this.#packs.clear();
    let groups = this.#group(regions, false);
    if (groups.length > maxBufferArguments) {
      // Views of one buffer can share a binding without any copy, unless they lie too far apart.
      groups = this.#group(regions, true);
      const spansTooMuch = ({ leader }: Group) => this.ends[leader] - this.starts[leader] > maxBufferArgumentBytes;
      if (groups.some(spansTooMuch)) groups = this.#group(regions, false);
    }
    for (const members of this.#choose(groups)) this.#place(members);
    this.packLeaders = [...this.#packs.keys()].join();
    this.#fitted = [...regions];
  }

  override packsAmong(bindings: readonly BufferBinding[]): readonly Pack[] | undefined {
    if (this.#packs.size === 0) return undefined;
    return bindings.flatMap(({ parameter }, index) => {
      const pack = this.#packs.get(parameter);
      return pack ? { ...pack, index } : [];
    });
  }

  /** Fits the views as if there were no limit, and gives the bindings that they need. */
  #group(regions: Launch['regions'], sharesAll: boolean): Group[] {
    this.sharesAll = sharesAll;
    super.fit(regions);
    const byLeader = new Map<number, View[]>();
    for (const use of this.uses) {
      const region = regions[use.position];
      const leader = this.leaders[use.position];
      if (region) byLeader.set(leader, [...(byLeader.get(leader) ?? []), { ...use, region }]);
    }
    return [...byLeader]
      .filter(([, views]) => views.some(({ access }) => access !== 'none'))
      .map(([leader, views]) => ({
        leader,
        views,
        byteLength: alignUp(this.ends[leader] - this.starts[leader], rangeAlignment),
        cost: views.reduce((sum, view) => sum + costOf(view), 0),
      }));
  }

  /** The members of each pack. There are several packs only where one would be larger than a binding may be. */
  #choose(groups: readonly Group[]): Group[][] {
    const { maxBufferArguments, maxBufferArgumentBytes, maxBufferBytes } = this.limits;
    const capacity = Math.min(maxBufferArgumentBytes, maxBufferBytes);
    const packs: { members: Group[]; byteLength: number }[] = [];
    let bindings = groups.length;
    const packable = groups.filter(({ views }) => !views[0].isImage);
    for (const group of packable.toSorted((a, b) => a.cost - b.cost)) {
      if (bindings <= maxBufferArguments) break;
      const pack = packs.find(({ byteLength }) => byteLength + group.byteLength <= capacity);
      if (pack) {
        pack.members.push(group);
        pack.byteLength += group.byteLength;
        bindings--;
      } else {
        packs.push({ members: [group], byteLength: SPARE_BYTES + group.byteLength });
      }
    }
    if (bindings > maxBufferArguments) {
      throw new LimitError(
        `The launch's ${groups.length} buffers do not fit in the device's ${maxBufferArguments} bindings of ${capacity} bytes each.`,
      );
    }
    return packs.map(({ members }) => members).filter((members) => members.length > 1);
  }

  /** Makes the members views of one binding. */
  #place(members: readonly Group[]): void {
    const leader = Math.min(...members.map((member) => member.leader));
    const inputs: PackedRegion[] = [];
    const outputs: PackedRegion[] = [];
    let end = SPARE_BYTES;
    for (const { views, byteLength } of members) {
      for (const { position, region, access } of views) {
        this.leaders[position] = leader;
        if (region.byteLength === 0) continue;
        this.offsets[position] += end;
        const part = { region, offset: this.offsets[position] };
        if (access !== 'none') inputs.push(widened(part));
        if (access === 'write') outputs.push(part);
      }
      end += byteLength;
    }
    this.starts[leader] = 0;
    this.ends[leader] = end;
    if (this.alignment === 'none') this.alignment = 'wide';
    this.#packs.set(leader, { byteLength: end, inputs, outputs });
  }
}
