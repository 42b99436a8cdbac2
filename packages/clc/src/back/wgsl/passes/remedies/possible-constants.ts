/**
 * Which values a driver may come to know while compiling, once it has inlined calls and unrolled loops. The order of
 * statements is ignored: a variable that is given such a value anywhere may have it everywhere.
 */
import {
  type Call,
  type Expression,
  type FunctionDefinition,
  type Invoke,
  rootOf,
  type Statement,
  type Variable,
  walkBlock,
  walkExpression,
} from '../../../../ir/index.js';
import { functionsOf } from '../../../../transform/inventory.js';

export class PossibleConstants {
  /** Private variables, and functions by their results. */
  readonly #found = new Set<Variable | FunctionDefinition>();

  constructor(entry: FunctionDefinition) {
    const callersFirst = functionsOf(entry).reverse();
    for (let known = -1; known < this.#found.size; ) {
      known = this.#found.size;
      for (const definition of callersFirst) {
        walkBlock(definition.body, {
          statement: (node) => this.#visit(node, definition),
          expression: (node) => {
            if (node.kind === 'call') this.#passArguments(node);
          },
        });
      }
    }
  }

  includes(expression: Expression): boolean {
    let possible = true;
    walkExpression(expression, {
      expression: (node) => {
        if (node.kind === 'select') possible &&= this.includes(node.whenTrue) || this.includes(node.whenFalse);
        else if (node.kind === 'call' && node.callee.role !== 'builtin') possible &&= this.#found.has(node.callee);
        else return possible;
        return false;
      },
      place: (node) => {
        if (node.kind !== 'variable') return;
        possible &&= node.variable.initializer !== undefined || this.#found.has(node.variable);
      },
    });
    return possible;
  }

  #visit(node: Statement, owner: FunctionDefinition): void {
    if (node.kind === 'declare') {
      this.#give(node.variable, node.value);
    } else if (node.kind === 'return') {
      this.#give(owner, node.value);
    } else if (node.kind === 'assign') {
      const start = rootOf(node.place);
      if (start.kind === 'variable' && start.space === 'private') this.#give(start.variable, node.value);
    } else if (node.kind === 'invoke') {
      this.#passArguments(node);
      if (node.result && this.#found.has(node.callee)) this.#found.add(node.result);
    }
  }

  #passArguments({ callee, args }: Call | Invoke): void {
    for (const [i, parameter] of callee.parameters.entries()) this.#give(parameter, args[i]);
  }

  #give(receiver: Variable | FunctionDefinition, value: Expression | undefined): void {
    if (value && !this.#found.has(receiver) && this.includes(value)) this.#found.add(receiver);
  }
}
