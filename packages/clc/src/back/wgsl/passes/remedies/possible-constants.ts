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
  type Visitor,
  walkBlock,
  walkExpression,
} from '../../../../ir/index.js';
import { functionsOf } from '../../../../transform/inventory.js';

/** A private variable, or a function for its result. */
type Receiver = Variable | FunctionDefinition;

/** A value on its way to a receiver. A function stands for what it returns. */
type Flow = readonly [Receiver, Expression | FunctionDefinition];

function flowsIn(owner: FunctionDefinition): Flow[] {
  const flows: Flow[] = [];
  const passArguments = ({ callee, args }: Call | Invoke): void => {
    callee.parameters.forEach((parameter, i) => {
      flows.push([parameter, args[i]]);
    });
  };
  const statement = (node: Statement): void => {
    if (node.kind === 'declare' || node.kind === 'return') {
      if (node.value) flows.push([node.kind === 'declare' ? node.variable : owner, node.value]);
    } else if (node.kind === 'assign') {
      const start = rootOf(node.place);
      if (start.kind === 'variable' && start.space === 'private') flows.push([start.variable, node.value]);
    } else if (node.kind === 'invoke') {
      passArguments(node);
      if (node.result) flows.push([node.result, node.callee]);
    }
  };
  const expression = (node: Expression): void => {
    if (node.kind === 'call') passArguments(node);
  };
  walkBlock(owner.body, { statement, expression });
  return flows;
}

export class PossibleConstants {
  readonly #found = new Set<Receiver>();
  /** Whether all that the current walk has met may be constant. */
  #possible = true;
  readonly #search: Visitor = {
    expression: (node) => {
      if (node.kind === 'select') this.#possible &&= this.includes(node.whenTrue) || this.includes(node.whenFalse);
      else if (node.kind === 'call' && node.callee.role !== 'builtin') this.#possible &&= this.#found.has(node.callee);
      else return this.#possible;
      return false;
    },
    place: (node) => {
      if (node.kind !== 'variable') return;
      this.#possible &&= node.variable.initializer !== undefined || this.#found.has(node.variable);
    },
  };

  constructor(entry: FunctionDefinition) {
    const found = this.#found;
    const flows = functionsOf(entry).reverse().flatMap(flowsIn);
    for (let known = -1; known < found.size; ) {
      known = found.size;
      for (const [receiver, value] of flows) {
        if (!found.has(receiver) && ('kind' in value ? this.includes(value) : found.has(value))) found.add(receiver);
      }
    }
  }

  includes(expression: Expression): boolean {
    this.#possible = true;
    walkExpression(expression, this.#search);
    return this.#possible;
  }
}
