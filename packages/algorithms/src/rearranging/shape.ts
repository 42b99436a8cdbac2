import { ArgumentError } from '@kernelport/core';
import { checkCount, describe } from '../checks.js';

/** Kernels take the sides as `uint`s. */
const MAX_SIDE = 2 ** 32 - 1;

/** Checks the `shape` of a matrix that has `length` elements. */
export function checkShape(shape: unknown, length: number): readonly [number, number] {
  if (!Array.isArray(shape) || shape.length !== 2) {
    throw new ArgumentError(`shape must be two numbers, [rows, columns]; got ${describe(shape)}`);
  }
  const rows = checkCount(shape[0], 'The rows of shape', 0, MAX_SIDE);
  const columns = checkCount(shape[1], 'The columns of shape', 0, MAX_SIDE);
  if (rows * columns === length) return [rows, columns];
  throw new ArgumentError(`shape [${rows}, ${columns}] has ${rows * columns} elements, and the input has ${length}`);
}
