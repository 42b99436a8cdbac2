/**
 * Fits a launch's buffer arguments to WebGPU's bindings, which must start at an aligned offset, and may not share an
 * allocation that is written. Views of one allocation share a binding, and the shader adds each view's offset.
 */
import { alignUp, type DeviceLimits, type Launch, type Pack, type Region } from '@kernelport/core/plugin';
import { rangeAlignment, widestAccess } from '../back/wgsl/abi.js';
import type { ViewAlignment } from '../back/wgsl/passes/shader.js';
import type { BufferBinding } from '../compilers/wgsl-layout.js';

/** A buffer parameter that the kernel uses. */
export interface BufferUse {
  readonly position: number;
  /** Of its element type, up to the widest access. */
  readonly alignment: number;
  /** Whether another view of its allocation must share its binding: it is written, or its address is looked at. */
  readonly exclusive: boolean;
  /** `none` if only its address is looked at. */
  readonly access: 'none' | 'read' | 'write';
  /** Set for the pixels of an image, which only the driver can copy. */
  readonly isImage?: boolean;
}

/** What stands for a null pointer's region. */
const NO_REGION: Region = { allocation: undefined, offset: 0, byteLength: 0 };

/**
 * The bindings of the latest launch. Lists are by parameter position. A binding's leader is the first parameter that
 * uses it, and its start and end are listed at the leader's position.
 */
export class Views {
  readonly leaders: number[];
  /** Where each binding starts and ends in its allocation. */
  readonly starts: number[];
  readonly ends: number[];
  /** Where each view starts in its binding. */
  readonly offsets: number[];
  readonly addresses: number[];
  alignment: ViewAlignment = 'none';
  /** The leaders of the bindings that are packs, with commas between them. Only `PackedViews` has any. */
  packLeaders = '';
  /** Whether views that are only read share a binding too. */
  protected sharesAll = false;

  constructor(
    protected readonly uses: readonly BufferUse[],
    parameterCount: number,
    protected readonly limits: DeviceLimits,
  ) {
    const zeros = () => new Array<number>(parameterCount).fill(0);
    this.leaders = [...zeros().keys()];
    [this.starts, this.ends, this.offsets, this.addresses] = [zeros(), zeros(), zeros(), zeros()];
  }

  fit(regions: Launch['regions']): void {
    const { uses, leaders, starts, ends, offsets } = this;
    for (const use of uses) {
      const { position } = use;
      const leader = this.#leaderOf(use, regions);
      leaders[position] = leader;
      // An empty view may lie at the very end of its allocation, so it adds nothing to a binding.
      const { offset, byteLength } = regions[position] ?? NO_REGION;
      const start = byteLength > 0 ? offset - (offset % this.limits.offsetAlignment) : 0;
      const end = byteLength > 0 ? offset + byteLength : 0;
      const fresh = leader === position || ends[leader] === 0;
      if (fresh || end > 0) starts[leader] = fresh ? start : Math.min(starts[leader], start);
      ends[leader] = fresh ? end : Math.max(ends[leader], end);
    }
    let moved = false;
    let wide = true;
    let natural = true;
    for (const { position, alignment } of uses) {
      const region = regions[position] ?? NO_REGION;
      const offset = region.byteLength > 0 ? region.offset - starts[leaders[position]] : 0;
      offsets[position] = offset;
      moved ||= offset !== 0;
      wide &&= offset % widestAccess === 0;
      natural &&= offset % alignment === 0;
    }
    this.alignment = !moved ? 'none' : wide ? 'wide' : natural ? 'element' : 'byte';
  }

  /** The packs among a shader's bindings. */
  packsAmong?(bindings: readonly BufferBinding[]): readonly Pack[] | undefined;

  /** Gives the bindings ranges of addresses from `first` on, and returns the end of the last. */
  assignAddresses(first: number): number {
    const { leaders, addresses, offsets } = this;
    let next = first;
    for (const { position } of this.uses) {
      const leader = leaders[position];
      if (leader === position) {
        addresses[position] = next + offsets[position];
        next = alignUp(next + this.ends[leader] - this.starts[leader] + 1, rangeAlignment);
      } else {
        addresses[position] = addresses[leader] - offsets[leader] + offsets[position];
      }
    }
    return next;
  }

  #leaderOf(use: BufferUse, regions: Launch['regions']): number {
    const allocation = regions[use.position]?.allocation;
    let first = -1;
    let exclusive = this.sharesAll;
    for (const other of this.uses) {
      if (regions[other.position]?.allocation !== allocation) continue;
      if (first < 0) first = other.position;
      exclusive ||= other.exclusive;
    }
    return exclusive ? first : use.position;
  }
}
