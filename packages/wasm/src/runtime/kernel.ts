import { type KernelFacts, MAX_GROUP_ITEMS, WIDTHS } from '@kernelport/clc/internal/wasm';
import type { DriverKernel, KernelSignature, Launch, Parameter, WorkGroupInfo } from '@kernelport/core/plugin';
import type { Allocation } from './heap.js';
import { ImageEncoder } from './image-encoder.js';
import { type EncodedLaunch, LaunchEncoder, type ProgramResources } from './launch-encoder.js';

function isOnlyRead(parameter: Parameter): boolean {
  return parameter.kind === 'buffer' ? !parameter.writable : parameter.kind === 'image' && parameter.access === 'read';
}

export class WasmKernel implements DriverKernel<Allocation> {
  readonly signature: KernelSignature;
  readonly workGroupInfo: WorkGroupInfo;
  readonly takesNull = true;
  /** Made at the first launch, since a large program has many kernels that are never launched. */
  #encoder: LaunchEncoder | ImageEncoder | undefined;

  /** `index` is its position among the program's kernels. */
  constructor(
    private readonly facts: KernelFacts,
    private readonly index: number,
    private readonly resources: ProgramResources,
  ) {
    this.signature = facts.signature;
    this.workGroupInfo = {
      maxItems: MAX_GROUP_ITEMS,
      preferredMultiple: WIDTHS[0],
      requiredSize: facts.signature.groupSize,
      localMemoryBytes: facts.localMemoryBytes,
    };
  }

  prepare(launch: Launch<Allocation>): Promise<void> | undefined {
    return this.#launches.prepare(launch);
  }

  encode(launch: Launch<Allocation>): EncodedLaunch {
    return this.#launches.encode(launch);
  }

  /** Whether two launches can write just the same memory. */
  writesTheSame(a: Launch['regions'], b: Launch['regions']): boolean {
    return this.signature.parameters.every((parameter, index) => a[index] === b[index] || isOnlyRead(parameter));
  }

  release(): void {
    this.#encoder?.release();
  }

  get #launches(): LaunchEncoder | ImageEncoder {
    const { facts, index, resources } = this;
    this.#encoder ??= facts.bound
      ? new ImageEncoder(facts, facts.bound, index, resources)
      : new LaunchEncoder(facts, index, resources);
    return this.#encoder;
  }
}
