/** A translated kernel: it finds the variant for each launch. Only a new kind of launch allocates anything. */
import { LimitError } from '@kernelport/core';
import {
  type DeviceLimits,
  type KernelSignature,
  type Launch,
  type TranslatedKernel,
  VariantCache,
  type WorkGroupInfo,
} from '@kernelport/core/plugin';
import { localMemoryProblem } from '../back/wgsl/abi.js';
import type { KernelFacts, WgslInput, WgslProgram } from '../compilers/wgsl.js';
import type { ImageKey } from '../images/launch.js';
import type { ProgramHandle } from '../worker/program-handle.js';
import { ShaderVariant } from './variant.js';
import { KeyMaker, specializationOf, type VariantKey } from './variant-key.js';
import type { Views } from './views.js';

/** The width of the hardware's own groups on most GPUs. */
const PREFERRED_MULTIPLE = 32;

export class WgslKernel implements TranslatedKernel {
  readonly signature: KernelSignature;
  readonly workGroupInfo: WorkGroupInfo;
  readonly takesNull = true;
  readonly #variants = new VariantCache<VariantKey, ShaderVariant>({ compile: (key) => this.#compile(key) });
  /** Made at the first launch, since a large program has many kernels that are never launched. */
  #keyMaker: KeyMaker | undefined;
  /** The launch that `prepare` has just seen and its variant, which `lower` then need not look for again. */
  #prepared: Launch | undefined;
  #found: ShaderVariant | undefined;

  /** `index` is its position among the program's kernels, and `images` the formats and samplers that it is for. */
  constructor(
    private readonly program: ProgramHandle<WgslInput, WgslProgram>,
    private readonly index: number,
    private readonly facts: KernelFacts,
    private readonly limits: DeviceLimits,
    private readonly ViewsClass: typeof Views,
    private readonly images?: ImageKey,
  ) {
    this.signature = facts.signature;
    this.workGroupInfo = {
      maxItems: limits.maxGroupItems,
      preferredMultiple: Math.min(PREFERRED_MULTIPLE, limits.maxGroupItems),
      requiredSize: facts.signature.groupSize,
      localMemoryBytes: facts.localMemoryBytes,
    };
  }

  prepare(launch: Launch): Promise<void> | undefined {
    this.#prepared = undefined;
    const key = this.#keys.keyFor(launch);
    this.#found = this.#variants.get(key);
    if (this.#found === undefined) {
      this.#checkLocalMemory(key);
      return this.#variants.prepare(key);
    }
    this.#prepared = launch;
    return undefined;
  }

  lower(launch: Launch): ShaderVariant {
    const variant = launch === this.#prepared ? (this.#found as ShaderVariant) : this.#variantFor(launch);
    this.#prepared = undefined;
    variant.fill(launch, this.#keys.views, this.limits.maxBufferArgumentBytes);
    return variant;
  }

  get #keys(): KeyMaker {
    const { facts, limits } = this;
    this.#keyMaker ??= new KeyMaker(
      facts,
      limits,
      new this.ViewsClass(facts.buffers, facts.signature.parameters.length, limits),
    );
    return this.#keyMaker;
  }

  /** The compiler checks this too, but too late for `launch()` to throw. */
  #checkLocalMemory(key: VariantKey): void {
    const { localPointers, localMemoryBytes } = this.facts;
    const { localBytes } = specializationOf(key);
    const needed = localPointers.reduce((sum, position) => sum + localBytes[position], localMemoryBytes);
    const problem = localMemoryProblem(needed, this.limits.localMemoryBytes);
    if (problem) throw new LimitError(`Kernel '${this.signature.name}' ${problem}.`);
  }

  async #compile(key: VariantKey): Promise<ShaderVariant> {
    return new ShaderVariant(
      await this.program.call('shader', this.index, specializationOf(key), this.images),
      this.signature,
    );
  }

  /** It has to compile only for a plugin of contract 1 that wraps this kernel, and so leaves out `prepare`. */
  #variantFor(launch: Launch): ShaderVariant {
    const key = this.#keys.keyFor(launch);
    const known = this.#variants.get(key);
    if (known) return known;
    const shader = this.program.callNow('shader', this.index, specializationOf(key), this.images);
    return this.#variants.add(key, new ShaderVariant(shader, this.signature));
  }
}
