import type { ComputeBuffer } from '@kernelport/core';
import { checkBuffer, checkKeys, checkType } from './checks.js';
import { checkArithmetic, ELEMENTS, type NumberArray, WORD_TYPES } from './elements.js';
import { reduceSource } from './kernels/reduce.js';
import { type Monoid, monoidOf, type Operator } from './operator.js';
import { canRun, isSerial } from './runtime/devices.js';
import { Job, PLACEMENT_OPTIONS, type Placement } from './runtime/job.js';
import type { Defines, Kernels, Tunable } from './runtime/workshop.js';

/** Options of `reduce`. */
export interface ReduceOptions extends Placement {
  /** By default, the sum. */
  readonly op?: Operator;
}

/** A group's items, and how many quads of elements each one takes. */
export type Shape = { readonly group: number; readonly quads: number };

const SERIAL: readonly Shape[] = [4096, 1024, 16384].map((quads) => ({ group: 1, quads }));
const PARALLEL: readonly Shape[] = [512, 256, 1024].flatMap((group) =>
  [64, 32, 128].map((quads) => ({ group, quads })),
);
/** Consecutive elements for each item are slow to load on a GPU, unless they are few. */
const ORDERED_QUADS = 4;
const MAX_HOST_TOTALS = 2048;

export const reduceTuning: Tunable<Shape> = {
  name: 'kernelport/reduce',
  candidates: ({ device }) =>
    isSerial(device) ? SERIAL : [...PARALLEL.filter(({ group }) => canRun(device, group, 0)), SERIAL[0]],
};

export function monoidDefines(job: Job, { element, expression, onHost }: Monoid, group: number): Defines {
  const PTX = Number(job.ptx && element.bits === 32);
  return { T: element.name, COMBINE: expression, COMMUTATIVE: Number(onHost !== undefined), GROUP: group, PTX };
}

/** Gives the total of each group's span of the input, in scratch memory. */
export function reduceSpans(
  job: Job,
  kernels: Kernels,
  input: ComputeBuffer,
  monoid: Monoid,
  shape: Shape,
): ComputeBuffer {
  const span = shape.group * shape.quads * 4;
  const totals = job.scratch(monoid.element.name, Math.ceil(input.length / span));
  for (const [piece, start] of job.pieces(input)) {
    const args = [piece, piece.length, span, monoid.identity, totals, start / span];
    job.launch(kernels.reduce_spans, args, Math.ceil(piece.length / span), shape.group);
  }
  return totals;
}

/** Reduces until one total is left, or as many as the host can finish sooner than another launch would. */
async function queueTotals(job: Job, input: ComputeBuffer, monoid: Monoid): Promise<ComputeBuffer> {
  if (input.length === 0) {
    const identity = job.scratch(monoid.element.name, 1);
    identity.fill(monoid.identity, job.place);
    return identity;
  }
  const { group, quads } = await job.settings(reduceTuning);
  const shape = { group, quads: monoid.onHost || group === 1 ? quads : ORDERED_QUADS };
  const kernels = await job.build({ name: 'reduce', source: reduceSource, defines: monoidDefines(job, monoid, group) });
  let totals = job.aligned(input);
  do totals = reduceSpans(job, kernels, totals, monoid, shape);
  while (totals.length > (monoid.onHost ? MAX_HOST_TOTALS : 1));
  return totals;
}

/** Combines all elements into one. An empty buffer gives the operator's identity. */
export async function reduce<T extends NumberArray>(
  buffer: ComputeBuffer<T>,
  options: ReduceOptions = {},
): Promise<T[number]> {
  const subject = 'The input of reduce';
  const element = ELEMENTS[checkType(checkBuffer(buffer, subject), WORD_TYPES, subject)];
  checkKeys(options, ['op', ...PLACEMENT_OPTIONS], 'reduce');
  const monoid = monoidOf(options.op ?? 'sum', element);
  const job = new Job(buffer, options);
  checkArithmetic(element, job.device, 'reduce');

  // The read is wrapped so that later calls need not wait for it.
  const { reading } = await job.run(async () => ({
    reading: (await queueTotals(job, buffer, monoid)).read(job.place),
  }));
  const totals = (await reading) as Float64Array;
  // Storing the result wraps or rounds it to the elements' type.
  if (monoid.onHost) totals[0] = totals.reduce(monoid.onHost);
  return totals[0];
}
