import type { ComputeBuffer } from '@kernelport/core';
import { checkApart, checkBuffer, checkKeys, checkOut, checkType } from '../checks.js';
import { checkArithmetic, ELEMENTS, type NumberArray, type ScalarBuffer, WORD_TYPES } from '../elements.js';
import { monoidOf, type Operator } from '../operator.js';
import { ALGORITHM_OPTIONS, type AlgorithmOptions, Call, rejectingMistakes } from '../runtime/call.js';
import { piecesOf, planReduce, queuePass, runReduction } from './passes.js';

export { monoidDefines } from './monoid-program.js';
export { reduceTuning } from './passes.js';

/** Options of `reduce`. */
export interface ReduceOptions extends AlgorithmOptions {
  /** By default, the sum. */
  readonly op?: Operator;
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
    if (out !== undefined) {
      checkOut(out, element.name, 1, buffer);
      checkApart(out, buffer, 'out and the input of reduce');
    }
    return runReduction(call, monoid, [buffer], out, async (job, total) =>
      queuePass(job, await planReduce(job, monoid), piecesOf(job, job.view(buffer)), total),
    );
  });
}
