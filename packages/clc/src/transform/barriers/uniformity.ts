/**
 * Which values may differ between the items of a group. It must never call a value uniform that WGSL's own analysis
 * would not, so it is cruder: a variable that varies anywhere varies everywhere.
 */

import {
  type Block,
  blocksOf,
  type Expression,
  type FunctionDefinition,
  type Statement,
  type Variable,
  type Visitor,
  walkChildren,
  walkExpression,
} from '../../ir/index.js';
import { inventoryOf } from '../inventory.js';
import { cached } from '../nodes.js';
import { summarize } from '../summary.js';

/** What may differ between items whatever the kernel does, apart from their ids and what pointers lead to. */
export interface Varying {
  readonly variables: ReadonlySet<Variable>;
  /** Whether that is so of the result of this function without a body. */
  isNative(name: string): boolean;
}

export class Uniformity {
  /** Set whenever something new is learned. */
  changed = false;
  /** Variables that vary, constructs that not all items take alike, and functions that not all items call. */
  readonly #marked = new Set<Variable | Statement | FunctionDefinition>();
  readonly #readsVarying = new Map<FunctionDefinition, boolean>();
  readonly #synchronizes = new Map<Statement, boolean>();
  /** Whether the current walk has met something that varies. */
  #found = false;
  readonly #search: Visitor = {
    expression: (node) => {
      if (node.kind === 'call') this.#found ||= this.#resultVaries(node.callee);
      if (node.kind === 'workItem') this.#found ||= node.query === 'local_id' || node.query === 'global_id';
      return !this.#found;
    },
    place: (node) => {
      if (node.kind === 'variable') this.#found ||= this.#marked.has(node.variable);
      if (node.kind === 'deref') this.#found ||= node.space !== 'constant';
    },
  };

  constructor(private readonly varying: Varying) {
    for (const variable of varying.variables) this.mark(variable);
  }

  mark(subject: Variable | Statement | FunctionDefinition): void {
    this.changed ||= !this.#marked.has(subject);
    this.#marked.add(subject);
  }

  isMarked(subject: Variable | Statement | FunctionDefinition): boolean {
    return this.#marked.has(subject);
  }

  /** Whether a barrier is in the function or in anything that it calls. */
  reachesBarrier(definition: FunctionDefinition): boolean {
    return summarize(definition).hasBarrier;
  }

  hasBarrier(block: Block): boolean {
    return block.some((node) => this.synchronizes(node));
  }

  /** Whether a barrier is in the statement or in anything that it calls. */
  synchronizes(node: Statement): boolean {
    if (node.kind === 'invoke') return this.reachesBarrier(node.callee);
    const blocks = blocksOf(node);
    if (blocks.length === 0) return node.kind === 'barrier';
    return cached(this.#synchronizes, node, () => blocks.some((inner) => this.hasBarrier(inner)));
  }

  varies(expression: Expression | undefined): boolean {
    this.#found = false;
    if (expression) walkExpression(expression, this.#search);
    return this.#found;
  }

  /** Whether items may take different ways through a branch or a loop. */
  choiceVaries(node: Statement): boolean {
    if (node.kind === 'loop') return this.varies(node.before) || this.varies(node.after);
    if (node.kind === 'if') return this.varies(node.condition);
    return node.kind === 'switch' && this.varies(node.selector);
  }

  /** Whether a statement that holds no others uses anything that varies. */
  usesVarying(statement: Statement): boolean {
    this.#found = statement.kind === 'invoke' && this.#resultVaries(statement.callee);
    walkChildren(statement, this.#search);
    return this.#found;
  }

  /** Whether a function's result may vary even where its arguments do not. */
  #resultVaries(callee: FunctionDefinition): boolean {
    return cached(this.#readsVarying, callee, () => {
      const { variables, isNative } = this.varying;
      if (callee.role === 'builtin' && isNative(callee.name)) return true;
      const { used, callees, natives, types } = inventoryOf(callee);
      return (
        summarize(callee).usesItemIds ||
        [...used].some((variable) => variables.has(variable)) ||
        [...natives].some(isNative) ||
        [...types].some(({ kind }) => kind === 'pointer') ||
        [...callees].some((inner) => this.#resultVaries(inner))
      );
    });
  }
}
