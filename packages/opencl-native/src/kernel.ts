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
import { driverFaults } from './faults/driver-faults.js';
import { GroupChoice } from './faults/group-choice.js';
import { StackLimit } from './faults/private-memory.js';
import { type OpenCLHandle, publicHandle } from './handle.js';
import { LaunchRecord } from './launch-record.js';
import { needsOffsets, OffsetVariant, prefersOffsets } from './offset-variant.js';

/** The widest load that a compiler emits for a type whose layout only the driver knows. */
const UNKNOWN_ALIGNMENT = 16;

/** A misaligned load loses a GPU, and crashes a CPU driver. */
function elementAlignment(parameter: Parameter): number {
  if (parameter.kind !== 'buffer') return 1;
  return parameter.element?.alignment ?? (/\bvoid\b/.test(parameter.typeName) ? 1 : UNKNOWN_ALIGNMENT);
}

/** An image parameter of a kernel. */
export interface ImageUse {
  readonly index: number;
  /** Names it in error messages. */
  readonly subject: string;
  readonly writes: boolean;
  /** Whether it is an `image1d_buffer_t`. */
  readonly buffered: boolean;
}

function imageUsesOf({ name, parameters }: KernelSignature, facts: KernelFacts): ImageUse[] {
  return parameters.flatMap((parameter, index) => {
    if (parameter.kind !== 'image') return [];
    const subject = `Kernel ${name}: parameter ${parameter.name} (${parameter.typeName})`;
    const buffered = (facts.parameters.at(index) ?? parameter).typeName.includes('image1d_buffer_t');
    return [{ index, subject, writes: parameter.access !== 'read', buffered }];
  });
}

export function isConstant({ typeName }: Parameter, index: number, facts: KernelFacts): boolean {
  return facts.parameters.at(index)?.constantSpace ?? /^(__)?constant\b/.test(typeName);
}

export class OpenCLKernel implements DriverKernel<Allocation> {
  readonly workGroupInfo: WorkGroupInfo;
  readonly handle: OpenCLHandle;
  readonly triesLargerGroups: boolean;
  readonly takesNull = true;
  /** Core copies a view only if its elements are misaligned, or if it needs an offset that the kernel cannot be given. */
  readonly regionRules: RegionRules;
  readonly imageUses: readonly ImageUse[];
  private readonly alignment: number;
  private readonly record: LaunchRecord;
  /** The parameters for which the variant is preferred to a sub-buffer. */
  private takesWhole: readonly boolean[] = [];
  private readonly stackLimit: StackLimit | undefined;
  private readonly groupChoice: GroupChoice | undefined;
  /** The program releases what these were built from. */
  private readonly variants: VariantCache<'offsets', OffsetVariant> | undefined;

  constructor(
    connection: Connection,
    facts: KernelFacts,
    readonly signature: KernelSignature,
    /** Absent where the kernel's source cannot be rewritten. */
    buildWithOffsets: (() => Promise<Handle>) | undefined,
    privateBytes: number,
  ) {
    const { device } = connection;
    const { preferredMultiple, localMemoryBytes } = facts;
    const [x, y, z] = facts.requiredSize;
    const requiredSize: Size3 | undefined = x > 0 ? facts.requiredSize : undefined;
    const understatesLimit = driverFaults['low-group-limit'].affects(device);
    if (StackLimit.isNeeded(privateBytes, device))
      this.stackLimit = new StackLimit(signature.name, privateBytes, device);
    // The stack's limit is left to `encode`, whose error names the cause.
    this.triesLargerGroups = understatesLimit || this.stackLimit !== undefined;
    const driverLimit = understatesLimit ? Math.max(facts.maxItems, x * y * z) : facts.maxItems;
    const maxItems = Math.min(driverLimit, Math.max(this.stackLimit?.maxItems ?? driverLimit, 1));
    this.workGroupInfo = { maxItems, preferredMultiple, requiredSize, localMemoryBytes };
    if (!requiredSize && driverFaults['slow-group-choice'].affects(device))
      this.groupChoice = new GroupChoice(maxItems);
    this.handle = publicHandle(connection.addon, facts.handle);
    this.imageUses = imageUsesOf(signature, facts);
    this.alignment = connection.device.offsetAlignment;
    if (driverFaults['overlapping-sub-buffers'].affects(device)) {
      // A `constant` pointer cannot be given a large buffer, however little of it the kernel reads.
      this.takesWhole = signature.parameters.map((each, i) => each.kind === 'buffer' && !isConstant(each, i, facts));
    }
    const { takesWhole } = this;
    this.record = new LaunchRecord(facts.handle, signature.parameters, requiredSize, takesWhole);
    const offsetAlignment = buildWithOffsets ? signature.parameters.map(elementAlignment) : this.alignment;
    this.regionRules = { offsetAlignment, lengthAlignment: 1, exclusiveWrites: false };
    this.variants =
      buildWithOffsets &&
      new VariantCache({
        compile: async () => new OffsetVariant(await buildWithOffsets(), signature, requiredSize, device, takesWhole),
      });
  }

  prepare(launch: Launch<Allocation>): Promise<void> | undefined {
    if (!this.variants) return undefined;
    if (needsOffsets(launch, this.alignment)) return this.variants.prepare('offsets');
    if (!prefersOffsets(launch, this.takesWhole)) return undefined;
    return this.variants.prepare('offsets')?.catch(() => {
      // Sub-buffers can serve this launch too, and a launch that cannot do without the variant reports the error.
      this.takesWhole = [];
    });
  }

  encode(queue: Handle, launch: Launch<Allocation>): LaunchRecord {
    const variant = this.variants?.get('offsets');
    const usesOffsets = variant && (needsOffsets(launch, this.alignment) || prefersOffsets(launch, this.takesWhole));
    const encoder = usesOffsets ? variant : this.record;
    const record = encoder.encode(queue, launch, bindingsOf(launch, this.signature));
    if (this.stackLimit) {
      record.setLocal(this.stackLimit.fit(launch.global, launch.local ?? this.workGroupInfo.requiredSize));
    } else if (this.groupChoice && !launch.local && launch.dimensions === 1) {
      record.setLocal(this.groupChoice.sizeFor(launch.global[0]));
    }
    return record;
  }
}
