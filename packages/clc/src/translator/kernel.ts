/** A translated kernel: it picks or makes the variant for each launch. Only a new kind of launch allocates anything. */
import { LimitError } from '@kernelport/core';
import {
  alignUp,
  type DeviceLimits,
  type KernelSignature,
  type Launch,
  type Region,
  type Size3,
  type TranslatedKernel,
  type WorkGroupInfo,
} from '@kernelport/core/plugin';
import { type Analysis, specialize } from '../back/wgsl/passes/pipeline.js';
import { widestAccess } from '../back/wgsl/passes/pointers/pointer.js';
import { maxVariableBytes, type Specialization } from '../back/wgsl/passes/shader.js';
import { SourceError } from '../diagnostics.js';
import { chooseGroupSize, type MutableSize3 } from './group-size.js';
import { blockBytes, ShaderVariant } from './variant.js';
import { type BufferUse, Views } from './views.js';

/** Ids have 32 bits. */
const MAX_ITEMS = 2 ** 32 - 1;

/** The width of the hardware's own groups on most GPUs. */
const PREFERRED_MULTIPLE = 32;

/** Stands for the launches to come, when the kernel is built. */
const TYPICAL_GLOBAL: Size3 = [2 ** 20, 1, 1];

type Wanted = { -readonly [Key in keyof Specialization]: Specialization[Key] };

function sameNumbers(a: readonly number[], b: readonly number[]): boolean {
  for (let i = 0; i < a.length; i++) {
    if (a[i] !== b[i]) return false;
  }
  return true;
}

function sameSpecialization(a: Specialization, b: Specialization): boolean {
  return (
    a.partialGroups === b.partialGroups &&
    a.globalOffset === b.globalOffset &&
    a.views === b.views &&
    sameNumbers(a.groupSize, b.groupSize) &&
    sameNumbers(a.leaders, b.leaders) &&
    sameNumbers(a.localBytes, b.localBytes)
  );
}

export class WgslKernel implements TranslatedKernel {
  readonly workGroupInfo: WorkGroupInfo;
  /** For whole buffers and the default group size. Making it shows whether the device can run the kernel. */
  readonly typical: ShaderVariant;
  readonly #variants: ShaderVariant[] = [];
  #views: Views | undefined;
  readonly #localParameters: readonly number[];
  readonly #localBytes: number[];
  readonly #wanted: Wanted;
  readonly #chosenSize: MutableSize3 = [1, 1, 1];
  readonly #chosenFor: MutableSize3 = [0, 0, 0];

  constructor(
    readonly signature: KernelSignature,
    private readonly analysis: Analysis,
    private readonly limits: DeviceLimits,
  ) {
    const { inputs } = analysis;
    const positions = inputs.map((_, position) => position);
    this.#localParameters = positions.filter((position) => inputs[position].kind === 'local');
    this.#localBytes = inputs.map(({ kind }) => (kind === 'local' ? blockBytes : 0));
    this.#wanted = {
      groupSize: signature.groupSize ?? this.#defaultSize(TYPICAL_GLOBAL),
      partialGroups: !signature.groupSize && !analysis.seesGroups,
      globalOffset: false,
      views: 'none',
      leaders: positions,
      localBytes: this.#localBytes,
    };
    this.typical = this.#createVariant();
    this.#checkLimits();
    this.#variants.push(this.typical);

