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
} from '../../../../ir/index.js';
import { inventoryOf } from '../../../../transform/inventory.js';
import { cached } from '../../../../transform/nodes.js';
import { summarize } from '../../../../transform/summary.js';
import { hasReadWriteTexture, type Shader } from '../shader.js';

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
      return !this.#found;
    },
    place: (node) => {
      if (node.kind === 'variable') this.#found ||= this.#marked.has(node.variable);
    },
  };

  constructor(private readonly shader: Shader) {
    for (const parameter of shader.entry.parameters) {
      if (parameter.name !== 'group_id') this.mark(parameter);
    }
    for (const [variable, storage] of shader.globals) {
      const readOnly =
        storage.kind === 'buffer' ? !storage.writable : storage.kind === 'argument' || storage.kind === 'table';
      if (!readOnly) this.mark(variable);
    }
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
      const { used, callees, natives } = inventoryOf(callee);
      const loadsTexel = callee.resources !== undefined || natives.has('textureLoad');
      if (loadsTexel && hasReadWriteTexture(this.shader.resources)) return true;
      const isVaryingGlobal = (variable: Variable) => this.shader.globals.has(variable) && this.isMarked(variable);
      return [...used].some(isVaryingGlobal) || [...callees].some((inner) => this.#resultVaries(inner));
    });
  }
}
