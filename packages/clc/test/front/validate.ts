/** Checks the promises that the IR makes to its writers. */
import assert from 'node:assert/strict';
import {
  type Block,
  type Expression,
  elementOf,
  type FunctionDefinition,
  isNumeric,
  lanesOf,
  type Module,
  mapExpression,
  mapPlace,
  mapStatement,
  maskOf,
  type Place,
  pointerTo,
  reachableFrom,
  type Statement,
  scalars,
  type Type,
  type Variable,
  voidType,
} from '../../src/ir/index.js';

const { bool, int, uint } = scalars;

function same(actual: Type, expected: Type, what: string): void {
  assert(actual === expected, `${what} has type ${actual.name}, not ${expected.name}`);
}

function checkArguments(callee: FunctionDefinition, args: readonly Expression[]): void {
  assert.equal(args.length, callee.parameters.length);
  for (const [index, arg] of args.entries()) same(arg.type, callee.parameters[index].type, 'an argument');
}

function checkConstruct({ type, parts }: Extract<Expression, { kind: 'construct' }>): void {
  if (type.kind === 'vector') {
    assert(parts.every((part) => isNumeric(part.type) && elementOf(part.type) === type.element));
    assert.equal(
      parts.reduce((sum, part) => sum + lanesOf(part.type), 0),
      type.lanes,
    );
  } else if (type.kind === 'array') {
    assert(parts.length <= type.length && parts.every((part) => part.type === type.element));
  } else if (type.kind === 'struct' && type.union) {
    assert(parts.length === 1 && type.fields.some((field) => field.type === parts[0].type));
  } else {
    assert(type.kind === 'struct' && type.fields.every((field, index) => field.type === parts[index].type));
  }
}

function checkConversion(from: Type, to: Type): void {
  assert(from !== to && to !== bool && lanesOf(from) === lanesOf(to));
  if (from.kind === 'pointer') assert(to.kind === 'pointer' ? to.space === from.space : to === uint);
  else assert(to.kind === 'pointer' ? from === uint : isNumeric(from) && isNumeric(to));
}

function checkExpression(node: Expression): void {
  assert(node.type !== voidType, 'an expression is void');
  switch (node.kind) {
    case 'constant':
      assert.equal(typeof node.value === 'bigint', node.type.name.endsWith('long'));
      break;
    case 'load':
      same(node.type, node.place.type, 'a load');
      break;
    case 'address':
      assert(node.place.kind !== 'lane');
      same(node.type, pointerTo(node.place.type, node.place.space), 'an address');
      break;
    case 'offset':
      assert(node.pointer.type === node.type && [int, uint].includes(node.index.type));
      break;
    case 'unary':
      assert(node.operand.type === node.type && (node.operator === '!') === (node.type === bool));
      break;
    case 'binary':
    case 'logical':
      assert(node.left.type === node.type && node.right.type === node.type);
      assert.equal(node.type === bool, node.kind === 'logical');
      break;
    case 'compare':
      assert(node.left.type === node.right.type && node.left.type !== bool);
      same(node.type, node.left.type.kind === 'vector' ? maskOf(node.left.type) : bool, 'a comparison');
      break;
    case 'select':
      assert(node.whenTrue.type === node.type && node.whenFalse.type === node.type);
      assert(
        node.condition.type === bool || (node.type.kind === 'vector' && node.condition.type === maskOf(node.type)),
      );
      break;
    case 'convert':
      checkConversion(node.operand.type, node.type);
      break;
    case 'bitcast':
      assert(isNumeric(node.operand.type) && node.operand.type.size === node.type.size);
      break;
    case 'splat':
      same(node.operand.type, node.type.element, 'a splat');
      break;
    case 'swizzle':
      assert(node.operand.type.kind === 'vector' && node.lanes.every((lane) => lane < lanesOf(node.operand.type)));
      break;
    case 'construct':
      checkConstruct(node);
      break;
    case 'call':
      assert(node.callee.pure);
      checkArguments(node.callee, node.args);
  }
}

function checkPlace(node: Place, inScope: ReadonlySet<Variable>): void {
  if (node.kind === 'variable') {
    assert(node.space !== 'private' || inScope.has(node.variable), `'${node.variable.name}' is not in scope`);
    same(node.type, node.variable.type, 'a variable');
  } else if (node.kind === 'deref') {
    same(node.pointer.type, pointerTo(node.type, node.space), 'a dereferenced pointer');
  } else if (node.kind === 'index') {
    assert(node.base.type.kind === 'array' && [int, uint].includes(node.index.type));
  } else if (node.kind === 'lane') {
    assert(node.base.type.kind === 'vector' && node.lane < node.base.type.lanes);
  }
}

function checkStatement(node: Statement, result: Type, enclosing: readonly string[]): void {
  if (node.kind === 'declare' && node.value) same(node.value.type, node.variable.type, 'an initial value');
  if (node.kind === 'assign' || node.kind === 'atomic') same(node.value.type, node.place.type, 'a stored value');
  if (node.kind === 'invoke') checkArguments(node.callee, node.args);
  if (node.kind === 'if') same(node.condition.type, bool, 'a condition');
  if (node.kind === 'return') same(node.value?.type ?? voidType, result, 'a result');
  if (node.kind === 'break') assert(enclosing.length > 0, 'a break has nothing to leave');
  if (node.kind === 'continue') assert(enclosing.includes('loop'), 'a continue has no loop');
  if (node.kind === 'switch') {
    const values = node.cases.flatMap((entry) => entry.values);
    assert([int, uint].includes(node.selector.type) && new Set(values).size === values.length);
    assert.equal(node.cases.filter((entry) => entry.isDefault).length, 1);
  }
}

function checkFunction({ parameters, body, result }: FunctionDefinition): void {
  const inScope = new Set(parameters);
  const enclosing: string[] = [];
  const map = {
    expression(node: Expression): Expression {
      checkExpression(node);
      return mapExpression(node, map);
    },
    place(node: Place): Place {
      checkPlace(node, inScope);
      return mapPlace(node, map);
    },
    block(block: Block, atEnd?: Expression): Block {
      const declared: Variable[] = [];
      for (const node of block) {
        assert(node === block.at(-1) || !['break', 'continue', 'return'].includes(node.kind), 'code follows a jump');
        checkStatement(node, result, enclosing);
        visitParts(node);
        const variable = node.kind === 'declare' ? node.variable : 'result' in node && node.result;
        if (!variable) continue;
        assert(!inScope.has(variable), `'${variable.name}' is declared twice`);
        inScope.add(variable);
        declared.push(variable);
      }
      if (atEnd) map.expression(atEnd);
      for (const variable of declared) inScope.delete(variable);
      return block;
    },
  };

  function visitParts(node: Statement): void {
    const canBeLeft = node.kind === 'loop' || node.kind === 'switch';
    if (canBeLeft) enclosing.push(node.kind);
    mapStatement(node.kind === 'loop' ? { ...node, step: [], after: undefined } : node, map);
    if (node.kind === 'loop') map.block(node.step, node.after);
    if (canBeLeft) enclosing.pop();
  }

  map.block(body);
}

export function validate(module: Module): void {
  reachableFrom(module.kernels).functions.forEach(checkFunction);
}
