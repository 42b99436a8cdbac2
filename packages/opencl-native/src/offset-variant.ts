/**
 * A view normally reaches a kernel as a sub-buffer. OpenCL allows none at an unaligned offset, and leaves overlapping
 * ones undefined. Such launches run a variant of the kernel that takes one piece of memory for all the views of an
 * allocation and adds a hidden offset to each pointer, so that views alias exactly as they do on the host. On a
 * driver whose sub-buffers are best avoided, every view that starts past its allocation's first byte takes the variant.
 */
import {
  alignUp,
  type Bindings,
  type KernelSignature,
  type Launch,
  type Parameter,
  type Region,
  type Size3,
} from '@kernelport/core/plugin';
import type { DeviceFacts, Handle } from './addon.js';
import type { Allocation } from './allocation.js';
import { LaunchRecord } from './launch-record.js';

const OFFSET_BYTES = 8;

type View = Region<Allocation>;

function shareAllocation(a: View, b: View | undefined): b is View {
  return b !== undefined && a.allocation === b.allocation && b.byteLength > 0;
}

function overlapPartly(a: View, b: View): boolean {
  const identical = a.offset === b.offset && a.byteLength === b.byteLength;
  return !identical && a.offset < b.offset + b.byteLength && b.offset < a.offset + a.byteLength;
}

export function needsOffsets({ regions }: Launch<Allocation>, alignment: number): boolean {
  for (let index = 0; index < regions.length; index++) {
    const view = regions[index];
    if (!view || view.byteLength === 0 || view.byteLength === view.allocation.byteLength) continue;
    if (view.offset % alignment !== 0) return true;
    if (regions.some((other) => shareAllocation(view, other) && overlapPartly(view, other))) return true;
  }
  return false;
}

/** Whether a view starts past the first byte of an allocation that its parameter could be given whole. */
export function prefersOffsets({ regions }: Launch<Allocation>, takesWhole: readonly boolean[]): boolean {
  for (let index = 0; index < takesWhole.length; index++) {
    const view = regions[index];
    if (takesWhole[index] && view && view.offset > 0 && view.byteLength > 0) return true;
  }
  return false;
}

export class OffsetVariant {
  private readonly record: LaunchRecord;
  private readonly values: Uint8Array<ArrayBuffer>;
  private readonly offsets: DataView;
  private readonly parameters: readonly Parameter[];

  constructor(
    kernel: Handle,
    { parameters, valueBytes }: KernelSignature,
    requiredSize: Size3 | undefined,
    private readonly device: DeviceFacts,
    private readonly takesWhole: readonly boolean[],
  ) {
    this.parameters = parameters;
    const start = alignUp(valueBytes, OFFSET_BYTES);
    const hidden = parameters
      .filter(({ kind }) => kind === 'buffer')
      .map(
        ({ name }, index): Parameter => ({
          kind: 'value',
          name,
          typeName: 'ulong',
          offset: start + OFFSET_BYTES * index,
          size: OFFSET_BYTES,
        }),
      );
    this.record = new LaunchRecord(kernel, [...parameters, ...hidden], requiredSize);
    this.values = new Uint8Array(start + OFFSET_BYTES * hidden.length);
    this.offsets = new DataView(this.values.buffer, start);
  }

  encode(queue: Handle, launch: Launch<Allocation>, bindings: Bindings): LaunchRecord {
    this.values.set(launch.values);
    let at = 0;
    const regions = launch.regions.map((view, index) => {
      if (this.parameters[index].kind !== 'buffer') return view;
      const window = view?.byteLength ? this.windowOf(view, launch, this.takesWhole[index]) : view;
      this.offsets.setBigUint64(at, BigInt(view && window ? view.offset - window.offset : 0), this.device.littleEndian);
      at += OFFSET_BYTES;
      return window;
    });
    const { sizes, dimensions, global, local, offset, signal } = launch;
    const shifted = { values: this.values, regions, sizes, dimensions, global, local, offset, signal };
    return this.record.encode(queue, shifted, bindings);
  }

  /** A view's whole allocation, or the least aligned range of it that covers all the launch's views. */
  private windowOf(view: View, { regions }: Launch<Allocation>, takesWhole: boolean): View {
    if (takesWhole) return { allocation: view.allocation, offset: 0, byteLength: view.allocation.byteLength };
    let begin = view.offset;
    let end = view.offset + view.byteLength;
    for (const other of regions) {
      if (!shareAllocation(view, other)) continue;
      begin = Math.min(begin, other.offset);
      end = Math.max(end, other.offset + other.byteLength);
    }
    begin -= begin % this.device.offsetAlignment;
    return { allocation: view.allocation, offset: begin, byteLength: end - begin };
  }
}
