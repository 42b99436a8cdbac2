/** Removes the private variables on which no effect depends, with all that is assigned to them. */
import {
  type Block,
  mapStatement,
  type Place,
  rootOf,
  type Statement,
  type Variable,
  type Visitor,
  walkBlock,
  walkChildren,
} from '../../ir/index.js';
import { cached, expand } from '../nodes.js';

/** The private variable that the statement does nothing but set. */
function targetOf(node: Statement): Variable | undefined {
  if (node.kind === 'declare') return node.variable;
  const root = node.kind === 'assign' && node.place.space === 'private' ? rootOf(node.place) : undefined;
  return root?.kind === 'variable' ? root.variable : undefined;
}

function liveVariables(body: Block): Set<Variable> {
  const live = new Set<Variable>();
  /** What the values of each variable are computed from. */
  const sources = new Map<Variable, Variable[]>();
  let target: Variable | undefined;
  const visitor: Visitor = {
    statement(node) {
      target = targetOf(node);
      walkChildren(node, visitor);
      target = undefined;
      return false;
    },
    place(node: Place) {
      if (target && node.kind === 'deref' && node.volatile) live.add(target);
      if (node.kind !== 'variable') return;
      if (target) cached(sources, target, () => []).push(node.variable);
      else live.add(node.variable);
    },
  };
  walkBlock(body, visitor);
  for (const variable of live) {
    for (const source of sources.get(variable) ?? []) live.add(source);
  }
  return live;
}

export function removeDeadCode(body: Block): Block {
  const live = liveVariables(body);
  const same = <Node>(node: Node): Node => node;
  const mapper = { block: sweep, expression: same, place: same };

  function sweep(block: Block): Block {
    return expand(block, (node) => {
      const target = targetOf(node);
      if (target) return live.has(target) ? [node] : [];
      return [mapStatement(node, mapper)];
    });
  }

  return sweep(body);
}
