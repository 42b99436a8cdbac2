/**
 * Makes an ordinary kernel of one that has images and samplers, once the images' formats and the samplers are known.
 *
 * Nothing can be assigned to an image or a sampler, so each expression of these types can be traced to a parameter of
 * the kernel or to a constant. A function is copied for each choice of those that it is called with. In the copy, an
 * image is an `int4` with its size and a pointer to its pixels if they are in memory, and a sampler is gone.
 */
import type { Sampler } from '@kernelport/core/plugin';
import { SourceError } from '../diagnostics.js';
import type { Mutable } from '../front/checker/context.js';
import { opaqueOf } from '../front/checker/opaque-types.js';
import {
  type Block,
  build,
  type Call,
  type Expression,
  type FunctionDefinition,
  type Invoke,
  type Location,
  type Mapper,
  mapExpression,
  mapPlace,
  mapStatement,
  type Place,
  type Statement,
  scalars,
  type Type,
  type Variable,
  vectorOf,
} from '../ir/index.js';
import { limits } from '../limits.js';
import { cached, declare, expand, ifStatement, set, temporary } from '../transform/nodes.js';
import { summarize } from '../transform/summary.js';
import { samplerBits, samplerOf } from './constants.js';
import type { Routines } from './library.js';
import type { BoundImage } from './routines.js';

/** What an image or a sampler is at one call. */
export type Known = BoundImage | Required<Sampler>;

/** An image or a sampler inside a function. `args` are what stands for it in a call. */
interface Traced {
  readonly known: Known;
  readonly args: readonly Expression[];
}

/** The result of `?:` on images or samplers. */
interface Choice {
  readonly condition: Expression;
  readonly whenTrue: Traced | Choice;
  readonly whenFalse: Traced | Choice;
}

type Argument = Expression | Traced | Choice;

function isChoice(argument: Argument): argument is Choice {
  return !('kind' in argument || 'known' in argument);
}

function isOpaque({ type }: { readonly type: Type }): boolean {
  return opaqueOf({ ir: type }) !== undefined;
}

function isImage(known: Known): known is BoundImage {
  return 'format' in known;
}

/** The parameters that take the place of one that is an image or a sampler. */
function parametersFor({ name, location }: Variable, known: Known): Variable[] {
  if (!isImage(known)) return [];
  const size: Variable = { name: `${name}_size`, type: vectorOf(scalars.int, 4), space: 'private', location };
  const { pointer } = known.storage;
  return pointer ? [size, { ...size, name, type: pointer }] : [size];
}

/** Rewrites the body of one copy of a function. */
class BodyBinder implements Mapper {
  #location: Location;

  constructor(
    private readonly binder: Binder,
    private readonly variables: Map<Variable, Traced | Choice>,
    location: Location,
  ) {
    this.#location = location;
  }

