/** What a formula's kernels are given. */
import type { Argument, ComputeBuffer, Device } from '@kernelport/core';
import { pieceBytes } from '../runtime/devices.js';
import { type Job, pieceOf } from '../runtime/job.js';
import type { Formula } from './formula.js';
import type { CheckedInputs } from './inputs.js';
import type { Scalar } from './language/values.js';

export const strideOf = (buffer: ComputeBuffer): number => buffer.byteLength / buffer.length;

/** Whether a buffer of scalars, which is not empty, starts where a vector of four can. */
export const startsAtQuad = (buffer: ComputeBuffer): boolean => buffer.byteOffset % (4 * strideOf(buffer)) === 0;

export function loadsQuads(formula: Formula, { values }: CheckedInputs): boolean {
  return formula.hasQuads && formula.buffers.every(({ input }) => startsAtQuad(values[input] as ComputeBuffer));
}

/** How many elements one launch takes: a power of two. `stride` is that of what it writes. */
export function pieceLength(device: Device, { buffers }: CheckedInputs, stride: number): number {
  let widest = stride;
  for (const buffer of buffers) widest = Math.max(widest, strideOf(buffer));
  return Math.max(1, pieceBytes(device) >>> (32 - Math.clz32(widest - 1)));
}

/** A whole number wraps around, as in a conversion between C's integers. */
function numberAs(scalar: Scalar, value: number | bigint): number | bigint {
  if (scalar === 'float' || scalar === 'double') return Number(value);
  if (scalar === 'long') return BigInt.asIntN(64, BigInt(value));
  if (scalar === 'ulong') return BigInt.asUintN(64, BigInt(value));
  const word = typeof value === 'bigint' ? Number(BigInt.asIntN(32, value)) : value;
  return scalar === 'int' ? word | 0 : word >>> 0;
}

/** The formula's `PARAMETERS` for one piece. */
export function argumentsOf(
  job: Job,
  formula: Formula,
  { values }: CheckedInputs,
  start: number,
  length: number,
): Argument[] {
  const args: Argument[] = [];
  for (const { input, as } of formula.buffers) {
    const piece = pieceOf(job.view(values[input] as ComputeBuffer), start, length);
    args.push(as ? piece.as(as) : piece);
  }
  for (const { input, scalar } of formula.numbers) args.push(numberAs(scalar, values[input] as number | bigint));
  args.push(start);
  return args;
}
