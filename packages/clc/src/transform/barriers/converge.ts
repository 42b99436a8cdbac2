/**
 * WGSL accepts a barrier only where it can prove that the whole group arrives together. OpenCL leaves that to the
 * programmer, whose conditions may come from memory. And on any target, sub-groups that are made of the group's barriers
 * need every item at a barrier that only one sub-group reaches. This pass leaves provable code alone. Elsewhere it keeps
 * the group together under a `Mask`, and lets it vote on whether a branch or another iteration of a loop is needed at all.
 *
 * Some item is active wherever code with a barrier runs. Each rewrite may find more values that vary, so functions are
 * rewritten until nothing new is learned.
 */
import { compare, constant, convert, logical, read, unary } from '../../ir/build.js';
import {
  type Block,
  blocksOf,
  declaredBy,
  type Expression,
  type FunctionDefinition,
  type If,
  type Invoke,
  type Loop,
  type NumericType,
  rootOf,
  type Statement,
  type Switch,
  scalars,
  type Variable,
} from '../../ir/index.js';
import { functionsOf, inventoryOf } from '../inventory.js';
import {
  breakStatement,
  declare,
  eachStatement,
  ifStatement,
  loopStatement,
  returnStatement,
  temporary,
  uint,
} from '../nodes.js';
import { END_OF_FUNCTION, type JumpTargets, Mask } from './mask.js';
import { Uniformity, type Varying } from './uniformity.js';

interface Scope extends JumpTargets {
  /** The innermost construct that not all items take alike. */
  readonly region?: Statement;
}

function writtenBy(node: Statement): Variable | undefined {
  if (node.kind !== 'assign') return declaredBy(node);
  const start = rootOf(node.place);
  return start.kind === 'variable' ? start.variable : undefined;
}

/** Whether a jump of one of these kinds leads out of the statement. */
function jumpsOut(node: Statement, kinds: readonly string[] = ['return', 'continue', 'break']): boolean {
  const inner = kinds.slice(0, node.kind === 'loop' ? 1 : node.kind === 'switch' ? 2 : 3);
  return kinds.includes(node.kind) || blocksOf(node).some((block) => block.some((child) => jumpsOut(child, inner)));
}

class Convergence {
  readonly #mask: Mask;
  readonly #regions = new Map<Variable, Statement | undefined>();

  constructor(
    private readonly definition: FunctionDefinition,
    private readonly facts: Uniformity,
    private readonly rewritten: ReadonlyMap<FunctionDefinition, FunctionDefinition>,
  ) {
    this.#mask = new Mask(definition);
  }

  rewrite(): FunctionDefinition {
    const { definition, facts } = this;
    const mask = this.#mask;
    const calledDivergently = facts.isMarked(definition);
    if (calledDivergently) mask.expect(END_OF_FUNCTION);
    // After the last barrier, items may diverge freely.
    const end = definition.body.findLastIndex((node) => facts.synchronizes(node)) + 1;
    const head = this.#block(definition.body.slice(0, end), {}, definition.body.slice(end));
    const isKept = (callee: FunctionDefinition) => (this.rewritten.get(callee) ?? callee) === callee;
    if (!mask.used && [...inventoryOf(definition).callees].every(isKept)) return definition;
    const state = [
      ...(calledDivergently ? [] : [declare(mask.waiting, uint(0))]),
      ...(mask.result ? [declare(mask.result)] : []),
    ];
    const body = [...(mask.used ? state : []), ...head, ...this.#exit()];
    return {
      ...definition,
      parameters: [...definition.parameters, ...(calledDivergently ? [mask.waiting] : [])],
      body,
    };
  }

  #exit(): Block {
    const { used, result } = this.#mask;
    return used && result ? [returnStatement(read(result))] : [];
  }

