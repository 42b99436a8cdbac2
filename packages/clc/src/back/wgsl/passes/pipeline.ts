/** The passes in order. A kernel is analysed once, and then specialised for each kind of launch. */
import { libraryFile } from '../../../ir/index.js';
import { summarize } from '../../../transform/summary.js';
import { convergeAtBarriers } from './barriers/converge.js';
import { localizeCounters } from './counters.js';
import { flatten } from './flatten.js';
import { hideConstants } from './hide-constants.js';
import { checkInlinedSize } from './inlined-size.js';
import { lowerKernel } from './lower.js';
import type { AnalysedKernel } from './memory/layout.js';
import { PointerAnalysis } from './pointers/analysis.js';
import type { PreparedKernel } from './prepare.js';
import type { AdapterKind, Shader, Specialization, Warning } from './shader.js';
import { splitVectors } from './split-vectors.js';

const FENCE_WARNING =
  'WebGPU has no memory fence: the accesses to this kind of memory are made atomic, but only a barrier orders them';

export interface Analysis extends AnalysedKernel {
  /** Whether the kernel can tell how its items are grouped. */
  readonly seesGroups: boolean;
  readonly adapter: AdapterKind;
  readonly warnings: readonly Warning[];
}

export function analyse({ entry, inputs }: PreparedKernel, adapter: AdapterKind): Analysis {
  const warnings = checkInlinedSize(entry, adapter);
  const pointers = new PointerAnalysis(entry);
  const summary = summarize(entry);
  const fences = [...summary.fences];
  const fence = fences.find(({ location }) => location.file !== libraryFile);
  if (fence) warnings.push({ location: fence.location, message: FENCE_WARNING });
  return {
    inputs,
    pointers,
    fenced: { local: fences.some(({ local }) => local), global: fences.some(({ global }) => global) },
    adapter,
    warnings,
    synchronizes: summary.hasBarrier || summary.hasAtomic || fences.length > 0,
    seesGroups: summary.observesGroups || [...pointers.accesses.keys()].some(({ space }) => space === 'local'),
  };
}

export function specialize(kernel: Analysis, launch: Specialization): Shader {
  const lowered = lowerKernel(kernel, launch);
  const guarded = kernel.adapter === 'gpu' ? hideConstants(lowered) : lowered;
  const shader = { ...guarded, entry: splitVectors(flatten(localizeCounters(guarded.entry))) };
  return { ...shader, entry: convergeAtBarriers(shader) };
}
