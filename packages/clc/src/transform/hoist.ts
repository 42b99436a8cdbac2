/** Moves declarations out of code that is about to go under a condition, so that they stay in scope after it. */
import { read, variablePlace } from '../ir/build.js';
import { type Block, declaredBy, type Expression, type Statement, type Variable, walkBlock } from '../ir/index.js';
import { expand, temporary } from './nodes.js';

export interface Hoisted {
  /** Without values. */
  readonly declarations: Block;
  /** It assigns where it used to declare. */
  readonly body: Block;
}

/** What a statement that declares `variable` does to it. */
function asAssignment(node: Statement, variable: Variable): Block {
  const { location } = node;
  const assign = (value: Expression): Statement => ({
    kind: 'assign',
    place: variablePlace(variable),
    value,
    location,
  });
  if (node.kind !== 'invoke' && node.kind !== 'atomic')
    return 'value' in node && node.value ? [assign(node.value)] : [];
  const result = temporary('returned', variable.type);
  return [{ ...node, result }, assign(read(result))];
}

/** Takes out the declarations of the variables that are `wanted`, or of all. */
export function hoist(block: Block, wanted?: ReadonlySet<Variable>): Hoisted {
  const declarations: Statement[] = [];
  const body = expand(block, (node) => {
    const variable = declaredBy(node);
    if (!variable || (wanted && !wanted.has(variable))) return [node];
    declarations.push({ kind: 'declare', variable, location: node.location });
    return asAssignment(node, variable);
  });
  return { declarations, body };
}

/** Takes out of each block in a row the variables that a later one uses. */
export function hoistShared(blocks: readonly Block[]): Hoisted[] {
  const firstToDeclare = blocks.findIndex((block) => block.some(declaredBy));
  const usedLater = new Set<Variable>();
  const lastFirst: Hoisted[] = [];
  for (let index = blocks.length - 1; index >= 0; index--) {
    lastFirst.push(hoist(blocks[index], usedLater));
    if (firstToDeclare < 0 || index <= firstToDeclare) continue;
    walkBlock(blocks[index], {
      place: (node) => {
        if (node.kind === 'variable') usedLater.add(node.variable);
      },
    });
  }
  return lastFirst.reverse();
}
