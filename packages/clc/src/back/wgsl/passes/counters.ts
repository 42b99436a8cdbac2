/**
 * Gives each loop its own counter where C89 style has `int i; ... for (i = 0; ...)`. WGSL compilers work out the range
 * only of a counter that its loop declares, and without a range they check every index.
 */
import { variablePlace } from '../../../ir/build.js';
import {
  type Block,
  blocksOf,
  type FunctionDefinition,
  type Place,
  type Statement,
  type Variable,
  walkBlock,
} from '../../../ir/index.js';
import { inventoryOf } from '../../../transform/inventory.js';
import { declare, expand } from '../../../transform/nodes.js';
import { Rewriter } from '../../../transform/rewriter.js';

/** How often each variable is read or assigned to. */
function countUses(block: Block): Map<Variable, number> {
  const uses = new Map<Variable, number>();
  walkBlock(block, {
    place: (node) => {
      if (node.kind === 'variable') uses.set(node.variable, (uses.get(node.variable) ?? 0) + 1);
    },
  });
  return uses;
}

/** The variable that a statement sets for the loop after it. */
function counterOf(start: Statement, next: Statement | undefined): Variable | undefined {
  return start.kind === 'assign' && start.place.kind === 'variable' && next?.kind === 'loop'
    ? start.place.variable
    : undefined;
}

/** The function's own variables that are used only in loops that begin by setting them, and never in two at once. */
function loopOnlyVariables(body: Block): Set<Variable> {
  const declared = new Set<Variable>();
  const usesInLoops = new Map<Variable, number>();
  const visit = (block: Block, open: readonly Variable[]): void => {
    for (let i = 0; i < block.length; i++) {
      const node = block[i];
      if (node.kind === 'declare') declared.add(node.variable);
      const counter = i > 0 ? counterOf(block[i - 1], node) : undefined;
      if (counter) {
        // The start must not read the old value, so only its store is counted.
        const uses = open.includes(counter) ? Number.NaN : 1 + (countUses([node]).get(counter) ?? 0);
        usesInLoops.set(counter, (usesInLoops.get(counter) ?? 0) + uses);
      }
      for (const inner of blocksOf(node)) visit(inner, counter ? [...open, counter] : open);
    }
  };
  visit(body, []);
  if (usesInLoops.size === 0) return new Set();
  const uses = countUses(body);
  return new Set(
    [...declared].filter((variable) => uses.has(variable) && usesInLoops.get(variable) === uses.get(variable)),
  );
}

class CounterLocalizer extends Rewriter {
  /** The counter that stands for each such variable in the current loop. */
  readonly #counters = new Map<Variable, Variable>();

  protected override concerns(definition: FunctionDefinition): boolean {
    return inventoryOf(definition).assignsBeforeLoop;
  }

  protected override rewrite(original: FunctionDefinition): FunctionDefinition {
    for (const variable of loopOnlyVariables(original.body)) this.#counters.set(variable, variable);
    return super.rewrite(original);
  }

  override statement(node: Statement): Block {
    if (node.kind === 'declare' && this.#counters.has(node.variable)) return [];
    return super.statement(node);
  }

  override block(block: Block): Block {
    return expand(block, (node, i) => {
      const shared = counterOf(node, block[i + 1]);
      if (node.kind !== 'assign' || !shared || !this.#counters.has(shared)) return this.statement(node);
      const own = { ...shared };
      this.#counters.set(shared, own);
      return [declare(own, this.expression(node.value))];
    });
  }

  override place(node: Place): Place {
    const counter = node.kind === 'variable' && this.#counters.get(node.variable);
    return counter ? variablePlace(counter) : super.place(node);
  }
}

export function localizeCounters(entry: FunctionDefinition): FunctionDefinition {
  return new CounterLocalizer().definition(entry);
}
