/** The passes in order. A kernel is analysed once, and then specialised for each kind of launch. */
import type { Location } from '../../../ir/index.js';
import { functionsOf, inventoryOf } from '../../../transform/inventory.js';
import { convergeAtBarriers } from './barriers/converge.js';
import { localizeCounters } from './counters.js';
import { flatten } from './flatten.js';
import { lowerKernel } from './lower.js';
import type { AnalysedKernel } from './memory/layout.js';
import { PointerAnalysis } from './pointers/analysis.js';
import type { PreparedKernel } from './prepare.js';
import type { Shader, Specialization } from './shader.js';
import { splitVectors } from './split-vectors.js';

const GROUP_QUERIES = ['local_id', 'local_size', 'group_id', 'num_groups'] as const;

export interface Analysis extends AnalysedKernel {
  /** Whether the kernel can tell how its items are grouped. */
  readonly seesGroups: boolean;
  /** Where its fences are. */
  readonly fences: readonly Location[];
}

export function analyse({ entry, inputs }: PreparedKernel): Analysis {
  const pointers = new PointerAnalysis(entry);
  const inventories = functionsOf(entry).map(inventoryOf);
  const fences = inventories.flatMap((inventory) => inventory.fences);
  const hasBarrier = inventories.some((inventory) => inventory.hasBarrier);
  return {
    inputs,
    pointers,
    fenced: { local: fences.some(({ local }) => local), global: fences.some(({ global }) => global) },
    fences: fences.map(({ location }) => location),
    synchronizes: hasBarrier || fences.length > 0 || inventories.some(({ hasAtomic }) => hasAtomic),
    seesGroups:
      hasBarrier ||
      [...pointers.accesses.keys()].some(({ space }) => space === 'local') ||
      inventories.some(({ queries }) => GROUP_QUERIES.some((query) => queries.has(query))),
  };
}

export function specialize(kernel: Analysis, launch: Specialization): Shader {
  const lowered = lowerKernel(kernel, launch);
  const shader = { ...lowered, entry: splitVectors(flatten(localizeCounters(lowered.entry))) };
  return { ...shader, entry: convergeAtBarriers(shader) };
}
