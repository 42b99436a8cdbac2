/** Constructors for the statements and functions that passes make up, and a few helpers that they all use. */
import { constant, variablePlace } from '../ir/build.js';
import {
  type Block,
  blocksOf,
  type Expression,
  type FunctionDefinition,
  type Location,
  libraryFile,
  type Place,
  type Statement,
  scalars,
  type Type,
  type Variable,
} from '../ir/index.js';

/** The location of code that is in no file. */
export const generated: Location = { file: libraryFile, line: 0, column: 0 };

export function uint(value: number): Expression {
  return constant(scalars.uint, value);
}

export function construct(type: Type, parts: readonly Expression[]): Expression {
  return parts.length === 1 && parts[0].type === type ? parts[0] : { kind: 'construct', type, parts };
}

export function call(callee: FunctionDefinition, args: readonly Expression[]): Expression {
  return { kind: 'call', type: callee.result, callee, args, location: generated };
}

export function temporary(name: string, type: Type): Variable {
  return { name, type, space: 'private', location: generated };
}

/** Another variable that stands for this one, without its initializer. */
export function retyped({ name, space, location }: Variable, type: Type): Variable {
  return { name, type, space, location };
}

export function declare(variable: Variable, value?: Expression): Statement {
  return { kind: 'declare', variable, value, location: generated };
}

export function assign(place: Place, value: Expression): Statement {
  return { kind: 'assign', place, value, location: generated };
}

export function set(variable: Variable, value: Expression): Statement {
  return assign(variablePlace(variable), value);
}

export function invoke(callee: FunctionDefinition, args: readonly Expression[], result?: Variable): Statement {
  return { kind: 'invoke', callee, args, result, location: generated };
}

export function ifStatement(condition: Expression, whenTrue: Block, whenFalse: Block = []): Statement {
  return { kind: 'if', condition, whenTrue, whenFalse, location: generated };
}

export function loopStatement(body: Block, before?: Expression, step: Block = []): Statement {
  return { kind: 'loop', before, body, step, location: generated };
}

export const breakStatement: Statement = { kind: 'break', location: generated };

export function returnStatement(value?: Expression): Statement {
  return { kind: 'return', value, location: generated };
}

export function define(name: string, parameters: readonly Variable[], result: Type, body: Block): FunctionDefinition {
  return { name, role: 'helper', parameters, result, body, pure: false, location: generated };
}

/** A function that the target supplies, and which so has no body. */
export function native(name: string, result: Type): FunctionDefinition {
  return { ...define(name, [], result, []), role: 'builtin' };
}

/** Visits every statement at any depth, without the cost of visiting expressions. */
export function eachStatement(block: Block, visit: (statement: Statement) => void): void {
  for (let i = 0; i < block.length; i++) {
    visit(block[i]);
    const blocks = blocksOf(block[i]);
    for (let k = 0; k < blocks.length; k++) eachStatement(blocks[k], visit);
  }
}

/** Like `flatMap`, which is slow in V8, but gives the block itself if nothing changed. */
export function expand(block: Block, replace: (statement: Statement, index: number) => Block): Block {
  let result: Statement[] | undefined;
  for (let i = 0; i < block.length; i++) {
    const replacement = replace(block[i], i);
    if (!result && replacement.length === 1 && replacement[0] === block[i]) continue;
    result ??= block.slice(0, i);
    for (let k = 0; k < replacement.length; k++) result.push(replacement[k]);
  }
  return result ?? block;
}

/** The value under `key`, made on first use. */
export function cached<K, V>(
  cache: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  make: (key: K) => NoInfer<V>,
): V {
  let value = cache.get(key);
  if (value === undefined) {
    value = make(key);
    cache.set(key, value);
  }
  return value;
}

/** `length` numbers, counting up from `start`. */
export function range(length: number, start = 0): number[] {
  const numbers: number[] = [];
  for (let i = 0; i < length; i++) numbers.push(start + i);
  return numbers;
}
