/** The base of a pass from IR to IR. The IR is immutable, so a changed function means new copies of its callers too. */
import {
  type Block,
  type Call,
  type Expression,
  type FunctionDefinition,
  type Invoke,
  type Mapper,
  mapExpression,
  mapPlace,
  mapStatement,
  type Place,
  type Statement,
} from '../ir/index.js';
import { inventoryOf } from './inventory.js';
import { expand } from './nodes.js';

/** Rebuilds a function and all that it calls. A pass overrides the steps where it has something to change. */
export class Rewriter implements Mapper {
  readonly #done = new Map<FunctionDefinition, FunctionDefinition>();

  definition(original: FunctionDefinition): FunctionDefinition {
    let result = this.#done.get(original);
    if (!result) {
      result = this.#needsRewriting(original) ? this.rewrite(original) : original;
      this.#done.set(original, result);
    }
    return result;
  }

  /** Whether the pass may have something to change in the function's own body. */
  protected concerns(_definition: FunctionDefinition): boolean {
    return true;
  }

  /**
   * Rewrites the callees first, so that the pass recurses into one of the user's functions at a time. The built-ins,
   * which are shallow, wait for their calls where they can, since the pass may replace those.
   */
  #needsRewriting(original: FunctionDefinition): boolean {
    let needed = this.concerns(original);
    const { calls } = inventoryOf(original);
    for (let i = 0; i < calls.length; i++) {
      const callee = calls[i];
      if (!(needed && callee.role === 'builtin') && this.definition(callee) !== callee) needed = true;
    }
    return needed;
  }

  protected rewrite(original: FunctionDefinition): FunctionDefinition {
    const body = this.block(original.body);
    return body === original.body ? original : { ...original, body };
  }

  block(block: Block): Block {
    return expand(block, (statement) => this.statement(statement));
  }

  statement(statement: Statement): Block {
    const node = mapStatement(statement, this);
    return [node.kind === 'invoke' ? this.relink(node) : node];
  }

  expression(expression: Expression): Expression {
    const node = mapExpression(expression, this);
    return node.kind === 'call' ? this.relink(node) : node;
  }

  place(place: Place): Place {
    return mapPlace(place, this);
  }

  /** The call, of the rewritten callee. */
  protected relink<Node extends Call | Invoke>(node: Node): Node {
    const callee = this.definition(node.callee);
    return callee === node.callee ? node : { ...node, callee };
  }
}
