/** The passes in order. A kernel is analysed once, and then specialised for each kind of launch. */
import type { Location } from '../../../ir/index.js';
import { summarize } from '../../../transform/summary.js';
import { convergeAtBarriers } from './barriers/converge.js';
import { localizeCounters } from './counters.js';
import { flatten } from './flatten.js';
import { lowerKernel } from './lower.js';
import type { AnalysedKernel } from './memory/layout.js';
import { PointerAnalysis } from './pointers/analysis.js';
import type { PreparedKernel } from './prepare.js';
import type { Shader, Specialization } from './shader.js';
import { splitVectors } from './split-vectors.js';

export interface Analysis extends AnalysedKernel {
  /** Whether the kernel can tell how its items are grouped. */
  readonly seesGroups: boolean;
  /** Where its fences are. */
  readonly fences: readonly Location[];
}

export function analyse({ entry, inputs }: PreparedKernel): Analysis {
  const pointers = new PointerAnalysis(entry);
  const summary = summarize(entry);
  const fences = [...summary.fences];
  return {
    inputs,
    pointers,
    fenced: { local: fences.some(({ local }) => local), global: fences.some(({ global }) => global) },
    fences: fences.map(({ location }) => location),
    synchronizes: summary.hasBarrier || summary.hasAtomic || fences.length > 0,
    seesGroups: summary.observesGroups || [...pointers.accesses.keys()].some(({ space }) => space === 'local'),
  };
}

export function specialize(kernel: Analysis, launch: Specialization): Shader {
  const lowered = lowerKernel(kernel, launch);
  const shader = { ...lowered, entry: splitVectors(flatten(localizeCounters(lowered.entry))) };
  return { ...shader, entry: convergeAtBarriers(shader) };
}
