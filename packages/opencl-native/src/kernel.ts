import type { DriverKernel, KernelSignature, Launch, RegionRules, Size3, WorkGroupInfo } from '@kernelport/core/plugin';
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

export class OpenCLKernel implements DriverKernel<Allocation> {
  readonly workGroupInfo: WorkGroupInfo;
  readonly handle: OpenCLHandle;
  /** Core copies unaligned views only for a kernel that cannot be given offsets. */
  readonly regionRules: RegionRules | undefined;
  private readonly alignment: number;
  private readonly record: LaunchRecord;
  private variant: OffsetVariant | undefined;
  private variantBuild: Promise<void> | undefined;

  constructor(
    private readonly connection: Connection,
    facts: KernelFacts,
    readonly signature: KernelSignature,
    private readonly variants: VariantSource,
  ) {
    const { maxItems, preferredMultiple, localMemoryBytes } = facts;
    const requiredSize: Size3 | undefined = facts.requiredSize[0] > 0 ? facts.requiredSize : undefined;
    this.workGroupInfo = { maxItems, preferredMultiple, requiredSize, localMemoryBytes };
    this.handle = publicHandle(connection.addon, facts.handle);
    this.alignment = connection.device.offsetAlignment;
    this.record = new LaunchRecord(facts.handle, signature.parameters, requiredSize);
    this.regionRules = variants.canAddOffsets(signature)
      ? undefined
      : { offsetAlignment: this.alignment, lengthAlignment: 1, exclusiveWrites: false };
  }

  prepare(launch: Launch<Allocation>): Promise<void> | undefined {
    if (this.variant || !needsOffsets(launch, this.alignment) || this.regionRules) return undefined;
    this.variantBuild ??= this.variants.buildWithOffsets(this.signature).then((kernel) => {
      this.variant = new OffsetVariant(kernel, this.signature, this.workGroupInfo.requiredSize, this.connection.device);
    });
    return this.variantBuild;
  }

  encode(queue: Handle, launch: Launch<Allocation>): LaunchRecord {
    const encoder = this.variant && needsOffsets(launch, this.alignment) ? this.variant : this.record;
    return encoder.encode(queue, launch);
  }
}
