import { ArgumentError, LimitError } from '@kernelport/core';
import type { DriverKernel, KernelSignature, Launch, RegionRules, Size3, WorkGroupInfo } from '@kernelport/core/plugin';
import type { ShaderInterface } from './glsl/reflect.js';
import type { GlesProgram } from './program.js';
import { type KernelLimits, WORD } from './protocol.js';

export class GlesKernel implements DriverKernel<number> {
  readonly signature: KernelSignature;
  readonly workGroupInfo: WorkGroupInfo;
  readonly regionRules: RegionRules;
  /** Where the first uniform block is bound. */
  readonly bindingPoint: number | undefined;
  readonly #program: GlesProgram;
  readonly #shader: ShaderInterface;
  readonly #limits: KernelLimits;

  constructor(program: GlesProgram, shader: ShaderInterface, limits: KernelLimits, bindingPoint?: number) {
    const { signature, localMemoryBytes, uniformBlocks } = shader;
    const [x, y, z] = signature.groupSize;
    this.signature = signature;
    this.workGroupInfo = { maxItems: x * y * z, preferredMultiple: 1, requiredSize: [x, y, z], localMemoryBytes };
    this.regionRules = { offsetAlignment: limits.offsetAlignment, lengthAlignment: WORD, exclusiveWrites: false };
    this.#program = program;
    this.bindingPoint = bindingPoint ?? uniformBlocks[0]?.binding;
    this.#shader = shader;
    this.#limits = limits;
  }

  prepare({ global }: Launch<number>): Promise<void> | undefined {
    return this.#program.prepare(this.#needsParts(global));
  }

  /** The number by which the thread knows the program for a launch of this size. */
  programFor(global: Size3): number {
    return this.#program.numberOf(this.#needsParts(global));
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
    return new GlesKernel(this.#program, this.#shader, this.#limits, bindingPoint);
  }

  #needsParts(global: Size3): boolean {
    const size = this.#shader.signature.groupSize;
    const max = this.#limits.maxGroups;
    return global[0] > size[0] * max[0] || global[1] > size[1] * max[1] || global[2] > size[2] * max[2];
  }
}
