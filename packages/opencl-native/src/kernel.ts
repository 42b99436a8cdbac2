import {
  bindingsOf,
  type DriverKernel,
  type KernelSignature,
  type Launch,
  type Parameter,
  type RegionRules,
  type Size3,
  VariantCache,
  type WorkGroupInfo,
} from '@kernelport/core/plugin';
import type { Handle, KernelFacts } from './addon.js';
import type { Allocation } from './allocation.js';
import type { Connection } from './connection.js';
import { type OpenCLHandle, publicHandle } from './handle.js';
import { LaunchRecord } from './launch-record.js';
import { needsOffsets, OffsetVariant } from './offset-variant.js';

/** What a kernel needs of its program, to take views that no sub-buffer can stand for. */
export interface VariantSource {
  canAddOffsets(signature: KernelSignature): boolean;
  /** Builds the kernel again with a byte offset for each of its buffers as last parameters. */
  buildWithOffsets(signature: KernelSignature): Promise<Handle>;
}

const NVIDIA = 0x10de;

/** The widest load that a compiler emits for a type whose layout only the driver knows. */
const UNKNOWN_ALIGNMENT = 16;

/** A misaligned load loses a GPU, and crashes a CPU driver. */
function elementAlignment(parameter: Parameter): number {
  if (parameter.kind !== 'buffer') return 1;
  return parameter.element?.alignment ?? (/\bvoid\b/.test(parameter.typeName) ? 1 : UNKNOWN_ALIGNMENT);
}

export class OpenCLKernel implements DriverKernel<Allocation> {
  readonly workGroupInfo: WorkGroupInfo;
  readonly handle: OpenCLHandle;
  readonly triesLargerGroups: boolean;
  /** Core copies a view only if its elements are misaligned, or if it needs an offset that the kernel cannot be given. */
  readonly regionRules: RegionRules;
  private readonly takesOffsets: boolean;
  private readonly alignment: number;
  private readonly record: LaunchRecord;
  /** The program releases what these were built from. */
  private readonly variants: VariantCache<'offsets', OffsetVariant>;

  constructor(
    connection: Connection,
    facts: KernelFacts,
    readonly signature: KernelSignature,
    source: VariantSource,
  ) {
    const { preferredMultiple, localMemoryBytes } = facts;
    const [x, y, z] = facts.requiredSize;
    const requiredSize: Size3 | undefined = x > 0 ? facts.requiredSize : undefined;
    // NVIDIA's driver answers 256 for every kernel, and runs larger groups for as long as registers last.
    this.triesLargerGroups = connection.device.vendorId === NVIDIA;
    const maxItems = this.triesLargerGroups ? Math.max(facts.maxItems, x * y * z) : facts.maxItems;
    this.workGroupInfo = { maxItems, preferredMultiple, requiredSize, localMemoryBytes };
    this.handle = publicHandle(connection.addon, facts.handle);
    this.alignment = connection.device.offsetAlignment;
    this.record = new LaunchRecord(facts.handle, signature.parameters, requiredSize);
    this.takesOffsets = source.canAddOffsets(signature);
    const offsetAlignment = this.takesOffsets ? signature.parameters.map(elementAlignment) : this.alignment;
    this.regionRules = { offsetAlignment, lengthAlignment: 1, exclusiveWrites: false };
    this.variants = new VariantCache({
      compile: async () =>
        new OffsetVariant(await source.buildWithOffsets(signature), signature, requiredSize, connection.device),
    });
  }

  prepare(launch: Launch<Allocation>): Promise<void> | undefined {
    return this.takesOffsets && needsOffsets(launch, this.alignment) ? this.variants.prepare('offsets') : undefined;
  }

  encode(queue: Handle, launch: Launch<Allocation>): LaunchRecord {
    const variant = this.variants.get('offsets');
    const encoder = variant && needsOffsets(launch, this.alignment) ? variant : this.record;
    return encoder.encode(queue, launch, bindingsOf(launch, this.signature));
  }
}