  block(block: Block): Block {
    return expand(block, (statement) => this.#statement(statement));
  }

  expression(node: Expression): Expression {
    if (node.kind !== 'call') return mapExpression(node, this);
    const call = (callee: FunctionDefinition, args: Expression[]): Expression => ({ ...node, callee, args });
    return this.#dispatch(node, this.#arguments(node), call, build.select);
  }

  place(node: Place): Place {
    if (isOpaque(node)) throw this.#misuse();
    return mapPlace(node, this);
  }

  #misuse(): SourceError {
    return new SourceError(this.#location, 'an image or a sampler can only be passed to a function');
  }

  #statement(node: Statement): Block {
    this.#location = node.location;
    if (node.kind === 'invoke') return this.#invoke(node);
    if (node.kind !== 'declare' || !isOpaque(node.variable)) return [mapStatement(node, this)];
    if (!node.value) throw new SourceError(node.location, 'an image or a sampler needs its value where it is declared');
    const kept: Statement[] = [];
    this.variables.set(node.variable, keepConditions(this.#trace(node.value), kept));
    return kept;
  }

  #invoke(node: Invoke): Block {
    const { result } = node;
    const given = this.#arguments(node);
    const branches = given.some(isChoice);
    const invoke = (callee: FunctionDefinition, args: Expression[]): Block => {
      if (!result || !branches) return [{ ...node, callee, args }];
      const own = temporary(result.name, result.type);
      return [{ ...node, callee, args, result: own }, set(result, build.read(own))];
    };
    const block = this.#dispatch(node, given, invoke, (...parts) => [ifStatement(...parts)]);
    return result && branches ? [declare(result), ...block] : block;
  }

  #arguments({ args }: Call | Invoke): Argument[] {
    return args.map((arg) => (isOpaque(arg) ? this.#trace(arg) : this.expression(arg)));
  }

  /** Makes a call for each way in which the choices among the arguments can go. */
  #dispatch<Result>(
    node: Call | Invoke,
    given: readonly Argument[],
    call: (callee: FunctionDefinition, args: Expression[]) => Result,
    choose: (condition: Expression, whenTrue: Result, whenFalse: Result) => Result,
  ): Result {
    const index = given.findIndex(isChoice);
    if (index >= 0) {
      const { condition, whenTrue, whenFalse } = given[index] as Choice;
      const arm = (chosen: Argument) => this.#dispatch(node, given.with(index, chosen), call, choose);
      this.binder.countVersion(node.location);
      return choose(condition, arm(whenTrue), arm(whenFalse));
    }
    const settled = given as readonly (Expression | Traced)[];
    const known = settled.flatMap((argument) => ('kind' in argument ? [] : argument.known));
    const args = settled.flatMap((argument) => ('kind' in argument ? argument : argument.args));
    return call(this.binder.version(node.callee, known, node.location), args);
  }

  /** `node` is an image, a sampler, or an integer that becomes a sampler. */
  #trace(node: Expression): Traced | Choice {
    switch (node.kind) {
      case 'construct':
        return this.#trace(node.parts[0]);
      case 'select': {
        const condition = this.expression(node.condition);
        return { condition, whenTrue: this.#trace(node.whenTrue), whenFalse: this.#trace(node.whenFalse) };
      }
      case 'constant': {
        const known = samplerOf(Number(node.value));
        if (known) return { known, args: [] };
        throw new SourceError(this.#location, 'this sampler combines address modes, and can have only one');
      }
    }
    if (!isOpaque(node)) throw new SourceError(this.#location, 'the flags of a sampler must be constant');
    const variable = node.kind === 'load' && node.place.kind === 'variable' ? node.place.variable : undefined;
    const traced = variable?.initializer ? this.#trace(variable.initializer) : variable && this.variables.get(variable);
    if (!traced) throw this.#misuse();
    return traced;
  }
}

/** Evaluates a choice's conditions now, by adding to `statements`, since they may change before the choice is used. */
function keepConditions(value: Traced | Choice, statements: Statement[]): Traced | Choice {
  if (!isChoice(value)) return value;
  const condition = temporary('condition', scalars.bool);
  statements.push(declare(condition, value.condition));
  const [whenTrue, whenFalse] = [value.whenTrue, value.whenFalse].map((arm) => keepConditions(arm, statements));
  return { condition: build.read(condition), whenTrue, whenFalse };
}

export class Binder {
  readonly #versions = new Map<FunctionDefinition, Map<string, FunctionDefinition>>();
  /** What rewrites each copy's body. They run one after another, so that the recursion is inside one at a time. */
  readonly #pending: (() => void)[] = [];
  #count = 0;

  constructor(private readonly routines: Routines) {}

  /** `known` has an entry for each of the kernel's parameters that is an image or a sampler. */
  kernel(kernel: FunctionDefinition, known: readonly Known[]): FunctionDefinition {
    const bound = this.version(kernel, known, kernel.location);
    for (const rewriteBody of this.#pending) rewriteBody();
    return bound;
  }

  version(original: FunctionDefinition, known: readonly Known[], call: Location): FunctionDefinition {
    if (known.length === 0 && !summarize(original).usesImages) return original;
    const key = known.map((each) => (isImage(each) ? each.name : samplerBits(each))).join();
    const versions = cached(this.#versions, original, () => new Map());
    return cached(versions, key, () => {
      this.countVersion(call);
      if (original.role !== 'builtin') return this.#copy(original, known);
      return this.routines.define(original, known[0] as BoundImage, known[1] as Required<Sampler> | undefined);
    });
  }

  countVersion(call: Location): void {
    if (++this.#count <= limits.imageVersions) return;
    const message = `functions are called with more than ${limits.imageVersions} combinations of images and samplers`;
    throw new SourceError(call, message);
  }

  #copy(original: FunctionDefinition, known: readonly Known[]): FunctionDefinition {
    const variables = new Map<Variable, Traced | Choice>();
    const parameters = original.parameters.flatMap((parameter) => {
      if (!isOpaque(parameter)) return parameter;
      const value = known[variables.size];
      const replacements = parametersFor(parameter, value);
      variables.set(parameter, { known: value, args: replacements.map(build.read) });
      return replacements;
    });
    const copy: Mutable<FunctionDefinition> = { ...original, parameters };
    this.#pending.push(() => {
      copy.body = new BodyBinder(this, variables, original.location).block(original.body);
    });
    return copy;
  }
}
