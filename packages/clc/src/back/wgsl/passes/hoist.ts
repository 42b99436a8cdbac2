/** Moves declarations out of code that is about to go under a condition, so that they stay in scope after it. */
import { read } from '../../../ir/build.js';
import { type Block, declaredBy, type Statement, type Variable, walkBlock } from '../../../ir/index.js';
import { declare, set, temporary } from '../../../transform/nodes.js';

export interface Hoisted {
  /** Without values. */
  readonly declarations: Block;
  /** It assigns where it used to declare. */
  readonly body: Block;
}

function asAssignment(node: Statement): Block {
  if (node.kind === 'declare') return node.value ? [set(node.variable, node.value)] : [];
  if ((node.kind !== 'invoke' && node.kind !== 'atomic') || !node.result) return [node];
  const result = temporary('returned', node.result.type);
  return [{ ...node, result }, set(node.result, read(result))];
}

/** Takes out the declarations of the variables that are `wanted`, or of all. */
export function hoist(block: Block, wanted?: ReadonlySet<Variable>): Hoisted {
  const declarations: Statement[] = [];
  const body = block.flatMap((node) => {
    const variable = declaredBy(node);
    if (!variable || (wanted && !wanted.has(variable))) return [node];
    declarations.push(declare(variable));
    return asAssignment(node);
  });
  return { declarations, body };
}

/** Takes out of each block in a row the variables that a later one uses. */
export function hoistShared(blocks: readonly Block[]): Hoisted[] {
  const usedLater = new Set<Variable>();
  const lastFirst = [...blocks].reverse().map((block) => {
    const hoisted = hoist(block, usedLater);
    walkBlock(block, {
      place: (node) => {
        if (node.kind === 'variable') usedLater.add(node.variable);
      },
    });
    return hoisted;
  });
  return lastFirst.reverse();
}