    const sizedAtLaunch = this.#localParameters.filter((position) =>
      analysis.pointers.accesses.has(inputs[position].variable),
    );
    this.workGroupInfo = {
      maxItems: limits.maxGroupItems,
      preferredMultiple: Math.min(PREFERRED_MULTIPLE, limits.maxGroupItems),
      requiredSize: signature.groupSize,
      localMemoryBytes: this.typical.localMemoryBytes - sizedAtLaunch.length * blockBytes,
    };
  }

  lower(launch: Launch): ShaderVariant {
    const { global, offset } = launch;
    const wanted = this.#wanted;
    const given = launch.local ?? this.signature.groupSize;
    wanted.groupSize = given ?? this.#defaultSize(global);
    wanted.partialGroups = !given && !this.analysis.seesGroups;
    wanted.globalOffset = offset !== undefined && (offset[0] !== 0 || offset[1] !== 0 || offset[2] !== 0);
    for (let i = 0; i < 3; i++) {
      if (alignUp(global[i], wanted.groupSize[i]) + (offset?.[i] ?? 0) > MAX_ITEMS + 1 || global[i] > MAX_ITEMS) {
        throw new LimitError(`Kernel '${this.signature.name}': on WebGPU, global size plus offset must be below 2^32.`);
      }
    }
    this.#views ??= this.#createViews();
    this.#views.fit(launch.regions as readonly Region[]);
    wanted.views = this.#views.alignment;
    wanted.leaders = this.#views.leaders;
    for (const position of this.#localParameters) {
      this.#localBytes[position] = alignUp(launch.sizes[position] || 1, blockBytes);
    }
    const variant = this.#findVariant() ?? this.#addVariant();
    variant.fill(launch, this.#views, this.limits.maxBufferArgumentBytes);
    return variant;
  }

  #createViews(): Views {
    const { inputs } = this.analysis;
    const uses = inputs.flatMap(({ kind }, position) => (kind === 'buffer' ? this.#useOf(position) : []));
    return new Views(uses, inputs.length, this.limits.offsetAlignment);
  }

  #useOf(position: number): BufferUse[] {
    const { variable } = this.analysis.inputs[position];
    const accesses = this.analysis.pointers.accesses.get(variable);
    const addressed = this.typical.addressed.includes(position);
    if (!accesses && !addressed) return [];
    const exclusive = addressed || (accesses?.some(({ kind }) => kind !== 'load') ?? false);
    return [{ position, alignment: Math.min(variable.type.align, widestAccess), exclusive }];
  }

  #defaultSize(global: Size3): Size3 {
    if (!sameNumbers(global, this.#chosenFor)) {
      chooseGroupSize(global, this.analysis.seesGroups, this.limits, this.#chosenSize);
      for (let i = 0; i < 3; i++) this.#chosenFor[i] = global[i];
    }
    return this.#chosenSize;
  }

  #findVariant(): ShaderVariant | undefined {
    for (const variant of this.#variants) {
      if (sameSpecialization(variant.specialization, this.#wanted)) return variant;
    }
    return undefined;
  }

  #createVariant(): ShaderVariant {
    const { groupSize, partialGroups, globalOffset, views, leaders, localBytes } = this.#wanted;
    const specialization: Specialization = {
      groupSize: [...groupSize],
      partialGroups,
      globalOffset,
      views,
      leaders: [...leaders],
      localBytes: [...localBytes],
    };
    return new ShaderVariant(specialize(this.analysis, specialization), specialization, this.signature);
  }

  #addVariant(): ShaderVariant {
    const variant = this.#createVariant();
    if (variant.localMemoryBytes > this.limits.localMemoryBytes) {
      throw new LimitError(`Kernel '${this.signature.name}' ${this.#localMemoryProblem(variant)}.`);
    }
    this.#variants.push(variant);
    return variant;
  }

  #localMemoryProblem({ localMemoryBytes }: ShaderVariant): string {
    const needed = `${localMemoryBytes} bytes of local memory (each array rounded up to ${blockBytes})`;
    return `needs ${needed}, and the device has ${this.limits.localMemoryBytes}`;
  }

  #checkLimits(): void {
    const { typical, limits } = this;
    const { location } = this.analysis.pointers.entry.definition;
    const kernel = `kernel '${this.signature.name}'`;
    const { bindings, localVariables, launch, shader } = typical;
    if (bindings.length > limits.maxBufferArguments) {
      const surplus = bindings[limits.maxBufferArguments].variable.location;
      const message = `${kernel} uses ${bindings.length} buffers, and the device allows ${limits.maxBufferArguments}`;
      throw new SourceError(surplus.line > 0 ? surplus : location, message);
    }
    if (typical.localMemoryBytes > limits.localMemoryBytes) {
      const largest = localVariables.reduce((most, next) => (next.type.size > most.type.size ? next : most));
      throw new SourceError(largest.location, `${kernel} ${this.#localMemoryProblem(typical)}`);
    }
    if (launch.values.length > maxVariableBytes) {
      throw new SourceError(
        location,
        `${kernel} takes ${launch.values.length} bytes of arguments and large tables, and WebGPU allows ${maxVariableBytes}`,
      );
    }
    const [x, y, z] = shader.groupSize;
    if (x * y * z > limits.maxGroupItems || shader.groupSize.some((size, i) => size > limits.maxGroupSize[i])) {
      const most = `${limits.maxGroupItems} items in all, and ${limits.maxGroupSize.join(' x ')} along the dimensions`;
      throw new SourceError(
        location,
        `${kernel} requires a work-group size of ${x} x ${y} x ${z}; the device allows ${most}`,
      );
    }
  }
}
