/**
 * Turns into statements what WGSL cannot have in an expression: a choice that must not evaluate both sides, a long
 * array, and nesting deeper than its parsers take.
 *
 * Expressions have no side effects, so any part can be computed just before its statement.
 */
import { constant, indexPlace, logical, read, unary, variablePlace } from '../../../ir/build.js';
import {
  type Block,
  type Construct,
  type Expression,
  type FunctionDefinition,
  type If,
  isNumeric,
  type Logical,
  type Loop,
  type Select,
  type Statement,
  scalars,
  walkExpression,
} from '../../../ir/index.js';
import { hoistShared } from '../../../transform/hoist.js';
import { inventoryOf } from '../../../transform/inventory.js';
import {
  assign,
  breakStatement,
  declare,
  generated,
  ifStatement,
  set,
  temporary,
  uint,
} from '../../../transform/nodes.js';
import { Rewriter } from '../../../transform/rewriter.js';

/** One level of the IR can take three in WGSL, whose parsers stop at about 128. */
const MAX_EXPRESSION_DEPTH = 24;

/** WGSL counts each `else if` as a level of nesting. */
const MAX_CHAIN_LENGTH = 16;

/** The most arguments that WGSL promises to take for an array, and the most zeros that are worth spelling out. */
const MAX_LITERAL_ELEMENTS = 2047;
const MAX_LITERAL_PADDING = 16;

function isUnwieldy({ type, parts }: Construct): boolean {
  return (
    type.kind === 'array' && (type.length > MAX_LITERAL_ELEMENTS || type.length - parts.length > MAX_LITERAL_PADDING)
  );
}

/** Whether it is cheap and safe to evaluate when it is not needed. */
function isHarmless(expression: Expression): boolean {
  let harmless = true;
  walkExpression(expression, {
    expression: (node) => {
      harmless &&= node.kind !== 'call' || node.callee.role === 'builtin';
      return harmless;
    },
    place: (node) => {
      harmless &&= node.kind !== 'index' || node.space === 'private';
    },
  });
  return harmless;
}

/** A chain of `else if`. An `else` may run other statements before its `if`, as for a condition with a side effect. */
function chainOf(first: If): If[] {
  const chain = [first];
  for (const { whenFalse } of chain) {
    const last = whenFalse.at(-1);
    if (last?.kind === 'if') chain.push(last);
  }
  return chain;
}

/** A chain as a row of `if`s that share a flag. */
function unchain(chain: readonly If[]): Block {
  const pending = temporary('unmatched', scalars.bool);
  const whilePending = (body: Block): Statement =>
    body.length === 1 && body[0].kind === 'if'
      ? { ...body[0], condition: logical('&&', read(pending), body[0].condition) }
      : ifStatement(read(pending), body);
  const arms = chain.map((arm, i): Block => {
    const whenTrue = [set(pending, constant(scalars.bool, 0)), ...arm.whenTrue];
    return [...(i > 0 ? chain[i - 1].whenFalse.slice(0, -1) : []), { ...arm, whenTrue, whenFalse: [] }];
  });
  const row = hoistShared([...arms, chain[chain.length - 1].whenFalse]);
  return [
    declare(pending, constant(scalars.bool, 1)),
    ...row.flatMap(({ declarations, body }) => [...declarations, whilePending(body)]),
  ];
}

class Flattener extends Rewriter {
  /** What must run before the statement in hand. */
  #before: Statement[] = [];
  #depth = 0;

  protected override concerns(definition: FunctionDefinition): boolean {
    const { hasSelect, height, ifCount, types } = inventoryOf(definition);
    if (hasSelect || height > MAX_EXPRESSION_DEPTH || ifCount > MAX_CHAIN_LENGTH) return true;
    return [...types].some((type) => type.kind === 'array' && type.length > MAX_LITERAL_PADDING);
  }

  override statement(node: Statement): Block {
    const chain = node.kind === 'if' ? chainOf(node) : [];
    if (chain.length > MAX_CHAIN_LENGTH) return this.block(unchain(chain));
    if (node.kind === 'loop') return [this.#loop(node)];
    const [before, statements] = this.#apart(() => super.statement(node));
    return before.length > 0 ? [...before, ...statements] : statements;
  }

  override expression(node: Expression): Expression {
    if (this.#depth >= MAX_EXPRESSION_DEPTH && node.kind !== 'constant' && node.kind !== 'load') {
      const [before, value] = this.#apart(() => this.expression(node));
      const part = temporary('part', node.type);
      this.#before.push(...before, declare(part, value));
      return read(part);
    }
    this.#depth++;
    const flat = this.#flatten(node);
    this.#depth--;
    return flat;
  }

  #flatten(node: Expression): Expression {
    if (node.kind === 'logical') return this.#logical(node);
    if (node.kind === 'construct' && isUnwieldy(node)) return this.#fillArray(node);
    if (node.kind !== 'select' || node.condition.type !== scalars.bool) return super.expression(node);
    const eager = isNumeric(node.type) && isHarmless(node.whenTrue) && isHarmless(node.whenFalse);
    return eager ? super.expression(node) : this.#choice(node);
  }

  /** Runs `work` as if at the start of a statement, and gives what it asked to run first. */
  #apart<T>(work: () => T): [Statement[], T] {
    const outer = this.#before;
    const depth = this.#depth;
    const before: Statement[] = [];
    this.#before = before;
    this.#depth = 0;
    const result = work();
    this.#before = outer;
    this.#depth = depth;
    return [before, result];
  }

  /** WGSL's variables start as zeros. */
  #fillArray({ type, parts }: Construct): Expression {
    const array = temporary('elements', type);
    this.#before.push(declare(array));
    parts.forEach((part, i) => {
      const element = indexPlace(variablePlace(array), uint(i), generated);
      this.#before.push(assign(element, this.expression(part)));
    });
    return read(array);
  }

  #choice(node: Select): Expression {
    const chosen = temporary('chosen', node.type);
    const choose = (value: Expression): Statement =>
      value.kind === 'select' && value.condition.type === scalars.bool
        ? ifStatement(value.condition, [choose(value.whenTrue)], [choose(value.whenFalse)])
        : set(chosen, value);
    const statements = this.statement(choose(node));
    this.#before.push(declare(chosen), ...statements);
    return read(chosen);
  }

  #logical(node: Logical): Expression {
    const left = this.expression(node.left);
    const outer = this.#before;
    const needed: Statement[] = [];
    this.#before = needed;
    const right = this.expression(node.right);
    this.#before = outer;
    if (needed.length === 0) return { ...node, left, right };
    const holds = temporary('holds', scalars.bool);
    const undecided = node.operator === '&&' ? read(holds) : unary('!', read(holds));
    outer.push(declare(holds, left), ifStatement(undecided, [...needed, set(holds, right)]));
    return read(holds);
  }

  #loop(node: Loop): Statement {
    const [first, before] = this.#apart(() => node.before && this.expression(node.before));
    const [last, after] = this.#apart(() => node.after && this.expression(node.after));
    const loop = { ...node, before, body: this.block(node.body), step: [...this.block(node.step), ...last], after };
    if (!before || first.length === 0) return loop;
    return {
      ...loop,
      before: undefined,
      body: [...first, ifStatement(unary('!', before), [breakStatement]), ...loop.body],
    };
  }
}

export function flatten(entry: FunctionDefinition): FunctionDefinition {
  return new Flattener().definition(entry);
}
