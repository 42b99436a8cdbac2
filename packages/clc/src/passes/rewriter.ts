import {
  type Block,
  type Expression,
  type FunctionDefinition,
  type Mapper,
  mapExpression,
  mapPlace,
  mapStatement,
  type Place,
  type Statement,
} from '../ir/index.js';
import { cached, expand } from './nodes.js';

/** Copies a function and all that it calls. A pass overrides the steps where it has something to change. */
export class Rewriter implements Mapper {
  readonly #done = new Map<FunctionDefinition, FunctionDefinition>();

  definition(original: FunctionDefinition): FunctionDefinition {
    return cached(this.#done, original, () => this.rewrite(original));
  }

  protected rewrite(original: FunctionDefinition): FunctionDefinition {
    return { ...original, body: this.block(original.body) };
  }

  block(block: Block): Block {
    return expand(block, (statement) => this.statement(statement));
  }

  statement(statement: Statement): Block {
    const node = mapStatement(statement, this);
    return [node.kind === 'invoke' ? { ...node, callee: this.definition(node.callee) } : node];
  }

  expression(expression: Expression): Expression {
    const node = mapExpression(expression, this);
    return node.kind === 'call' ? { ...node, callee: this.definition(node.callee) } : node;
  }

  place(place: Place): Place {
    return mapPlace(place, this);
  }
}
