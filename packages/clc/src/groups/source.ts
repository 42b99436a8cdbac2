/** Puts together the OpenCL C of some group functions, each after all that it calls. */
import { elementOf, type NumericType, scalars } from '../ir/index.js';
import type { Exchange } from './exchange.js';
import { findGroupFunction, findGroupHelper, type GroupFunction } from './functions.js';

/** A function, with what `T` stands for if it has a `T`. */
export interface GroupCall {
  readonly name: string;
  readonly type?: NumericType | undefined;
}

export function hasValueType({ parameters }: GroupFunction): boolean {
  return parameters.startsWith('T ');
}

function functionNamed(name: string, exchange: Exchange): GroupFunction {
  const known = findGroupFunction(name) ?? findGroupHelper(name);
  if (known) return known;
  const [result, parameters, body] = exchange.helpers[name];
  return { result, parameters, body: () => body };
}

/** `specifiers` go before each function. */
export function groupSource(calls: Iterable<GroupCall>, exchange: Exchange, specifiers: string): string {
  const written = new Set<string>();
  const texts = [exchange.declarations];

  function add(name: string, callersType: NumericType | undefined): void {
    const each = functionNamed(name, exchange);
    // A caller that has no `T` of its own passes an `int`.
    const type = (hasValueType(each) && callersType) || scalars.int;
    const key = `${name} ${type.name}`;
    if (written.has(key)) return;
    written.add(key);
    const body = each.body(exchange, type);
    for (const [, callee] of body.matchAll(/\bkp_(\w+)\(/g)) add(callee, elementOf(type));
    const text = `${specifiers} ${each.result} kp_${name}(${each.parameters || 'void'}) {\n${body}\n}`;
    texts.push(text.replace(/\bT\b/g, type.name));
  }

  for (const { name, type } of calls) add(name, type);
  return texts.join('\n');
}
