import { ArgumentError, LimitError } from '@kernelport/core';
import type { DriverKernel, KernelSignature, RegionRules, WorkGroupInfo } from '@kernelport/core/plugin';
import type { ShaderInterface } from './glsl/reflect.js';
import { WORD } from './protocol.js';

/** What a kernel must know of its context. */
export interface KernelLimits {
  readonly offsetAlignment: number;
  readonly uniformBindingPoints: number;
}

export class GlesKernel implements DriverKernel<number> {
  readonly signature: KernelSignature;
  readonly workGroupInfo: WorkGroupInfo;
  readonly regionRules: RegionRules;
  /** The number by which the thread knows its program. */
  readonly program: number;
  /** Where the first uniform block is bound. */
  readonly bindingPoint: number | undefined;
  readonly #shader: ShaderInterface;
  readonly #limits: KernelLimits;

  constructor(program: number, shader: ShaderInterface, limits: KernelLimits, bindingPoint?: number) {
    const { signature, localMemoryBytes, uniformBlocks } = shader;
    const [x, y, z] = signature.groupSize;
    this.signature = signature;
    this.workGroupInfo = { maxItems: x * y * z, preferredMultiple: 1, requiredSize: [x, y, z], localMemoryBytes };
    this.regionRules = { offsetAlignment: limits.offsetAlignment, lengthAlignment: WORD, exclusiveWrites: false };
    this.program = program;
    this.bindingPoint = bindingPoint ?? uniformBlocks[0]?.binding;
    this.#shader = shader;
    this.#limits = limits;
  }

  withBindingPoint(bindingPoint: number): GlesKernel {
    const [block, ...others] = this.#shader.uniformBlocks;
    if (!block) throw new ArgumentError('The shader has no uniform block');
    const { uniformBindingPoints } = this.#limits;
    if (bindingPoint >= uniformBindingPoints) {
      throw new LimitError(`Binding points end at ${uniformBindingPoints - 1} on this device; got ${bindingPoint}`);
    }
    const holder = others.find(({ binding }) => binding === bindingPoint);
    if (holder) throw new ArgumentError(`Uniform block '${holder.name}' already has binding point ${bindingPoint}`);
    return new GlesKernel(this.program, this.#shader, this.#limits, bindingPoint);
  }
}