  /**
   * `tail` is the end of the function, which active items run as it is. Wherever items may have jumped away, a new
   * stage begins, which the group runs only if some item is still active.
   */
  #block(block: Block, scope: Scope, tail: Block = []): Block {
    const mask = this.#mask;
    const lastBarrier = block.findLastIndex((node) => this.facts.synchronizes(node));
    let stage: Statement[] = [];
    const stages = [stage];
    let guarded: Statement[] = [];
    let someLeft = false;
    for (let index = 0; index < block.length; index++) {
      const node = block[index];
      const declared = declaredBy(node);
      if (declared) this.#regions.set(declared, scope.region);
      const synchronizes = this.facts.synchronizes(node);
      const worthVote = !someLeft || index <= lastBarrier;
      if (!synchronizes && !(worthVote && this.#runsEverywhere(node, scope, mask.partial || someLeft))) {
        guarded.push(node);
        someLeft ||= jumpsOut(node);
        continue;
      }
      if (guarded.length > 0) {
        stage.push(...this.#guard(guarded, scope));
        guarded = [];
      }
      if (someLeft) {
        stage = [];
        stages.push(stage);
      }
      const jumps = mask.jumps.length;
      if (synchronizes) stage.push(...this.#synchronizing(node, scope));
      else stage.push(node);
      someLeft = mask.someLeftSince(jumps);
    }
    if (guarded.length > 0) stage.push(...this.#guard(guarded, scope));
    stages[stages.length - 1] = stage.concat(mask.partial && tail.length > 0 ? ifStatement(mask.active, tail) : tail);
    return stages.length === 1 ? stages[0] : mask.inStages(stages);
  }

  #guard(block: Block, scope: Scope): Block {
    this.#markWritten(block);
    return this.#mask.guard(block, scope);
  }

  #markWritten(block: Block): void {
    eachStatement(block, (node) => {
      const variable = writtenBy(node);
      if (variable) this.facts.mark(variable);
    });
  }

  #ifAnyActive(block: Block, scope: Scope): Block {
    return this.facts.hasBarrier(block) ? this.#mask.vote('any', this.#block(block, scope)) : this.#guard(block, scope);
  }

