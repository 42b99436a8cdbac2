/**
 * The compile half of the translator, from OpenCL C to WGSL. It may run in a worker, so all that goes in and out is plain
 * data. `translator/` is the launch half.
 *
 * A build makes each kernel's typical shader, which is for whole buffers and the default group size. That shows the
 * mistakes in the source and whether the device can run the kernel, and most launches need no other shader.
 */
import { LimitError } from '@kernelport/core';
import type {
  BufferParameter,
  CompilerMessage,
  DeviceLimits,
  FailedKernel,
  KernelSignature,
  Size3,
  Variant,
} from '@kernelport/core/plugin';
import { blockBytes, localMemoryProblem, noLeader, printfParameterName, widestAccess } from '../back/wgsl/abi.js';
import type { Instruction } from '../back/wgsl/instructions.js';
import { budgetFor } from '../back/wgsl/passes/inlined-size.js';
import { type Analysis, analyse, specialize } from '../back/wgsl/passes/pipeline.js';
import { Preparer } from '../back/wgsl/passes/prepare.js';
import { type AdapterKind, printfBuffer, type Shader, type Specialization } from '../back/wgsl/passes/shader.js';
import { ModuleWriter } from '../back/wgsl/write/writer.js';
import { compile } from '../compile.js';
import { Diagnostics } from '../diagnostics.js';
import { readFlags, type SourceText } from '../front/options.js';
import type { SizeRange, TargetFeatures } from '../front/target.js';
import type { ImageKernel, TextureDriver } from '../images/kernel.js';
import type { ImageKey } from '../images/launch.js';
import { elementOf, lanesOf, type NumericType, type Print, type Resource, type ValidKernel } from '../ir/index.js';
import { parts } from '../parts/all-wgsl.js';
import { provideParts } from '../parts/load.js';
import type { NativeHalves } from '../transform/floats/half.js';
import { createOptimiser } from '../transform/pipeline.js';
import { chooseGroupSize, type MutableSize3 } from '../translator/group-size.js';
import type { PrintFormat } from '../translator/printf-probe.js';
import type { BufferUse } from '../translator/views.js';
import { layoutOf, type ShaderLayout } from './wgsl-layout.js';
import { checkLimits } from './wgsl-limits.js';

provideParts(parts);

export interface WgslInput {
  readonly source: SourceText;
  readonly limits: DeviceLimits;
  readonly narrowDoubles: boolean;
  readonly fp64?: boolean;
  /** What the device's `f16` may be used for; by default nothing. */
  readonly halves?: NativeHalves;
  readonly adapter: AdapterKind;
  readonly textures: TextureDriver;
  /** The sizes of the device's sub-groups, if they can be used. */
  readonly subGroupSizes?: SizeRange | undefined;
  /** The device's instructions that may stand in for exact routines. */
  readonly trusted: readonly Instruction[];
}

/** What the launch half must know of a kernel to choose a shader. */
export interface KernelFacts {
  readonly signature: KernelSignature;
  /** For a kernel that uses images or samplers: the user's signature, and how `signature` comes of it. */
  readonly images?: { readonly declared: KernelSignature; readonly sources: readonly number[] };
  /** Whether it can tell how its items are grouped. */
  readonly seesGroups: boolean;
  readonly buffers: readonly BufferUse[];
  /** The positions of the `local` pointers that it uses. */
  readonly localPointers: readonly number[];
  /** What it declares itself, without its arguments. */
  readonly localMemoryBytes: number;
}

export interface WgslBuild {
  readonly messages: readonly CompilerMessage[];
  /** Absent if there was an error. */
  readonly kernels: readonly KernelFacts[] | undefined;
  readonly failedKernels: readonly FailedKernel[];
  readonly prints: readonly PrintFormat[];
  /** The trusted instructions that the kernels use. */
  readonly assumed: readonly Instruction[];
  /** What the kernels would use the device's `f16` for. */
  readonly halfUses: readonly (keyof NativeHalves)[];
  /** One module with every kernel's typical shader. */
  readonly text: string;
}

export interface WrittenShader {
  readonly variant: Variant;
  readonly layout: ShaderLayout;
}

interface Kernel {
  readonly facts: KernelFacts;
  readonly typical: Specialization;
  /** Made again at the first launch, unless the build has kept it. */
  analysis: Analysis | undefined;
  /** The typical one, if the build has kept it. */
  readonly shader: Shader | undefined;
  /** Gives the kernel for a choice of null pointers, by position, and of formats and samplers. */
  analyseFor(nulls: readonly number[], images: ImageKey | undefined): Analysis;
}

