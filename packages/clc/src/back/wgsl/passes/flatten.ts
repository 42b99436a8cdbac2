/**
 * Turns into statements what WGSL cannot have in an expression: a choice that must not evaluate both sides, a long
 * array, and nesting deeper than its parsers take.
 *
 * Expressions have no side effects, so any part can be computed just before its statement.
 */
import { indexPlace, read, unary, variablePlace } from '../../../ir/build.js';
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
import { loadPart } from '../../../parts/load.js';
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

/** The longest chain of `else if` that is left as it is. */
const MAX_CHAIN_LENGTH = 16;

/** The most arguments that WGSL promises to take for an array, and the most zeros that are worth spelling out. */
const MAX_LITERAL_ELEMENTS = 2047;
const MAX_LITERAL_PADDING = 16;

/** A chain of `else if`. An `else` may run other statements before its `if`, as for a condition with a side effect. */
function chainOf(first: If): If[] {
  const chain = [first];
  for (const { whenFalse } of chain) {
    const last = whenFalse.at(-1);
    if (last?.kind === 'if') chain.push(last);
  }
  return chain;
}

function isTooLongForLiteral({ type, parts }: Construct): boolean {
  return (
    type.kind === 'array' && (type.length > MAX_LITERAL_ELEMENTS || type.length - parts.length > MAX_LITERAL_PADDING)
  );
}

/** Whether it is cheap and safe to evaluate when it is not needed. */
function canEvaluateEagerly(expression: Expression): boolean {
  let eager = true;
  walkExpression(expression, {
    expression: (node) => {
      eager &&= node.kind !== 'call' || node.callee.role === 'builtin';
      return eager;
    },
    place: (node) => {
      eager &&= node.kind !== 'index' || node.space === 'private';
    },
  });
  return eager;
}

function needsBranch({ type, condition, whenTrue, whenFalse }: Select): boolean {
  if (condition.type !== scalars.bool) return false;
  return !(isNumeric(type) && canEvaluateEagerly(whenTrue) && canEvaluateEagerly(whenFalse));
}

class Flattener extends Rewriter {
  /** What must run before the current statement. */
  #prelude: Statement[] = [];
  #depth = 0;

  protected override concerns(definition: FunctionDefinition): boolean {
    const { selects, height, ifCount, types } = inventoryOf(definition);
    if (height > MAX_EXPRESSION_DEPTH || ifCount > MAX_CHAIN_LENGTH || selects.some(needsBranch)) return true;
    return [...types].some((type) => type.kind === 'array' && type.length > MAX_LITERAL_PADDING);
  }

  override statement(node: Statement): Block {
    const chain = node.kind === 'if' ? chainOf(node) : [];
    if (chain.length > MAX_CHAIN_LENGTH) return this.block(loadPart('wgsl-rare').chainAsRow(chain));
    if (node.kind === 'loop') return [this.#loop(node)];
    const [before, statements] = this.#withOwnPrelude(() => super.statement(node));
    return before.length > 0 ? [...before, ...statements] : statements;
  }

  override expression(node: Expression): Expression {
    if (this.#depth >= MAX_EXPRESSION_DEPTH && node.kind !== 'constant' && node.kind !== 'load') {
      const [before, value] = this.#withOwnPrelude(() => this.expression(node));
      const part = temporary('part', node.type);
      this.#prelude.push(...before, declare(part, value));
      return read(part);
    }
    this.#depth++;
    const flat = this.#flatten(node);
    this.#depth--;
    return flat;
  }

  #flatten(node: Expression): Expression {
    if (node.kind === 'logical') return this.#logical(node);
    if (node.kind === 'construct' && isTooLongForLiteral(node)) return this.#fillArray(node);
    return node.kind === 'select' && needsBranch(node) ? this.#choice(node) : super.expression(node);
  }

  /** Runs `work` as if at the start of a statement, and gives what it asked to run first. */
  #withOwnPrelude<T>(work: () => T): [Statement[], T] {
    const outer = this.#prelude;
    const depth = this.#depth;
    const before: Statement[] = [];
    this.#prelude = before;
    this.#depth = 0;
    const result = work();
    this.#prelude = outer;
    this.#depth = depth;
    return [before, result];
  }

  /** WGSL's variables start as zeros. */
  #fillArray({ type, parts }: Construct): Expression {
    const array = temporary('elements', type);
    this.#prelude.push(declare(array));
    parts.forEach((part, i) => {
      const element = indexPlace(variablePlace(array), uint(i), generated);
      this.#prelude.push(assign(element, this.expression(part)));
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
    this.#prelude.push(declare(chosen), ...statements);
    return read(chosen);
  }

  #logical(node: Logical): Expression {
    const left = this.expression(node.left);
    const outer = this.#prelude;
    const needed: Statement[] = [];
    this.#prelude = needed;
    const right = this.expression(node.right);
    this.#prelude = outer;
    if (needed.length === 0) return { ...node, left, right };
    const holds = temporary('holds', scalars.bool);
    const undecided = node.operator === '&&' ? read(holds) : unary('!', read(holds));
    outer.push(declare(holds, left), ifStatement(undecided, [...needed, set(holds, right)]));
    return read(holds);
  }

  #loop(node: Loop): Statement {
    const [first, before] = this.#withOwnPrelude(() => node.before && this.expression(node.before));
    const [last, after] = this.#withOwnPrelude(() => node.after && this.expression(node.after));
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
