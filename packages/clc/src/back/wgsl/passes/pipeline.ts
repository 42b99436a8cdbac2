/**
 * The passes that take a kernel from the shared IR to what WGSL can express, in order.
 *
 * Once for each kernel, after `prepare.ts` has replaced its parameters, `printf` and the built-ins that WGSL has:
 * 1. `inlined-size.ts` refuses what a driver could not compile.
 * 2. `pointers/` finds what each pointer may point to.
 *
 * Then for each kind of launch:
 * 3. `lower.ts` turns pointers into numbers, and `memory/` turns what they point to into WGSL arrays.
 * 4. `remedies/` steers clear of known faults of drivers.
 * 5. `counters.ts`, `counted-loops.ts`, `flatten.ts` and `split-vectors.ts` reshape loops, expressions and long vectors.
 * 6. `transform/barriers/` brings the whole group to each barrier in a way that WGSL can prove.
 */
import { libraryFile, type Resource } from '../../../ir/index.js';
import { loadPart } from '../../../parts/load.js';
import type { Varying } from '../../../transform/barriers/uniformity.js';
import { isGroupNative, summarize } from '../../../transform/summary.js';
import { countLoops } from './counted-loops.js';
import { localizeCounters } from './counters.js';
import { flatten } from './flatten.js';
import { checkInlinedSize } from './inlined-size.js';
import { splitVectors } from './long-vectors.js';
import { lowerKernel } from './lower.js';
import type { AnalysedKernel } from './memory/layout.js';
import { PointerAnalysis } from './pointers/analysis.js';
import type { PreparedKernel } from './prepare.js';
import { LaneStoreHider } from './remedies/lane-stores.js';
import { TrueConstantHider } from './remedies/true-constants.js';
import { ZeroVectorHider } from './remedies/zero-vectors.js';
import { type AdapterKind, hasReadWriteTexture, type Shader, type Specialization, type Warning } from './shader.js';

const FENCE_WARNING =
  'WebGPU has no memory fence: the accesses to this kind of memory are made atomic, but only a barrier orders them';

/** What holds for all of a program's kernels. */
export interface Settings extends Pick<AnalysedKernel, 'hasHalfCells'> {
  readonly adapter: AdapterKind;
  readonly countsLoops?: boolean;
}

export interface Analysis extends AnalysedKernel, Settings {
  /** Whether the kernel can tell how its items are grouped. */
  readonly seesGroups: boolean;
  readonly warnings: readonly Warning[];
}

export function analyse(
  kernel: PreparedKernel,
  { adapter, countsLoops, hasHalfCells }: Settings,
  resources?: readonly Resource[],
): Analysis {
  const { code, inputs } = kernel;
  const warnings = checkInlinedSize(code, adapter);
  const pointers = new PointerAnalysis(kernel);
  const summary = summarize(code);
  const { fences } = summary;
  const fence = fences.find(({ location }) => location.file !== libraryFile);
  if (fence) warnings.push({ location: fence.location, message: FENCE_WARNING });
  return {
    inputs,
    pointers,
    fenced: { local: fences.some(({ local }) => local), global: fences.some(({ global }) => global) },
    adapter,
    countsLoops,
    hasHalfCells,
    warnings,
    resources,
    synchronizes: summary.hasBarrier || summary.hasAtomic || fences.length > 0,
    seesGroups: summary.observesGroups || [...pointers.accesses.keys()].some(({ space }) => space === 'local'),
  };
}

export function specialize(kernel: Analysis, launch: Specialization): Shader {
  const lowered = lowerKernel(kernel, launch);
  const remedies = kernel.adapter === 'gpu' ? [LaneStoreHider, TrueConstantHider] : [ZeroVectorHider];
  let mended = lowered;
  for (const Remedy of remedies) mended = new Remedy(mended).apply();
  const localized = localizeCounters(mended.entry);
  const shader = {
    ...mended,
    entry: splitVectors(flatten(kernel.countsLoops ? countLoops(localized, mended.globals) : localized)),
  };
  if (!summarize(shader.entry).hasBarrier) return shader;
  return { ...shader, entry: loadPart('converge').convergeAtBarriers(shader.entry, varyingIn(shader)) };
}

/** What WGSL takes to differ between the items of a group: their ids, memory that can be written, and sub-groups' results. */
function varyingIn({ entry, globals, resources }: Shader): Varying {
  const variables = entry.parameters.filter(({ name }) => name !== 'group_id');
  for (const [variable, storage] of globals) {
    const { kind } = storage;
    if (kind === 'buffer' ? storage.writable : kind === 'workgroup' || kind === 'private') variables.push(variable);
  }
  const texelsVary = hasReadWriteTexture(resources);
  return {
    variables: new Set(variables),
    isNative: (name) => isGroupNative(name) || (texelsVary && name === 'textureLoad'),
  };
}