type Analyser = (
  definition: ValidKernel,
  nulls: readonly number[],
  resources: readonly Resource[] | undefined,
) => Analysis;

/**
 * A build keeps the IR of so many kernels for their launches. Of a program with more, few are launched, and holding all
 * of it costs the garbage collector more than making those again.
 */
const KEPT_KERNELS = 16;

const TYPICAL_GLOBAL: Size3 = [2 ** 20, 1, 1];

const PRINTF_PARAMETER: BufferParameter = {
  kind: 'buffer',
  name: printfParameterName,
  typeName: 'global uint*',
  writable: true,
};

function targetOf({ fp64, narrowDoubles, textures, limits, subGroupSizes }: WgslInput): TargetFeatures {
  const images = { textures };
  const groups = { maxItems: limits.maxGroupItems, deviceSizes: subGroupSizes };
  if (fp64) return { fp64: 'software', extensions: ['cl_khr_fp64'], images, groups };
  return { fp64: narrowDoubles ? 'narrow' : 'where-named', images, groups };
}

function typicalLaunch(signature: KernelSignature, analysis: Analysis, limits: DeviceLimits): Specialization {
  const defaultSize: MutableSize3 = [1, 1, 1];
  chooseGroupSize(TYPICAL_GLOBAL, analysis.seesGroups, limits, defaultSize);
  return {
    groupSize: signature.groupSize ?? defaultSize,
    partialGroups: !signature.groupSize && !analysis.seesGroups,
    globalOffset: false,
    views: 'none',
    leaders: [...signature.parameters.keys()],
    packs: [],
    localBytes: signature.parameters.map(({ kind }) => (kind === 'local' ? blockBytes : 0)),
  };
}

function factsOf(signature: KernelSignature, analysis: Analysis, layout: ShaderLayout): KernelFacts {
  const buffers: BufferUse[] = [];
  const localPointers: number[] = [];
  for (const [position, { kind, variable }] of analysis.inputs.entries()) {
    const accesses = analysis.pointers.accesses.get(variable);
    const addressed = layout.fields.some((field) => field.kind === 'address' && field.index === position);
    if (kind === 'local' && accesses) localPointers.push(position);
    if (kind !== 'buffer' || !(accesses || addressed)) continue;
    const isWritten = accesses?.some((access) => access.kind !== 'load') ?? false;
    buffers.push({
      position,
      alignment: Math.min(variable.type.align, widestAccess),
      exclusive: addressed || isWritten,
      access: isWritten ? 'write' : accesses ? 'read' : 'none',
    });
  }
  const localMemoryBytes = layout.localMemoryBytes - localPointers.length * blockBytes;
  return { signature, seesGroups: analysis.seesGroups, buffers, localPointers, localMemoryBytes };
}

function variantOf(shader: Shader): Variant {
  const writer = new ModuleWriter([shader.entry.name]);
  writer.add(0, shader);
  return { text: writer.text(), kernel: writer.entries[0] };
}

function formatOf({ format, args }: Print): PrintFormat {
  return { format, args: args.map(({ type }) => ({ element: elementOf(type as NumericType), lanes: lanesOf(type) })) };
}

export class WgslProgram {
  readonly #limits: DeviceLimits;
  readonly #kernels: Kernel[] = [];
  readonly #build: WgslBuild;
  /** For a program of one kernel: the module that the build wrote. */
  #whole: Variant | undefined;

  constructor(input: WgslInput) {
    this.#limits = input.limits;
    this.#build = this.#translate(input);
  }

  build(): WgslBuild {
    return this.#build;
  }

