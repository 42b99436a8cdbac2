/**
 * Traversal of the IR. The `map…` functions go one level down, so a pass chooses its own order and recursion.
 * A node whose children are unchanged is seldom copied. The `walk…` functions only look, and go all the way down.
 */
import type { Expression, Operation, Place } from './expressions.js';
import type { Variable } from './module.js';
import type { Block, Statement } from './statements.js';

/** What to put in place of each child of a node. */
export interface Mapper {
  expression(expression: Expression): Expression;
  place(place: Place): Place;
  block(block: Block): Block;
}

/** What to put in place of each operand of an operation. */
interface OperandMapper<Operand> {
  expression(operand: Operand): Operand;
}

function mapAll<Operand>(nodes: readonly Operand[], map: OperandMapper<Operand>): readonly Operand[] {
  let mapped: Operand[] | undefined;
  for (let i = 0; i < nodes.length; i++) {
    const node = map.expression(nodes[i]);
    if (node !== nodes[i]) mapped ??= nodes.slice();
    if (mapped) mapped[i] = node;
  }
  return mapped ?? nodes;
}

/** The expression with each direct child mapped, in order of evaluation. */
export function mapExpression(node: Expression, map: Omit<Mapper, 'block'>): Expression {
  switch (node.kind) {
    case 'constant':
    case 'zero':
    case 'workItem':
      return node;
    case 'load':
    case 'address': {
      const place = map.place(node.place);
      return place === node.place ? node : { ...node, place };
    }
    case 'offset': {
      const pointer = map.expression(node.pointer);
      const index = map.expression(node.index);
      return pointer === node.pointer && index === node.index ? node : { ...node, pointer, index };
    }
    case 'binary':
    case 'compare':
    case 'distance':
    case 'logical':
      return mapSides(node, map);
    case 'space': {
      const operand = map.expression(node.operand);
      return operand === node.operand ? node : { ...node, operand };
    }
    case 'call': {
      const args = mapAll(node.args, map);
      return args === node.args ? node : { ...node, args };
    }
    default:
      return mapOperation(node, map);
  }
}

/** A node of two operands, with each mapped. */
export function mapSides<Operand, Node extends { readonly left: Operand; readonly right: Operand }>(
  node: Node,
  map: OperandMapper<Operand>,
): Node {
  const left = map.expression(node.left);
  const right = map.expression(node.right);
  return left === node.left && right === node.right ? node : { ...node, left, right };
}

/** The operation with each operand mapped, in order of evaluation. */
export function mapOperation<Operand>(node: Operation<Operand>, map: OperandMapper<Operand>): Operation<Operand> {
  switch (node.kind) {
    case 'binary':
    case 'compare':
      return mapSides(node, map);
    case 'select': {
      const condition = map.expression(node.condition);
      const whenTrue = map.expression(node.whenTrue);
      const whenFalse = map.expression(node.whenFalse);
      const same = condition === node.condition && whenTrue === node.whenTrue && whenFalse === node.whenFalse;
      return same ? node : { ...node, condition, whenTrue, whenFalse };
    }
    case 'construct': {
      const parts = mapAll(node.parts, map);
      return parts === node.parts ? node : { ...node, parts };
    }
    default: {
      const operand = map.expression(node.operand);
      return operand === node.operand ? node : { ...node, operand };
    }
  }
}

/** In order of evaluation. */
export function operandsOf<Operand>(node: Operation<Operand>): readonly Operand[] {
  if (node.kind === 'binary' || node.kind === 'compare') return [node.left, node.right];
  if (node.kind === 'select') return [node.condition, node.whenTrue, node.whenFalse];
  return node.kind === 'construct' ? node.parts : [node.operand];
}

/** The place with each direct child mapped. */
export function mapPlace(node: Place, map: Omit<Mapper, 'block'>): Place {
  if (node.kind === 'variable') return node;
  if (node.kind === 'deref') {
    const pointer = map.expression(node.pointer);
    return pointer === node.pointer ? node : { ...node, pointer };
  }
  const base = map.place(node.base);
  if (node.kind !== 'index') return base === node.base ? node : { ...node, base };
  const index = map.expression(node.index);
  return base === node.base && index === node.index ? node : { ...node, base, index };
}

/** The statement with each direct child mapped. */
export function mapStatement(node: Statement, map: Mapper): Statement {
  switch (node.kind) {
    case 'declare':
    case 'return': {
      const value = node.value && map.expression(node.value);
      return value === node.value ? node : { ...node, value };
    }
    case 'assign': {
      const place = map.place(node.place);
      const value = map.expression(node.value);
      return place === node.place && value === node.value ? node : { ...node, place, value };
    }
    case 'invoke':
    case 'print': {
      const args = mapAll(node.args, map);
      return args === node.args ? node : { ...node, args };
    }
    case 'if': {
      const condition = map.expression(node.condition);
      const whenTrue = map.block(node.whenTrue);
      const whenFalse = map.block(node.whenFalse);
      const same = condition === node.condition && whenTrue === node.whenTrue && whenFalse === node.whenFalse;
      return same ? node : { ...node, condition, whenTrue, whenFalse };
    }
    case 'loop': {
      const before = node.before && map.expression(node.before);
      const body = map.block(node.body);
      const step = map.block(node.step);
      const after = node.after && map.expression(node.after);
      const same = before === node.before && body === node.body && step === node.step && after === node.after;
      return same ? node : { ...node, before, body, step, after };
    }
    case 'switch':
      return {
        ...node,
        selector: map.expression(node.selector),
        cases: node.cases.map((entry) => ({ ...entry, body: map.block(entry.body) })),
      };
    case 'atomic':
      return {
        ...node,
        place: map.place(node.place),
        expected: node.expected && map.expression(node.expected),
        value: map.expression(node.value),
      };
    default:
      return node;
  }
}

