/** The passes that reduce many terms to one. The first may compute its terms, as that of `mapReduce` does. */
import type { Argument, ComputeBuffer } from '@kernelport/core';
import { ignore } from '../checks.js';
import { groupScanSource } from '../group-kernels.js';
import type { Monoid } from '../operator.js';
import type { Call } from '../runtime/call.js';
import type { Kernels, ProgramSpec, Tunable } from '../runtime/device-cache.js';
import { canRun, isSerial } from '../runtime/devices.js';
import type { Job } from '../runtime/job.js';
import { buildWithMonoid, isCommutative, monoidKey } from './monoid-program.js';
import { bufferTermsSource, spansSource } from './reduce-kernels.js';

/** A group's items, and how many quads of elements each one takes. */
export type Shape = { readonly group: number; readonly quads: number };

export const spanOf = ({ group, quads }: Shape): number => group * quads * 4;

interface Plan {
  readonly kernels: Kernels;
  readonly monoid: Monoid;
  readonly shape: Shape;
}

/** For each launch, the arguments that the terms come from and how many terms they give. */
type Pieces = [inputs: readonly Argument[], length: number][];

const SERIAL: readonly Shape[] = [4096, 1024, 16384].map((quads) => ({ group: 1, quads }));
const QUADS = [32, 8, 16, 64];
/** Consecutive elements for each item are slow to load on a GPU, unless they are few. */
const ORDERED_QUADS = 4;
const MAX_LONE_QUADS = 64;
const MAX_HOST_TOTALS = 1024;
const BUFFER_TERMS: ProgramSpec = { name: 'reduce', source: bufferTermsSource, defines: {} };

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

/** Plans a reduction of a buffer, or of the terms that another program computes. `key` tells that from all others. */
export async function planReduce(job: Job, monoid: Monoid, terms = BUFFER_TERMS, key = ''): Promise<Plan> {
  const { kernels, shape } = await job.plan(reduceTuning, `${key} ${monoidKey(monoid)}`, async ({ group, quads }) => {
    const source = groupScanSource + terms.source + spansSource;
    const kernels = await buildWithMonoid(job, monoid, group, { ...terms, source });
    return { kernels, shape: { group, quads: isCommutative(monoid) || group === 1 ? quads : ORDERED_QUADS } };
  });
  return { kernels, monoid, shape };
}

/** Writes the total of each group's span of the terms. */
export function reduceSpans(job: Job, { kernels, monoid, shape }: Plan, pieces: Pieces, totals: ComputeBuffer): void {
  const span = spanOf(shape);
  let firstSpan = 0;
  for (const [inputs, length] of pieces) {
    const spans = Math.ceil(length / span);
    job.launch(kernels.reduce_spans, [...inputs, length, span, monoid.identity, totals, firstSpan], spans, shape.group);
    firstSpan += spans;
  }
}

export function piecesOf(job: Job, input: ComputeBuffer): Pieces {
  const pieces: Pieces = [];
  for (const [piece] of job.pieces(job.aligned(input))) pieces.push([[piece], piece.length]);
  return pieces;
}

/** A few more loads for each item cost less than another launch. */
function inOneGroup(plan: Plan, length: number): Plan {
  const { kernels, monoid, shape } = plan;
  const quads = Math.ceil(length / shape.group / 4);
  const isWorthIt = quads > shape.quads && quads <= MAX_LONE_QUADS && isCommutative(monoid);
  return isWorthIt ? { kernels, monoid, shape: { group: shape.group, quads } } : plan;
}

/** Gives the totals of the spans, in order. If there is only one, and an `out`, it goes there. */
export function queuePass(job: Job, given: Plan, pieces: Pieces, out: ComputeBuffer | undefined): ComputeBuffer {
  const { element, identity } = given.monoid;
  const plan = pieces.length === 1 ? inOneGroup(given, pieces[0][1]) : given;
  const span = spanOf(plan.shape);
  const count = pieces.reduce((sum, [, length]) => sum + Math.ceil(length / span), 0);
  const totals = count <= 1 && out ? out : job.scratch(element.name, Math.max(1, count));
  if (count === 0) totals.fill(identity, job.options);
  else reduceSpans(job, plan, pieces, totals);
  return totals;
}

/** Queues a reduction's first pass, as `queuePass` does. */
type FirstPass = (job: Job, out: ComputeBuffer | undefined) => Promise<ComputeBuffer>;

/** Reduces to one total in `out`. Without that, it stops once the host can finish sooner than another launch would. */
async function queueTotals(job: Job, monoid: Monoid, first: FirstPass, out?: ComputeBuffer): Promise<ComputeBuffer> {
  let totals = await first(job, out);
  while (out ? totals !== out : totals.length > (monoid.onHost ? MAX_HOST_TOTALS : 1)) {
    totals = queuePass(job, await planReduce(job, monoid), piecesOf(job, totals), out);
  }
  return totals;
}

async function reduceToValue(
  call: Call,
  monoid: Monoid,
  reads: readonly ComputeBuffer[],
  first: FirstPass,
): Promise<number | bigint> {
  // The read is wrapped so that later commands need not wait for it.
  const { reading } = await call.enqueue({ reads }, async (job) => {
    const reading = (await queueTotals(job, monoid, first)).read(job.options);
    // If the call fails first, that is the failure to report.
    reading.catch(ignore);
    return { reading };
  });
  const totals = (await reading) as Float64Array;
  // Storing the result wraps or rounds it to the elements' type.
  if (monoid.onHost) totals[0] = totals.reduce(monoid.onHost);
  return totals[0];
}

/** Enqueues a reduction, which resolves to `out`, or without one to its value. */
export function runReduction(
  call: Call,
  monoid: Monoid,
  reads: readonly ComputeBuffer[],
  out: ComputeBuffer | undefined,
  first: FirstPass,
): Promise<ComputeBuffer | number | bigint> {
  if (out === undefined) return reduceToValue(call, monoid, reads, first);
  return call.enqueue({ reads, overwrites: [out] }, async (job) => {
    await queueTotals(job, monoid, first, job.view(out));
    return out;
  });
}
