/**
 * The built-in functions that WebAssembly does more directly than the library. The library's versions guard against
 * shader compilers that reorder arithmetic or assume that nothing is NaN, and WebAssembly does neither.
 */
import { type FunctionDefinition, scalars } from '../../../ir/index.js';
import type { Builder } from '../flat/builder.js';
import type { Value } from '../flat/nodes.js';
import { compare, convert, extremum, select } from '../flat/values.js';

function isNumber(value: Value): boolean {
  const scalar = value.kind === 'splat' ? value.operand : value;
  return scalar.kind === 'constant' && !Number.isNaN(scalar.value);
}

/** `min` and `max` give their first operand if either is NaN. */
function ignoringNaN(operator: 'min' | 'max', [x, y]: readonly Value[]): Value {
  if (isNumber(x)) return extremum(operator, x, y);
  if (isNumber(y)) return extremum(operator, y, x);
  return select(compare('!=', x, x), y, extremum(operator, x, y));
}

const NATIVES: ReadonlyMap<string, (args: readonly Value[]) => Value> = new Map([
  ['__fence', ([x]) => x],
  ['isnan', ([x]) => (x.type.kind === 'vector' ? compare('!=', x, x) : convert(scalars.int, compare('!=', x, x)))],
  ['fmin', (args) => ignoringNaN('min', args)],
  ['fmax', (args) => ignoringNaN('max', args)],
]);

/** The value of a call, if there is a shorter way to it than the library's. */
export function nativeForm(
  builder: Builder,
  { role, name }: FunctionDefinition,
  args: readonly Value[],
): Value | undefined {
  const applies = role === 'builtin' && args.every(({ type }) => type === args[0].type);
  return applies ? NATIVES.get(name)?.(args.map((arg) => builder.keep(arg))) : undefined;
}
