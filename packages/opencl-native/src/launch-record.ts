/** A launch as the two arrays that cross to the addon. native/bindings/launch.h reads what is written here. */
import type { Bindings, Launch, Parameter, Region, SamplerBinding, Size3 } from '@kernelport/core/plugin';
import { type Handle, Kind } from './addon.js';
import type { Allocation } from './allocation.js';

const QUEUE = 0;
const KERNEL = 1;
const DIMENSIONS = 2;
const GLOBAL = 3;
const LOCAL = 6;
const OFFSET = 9;
const HEADER_LENGTH = 12;

const ARGUMENT_KIND = 0;
const ARGUMENT_BUFFER = 1;
const ARGUMENT_OFFSET = 2;
const ARGUMENT_SIZE = 3;
const ARGUMENT_LENGTH = 4;

const ZEROS: Size3 = [0, 0, 0];
const ONES: Size3 = [1, 1, 1];

/** In the order of OpenCL's constants. */
const ADDRESS_MODES = ['none', 'clamp-to-edge', 'clamp', 'repeat', 'mirrored-repeat'];

/** As native/context.h numbers samplers. */
function samplerNumber({ address, filter, normalized }: SamplerBinding): number {
  return 1 + 4 * ADDRESS_MODES.indexOf(address) + (filter === 'linear' ? 2 : 0) + Number(normalized);
}

/** One kernel's record, which is reused by each of its launches. */
export class LaunchRecord {
  readonly record: Float64Array;
  values: Uint8Array = new Uint8Array(0);

  /** The record that runs one work-item of a kernel whose only parameter is a buffer. */
  static ofTask(queue: Handle, kernel: Handle, buffer: Handle, byteLength: number): Float64Array {
    return Float64Array.of(queue, kernel, 1, ...ONES, ...ONES, ...ZEROS, Kind.buffer, buffer, 0, byteLength);
  }

  /** The record that runs work-items in groups of the driver's choice. Each argument is its four fields. */
  static ofItems(queue: Handle, kernel: Handle, items: number, args: readonly (readonly number[])[]): Float64Array {
    return Float64Array.of(queue, kernel, 1, items, 1, 1, ...ZEROS, ...ZEROS, ...args.flat());
  }

  constructor(
    kernel: Handle,
    parameters: readonly Parameter[],
    private readonly requiredSize: Size3 | undefined,
    /** For each parameter, whether it is given the whole allocation in place of a view of its start. */
    private readonly takesWhole: readonly boolean[] = [],
  ) {
    this.record = new Float64Array(HEADER_LENGTH + ARGUMENT_LENGTH * parameters.length);
    this.record[KERNEL] = kernel;
    parameters.forEach((parameter, index) => {
      const at = HEADER_LENGTH + ARGUMENT_LENGTH * index;
      this.record[at + ARGUMENT_KIND] = Kind[parameter.kind];
      if (parameter.kind !== 'value') return;
      this.record[at + ARGUMENT_OFFSET] = parameter.offset;
      this.record[at + ARGUMENT_SIZE] = parameter.size;
    });
  }

  encode(queue: Handle, launch: Launch<Allocation>, bindings: Bindings): this {
    const { record } = this;
    this.values = launch.values;
    record[QUEUE] = queue;
    record[DIMENSIONS] = launch.dimensions;
    this.setSize(GLOBAL, launch.global);
    this.setSize(LOCAL, launch.local ?? this.requiredSize ?? ZEROS);
    this.setSize(OFFSET, launch.offset ?? ZEROS);
    for (let index = 0, at = HEADER_LENGTH; index < bindings.length; index++, at += ARGUMENT_LENGTH) {
      const binding = bindings[index];
      switch (binding?.kind) {
        case 'buffer':
        case 'image':
        case undefined:
          this.setRegion(at, launch.regions[index], this.takesWhole[index]);
          break;
        case 'local':
          // OpenCL refuses a size of 0.
          record[at + ARGUMENT_SIZE] = Math.max(binding.byteLength, 1);
          break;
        case 'sampler':
          record[at + ARGUMENT_SIZE] = samplerNumber(binding);
          break;
        case 'value':
          record[at + ARGUMENT_SIZE] = binding.byteLength;
          break;
      }
    }
    return this;
  }

  /** A copy, for a launch that must wait its turn. */
  snapshot(): { readonly record: Float64Array; readonly values: Uint8Array } {
    return { record: this.record.slice(), values: this.values.slice() };
  }

  /** Overrides the group size of the launch that was encoded last. */
  setLocal(size: Size3): void {
    this.setSize(LOCAL, size);
  }

  private setRegion(at: number, region: Region<Allocation> | undefined, takesWhole: boolean): void {
    if (region === undefined) {
      // Three zeros are a null pointer.
      this.record.fill(0, at + ARGUMENT_BUFFER, at + ARGUMENT_LENGTH);
      return;
    }
    const { allocation, offset, byteLength } = region;
    this.record[at + ARGUMENT_BUFFER] = allocation.handle;
    // An empty view is never accessed, and any memory will do for it.
    const isWhole = byteLength === 0 || (takesWhole && offset === 0);
    this.record[at + ARGUMENT_OFFSET] = isWhole ? 0 : offset;
    this.record[at + ARGUMENT_SIZE] = isWhole ? allocation.byteLength : byteLength;
  }

  private setSize(at: number, size: Size3): void {
    this.record[at] = size[0];
    this.record[at + 1] = size[1];
    this.record[at + 2] = size[2];
  }
}
