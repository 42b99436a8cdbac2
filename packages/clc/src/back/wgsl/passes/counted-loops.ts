/**
 * Makes a loop whose number of trips is known at its start count them down. Dawn guards a loop against hanging unless
 * its counter moves by one towards a constant. The guard is a 64-bit counter, which keeps the driver from unrolling.
 */
import { binary, compare, constant, convert, read, select, unary } from '../../../ir/build.js';
import {
  type Assign,
  type Block,
  type Expression,
  type FunctionDefinition,
  type Loop,
  type NumericType,
  reaches,
  rootOf,
  runsThrough,
  type Statement,
  scalars,
  type Variable,
  walkExpression,
} from '../../../ir/index.js';
import { inventoryOf } from '../../../transform/inventory.js';
import {
  breakStatement,
  call,
  declare,
  eachStatement,
  ifStatement,
  native,
  set,
  temporary,
  uint,
} from '../../../transform/nodes.js';
import { integerBinary } from '../../../transform/optimise/identities.js';
import { Rewriter } from '../../../transform/rewriter.js';
import type { Shader } from './shader.js';

/** A loop that runs while `counter` is short of `bound`, and adds `stride` to it in each trip. */
interface Count {
  readonly counter: Variable;
  readonly bound: Expression;
  readonly operator: '<' | '<=' | '>' | '>=';
  readonly stride: number;
  /** What else must hold for it to go on. */
  readonly otherCondition: Expression | undefined;
}

function isWord({ type }: Expression): boolean {
  return type === scalars.int || type === scalars.uint;
}

/** Without conversions between `int` and `uint`. */
function bare(node: Expression): Expression {
  return node.kind === 'convert' && isWord(node) && isWord(node.operand) ? bare(node.operand) : node;
}

function variableIn(node: Expression): Variable | undefined {
  const value = bare(node);
  return isWord(value) && value.kind === 'load' && value.place.kind === 'variable' ? value.place.variable : undefined;
}

/** What the loop assigns to the variable, if it does so once in every trip and nowhere else. */
function updateOf({ body, step }: Loop, variable: Variable): Expression | undefined {
  const updates: Assign[] = [];
  eachStatement(body.concat(step), (node) => {
    if (node.kind === 'assign' && node.place.kind === 'variable' && node.place.variable === variable)
      updates.push(node);
  });
  const update = updates[0];
  const isSure = step.includes(update) || (body.includes(update) && !reaches(body, 'continue'));
  return updates.length === 1 && isSure ? update.value : undefined;
}

/** Whether the block assigns to the variable, or to a part of it. */
function assigns(block: Block, variable: Variable): boolean {
  let found = false;
  eachStatement(block, (node) => {
    const start = node.kind === 'assign' ? rootOf(node.place) : undefined;
    found ||= start?.kind === 'variable' && start.variable === variable;
  });
  return found;
}

function countOf(loop: Loop): Count | undefined {
  const { before, after } = loop;
  if (!before || after) return undefined;
  if (before.kind !== 'logical' || before.operator !== '&&') return countBy(before, loop);
  return countBy(before.left, loop, before.right) ?? countBy(before.right, loop, before.left);
}

function countBy(condition: Expression, loop: Loop, otherCondition?: Expression): Count | undefined {
  if (condition.kind !== 'compare') return undefined;
  const { operator, left, right: bound } = condition;
  const counter = variableIn(left);
  const update = counter && updateOf(loop, counter);
  const sum = update && bare(update);
  if (!counter || operator === '==' || operator === '!=' || sum?.kind !== 'binary') return undefined;
  if (!'+-'.includes(sum.operator) || variableIn(sum.left) !== counter || sum.right.kind !== 'constant')
    return undefined;
  const stride = (Number(sum.right.value) | 0) * (sum.operator === '+' ? 1 : -1);
  if (operator[0] === '<' ? stride <= 0 : stride >= 0) return undefined;

  // A counter that wraps instead of passing its bound would go on. In C, a signed one may be taken not to.
  const overshoot = stride - (operator.length === 1 ? Math.sign(stride) : 0);
  const last = bound.kind === 'constant' ? Number(bound.value) + overshoot : undefined;
  const stops =
    last === undefined
      ? overshoot === 0 || (sum.type === scalars.int && bound.type === scalars.int)
      : last === (bound.type === scalars.int ? last | 0 : last >>> 0);
  return stops ? { counter, bound, operator, stride, otherCondition } : undefined;
}

function lesser(value: Expression, most: number): Expression {
  if (value.kind === 'constant') return uint(Math.min(Number(value.value), most));
  return call(native('min', scalars.uint), [value, uint(most)]);
}

function tripsFrom(start: Expression, { bound, operator, stride }: Count): Expression {
  const first = convert(bound.type as NumericType, start);
  const [low, high] = (stride > 0 ? [first, bound] : [bound, first]).map((end) => convert(scalars.uint, end));
  const distance = integerBinary('-', high, low);
  const isStrict = operator.length === 1;
  // Of all 2^32 trips, which cannot be counted, the last would overflow the counter.
  const span = isStrict ? binary('-', distance, uint(1)) : lesser(distance, 0xfffffffe);
  const trips =
    isStrict && stride ** 2 === 1 ? distance : binary('+', integerBinary('/', span, uint(Math.abs(stride))), uint(1));
  return select(compare(operator, first, bound), trips, uint(0));
}

