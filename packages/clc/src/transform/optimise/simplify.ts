/** Takes each of the source's functions through the optimiser's passes, if it has anything for them to work on. */
import type { FunctionDefinition } from '../../ir/index.js';
import { depthOf } from '../../ir/validate.js';
import { loadPart } from '../../parts/load.js';
import { inventoryOf } from '../inventory.js';
import { Rewriter } from '../rewriter.js';
import type { Sizes } from './budget.js';
import { gainsFromConstants, gainsFromContext, isFromSource, mayUnroll } from './gains.js';

/** The walk takes more stack for a level than other passes do, and leaves a deeper function as it is. */
const MAX_DEPTH = 100;

export class Simplifier extends Rewriter {
  constructor(readonly sizes: Sizes) {
    super();
  }

  override definition(original: FunctionDefinition): FunctionDefinition {
    return original.role === 'builtin' ? original : super.definition(original);
  }

  protected override concerns(definition: FunctionDefinition): boolean {
    if (!isFromSource(definition) || depthOf(definition) > MAX_DEPTH) return false;
    const { loops, hasLong, hasTable, callees } = inventoryOf(definition);
    const gains = (callee: FunctionDefinition) => gainsFromContext(callee) || gainsFromConstants(callee);
    if (hasLong || hasTable || [...callees].filter(isFromSource).some(gains)) return true;
    return loops.some((loop) => mayUnroll(loop, this.sizes.budget));
  }

  protected override rewrite(original: FunctionDefinition): FunctionDefinition {
    if (!this.concerns(original)) return super.rewrite(original);
    return loadPart('optimiser').simplifyFunction(original, this);
  }
}