  /** Whether a statement without a barrier can go unguarded. */
  #runsEverywhere(node: Statement, scope: Scope, someWait: boolean): boolean {
    const { facts } = this;
    if (someWait) {
      // Waiting items may keep a uniform variable up to date, if it goes out of scope before they join in again.
      const variable = node.kind === 'declare' || node.kind === 'assign' ? writtenBy(node) : undefined;
      if (!variable || facts.isMarked(variable)) return false;
      return this.#regions.get(variable) === scope.region && !facts.usesVarying(node);
    }
    let diverges = false;
    eachStatement([node], (inner) => {
      diverges ||= facts.choiceVaries(inner);
      const variable = writtenBy(inner);
      if (variable && !facts.isMarked(variable) && facts.usesVarying(inner)) facts.mark(variable);
    });
    if (diverges) this.#markWritten([node]);
    return !(diverges && jumpsOut(node));
  }

  #synchronizing(node: Statement, scope: Scope): Block {
    if (this.facts.choiceVaries(node)) this.facts.mark(node);
    switch (node.kind) {
      case 'if':
        return this.#if(node, scope);
      case 'switch':
        return this.#switch(node, scope);
      case 'loop':
        return this.#loop(node, scope);
      case 'invoke':
        return this.#invoke(node, scope);
      default:
        return [node];
    }
  }

  /** A value that only active items compute. */
  #hold(name: string, value: Expression, scope: Scope, output: Statement[]): Expression {
    const held = temporary(name, value.type);
    output.push(...(this.#mask.partial ? this.#mask.guard([declare(held, value)], scope) : [declare(held, value)]));
    return read(held);
  }

  #arm(condition: Expression, body: Block, scope: Scope, point: number): Block {
    if (body.length === 0) return [];
    return [this.#mask.keepOnly(condition, point), ...this.#ifAnyActive(body, scope), this.#mask.resume(point)];
  }

  #if(node: If, scope: Scope): Block {
    if (!this.facts.isMarked(node)) {
      return [{ ...node, whenTrue: this.#block(node.whenTrue, scope), whenFalse: this.#block(node.whenFalse, scope) }];
    }
    const output: Statement[] = [];
    const taken = this.#hold('taken', node.condition, scope, output);
    const inner = { ...scope, region: node };
    const point = this.#mask.newPoint();
    output.push(...this.#arm(taken, node.whenTrue, inner, point));
    return [...output, ...this.#arm(unary('!', taken), node.whenFalse, inner, point)];
  }

  #switch(node: Switch, scope: Scope): Block {
    const point = this.#mask.newPoint();
    if (!this.facts.isMarked(node)) {
      const cases = node.cases.map((arm) => ({ ...arm, body: this.#block(arm.body, { ...scope, break: point }) }));
      if (this.#mask.awaited.delete(point)) this.facts.mark(node);
      return [{ ...node, cases }];
    }
    const output: Statement[] = [];
    const selector = this.#hold('selector', node.selector, scope, output);
    const isAmong = (values: readonly number[]): Expression =>
      anyOf(values.map((value) => compare('==', selector, constant(selector.type as NumericType, value))));
    const named = node.cases.flatMap(({ values, isDefault }) => (isDefault ? [] : values));
    for (const { values, isDefault, body } of node.cases) {
      const matches = isDefault ? unary('!', isAmong(named)) : isAmong(values);
      output.push(...this.#arm(matches, body, { ...scope, region: node, break: point }, point));
    }
    return output;
  }

  #loop(node: Loop, scope: Scope): Block {
    const mask = this.#mask;
    const targets = { break: mask.newPoint(), continue: mask.newPoint() };
    if (!this.facts.isMarked(node)) {
      const inner = { region: scope.region, ...targets };
      const jumps = mask.jumps.length;
      const loop = { ...node, body: this.#block(node.body, inner), step: this.#block(node.step, inner) };
      if (mask.someLeftSince(jumps)) this.facts.mark(node);
      return [loop];
    }
    const inner = { region: node, ...targets };
    const test = (condition?: Expression): Block => (condition ? [mask.keepOnly(condition, targets.break)] : []);
    mask.expect(targets.break);
    const iteration = [...test(node.before), ...mask.vote('none', [breakStatement]), ...this.#block(node.body, inner)];
    if (mask.awaited.has(targets.continue)) iteration.push(mask.resume(targets.continue));
    iteration.push(...this.#block(node.step, inner), ...test(node.after));
    return [loopStatement(iteration), mask.resume(targets.break)];
  }

  #invoke(node: Invoke, scope: Scope): Block {
    const { facts } = this;
    const { partial, waiting } = this.#mask;
    const output: Statement[] = [];
    const args = node.args.map((arg, i) => {
      if (!facts.varies(arg)) return arg;
      facts.mark(node.callee.parameters[i]);
      return partial ? this.#hold('argument', arg, scope, output) : arg;
    });
    if (partial) facts.mark(node.callee);
    if (node.result) facts.mark(node.result);
    // The callee has its own numbers for the points where items rejoin, so it is told only whether an item is inactive.
    const absent = convert(scalars.uint, compare('!=', read(waiting), uint(0)));
    if (facts.isMarked(node.callee)) args.push(partial ? absent : uint(0));
    return [...output, { ...node, callee: this.rewritten.get(node.callee) as FunctionDefinition, args }];
  }
}

/** A balanced tree, so that a switch of many cases nests no deeper than WGSL allows. */
function anyOf(conditions: readonly Expression[]): Expression {
  if (conditions.length <= 1) return conditions[0] ?? constant(scalars.bool, 0);
  const middle = conditions.length >> 1;
  return logical('||', anyOf(conditions.slice(0, middle)), anyOf(conditions.slice(middle)));
}

export function convergeAtBarriers(entry: FunctionDefinition, varying: Varying): FunctionDefinition {
  const facts = new Uniformity(varying);
  if (!facts.reachesBarrier(entry)) return entry;
  const functions = functionsOf(entry).filter((definition) => facts.reachesBarrier(definition));
  const rewritten = new Map<FunctionDefinition, FunctionDefinition>();
  do {
    facts.changed = false;
    for (const definition of functions)
      rewritten.set(definition, new Convergence(definition, facts, rewritten).rewrite());
  } while (facts.changed);
  return rewritten.get(entry) as FunctionDefinition;
}
