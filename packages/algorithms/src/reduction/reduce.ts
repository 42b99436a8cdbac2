import type { ComputeBuffer } from '@kernelport/core';
import { checkApart, checkBuffer, checkKeys, checkOut, checkType, ignore } from '../checks.js';
import { checkArithmetic, ELEMENTS, type NumberArray, type ScalarBuffer, WORD_TYPES } from '../elements.js';
import { type Monoid, monoidOf, type Operator } from '../operator.js';
import { ALGORITHM_OPTIONS, type AlgorithmOptions, Call, rejectingMistakes } from '../runtime/call.js';
import type { Defines, Kernels, Tunable } from '../runtime/device-cache.js';
import { canRun, isSerial } from '../runtime/devices.js';
import type { Job } from '../runtime/job.js';
import { reduceSource } from './reduce-kernels.js';

/** Options of `reduce`. */
export interface ReduceOptions extends AlgorithmOptions {
  /** By default, the sum. */
  readonly op?: Operator;
}

/** A group's items, and how many quads of elements each one takes. */
export type Shape = { readonly group: number; readonly quads: number };

export const spanOf = ({ group, quads }: Shape): number => group * quads * 4;

interface Plan {
  readonly kernels: Kernels;
  readonly monoid: Monoid;
  readonly shape: Shape;
}

const SERIAL: readonly Shape[] = [4096, 1024, 16384].map((quads) => ({ group: 1, quads }));
const QUADS = [32, 8, 16, 64];
/** Consecutive elements for each item are slow to load on a GPU, unless they are few. */
const ORDERED_QUADS = 4;
const MAX_HOST_TOTALS = 1024;

export const reduceTuning: Tunable<Shape> = {
  name: 'kernelport/reduce',
  groupOf: ({ group }) => group,
  candidates({ device, ptx }) {
    if (isSerial(device)) return SERIAL;
    // Shuffles make a large group's last steps cheap.
    const groups = (ptx ? [512, 256] : [256, 512]).filter((group) => canRun(device, group, 0));
    return [...groups.flatMap((group) => QUADS.map((quads) => ({ group, quads }))), SERIAL[0]];
  },
};

export function monoidDefines(job: Job, { element, expression, onHost }: Monoid, group: number): Defines {
  const PTX = Number(job.ptx && element.bits === 32);
  return { T: element.name, COMBINE: expression, COMMUTATIVE: Number(onHost !== undefined), GROUP: group, PTX };
}

/** Tells apart the monoids that `monoidDefines` does. */
export const monoidKey = ({ element, expression, onHost }: Monoid): string =>
  `${element.name} ${!onHost} ${expression}`;

/** Writes the total of each group's span of the input. */
export function reduceSpans(
  job: Job,
  { kernels, monoid, shape }: Plan,
  input: ComputeBuffer,
  totals: ComputeBuffer,
): void {
  const span = spanOf(shape);
  for (const [piece, start] of job.pieces(input)) {
    const args = [piece, piece.length, span, monoid.identity, totals, start / span];
    job.launch(kernels.reduce_spans, args, Math.ceil(piece.length / span), shape.group);
  }
}

async function planReduce(job: Job, monoid: Monoid): Promise<Plan> {
  const { kernels, shape } = await job.plan(reduceTuning, monoidKey(monoid), async ({ group, quads }) => {
    const kernels = await job.build({
      name: 'reduce',
      source: reduceSource,
      defines: monoidDefines(job, monoid, group),
    });
    return { kernels, shape: { group, quads: monoid.onHost || group === 1 ? quads : ORDERED_QUADS } };
  });
  return { kernels, monoid, shape };
}

/** Reduces to one total in `out`. Without that, it stops once the host can finish sooner than another launch would. */
function queueTotals(job: Job, plan: Plan, input: ComputeBuffer, out: ComputeBuffer | undefined): ComputeBuffer {
  const { element, identity, onHost } = plan.monoid;
  const count = Math.max(1, Math.ceil(input.length / spanOf(plan.shape)));
  const isLast = count <= (onHost && !out ? MAX_HOST_TOTALS : 1);
  const totals = isLast && out ? out : job.scratch(element.name, count);
  if (input.length === 0) totals.fill(identity, job.options);
  else reduceSpans(job, plan, job.aligned(input), totals);
  return isLast ? totals : queueTotals(job, plan, totals, out);
}

async function reduceToValue(call: Call, monoid: Monoid, buffer: ComputeBuffer): Promise<number | bigint> {
  // The read is wrapped so that later commands need not wait for it.
  const { reading } = await call.enqueue({ reads: [buffer] }, async (job) => {
    const reading = queueTotals(job, await planReduce(job, monoid), job.view(buffer), undefined).read(job.options);
    // If the call fails first, that is the failure to report.
    reading.catch(ignore);
    return { reading };
  });
  const totals = (await reading) as Float64Array;
  // Storing the result wraps or rounds it to the elements' type.
  if (monoid.onHost) totals[0] = totals.reduce(monoid.onHost);
  return totals[0];
}

/** Combines all elements into the one element of `out`, on the device. Resolves to `out` once the work is queued. */
export function reduce<T extends NumberArray>(
  buffer: ScalarBuffer<T>,
  options: ReduceOptions & { readonly out: ComputeBuffer<T> },
): Promise<ComputeBuffer<T>>;
/** Combines all elements into one value. An empty buffer gives the operator's identity. */
export function reduce<T extends NumberArray>(buffer: ScalarBuffer<T>, options?: ReduceOptions): Promise<T[number]>;
export function reduce(
  buffer: ComputeBuffer,
  options: ReduceOptions & { readonly out?: ComputeBuffer } = {},
): Promise<ComputeBuffer | number | bigint> {
  return rejectingMistakes<ComputeBuffer | number | bigint>(options, () => {
    const subject = 'The input of reduce';
    const element = ELEMENTS[checkType(checkBuffer(buffer, subject), WORD_TYPES, subject)];
    checkKeys(options, ['op', 'out', ...ALGORITHM_OPTIONS], 'reduce');
    const { op = 'sum', out } = options;
    const monoid = monoidOf(op, element);
    const call = new Call('reduce', buffer, options);
    checkArithmetic(element, call.device, 'reduce');
    if (out === undefined) return reduceToValue(call, monoid, buffer);
    checkOut(out, element.name, 1, buffer);
    checkApart(out, buffer, 'out and the input of reduce');
    return call.enqueue({ reads: [buffer], overwrites: [out] }, async (job) => {
      queueTotals(job, await planReduce(job, monoid), job.view(buffer), job.view(out));
      return out;
    });
  });
}
