/** Chooses how many items run side by side, from a rough count of the instructions that each choice takes. */

import { elementOf, lanesOf, type NumericType } from '../../../ir/index.js';
import { WIDTHS } from '../batching.js';
import type { Register, Step, Steps, Value } from '../flat/nodes.js';
import { bodiesOf, forEachValue } from '../flat/walk.js';
import type { Uniformity } from './uniformity.js';

/** How often a loop is taken to repeat. */
const TRIPS = 8;

/** Wider batches hide latency and share the scalar work, until their values no longer fit the processor's registers. */
const MAX_VECTORS_IN_USE = 32;

/** Large code takes too long to compile. Past `plenty` a batch is made narrower, and past `most` items run singly. */
const VECTOR_INSTRUCTIONS = { plenty: 3000, most: 12_000 };

const laneBytes = (type: NumericType) => Math.max(elementOf(type).size, 4);

/** The vectors that hold a value for four items. */
const wideParts = (type: NumericType) => (lanesOf(type) * laneBytes(type)) / 4;

/** The scalars or vectors that hold a value for one item. */
const singleParts = (type: NumericType) => Math.ceil((lanesOf(type) * laneBytes(type)) / 16);

/** In instructions: for one item, and for four side by side. */
type Cost = readonly [single: number, wide: number];

const FREE: Cost = [0, 0];

function costOfAccess(type: NumericType, address: Value, uniformity: Uniformity): Cost {
  const stride = uniformity.strideOf(address);
  const isSingle = stride === 0 || (stride === type.size && type.kind === 'scalar');
  return [singleParts(type), isSingle ? wideParts(type) : 4 * singleParts(type) + 4 * wideParts(type)];
}

function costOfStep(step: Step, uniformity: Uniformity): Cost {
  if (step.kind === 'call' || step.kind === 'atomic') return [10, 40 + 4 * step.args.length];
  if (step.kind === 'if') return [1, uniformity.varies(step.args[0]) ? 4 : 1];
  return step.kind === 'store' ? costOfAccess(step.args[1].type, step.args[0], uniformity) : FREE;
}

function costOfValue(value: Value, uniformity: Uniformity): Cost {
  if (value.kind === 'register' || value.kind === 'constant') return FREE;
  if (value.kind === 'memory') return costOfAccess(value.type, value.address, uniformity);
  const single = singleParts(value.type);
  if (!uniformity.varies(value)) return [single, single];
  const onlyRenames = value.kind === 'swizzle' || value.kind === 'splat' || value.kind === 'construct';
  return [single, onlyRenames ? 0 : wideParts(value.type)];
}

/** The vectors, for four items, that the steps of a loop's body read and do not make themselves. */
function carriedBy(body: Steps, uniformity: Uniformity): number {
  const carried = new Set<Register>();
  for (const step of body) {
    forEachValue(step, (value) => {
      if (value.kind === 'register' && uniformity.varies(value)) carried.add(value);
    });
  }
  for (const step of body) if (step.kind === 'set' && !step.target.mutable) carried.delete(step.target);
  return [...carried].reduce((sum, { type }) => sum + wideParts(type), 0);
}

/** `uniformity` is that of any width but 1. */
export function chooseWidth(regions: readonly Steps[], uniformity: Uniformity): number {
  // All for four items.
  const time = { single: 0, wide: 0 };
  let instructions = 0;
  let vectorsInUse = 0;

  function add([single, wide]: Cost, weight: number): void {
    time.single += 4 * weight * single;
    time.wide += weight * wide;
    instructions += wide;
  }

  function walk(steps: Steps, weight: number): void {
    for (const step of steps) {
      add(costOfStep(step, uniformity), weight);
      if (step.kind === 'loop') vectorsInUse = Math.max(vectorsInUse, carriedBy(step.body, uniformity));
      forEachValue(step, (value) => {
        add(costOfValue(value, uniformity), weight);
        // An operation needs room for two operands and a result.
        if (uniformity.varies(value)) vectorsInUse = Math.max(vectorsInUse, 3 * wideParts(value.type));
      });
      for (const body of bodiesOf(step)) walk(body, step.kind === 'loop' ? weight * TRIPS : weight);
    }
  }

  for (const steps of regions) walk(steps, 1);
  if (time.wide >= time.single || instructions > VECTOR_INSTRUCTIONS.most) return 1;
  const fits = (quads: number) =>
    quads * vectorsInUse <= MAX_VECTORS_IN_USE && quads * instructions <= VECTOR_INSTRUCTIONS.plenty;
  return WIDTHS.find((width) => fits(width / 4)) ?? 4;
}
