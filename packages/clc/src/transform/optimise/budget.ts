/** How far the optimiser may let code grow. Sizes count statements and expressions, with every call inlined. */
import type { FunctionDefinition } from '../../ir/index.js';
import { type HasBody, inventoryOf } from '../inventory.js';
import { cached } from '../nodes.js';

/** What a target can afford. */
export interface Budget {
  /** The size to which any loop may be unrolled. */
  readonly loop: number;
  /** The same for a loop that gains most by it, such as one with `#pragma unroll` or whose counter indexes a private array. */
  readonly favouredLoop: number;
  /** The size to which a kernel may grow. */
  readonly kernel: number;
  /** The built-ins that are one instruction on the target, however long the library's routine is. */
  readonly instructions?: readonly string[];
}

export class Sizes {
  readonly #known = new Map<HasBody, number>();

  constructor(readonly budget: Budget) {}

  of(definition: FunctionDefinition): number {
    if (definition.role === 'builtin' && this.budget.instructions?.includes(definition.name)) return 1;
    return cached(this.#known, definition, () =>
      inventoryOf(definition).calls.reduce((size, callee) => size + this.of(callee), ownSize(definition)),
    );
  }
}

/** Without its callees. */
export function ownSize(code: HasBody): number {
  const { statementCount, expressionCount } = inventoryOf(code);
  return statementCount + expressionCount;
}
