/** Which vectors are too long for WGSL. `split-vectors.ts` says what becomes of them. */
import type { FunctionDefinition, Type, VectorType } from '../../../ir/index.js';
import { loadPart } from '../../../parts/load.js';
import { functionsOf, inventoryOf } from '../../../transform/inventory.js';

export function isSplit(type: Type): type is VectorType {
  return type.kind === 'vector' && (type.lanes > 4 || type.element.size === 8);
}

/** How many lanes one WGSL value holds. */
export function partLanes(type: VectorType): number {
  return type.element.size === 8 ? 1 : 4;
}

export function needsSplitting(definition: FunctionDefinition): boolean {
  const { regroupsLanes, types } = inventoryOf(definition);
  return regroupsLanes || [...types].some(isSplit);
}

export function splitVectors(entry: FunctionDefinition): FunctionDefinition {
  return functionsOf(entry).some(needsSplitting)
    ? new (loadPart('wgsl-wide').VectorSplitter)().definition(entry)
    : entry;
}
