/** Chooses how many items run side by side, from a rough count of the instructions that each choice takes. */
import { elementOf, lanesOf, type NumericType } from '../../../ir/index.js';
import type { Register, Step, Steps, Value } from '../flat/nodes.js';
import { argsOf, bodiesOf, forEachValue } from '../flat/walk.js';
import type { Uniformity } from './uniformity.js';

/** The widths that kernels are compiled for: one, two or four vectors of 32-bit lanes. */
export const WIDTHS = [16, 8, 4] as const;

/** How often a loop is taken to repeat. */
const TRIPS = 8;

/** Wider batches hide latency and share the scalar work, until their values no longer fit the processor's registers. */
const MAX_VECTORS_IN_USE = 32;

/** Beyond the first a batch is made narrower, and beyond the second not made at all: compiling would take too long. */
const VECTOR_INSTRUCTIONS = { plenty: 3000, most: 12_000 };

const laneBytes = (type: NumericType) => Math.max(elementOf(type).size, 4);

/** The vectors that hold a value for four items. */
const wideParts = (type: NumericType) => (lanesOf(type) * laneBytes(type)) / 4;

/** The scalars or vectors that hold a value for one item. */
const singleParts = (type: NumericType) => Math.ceil((lanesOf(type) * laneBytes(type)) / 16);

/** What a node costs for one item, and for four side by side. */
function costOf(node: Step | Value, uniformity: Uniformity): [single: number, wide: number] {
  const args = argsOf(node);
  if (node.kind === 'call' || node.kind === 'atomic') return [10, 40 + 4 * args.length];
  if (node.kind === 'if') return [1, uniformity.varies(args[0]) ? 4 : 1];
  if (node.kind === 'load' || node.kind === 'store') {
    const type = node.kind === 'load' ? node.type : args[1].type;
    const stride = uniformity.strideOf(args[0]);
    const isSingle = stride === 0 || (stride === type.size && type.kind === 'scalar');
    return [singleParts(type), isSingle ? wideParts(type) : 4 * singleParts(type) + 4 * wideParts(type)];
  }
  if (node.kind === 'register' || node.kind === 'constant' || !('type' in node)) return [0, 0];
  const single = singleParts(node.type);
  if (!uniformity.varies(node)) return [single, single];
  return [
    single,
    node.kind === 'swizzle' || node.kind === 'splat' || node.kind === 'construct' ? 0 : wideParts(node.type),
  ];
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

  function add(node: Step | Value, weight: number): void {
    const [single, wide] = costOf(node, uniformity);
    time.single += 4 * weight * single;
    time.wide += weight * wide;
    instructions += wide;
    if (node.kind === 'loop') vectorsInUse = Math.max(vectorsInUse, carriedBy(node.body, uniformity));
    // An operation needs room for two operands and a result.
    if ('type' in node && uniformity.varies(node)) vectorsInUse = Math.max(vectorsInUse, 3 * wideParts(node.type));
  }

  function walk(steps: Steps, weight: number): void {
    for (const step of steps) {
      add(step, weight);
      forEachValue(step, (value) => add(value, weight));
      for (const body of bodiesOf(step)) walk(body, step.kind === 'loop' ? weight * TRIPS : weight);
    }
  }

  for (const steps of regions) walk(steps, 1);
  if (time.wide >= time.single || instructions > VECTOR_INSTRUCTIONS.most) return 1;
  const fits = (quads: number) =>
    quads * vectorsInUse <= MAX_VECTORS_IN_USE && quads * instructions <= VECTOR_INSTRUCTIONS.plenty;
  return WIDTHS.find((width) => fits(width / 4)) ?? 4;
}
