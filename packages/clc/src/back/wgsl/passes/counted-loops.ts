/**
 * Makes a loop whose number of trips is known at its start count them down. Dawn guards a loop against hanging unless
 * its counter moves by one towards a constant. The guard is a 64-bit counter, which keeps the driver from unrolling.
 */
import { binary, compare, constant, convert, read, select } from '../../../ir/build.js';
import {
  type Block,
  type Expression,
  type FunctionDefinition,
  type Loop,
  type NumericType,
  reaches,
  runsThrough,
  type Statement,
  scalars,
  type Variable,
  walkExpression,
} from '../../../ir/index.js';
import { type Inventory, inventoryOf } from '../../../transform/inventory.js';
import { call, declare, native, set, temporary, uint } from '../../../transform/nodes.js';
import { reduceBinary } from '../../../transform/optimise/strength.js';
import { Rewriter } from '../../../transform/rewriter.js';
import type { Shader } from './shader.js';

/** A loop that runs while `counter` is short of `bound`, and adds `stride` to it in each trip. */
interface Count {
  readonly counter: Variable;
  readonly bound: Expression;
  readonly operator: '<' | '<=' | '>' | '>=';
  readonly stride: number;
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

function countOf({ before, step, after }: Loop): Count | undefined {
  if (after || before?.kind !== 'compare' || step.some(({ kind }) => kind !== 'assign')) return undefined;
  const { operator, left, right: bound } = before;
  const counter = variableIn(left);
  const updates = step.flatMap((node) =>
    node.kind === 'assign' && node.place.kind === 'variable' && node.place.variable === counter ? bare(node.value) : [],
  );
  const [sum] = updates;
  if (!counter || operator === '==' || operator === '!=' || updates.length !== 1 || sum.kind !== 'binary')
    return undefined;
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
  return stops ? { counter, bound, operator, stride } : undefined;
}

function lesser(value: Expression, most: number): Expression {
  if (value.kind === 'constant') return uint(Math.min(Number(value.value), most));
  return call(native('min', scalars.uint), [value, uint(most)]);
}

function tripsFrom(start: Expression, { bound, operator, stride }: Count): Expression {
  const first = convert(bound.type as NumericType, start);
  const [low, high] = (stride > 0 ? [first, bound] : [bound, first]).map((end) => convert(scalars.uint, end));
  const distance = reduceBinary('-', high, low);
  const isStrict = operator.length === 1;
  // Of all 2^32 trips, which cannot be counted, the last would overflow the counter.
  const span = isStrict ? binary('-', distance, uint(1)) : lesser(distance, 0xfffffffe);
  const trips =
    isStrict && stride ** 2 === 1 ? distance : binary('+', reduceBinary('/', span, uint(Math.abs(stride))), uint(1));
  return select(compare(operator, first, bound), trips, uint(0));
}

class LoopCounter extends Rewriter {
  #inventory: Inventory | undefined;

  constructor(private readonly globals: Shader['globals']) {
    super();
  }

  protected override concerns(definition: FunctionDefinition): boolean {
    return inventoryOf(definition).loops.some(countOf);
  }

  protected override rewrite(original: FunctionDefinition): FunctionDefinition {
    const outer = this.#inventory;
    this.#inventory = inventoryOf(original);
    const result = super.rewrite(original);
    this.#inventory = outer;
    return result;
  }

  override block(block: Block): Block {
    const statements: Statement[] = [];
    for (const original of block) {
      const [node] = this.statement(original);
      const count = original.kind === 'loop' && countOf(original);
      if (count && this.#isRegular(original, count)) this.#addCounted(statements, node as Loop, original, count);
      else statements.push(node);
    }
    return statements;
  }

  /** Whether only the loop's step changes the counter, and nothing changes the bound. */
  #isRegular(loop: Loop, { counter, bound }: Count): boolean {
    const [inBody, inStep] = [loop.body, loop.step].map((body) => inventoryOf({ body }).assigned);
    let regular = !this.globals.has(counter) && !inBody.has(counter);
    walkExpression(bound, {
      expression: (node) => {
        regular &&= node.kind !== 'call' || (node.callee.role === 'builtin' && !node.callee.resources);
      },
      place: (node) => {
        if (node.kind !== 'variable') return;
        const storage = this.globals.get(node.variable);
        if (storage) regular &&= storage.kind === 'argument' || (storage.kind === 'buffer' && !storage.writable);
        else regular &&= !inBody.has(node.variable) && !inStep.has(node.variable);
      },
    });
    return regular;
  }

  #addCounted(statements: Statement[], loop: Loop, original: Loop, count: Count): void {
    const { counter, bound, stride } = count;
    const previous = statements.at(-1);
    const isOwn = previous?.kind === 'declare' && previous.variable === counter && loop.step.length === 1;
    const start = isOwn && !this.#inventory?.isUsedAfter(counter, original) ? previous.value : undefined;
    const isUnguarded = start && bound.kind === 'constant' && bound.type === counter.type && stride ** 2 === 1;
    if (isUnguarded || (!start && (reaches(loop.body, 'continue') || !runsThrough(loop.body)))) {
      statements.push(loop);
      return;
    }
    const left = temporary('trips_left', scalars.uint);
    const countDown = (trips: Expression, body: Block): Block => [
      declare(left, trips),
      { ...loop, before: compare('>', read(left), uint(0)), body, step: [set(left, binary('-', read(left), uint(1)))] },
    ];
    if (!start) {
      statements.push(...countDown(tripsFrom(read(counter), count), [...loop.body, ...loop.step]));
      return;
    }
    // A counter that is worked out from the trips has a range that Dawn can follow, and is right after a `continue`.
    const keep = (name: string, value: Expression): Expression => {
      if (value.kind === 'constant') return value;
      const variable = temporary(name, value.type);
      statements.push(declare(variable, value));
      return read(variable);
    };
    const type = counter.type as NumericType;
    const moved = (from: Expression, sign: number, trips: Expression) =>
      reduceBinary(
        sign * stride > 0 ? '+' : '-',
        from,
        reduceBinary('*', convert(type, trips), constant(type, Math.abs(stride))),
      );
    statements.pop();
    const first = keep(`${counter.name}_start`, start);
    const trips = keep('trips', tripsFrom(first, count));
    const end = keep(`${counter.name}_end`, moved(first, 1, trips));
    statements.push(...countDown(trips, [declare(counter, moved(end, -1, read(left))), ...loop.body]));
  }
}

export function countLoops(entry: FunctionDefinition, globals: Shader['globals']): FunctionDefinition {
  return new LoopCounter(globals).definition(entry);
}
