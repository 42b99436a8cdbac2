/** The passes in order. A kernel is analysed once, and then specialised for each kind of launch. */
import { type Location, walkBlock } from '../ir/index.js';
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
  const fenced = { local: false, global: false };
  const fences: Location[] = [];
  let synchronizes = false;
  let seesGroups = [...pointers.accesses.keys()].some(({ space }) => space === 'local');
  for (const { body } of pointers.functions) {
    walkBlock(body, {
      statement: (node) => {
        seesGroups ||= node.kind === 'barrier';
        synchronizes ||= node.kind === 'barrier' || node.kind === 'fence' || node.kind === 'atomic';
        if (node.kind !== 'fence') return;
        fences.push(node.location);
        fenced.local ||= node.local;
        fenced.global ||= node.global;
      },
      expression: (node) => {
        seesGroups ||= node.kind === 'workItem' && /local|group/.test(node.query);
      },
    });
  }
  return { inputs, pointers, fenced, fences, synchronizes, seesGroups };
}

export function specialize(kernel: Analysis, launch: Specialization): Shader {
  const lowered = lowerKernel(kernel, launch);
  const shader = { ...lowered, entry: splitVectors(flatten(localizeCounters(lowered.entry))) };
  return { ...shader, entry: convergeAtBarriers(shader) };
}
