/** A checked call of `matmul`, as the code that launches it sees it. */
import type { ComputeBuffer } from '@kernelport/core';
import { isAligned } from '../runtime/job.js';

export const MATRIX_TYPES = ['half', 'float', 'double'] as const;
export type MatrixType = (typeof MATRIX_TYPES)[number];

export const BYTES: Readonly<Record<MatrixType, number>> = { half: 2, float: 4, double: 8 };
export const sumTypeOf = (type: MatrixType): MatrixType => (type === 'half' ? 'float' : type);

/** A or B, as lines that run along the shared dimension: A's rows, or B's columns. Strides count elements. */
export interface Factor {
  readonly buffer: ComputeBuffer;
  readonly lines: number;
  /** Whether each row, as it is stored, is a line. */
  readonly byLines: boolean;
  /** The length of a stored row. */
  readonly pitch: number;
  /** From one matrix to the next. It is 0 where the batch shares one. */
  readonly step: number;
}

export interface Product {
  readonly type: MatrixType;
  readonly a: Factor;
  readonly b: Factor;
  readonly depth: number;
  readonly batch: number;
  readonly alpha: number;
  readonly beta: number;
  readonly out: ComputeBuffer;
}

export const lineStrideOf = ({ byLines, pitch }: Factor): number => (byLines ? pitch : 1);
export const levelStrideOf = ({ byLines, pitch }: Factor): number => (byLines ? 1 : pitch);

/** Whether each row starts at a multiple of `elements`, so that it can be moved as vectors of that many. */
export const hasWhole = (buffer: ComputeBuffer, pitch: number, elements: number): boolean =>
  isAligned(buffer) && pitch % elements === 0;

/** Tensor cores' kernels copy 16 bytes at a time if they can. */
export const hasWholeChunks = ({ buffer, pitch }: Factor, type: MatrixType): boolean =>
  hasWhole(buffer, pitch, 16 / BYTES[type]);
