/** Takes each of the source's functions through the optimiser's passes, if it has anything for them to work on. */
import type { Expression, FunctionDefinition, Loop } from '../../ir/index.js';
import { depthOf } from '../../ir/validate.js';
import { inventoryOf } from '../inventory.js';
import { Rewriter } from '../rewriter.js';
import type { Sizes } from './budget.js';
import { removeDeadCode } from './dead-code.js';
import { gainsFromConstants, gainsFromContext, inline, isFromSource } from './inline.js';
import { narrowVariables } from './narrow.js';
import { Propagator } from './propagate.js';
import { mayUnroll, unroll } from './unroll.js';

/** The walk takes more stack for a level than other passes do, and leaves a deeper function as it is. */
const MAX_DEPTH = 100;

class FunctionSimplifier extends Propagator {
  readonly #rolled = new Set<Loop>();

  constructor(
    definition: FunctionDefinition,
    private readonly pass: Simplifier,
  ) {
    super(definition, pass.sizes);
  }

  protected unroll(loop: Loop): boolean {
    return unroll(this, loop, this.#rolled);
  }

  protected inline(callee: FunctionDefinition, args: readonly Expression[]): { result?: Expression } | undefined {
    return inline(this, callee, args);
  }

  protected callee(original: FunctionDefinition): FunctionDefinition {
    const callee = this.pass.definition(original);
    this.size += this.sizes.of(callee);
    return callee;
  }
}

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
    let body = removeDeadCode(new FunctionSimplifier(original, this).block(original.body));
    const { hasLong, exposed } = inventoryOf({ body });
    if (hasLong) body = removeDeadCode(narrowVariables(body, exposed));
    return { ...original, body };
  }
}
