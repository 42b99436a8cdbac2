/**
 * Constant propagation, in one walk through a function. What is known of a variable replaces its uses, operations are
 * folded again, and a branch on a constant is dropped. Inlining and unrolling happen in the same walk, since each of the
 * three gives the others more to do: `inline.ts` and `unroll.ts` send a body through it once for each copy.
 */
import { convert, deref, read, variablePlace } from '../../ir/build.js';
import {
  type Block,
  completes,
  type Expression,
  type FunctionDefinition,
  type If,
  type Loop,
  type Mapper,
  mapExpression,
  mapPlace,
  mapStatement,
  type NumericType,
  type Place,
  runsThrough,
  type Statement,
  type Switch,
  type Variable,
} from '../../ir/index.js';
import { BLOCK_LEVELS } from '../../limits.js';
import { type Inventory, inventoryOf } from '../inventory.js';
import { retyped } from '../nodes.js';
import { isStep } from '../places.js';
import type { Sizes } from './budget.js';
import { isLiteral, partOf, refold } from './fold.js';
import { narrowed } from './strength.js';

/** The values of changing variables are copied at each branch, so only this many are followed at a time. */
const MAX_FOLLOWED = 32;

/** Whether the place is the same one for as long as its variable lives. */
function isFixed(place: Place): boolean {
  if (!isStep(place)) return place.kind === 'variable' && place.space === 'private';
  return (place.kind !== 'index' || place.index.kind === 'constant') && isFixed(place.base);
}

export abstract class Propagator implements Mapper {
  /** Of the function whose code is being walked: while a call is inlined, the callee. */
  inventory: Inventory;
  /** Where new statements go. Nothing may be put before code that is evaluated only sometimes, or more than once. */
  output: Statement[] | undefined;
  /** The constants that changing variables hold at this point. */
  current = new Map<Variable, Expression>();
  /** Of the code made so far, as a `Budget` counts it. */
  size = 0;
  /** The levels around the node at hand, as the validator counts them. */
  depth = 0;
  /** Each declaration makes a new variable, since one statement may be copied many times into one scope. */
  readonly #copies = new Map<Variable, Variable>();
  /** What stands for each variable that never changes, if that is cheaper than reading it. */
  readonly #substitutes = new Map<Variable, Expression>();
  /** The new variables that never change, with their values. */
  readonly #unchanging = new Map<Variable, Expression | undefined>();

  constructor(
    definition: FunctionDefinition,
    readonly sizes: Sizes,
  ) {
    this.inventory = inventoryOf(definition);
    for (const parameter of definition.parameters) {
      if (!this.#changes(parameter)) this.#unchanging.set(parameter, undefined);
    }
  }

  /** Adds the loop's iterations to the output, or else gives false and changes nothing. */
  protected abstract unroll(loop: Loop): boolean;

  /** Adds the callee's body to the output and gives its result, or else gives nothing. The arguments are new code. */
  protected abstract inline(
    callee: FunctionDefinition,
    args: readonly Expression[],
  ): { result?: Expression } | undefined;

  /** What to call in place of a function that is not inlined. */
  protected abstract callee(original: FunctionDefinition): FunctionDefinition;

  block(block: Block): Block {
    const outer = this.output;
    const statements: Statement[] = [];
    this.output = statements;
    this.depth += BLOCK_LEVELS;
    this.add(block);
    this.depth -= BLOCK_LEVELS;
    this.output = outer;
    return statements;
  }

  /** Adds statements to the output, as far as they can be reached. */
  add(block: Block): void {
    const output = this.output as Statement[];
    for (let i = 0; i < block.length && (output.length === 0 || completes(output[output.length - 1])); i++) {
      const statement = this.#statement(block[i]);
      if (statement) output.push(statement);
      this.size++;
    }
  }

  expression(original: Expression): Expression {
    if (original.kind === 'load' && original.place.kind === 'variable') {
      const known = this.#substitutes.get(original.place.variable) ?? this.current.get(original.place.variable);
      if (known) return known;
    }
    this.depth++;
    const node = this.#operation(original);
    this.depth--;
    if (node.kind !== 'constant') this.size++;
    return node;
  }

  /** Rewrites an expression that cannot have statements put before it. */
  alone(original: Expression): Expression {
    const { output } = this;
    this.output = undefined;
    const node = this.expression(original);
    this.output = output;
    return node;
  }

  place(original: Place): Place {
    if (original.kind === 'variable') {
      const copy = this.#copies.get(original.variable);
      return copy ? variablePlace(copy, original.location) : original;
    }
    const place = mapPlace(original, this);
    return place.kind === 'deref' ? deref(place.pointer, place.location, place.volatile) : place;
  }

  /** Gives a variable its first value, which is new code. With `mayAlias`, another variable may stand for it. */
  declare(variable: Variable, value: Expression | undefined, mayAlias = false): void {
    const word = value && !this.#changes(variable) ? narrowed(value) : undefined;
    const isNarrowed = word !== undefined && word.kind !== 'constant';
    const copy = this.#introduce(variable, isNarrowed ? retyped(variable, word.type) : { ...variable });
    this.output?.push({
      kind: 'declare',
      variable: copy,
      value: isNarrowed ? word : value,
      location: variable.location,
    });
    if (!value) return;
    if (this.#changes(variable)) {
      this.#follow(variable, value);
    } else if (
      isLiteral(value) ||
      (value.kind === 'address' && isFixed(value.place)) ||
      (mayAlias && this.#isAlias(value))
    ) {
      this.#substitutes.set(variable, value);
    } else if (isNarrowed) {
      this.#substitutes.set(variable, convert(variable.type as NumericType, read(copy)));
    } else {
      this.#unchanging.set(copy, value);
    }
  }

  /** Forgets the values of the variables that the code assigns to. */
  forget(body: Block): void {
    if (this.current.size === 0 || body.length === 0) return;
    for (const variable of inventoryOf({ body }).assigned) this.current.delete(variable);
  }

  #changes(variable: Variable): boolean {
    return this.inventory.assigned.has(variable) || this.inventory.exposed.has(variable);
  }

  #isAlias(value: Expression): boolean {
    return value.kind === 'load' && value.place.kind === 'variable' && this.#unchanging.has(value.place.variable);
  }