  /** The shader of the kernel at `index` for one kind of launch. */
  shader(index: number, specialization: Specialization, images?: ImageKey): WrittenShader {
    const kernel = this.#kernels[index];
    const nulls = specialization.leaders.flatMap((leader, position) => (leader === noLeader ? position : []));
    const isPlain = !images && nulls.length === 0;
    const analysis = (isPlain && kernel.analysis) || kernel.analyseFor(nulls, images);
    if (isPlain) kernel.analysis = analysis;
    const isTypical =
      isPlain &&
      Object.entries(kernel.typical).every(
        ([name, value]) => `${value}` === `${specialization[name as keyof Specialization]}`,
      );
    const shader = (isTypical && kernel.shader) || specialize(analysis, specialization);
    const layout = layoutOf(shader);
    const problem = localMemoryProblem(layout.localMemoryBytes, this.#limits.localMemoryBytes);
    if (problem) throw new LimitError(`Kernel '${kernel.facts.signature.name}' ${problem}.`);
    return { variant: (isTypical && this.#whole) || variantOf(shader), layout };
  }

  #translate(input: WgslInput): WgslBuild {
    const { source, trusted } = input;
    const halfUses = new Set<keyof NativeHalves>();
    const { module, signatures, imageKernels, messages, failures } = compile(source, {
      ...targetOf(input),
      nativeHalves: () => {
        halfUses.add('arithmetic').add('fma');
        return input.halves;
      },
    });
    if (!module)
      return { messages, kernels: undefined, failedKernels: [], prints: [], assumed: [], halfUses: [], text: '' };
    const { onWarning, optimises } = readFlags(source.flags ?? []);
    const optimise = createOptimiser(optimises ? budgetFor(input.adapter, trusted) : undefined);
    const preparer = new Preparer(module.math, trusted, input.halves?.fma);
    // Only a build can have the device's `f16` checked, so a later variant does without it if the build did.
    const hasHalfCells = (): boolean => {
      if (!this.#build) halfUses.add('storage');
      return halfUses.has('storage') && input.halves?.storage === true;
    };
    const settings = { adapter: input.adapter, countsLoops: optimises, hasHalfCells };
    const analyseKernel: Analyser = (definition, nulls, resources) =>
      analyse(preparer.kernel(optimise(definition), nulls), settings, resources);
    const diagnostics = new Diagnostics(onWarning);
    const writer = new ModuleWriter(module.kernels.map(({ name }) => name));
    const text = diagnostics.run(() => {
      module.kernels.forEach((definition, i) => {
        failures.attempt(definition.name, () => {
          const kernel = this.#translateKernel(definition, signatures[i], imageKernels[i], analyseKernel, diagnostics);
          writer.add(i, kernel.shader);
          this.#kernels.push(i < KEPT_KERNELS ? kernel : { ...kernel, analysis: undefined, shader: undefined });
        });
      });
      failures.reportIfNoneIsLeft(diagnostics);
      return writer.text();
    });
    if (text && module.kernels.length === 1) this.#whole = { text, kernel: writer.entries[0] };
    return {
      messages: [...messages, ...diagnostics.messages],
      kernels: text ? this.#kernels.map(({ facts }) => facts) : undefined,
      failedKernels: text ? failures.list() : [],
      prints: preparer.prints.map(formatOf),
      // Other formats may have a use for an instruction where the typical ones have none.
      assumed: imageKernels.some(Boolean) ? trusted : [...preparer.assumed],
      halfUses: [...halfUses],
      text: text ?? '',
    };
  }

  #translateKernel(
    definition: ValidKernel,
    declared: KernelSignature,
    imageKernel: ImageKernel | undefined,
    analyseKernel: Analyser,
    diagnostics: Diagnostics,
  ): Kernel & { readonly shader: Shader } {
    const analyseFor: Kernel['analyseFor'] = (nulls, images) => {
      const bound = images ? imageKernel?.bind(images) : undefined;
      const { resources } = bound ?? imageKernel?.typical ?? {};
      return analyseKernel(bound?.definition ?? definition, nulls, resources);
    };
    const analysis = analyseFor([], undefined);
    for (const { location, message } of analysis.warnings) diagnostics.warning(location, message);
    const prints = analysis.pointers.accesses.has(printfBuffer);
    const complete = (plain: KernelSignature) =>
      prints ? { ...plain, parameters: [...plain.parameters, PRINTF_PARAMETER] } : plain;
    const signature = complete(imageKernel?.bound.signature ?? declared);
    const typical = typicalLaunch(signature, analysis, this.#limits);
    const shader = specialize(analysis, typical);
    const layout = layoutOf(shader);
    checkLimits(definition, shader, layout, this.#limits);
    const kernel = { facts: factsOf(signature, analysis, layout), analysis, typical, shader, analyseFor };
    if (!imageKernel) return kernel;
    const sources = [...imageKernel.bound.sources, ...(prints ? [declared.parameters.length] : [])];
    const buffers = kernel.facts.buffers.map((use) => ({
      ...use,
      isImage: declared.parameters[sources[use.position]]?.kind === 'image',
    }));
    return {
      ...kernel,
      facts: { ...kernel.facts, buffers, images: { declared: complete(declared), sources } },
    };
  }
}

export function createProgram(input: WgslInput): WgslProgram {
  return new WgslProgram(input);
}