/** The loop with a counter of trips in place of its own condition and step. `first` and `last` go around its body. */
function countingDown(loop: Loop, count: Count, left: Variable, first: Block, last: Block): Loop {
  const test = count.otherCondition ? [ifStatement(unary('!', count.otherCondition), [breakStatement])] : [];
  return {
    ...loop,
    before: compare('>', read(left), uint(0)),
    body: [...first, ...test, ...loop.body, ...last],
    step: [set(left, binary('-', read(left), uint(1)))],
  };
}

/** For a counter that only the loop has. Worked out from the trips, it has a range that Dawn can follow. */
function withDerivedCounter(loop: Loop, count: Count, start: Expression): Block {
  const { counter, stride } = count;
  const type = counter.type as NumericType;
  const statements: Statement[] = [];
  const keep = (name: string, value: Expression): Expression => {
    if (value.kind === 'constant') return value;
    const variable = temporary(name, value.type);
    statements.push(declare(variable, value));
    return read(variable);
  };
  const distance = (trips: Expression) => integerBinary('*', convert(type, trips), constant(type, Math.abs(stride)));
  const first = keep(`${counter.name}_start`, start);
  const trips = keep('trips', tripsFrom(first, count));
  const end = keep(`${counter.name}_end`, integerBinary(stride > 0 ? '+' : '-', first, distance(trips)));
  const left = temporary('trips_left', scalars.uint);
  const current = integerBinary(stride > 0 ? '-' : '+', end, distance(read(left)));
  return [...statements, declare(left, trips), countingDown(loop, count, left, [declare(counter, current)], [])];
}

class LoopCounter extends Rewriter {
  /** The loops after which their counter is not used. */
  readonly #ownCounters = new Set<Loop>();
  /** Of the function at hand. A callee is all that can change in an expression. */
  #hasCalls = false;

  constructor(private readonly globals: Shader['globals']) {
    super();
  }

  protected override concerns(definition: FunctionDefinition): boolean {
    return inventoryOf(definition).loops.some(countOf);
  }

  protected override rewrite(original: FunctionDefinition): FunctionDefinition {
    const inventory = inventoryOf(original);
    for (const loop of inventory.loops) {
      const count = countOf(loop);
      if (count && !inventory.isUsedAfter(count.counter, loop)) this.#ownCounters.add(loop);
    }
    const outer = this.#hasCalls;
    this.#hasCalls = inventory.calls.length > 0;
    const result = super.rewrite(original);
    this.#hasCalls = outer;
    return result;
  }

  override expression(node: Expression): Expression {
    return this.#hasCalls ? super.expression(node) : node;
  }

  override block(block: Block): Block {
    const statements: Statement[] = [];
    for (let i = 0; i < block.length; i++) {
      const original = block[i];
      const node = this.statement(original)[0];
      if (node.kind === 'loop') this.#addLoop(statements, node, this.#ownCounters.has(original as Loop));
      else statements.push(node);
    }
    return statements;
  }

  #addLoop(statements: Statement[], loop: Loop, endsCounter: boolean): void {
    const count = countOf(loop);
    if (!count || this.globals.has(count.counter) || !this.#isInvariant(count.bound, loop)) {
      statements.push(loop);
      return;
    }
    const { counter, bound, stride, otherCondition } = count;
    const previous = statements.at(-1);
    const isStepped = loop.step.length === 1 && assigns(loop.step, counter);
    const start =
      endsCounter && isStepped && previous?.kind === 'declare' && previous.variable === counter && previous.value;
    const isUnguarded =
      bound.kind === 'constant' && bound.type === counter.type && stride ** 2 === 1 && !otherCondition;
    if (start && !isUnguarded) {
      statements.splice(-1, 1, ...withDerivedCounter(loop, count, start));
    } else if (!start && runsThrough(loop.body) && !reaches(loop.body, 'continue')) {
      const left = temporary('trips_left', scalars.uint);
      statements.push(declare(left, tripsFrom(read(counter), count)), countingDown(loop, count, left, [], loop.step));
    } else {
      statements.push(loop);
    }
  }

  #isInvariant(bound: Expression, { body, step }: Loop): boolean {
    let invariant = true;
    walkExpression(bound, {
      expression: (node) => {
        invariant &&= node.kind !== 'call' || (node.callee.role === 'builtin' && !node.callee.resources);
      },
      place: (node) => {
        if (node.kind !== 'variable') return;
        const storage = this.globals.get(node.variable);
        if (storage) invariant &&= storage.kind === 'argument' || (storage.kind === 'buffer' && !storage.writable);
        else invariant &&= !assigns(body, node.variable) && !assigns(step, node.variable);
      },
    });
    return invariant;
  }
}

export function countLoops(entry: FunctionDefinition, globals: Shader['globals']): FunctionDefinition {
  return new LoopCounter(globals).definition(entry);
}