  #introduce(variable: Variable, copy: Variable): Variable {
    this.#copies.set(variable, copy);
    this.#substitutes.delete(variable);
    this.current.delete(variable);
    if (!this.#changes(variable)) this.#unchanging.set(copy, undefined);
    return copy;
  }

  #follow(variable: Variable, value: Expression): void {
    this.current.delete(variable);
    if (!isLiteral(value) || variable.space !== 'private' || this.inventory.exposed.has(variable)) return;
    if (this.current.size >= MAX_FOLLOWED) this.current.delete(this.current.keys().next().value as Variable);
    this.current.set(variable, value);
  }

  #operation(original: Expression): Expression {
    if (original.kind === 'logical') {
      return refold({ ...original, left: this.expression(original.left), right: this.alone(original.right) });
    }
    if (original.kind === 'select') {
      const { whenTrue, whenFalse } = original;
      const condition = this.expression(original.condition);
      if (condition.kind === 'constant') return this.expression(condition.value ? whenTrue : whenFalse);
      return { ...original, condition, whenTrue: this.alone(whenTrue), whenFalse: this.alone(whenFalse) };
    }
    const node = mapExpression(original, this);
    if (node.kind === 'call') {
      return this.inline(node.callee, node.args)?.result ?? { ...node, callee: this.callee(node.callee) };
    }
    if (node.kind !== 'load' || node.place.space !== 'private') return refold(node);
    return partOf(node.place, (variable) => this.#unchanging.get(variable)) ?? node;
  }

  /** Gives the statement to add, unless it has added what there is. */
  #statement(original: Statement): Statement | undefined {
    switch (original.kind) {
      case 'declare':
        this.declare(original.variable, original.value && this.expression(original.value));
        return undefined;
      case 'if':
        return this.#if(original);
      case 'loop':
        return this.unroll(original) ? undefined : this.#loop(original);
      case 'switch':
        return this.#switch(original);
    }
    const node = mapStatement(original, this);
    if (original.kind === 'assign' && original.place.kind === 'variable' && node.kind === 'assign') {
      this.#follow(original.place.variable, node.value);
    }
    if (node.kind !== 'invoke' && node.kind !== 'atomic') return node;
    const inlined = node.kind === 'invoke' && this.inline(node.callee, node.args);
    if (inlined) {
      if (node.result) this.declare(node.result, inlined.result, true);
      return undefined;
    }
    const result = node.result && this.#introduce(node.result, { ...node.result });
    return node.kind === 'invoke' ? { ...node, result, callee: this.callee(node.callee) } : { ...node, result };
  }

  #if(node: If): Statement | undefined {
    const condition = this.expression(node.condition);
    if (condition.kind === 'constant') {
      this.add(condition.value ? node.whenTrue : node.whenFalse);
      return undefined;
    }
    const before = new Map(this.current);
    const whenTrue = this.block(node.whenTrue);
    const afterTrue = this.current;
    this.current = before;
    const whenFalse = this.block(node.whenFalse);
    if (runsThrough(whenTrue)) {
      for (const [variable, value] of this.current) {
        if (afterTrue.get(variable) !== value) this.current.delete(variable);
      }
    }
    return { ...node, condition, whenTrue, whenFalse };
  }

  /** Rewrites a block that may be left at any point. What it assigns to must have been forgotten. */
  #branch(block: Block): Block {
    const before = new Map(this.current);
    const statements = this.block(block);
    this.current = before;
    return statements;
  }

  #loop(node: Loop): Statement {
    this.forget(node.body);
    this.forget(node.step);
    const before = node.before && this.alone(node.before);
    const body = this.#branch(node.body);
    const step = this.#branch(node.step);
    return { ...node, before, body, step, after: node.after && this.alone(node.after) };
  }

  #switch(node: Switch): Statement {
    const selector = this.expression(node.selector);
    for (const { body } of node.cases) this.forget(body);
    return { ...node, selector, cases: node.cases.map((entry) => ({ ...entry, body: this.#branch(entry.body) })) };
  }
}
