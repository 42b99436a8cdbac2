/** The local and constant variables that kernels need. They belong to no function, so they are found from their uses. */
import { type FunctionDefinition, type Variable, walkExpression } from '../ir/index.js';
import { functionsOf, inventoryOf } from './inventory.js';

/** Each variable once, after those that its initializer points to. */
export function globalsOf(kernels: readonly FunctionDefinition[]): Variable[] {
  const found = new Set<Variable>();

  function add(variable: Variable): void {
    if (variable.space === 'private' || found.has(variable)) return;
    if (variable.initializer) {
      walkExpression(variable.initializer, {
        place: (node) => {
          if (node.kind === 'variable') add(node.variable);
        },
      });
    }
    found.add(variable);
  }

  for (const definition of new Set(kernels.flatMap(functionsOf))) {
    for (const variable of inventoryOf(definition).used) add(variable);
  }
  return [...found];
}
