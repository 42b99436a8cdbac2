import { expect, test } from 'vitest';
import { type Block, build, type Expression, type FunctionDefinition, scalars, voidType } from '../../src/ir/index.js';
import { validate } from '../../src/ir/validate.js';
import * as nodes from '../../src/transform/nodes.js';

const { breakStatement, declare, define, ifStatement, loopStatement, returnStatement, set, temporary, uint } = nodes;

const x = temporary('x', scalars.uint);
const yes = build.constant(scalars.bool, 1);
const half = build.constant(scalars.float, 0.5);
const mixedSum: Expression = { kind: 'binary', type: scalars.uint, operator: '+', left: uint(1), right: half };
const impure = define('impure', [], scalars.uint, [returnStatement(uint(1))]);
const unfinished = define('unfinished', [], scalars.uint, [ifStatement(yes, [returnStatement(uint(1))])]);

function validateBody(body: Block): void {
  const kernel: FunctionDefinition = { ...define('k', [], voidType, body), role: 'kernel' };
  validate({ kernels: [kernel], math: { relaxed: false, finiteOnly: false, unsafe: false } });
}

test('accepts a well-formed kernel', () => {
  const body = [declare(x, uint(1)), loopStatement([set(x, uint(2)), breakStatement]), nodes.invoke(impure, [])];
  expect(() => validateBody(body)).not.toThrow();
});

test.each<[string, Block]>([
  ["wrong types in the expression 'binary'", [declare(x, mixedSum)]],
  ["wrong types in the expression 'call'", [declare(x, nodes.call(impure, []))]],
  ["wrong types in the statement 'assign'", [declare(x), set(x, half)]],
  ["wrong types in the statement 'if'", [ifStatement(uint(1), [])]],
  ["wrong types in the statement 'invoke'", [nodes.invoke(impure, [uint(1)])]],
  ["wrong types in the statement 'return'", [returnStatement(uint(1))]],
  ["wrong types in the place 'lane'", [declare(x), nodes.assign(laneOfScalar(), uint(1))]],
  ["'x' is not in scope", [ifStatement(yes, [declare(x)]), set(x, uint(1))]],
  ["'x' is not in scope", [loopStatement([declare(x)], undefined, [set(x, uint(1))])]],
  ["'x' is declared twice", [declare(x), declare(x)]],
  ["a 'break' has no statement to leave", [ifStatement(yes, [breakStatement])]],
  ["a 'break' has no statement to leave", [loopStatement([], undefined, [breakStatement])]],
  ['a statement cannot be reached', [returnStatement(), declare(x)]],
  ['a function can end without its result', [nodes.invoke(unfinished, [])]],
])('refuses IR: %s', (problem, body) => {
  expect(() => validateBody(body)).toThrow(`internal compiler error: ${problem}`);
});

function laneOfScalar() {
  return { kind: 'lane', type: scalars.uint, space: 'private', base: build.variablePlace(x), lane: 0 } as const;
}