/** Called on each node before its children. Returning `false` skips the children. */
export interface Visitor {
  statement?(statement: Statement): unknown;
  /** `depth` is 1 for an expression or place that is inside no other. */
  expression?(expression: Expression, depth: number): unknown;
  place?(place: Place, depth: number): unknown;
}

/** Visits everything in a block, at any depth. It does not enter called functions. */
export function walkBlock(block: Block, visitor: Visitor): void {
  for (let i = 0; i < block.length; i++) {
    if (visitor.statement?.(block[i]) !== false) walkChildren(block[i], visitor);
  }
}

/** Visits everything in a statement. */
export function walkChildren(node: Statement, visitor: Visitor): void {
  switch (node.kind) {
    case 'declare':
    case 'return':
      if (node.value) walkExpression(node.value, visitor);
      break;
    case 'assign':
      walkPlace(node.place, visitor, 1);
      walkExpression(node.value, visitor);
      break;
    case 'if':
      walkExpression(node.condition, visitor);
      walkBlock(node.whenTrue, visitor);
      walkBlock(node.whenFalse, visitor);
      break;
    case 'loop':
      if (node.before) walkExpression(node.before, visitor);
      walkBlock(node.body, visitor);
      walkBlock(node.step, visitor);
      if (node.after) walkExpression(node.after, visitor);
      break;
    case 'invoke':
    case 'print':
      walkAll(node.args, visitor, 1);
      break;
    case 'switch':
      walkExpression(node.selector, visitor);
      for (const { body } of node.cases) walkBlock(body, visitor);
      break;
    case 'atomic':
      walkPlace(node.place, visitor, 1);
      if (node.expected) walkExpression(node.expected, visitor);
      walkExpression(node.value, visitor);
      break;
  }
}

/** Visits an expression and everything in it. */
export function walkExpression(node: Expression, visitor: Visitor, depth = 1): void {
  if (visitor.expression?.(node, depth) === false) return;
  const inner = depth + 1;
  switch (node.kind) {
    case 'load':
    case 'address':
      walkPlace(node.place, visitor, inner);
      break;
    case 'binary':
    case 'compare':
    case 'logical':
    case 'distance':
      walkExpression(node.left, visitor, inner);
      walkExpression(node.right, visitor, inner);
      break;
    case 'constant':
    case 'zero':
    case 'workItem':
      break;
    case 'offset':
      walkExpression(node.pointer, visitor, inner);
      walkExpression(node.index, visitor, inner);
      break;
    case 'select':
    case 'construct':
      walkAll(operandsOf(node), visitor, inner);
      break;
    case 'call':
      walkAll(node.args, visitor, inner);
      break;
    default:
      walkExpression(node.operand, visitor, inner);
  }
}

function walkAll(nodes: readonly Expression[], visitor: Visitor, depth: number): void {
  for (let i = 0; i < nodes.length; i++) walkExpression(nodes[i], visitor, depth);
}

function walkPlace(node: Place, visitor: Visitor, depth: number): void {
  if (visitor.place?.(node, depth) === false || node.kind === 'variable') return;
  if (node.kind === 'deref') walkExpression(node.pointer, visitor, depth);
  else walkPlace(node.base, visitor, depth + 1);
  if (node.kind === 'index') walkExpression(node.index, visitor, depth);
}

/** The variable that a statement declares, if it declares one. */
export function declaredBy(statement: Statement): Variable | undefined {
  if (statement.kind === 'declare') return statement.variable;
  return statement.kind === 'invoke' || statement.kind === 'atomic' ? statement.result : undefined;
}

const NO_BLOCKS: readonly Block[] = [];

/** The blocks directly inside a statement. */
export function blocksOf(statement: Statement): readonly Block[] {
  switch (statement.kind) {
    case 'if':
      return [statement.whenTrue, statement.whenFalse];
    case 'loop':
      return [statement.body, statement.step];
    case 'switch':
      return statement.cases.map(({ body }) => body);
    default:
      return NO_BLOCKS;
  }
}

/** The variable or dereference that a place starts from. */
export function rootOf(place: Place): Extract<Place, { kind: 'variable' | 'deref' }> {
  return place.kind === 'variable' || place.kind === 'deref' ? place : rootOf(place.base);
}
