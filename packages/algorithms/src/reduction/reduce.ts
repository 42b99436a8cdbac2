import { ArgumentError, type ComputeBuffer } from '@kernelport/core';
import { checkApart, checkBuffer, checkFits, checkKeys, checkOut, checkType, describe } from '../checks.js';
import { checkArithmetic, ELEMENTS, type NumberArray, type ScalarBuffer, WORD_TYPES } from '../elements.js';
import { type Monoid, monoidOf, type Operator } from '../operator.js';
import { checkShape } from '../rearranging/shape.js';
import { ALGORITHM_OPTIONS, type AlgorithmOptions, Call, rejectingMistakes } from '../runtime/call.js';
import { queueAxis } from './axis.js';
import { piecesOf, planReduce, queuePass, runReduction } from './passes.js';

/** Options of `reduce`. */
export interface ReduceOptions extends AlgorithmOptions {
  /** By default, the sum. */
  readonly op?: Operator;
}

/** Options of `reduce` along an axis of a matrix. */
export interface AxisOptions<T extends NumberArray = NumberArray> extends ReduceOptions {
  /** The matrix is stored row by row. */
  readonly shape: readonly [rows: number, columns: number];
  /** The axis that is reduced away, as in NumPy: 0 or -2 gives a result for each column, and 1 or -1 for each row. */
  readonly axis: 0 | 1 | -1 | -2;
  /** Where the results go. By default, a new buffer. */
  readonly out?: ComputeBuffer<T>;
}

const SUBJECT = 'The input of reduce';
const OPTIONS = ['op', 'out', 'shape', 'axis', ...ALGORITHM_OPTIONS];
const MAX_MATRIX_LENGTH = 2 ** 31;

function checkOutput(out: ComputeBuffer | undefined, length: number, input: ComputeBuffer, { element }: Monoid): void {
  if (out === undefined) return;
  checkOut(out, element.name, length, input);
  checkApart(out, input, 'out and the input of reduce');
}

function checkAxis(axis: unknown): 0 | 1 {
  if (axis === 0 || axis === -2) return 0;
  if (axis === 1 || axis === -1) return 1;
  throw new ArgumentError(`axis must be 0, for a result for each column, or 1, for each row; got ${describe(axis)}`);
}

function reduceAxis(
  call: Call,
  monoid: Monoid,
  buffer: ComputeBuffer,
  options: Partial<AxisOptions>,
): Promise<ComputeBuffer> {
  if (options.shape === undefined) throw new ArgumentError('reduce along an axis needs a shape, [rows, columns]');
  const [rows, columns] = checkShape(options.shape, buffer.length);
  const axis = checkAxis(options.axis);
  const { out } = options;
  const count = axis === 0 ? columns : rows;
  checkOutput(out, count, buffer, monoid);
  checkFits(buffer, call.device, MAX_MATRIX_LENGTH, SUBJECT);
  return call.enqueue({ reads: [buffer], overwrites: out && [out] }, async (job) => {
    const totals = out ? job.view(out) : job.scratch(monoid.element.name, count);
    if (buffer.length === 0) totals.fill(monoid.identity, job.options);
    else await queueAxis(job, monoid, { buffer: job.view(buffer), rows, columns }, axis, totals);
    return out ?? job.keep(totals);
  });
}

/** Combines each column or each row of a matrix. Resolves to the buffer of results once the work is queued. */
export function reduce<T extends NumberArray>(
  buffer: ScalarBuffer<T>,
  options: AxisOptions<T>,
): Promise<ComputeBuffer<T>>;
/** Combines all elements into the one element of `out`, on the device. Resolves to `out` once the work is queued. */
export function reduce<T extends NumberArray>(
  buffer: ScalarBuffer<T>,
  options: ReduceOptions & { readonly out: ComputeBuffer<T> },
): Promise<ComputeBuffer<T>>;
/** Combines all elements into one value. An empty buffer gives the operator's identity. */
export function reduce<T extends NumberArray>(buffer: ScalarBuffer<T>, options?: ReduceOptions): Promise<T[number]>;
export function reduce(
  buffer: ComputeBuffer,
  options: Partial<AxisOptions> = {},
): Promise<ComputeBuffer | number | bigint> {
  return rejectingMistakes<ComputeBuffer | number | bigint>(options, () => {
    const element = ELEMENTS[checkType(checkBuffer(buffer, SUBJECT), WORD_TYPES, SUBJECT)];
    checkKeys(options, OPTIONS, 'reduce');
    const { op = 'sum', out, shape, axis } = options;
    const monoid = monoidOf(op, element);
    const call = new Call('reduce', buffer, options);
    checkArithmetic(element, call.device, 'reduce');
    if (shape !== undefined || axis !== undefined) return reduceAxis(call, monoid, buffer, options);
    checkOutput(out, 1, buffer, monoid);
    return runReduction(call, monoid, [buffer], out, async (job, total) =>
      queuePass(job, await planReduce(job, monoid), piecesOf(job, job.view(buffer)), total),
    );
  });
}
