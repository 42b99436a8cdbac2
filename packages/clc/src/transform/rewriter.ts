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
import { cached, expand } from './nodes.js';

/** Rebuilds a function and all that it calls. A pass overrides the steps where it has something to change. */
export class Rewriter implements Mapper {
  readonly #done = new Map<FunctionDefinition, FunctionDefinition>();

  definition(original: FunctionDefinition): FunctionDefinition {
    return cached(this.#done, original, () => (this.#canKeep(original) ? original : this.rewrite(original)));
  }

  /** Whether the pass may have something to change in the function's own body. */
  protected concerns(_definition: FunctionDefinition): boolean {
    return true;
  }

  #canKeep(original: FunctionDefinition): boolean {
    if (this.concerns(original)) return false;
    for (const callee of inventoryOf(original).callees) {
      if (this.definition(callee) !== callee) return false;
    }
    return true;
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
    return [node.kind === 'invoke' ? this.#relink(node) : node];
  }

  expression(expression: Expression): Expression {
    const node = mapExpression(expression, this);
    return node.kind === 'call' ? this.#relink(node) : node;
  }

  place(place: Place): Place {
    return mapPlace(place, this);
  }

  #relink<Node extends Call | Invoke>(node: Node): Node {
    const callee = this.definition(node.callee);
    return callee === node.callee ? node : { ...node, callee };
  }
}
