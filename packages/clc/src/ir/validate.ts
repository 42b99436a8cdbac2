/**
 * The validator: the only way to get the `ValidModule` whose kernels the back ends take.
 *
 * It checks types, scopes and jumps, where a failure is a fault of the compiler. It also counts how deeply each function
 * nests, and each kernel through its calls, where a failure is the source's. A pass may therefore recurse over a function
 * without running out of stack, and a plain walk may follow calls too.
 */
import { SourceError } from '../diagnostics.js';
import { BLOCK_LEVELS, limits } from '../limits.js';
import type { Expression, Place } from './expressions.js';
import { completes, runsThrough } from './flow.js';
import type { FunctionDefinition, Location, Module, Variable } from './module.js';
import type { Block, Statement } from './statements.js';
import { isWellTyped, isWellTypedPlace, isWellTypedStatement } from './type-rules.js';
import { type Type, voidType } from './types.js';
import { declaredBy, type Visitor, walkChildren, walkExpression } from './walk.js';

declare const validated: unique symbol;

/** A kernel that has passed the validator, with all that it calls. */
export type ValidKernel = FunctionDefinition & { readonly [validated]: true };

export interface ValidModule extends Module {
  readonly kernels: readonly ValidKernel[];
}

/** What a pass enters when it meets a use of it: a function, or a constant variable with its initializer. */
type Definition = FunctionDefinition | Variable;

/** Which jumps have a statement to leave. */
interface Jumps {
  readonly break: boolean;
  readonly continue: boolean;
}

const NO_JUMPS: Jumps = { break: false, continue: false };
const LOOP_JUMPS: Jumps = { break: true, continue: true };

/** Checks one definition, without entering those that it uses. */
class Validator implements Visitor {
  /** The deepest level of its own statements and expressions. */
  depth = 0;
  /** The definitions that it uses, each with the deepest level at which it does. */
  readonly uses = new Map<Definition, number>();
  readonly #inScope = new Set<Variable>();
  #result: Type = voidType;
  #location: Location;
  /** The levels of the statements around the node being checked. */
  #level = 0;

  constructor(definition: Definition) {
    this.#location = definition.location;
    if ('body' in definition) this.#function(definition);
    else if (definition.initializer) walkExpression(definition.initializer, this);
  }

  expression(node: Expression, depth: number): void {
    if (!isWellTyped(node)) this.#fail(`wrong types in the expression '${node.kind}'`);
    if (node.kind === 'call') this.#use(node.callee, depth);
    this.#reach(depth);
  }

  place(node: Place, depth: number): void {
    if (!isWellTypedPlace(node)) this.#fail(`wrong types in the place '${node.kind}'`);
    if (node.kind !== 'variable') return;
    const { variable } = node;
    if (variable.initializer) this.#use(variable, depth);
    if (variable.space === 'private' && !this.#inScope.has(variable)) this.#fail(`'${variable.name}' is not in scope`);
    this.#reach(depth);
  }

  #function({ role, parameters, body, result }: FunctionDefinition): void {
    // The target supplies it.
    if (role === 'builtin' && body.length === 0) return;
    this.#result = result;
    for (const parameter of parameters) this.#inScope.add(parameter);
    if (result !== voidType && runsThrough(body)) this.#fail('a function can end without its result');
    this.#block(body, NO_JUMPS);
  }

  /** `last` is an expression that comes after the block and may use its variables. */
  #block(block: Block, jumps: Jumps, last?: Expression): void {
    this.#level += BLOCK_LEVELS;
    this.#reach(0);
    for (let i = 0; i < block.length; i++) {
      this.#statement(block[i], jumps);
      if (i < block.length - 1 && !completes(block[i])) this.#fail('a statement cannot be reached');
      const variable = declaredBy(block[i]);
      if (!variable) continue;
      if (this.#inScope.has(variable)) this.#fail(`'${variable.name}' is declared twice`);
      this.#inScope.add(variable);
    }
    if (last) walkExpression(last, this);
    for (let i = 0; i < block.length; i++) {
      const variable = declaredBy(block[i]);
      if (variable) this.#inScope.delete(variable);
    }
    this.#level -= BLOCK_LEVELS;
  }

  #statement(node: Statement, jumps: Jumps): void {
    this.#location = node.location;
    if (!isWellTypedStatement(node, this.#result)) this.#fail(`wrong types in the statement '${node.kind}'`);
    switch (node.kind) {
      case 'if':
        walkExpression(node.condition, this);
        this.#block(node.whenTrue, jumps);
        this.#block(node.whenFalse, jumps);
        break;
      case 'loop':
        if (node.before) walkExpression(node.before, this);
        this.#block(node.body, LOOP_JUMPS);
        this.#block(node.step, NO_JUMPS, node.after);
        break;
      case 'switch':
        walkExpression(node.selector, this);
        for (const { body } of node.cases) this.#block(body, { ...jumps, break: true });
        break;
      case 'break':
      case 'continue':
        if (!jumps[node.kind]) this.#fail(`a '${node.kind}' has no statement to leave`);
        break;
      default:
        if (node.kind === 'invoke') this.#use(node.callee, 0);
        walkChildren(node, this);
    }
  }

  /** Notes a node that is `depth` levels inside the current statement. */
  #reach(depth: number): void {
    this.depth = Math.max(this.depth, this.#level + depth);
    if (this.depth <= limits.functionDepth) return;
    const message = `statements and expressions nest too deeply here: the limit is ${limits.functionDepth} levels`;
    throw new SourceError(this.#location, message);
  }

  #use(definition: Definition, depth: number): void {
    this.uses.set(definition, Math.max(this.uses.get(definition) ?? 0, this.#level + depth));
  }

  #fail(problem: string): never {
    throw new SourceError(this.#location, `internal compiler error: ${problem}`);
  }
}

interface Depths {
  readonly own: number;
  /** Counted on through the definitions that it uses. */
  readonly total: number;
}

/** Of the definitions that have passed. The built-in library's are thus checked once in a process. */
const depths = new WeakMap<Definition, Depths>();

/** Checks a definition and those that it uses, and gives how deeply they nest. It stops once that is more than `room`. */
function check(definition: Definition, room: number): number {
  const known = depths.get(definition);
  if (known) return known.total;
  const own = new Validator(definition);
  let { depth } = own;
  for (const [used, level] of own.uses) {
    if (depth <= room) depth = Math.max(depth, level + check(used, room - level));
  }
  if (depth <= room) depths.set(definition, { own: own.depth, total: depth });
  return depth;
}

/** Throws a `SourceError` unless the kernel is valid. */
export function validateKernel(kernel: FunctionDefinition): ValidKernel {
  if (check(kernel, limits.kernelDepth) <= limits.kernelDepth) return kernel as ValidKernel;
  const message = `the calls and statements of '${kernel.name}' nest too deeply: the limit is ${limits.kernelDepth} levels`;
  throw new SourceError(kernel.location, message);
}

export function validate(module: Module): ValidModule {
  return { ...module, kernels: module.kernels.map(validateKernel) };
}

/** The levels of a function's own body, which has passed the validator. */
export function depthOf(definition: FunctionDefinition): number {
  return (depths.get(definition) as Depths).own;
}
