/** The optimiser's passes over one function, in order. */
import type { Expression, FunctionDefinition, Loop } from '../../ir/index.js';
import { inventoryOf } from '../inventory.js';
import { removeDeadCode } from './dead-code.js';
import { inline } from './inline.js';
import { narrowVariables } from './narrow.js';
import { Propagator } from './propagate.js';
import type { Simplifier } from './simplify.js';
import { unroll } from './unroll.js';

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

export function simplifyFunction(original: FunctionDefinition, pass: Simplifier): FunctionDefinition {
  let body = removeDeadCode(new FunctionSimplifier(original, pass).block(original.body));
  const { hasLong, exposed } = inventoryOf({ body });
  if (hasLong) body = removeDeadCode(narrowVariables(body, exposed));
  return { ...original, body };
}
