/**
 * Which values may differ between the items of a group. It must never call a value uniform that WGSL's own analysis
 * would not, so it is cruder: a variable that varies anywhere varies everywhere.
 */
import {
  type Block,
  type Expression,
  type FunctionDefinition,
  type Statement,
  type Variable,
  type Visitor,
  walkBlock,
  walkExpression,
} from '../../ir/index.js';
import { blocksOf, cached } from '../nodes.js';
import type { Shader } from '../shader.js';

export class Uniformity {
  /** Set whenever something new is learnt. */
  changed = false;
  /** Variables that vary, constructs that not all items take alike, and functions that not all items call. */
  readonly #marked = new Set<Variable | Statement | FunctionDefinition>();
  readonly #readsVarying = new Map<FunctionDefinition, boolean>();
  readonly #synchronizes = new Map<Statement, boolean>();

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

  /** Whether a barrier is in the block or in anything that it calls. */
  hasBarrier(block: Block): boolean {
    return block.some((node) =>
      cached(this.#synchronizes, node, () => {
        if (node.kind === 'invoke') return this.hasBarrier(node.callee.body);
        return node.kind === 'barrier' || blocksOf(node).some((inner) => this.hasBarrier(inner));
      }),
    );
  }

  varies(expression: Expression | undefined): boolean {
    if (!expression) return false;
    return this.#finds(
      (visitor) => walkExpression(expression, visitor),
      (variable) => this.isMarked(variable),
    );
  }

  /** Whether a statement that holds no others uses anything that varies. */
  usesVarying(statement: Statement): boolean {
    return this.#finds(
      (visitor) => walkBlock([statement], visitor),
      (variable) => this.isMarked(variable),
    );
  }

  #finds(walk: (visitor: Visitor) => void, varies: (variable: Variable) => boolean): boolean {
    let found = false;
    const visit = (node: Statement | Expression): boolean => {
      if (node.kind === 'call' || node.kind === 'invoke') found ||= this.#resultVaries(node.callee);
      return !found;
    };
    walk({
      statement: visit,
      expression: visit,
      place: (node) => {
        if (node.kind === 'variable') found ||= varies(node.variable);
      },
    });
    return found;
  }

  /** Whether a function's result may vary even where its arguments do not. */
  #resultVaries(callee: FunctionDefinition): boolean {
    return cached(this.#readsVarying, callee, () =>
      this.#finds(
        (visitor) => walkBlock(callee.body, visitor),
        (variable) => this.shader.globals.has(variable) && this.isMarked(variable),
      ),
    );
  }
}
