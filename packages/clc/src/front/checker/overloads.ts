/** Choosing between functions of one name. */
import { elementOf, isNumeric, type ScalarType, scalars, type Type } from '../../ir/index.js';
import { isInteger, type Value } from './c-types.js';
import { isNull, liesWithin } from './conversions.js';

const IMPOSSIBLE = Number.POSITIVE_INFINITY;
const SPLAT_COST = 100;
/** C lets a pointer stand for one to another type, as a `ushort*` often does in `vload_half`. It is the last resort. */
const OTHER_TARGET_COST = 1000;

/**
 * Conversions that keep the value cost least, then those that keep the kind of number. Integers alone choose `float`,
 * and beside a half, as in `clamp(h, 0, 1)`, they choose `half`.
 */
function scalarCost(from: ScalarType, to: ScalarType): number {
  if (from === to) return 0;
  if (from.family === 'float') {
    if (to.family !== 'float') return 20;
    if (to.size < from.size) return 5;
    return from === scalars.half ? to.size / 2 : 1;
  }
  if (to.family === 'float') return to === scalars.float ? 8 : to === scalars.half ? 8.5 : 9;
  if (to.size <= from.size || (from.family === 'signed' && to.family !== 'signed')) return 5;
  if (to === scalars.int) return 1;
  return from.family === to.family ? 2 : 3;
}

function conversionCost({ ir }: Value, to: Type): number {
  const from = ir.type;
  if (from === to) return 0;
  if (from.kind === 'scalar' && isNumeric(to)) {
    return scalarCost(from, elementOf(to)) + (to.kind === 'vector' ? SPLAT_COST : 0);
  }
  if (to.kind === 'struct' && to.opaque?.kind === 'sampler' && isInteger(from)) return 1;
  if (to.kind !== 'pointer') return IMPOSSIBLE;
  if (isNull(ir)) return to.space === 'private' ? 6 : 7;
  if (from.kind !== 'pointer' || !liesWithin(from.space, to.space)) return IMPOSSIBLE;
  const widening = from.space === to.space ? 0 : 1;
  if (from.target === to.target) return widening;
  return [from.target.kind, to.target.kind].includes('void') ? 2 + widening : OTHER_TARGET_COST + widening;
}

/** The candidates that need the mildest conversions: one if the call is clear, none if it is impossible. */
export function bestOverloads<T extends { readonly parameters: readonly Type[] }>(
  candidates: readonly T[],
  args: readonly Value[],
): T[] {
  let best: T[] = [];
  let lowest = IMPOSSIBLE;
  for (const candidate of candidates) {
    const { parameters } = candidate;
    if (parameters.length !== args.length) continue;
    let cost = 0;
    for (let index = 0; index < args.length; index++) cost += conversionCost(args[index], parameters[index]);
    if (cost === 0) return [candidate];
    if (cost < lowest) {
      best = [candidate];
      lowest = cost;
    } else if (cost === lowest && cost !== IMPOSSIBLE) {
      best.push(candidate);
    }
  }
  return best;
}
