/** What a row of the algorithms suites is, and the sizes at which it is measured. */
import type { ComputeBuffer } from '@kernelport/core';
import type { Inputs } from './inputs.js';

/** The lengths that give a piece of work its size. Peers are sent the same. */
export type Shape = readonly number[];

export type Floats = ComputeBuffer<Float32Array>;
export type Uints = ComputeBuffer<Uint32Array>;

export interface Prepared<Result> {
  run(): Promise<Result>;
  /** Throws unless the result is the host's. */
  check(result: Result): Promise<void> | void;
  /** Frees a result that the call allocated. */
  dispose?(result: Result): void;
}

export interface Work<Result = unknown> {
  readonly unit: string;
  /** The shape that is this share of the full work. */
  shapeAt(share: number): Shape;
  /** A shape of about 1,000 elements. */
  readonly small: Shape;
  title(shape: Shape): string;
  /** The unit's bytes, keys or operations, in the unit's multiple. */
  amount(shape: Shape): number;
  prepare(inputs: Inputs, shape: Shape): Prepared<Result> | Promise<Prepared<Result>>;
}

type Sizes = Pick<Work, 'unit' | 'shapeAt' | 'small' | 'amount'>;

/** Keeps rows aligned for vectors, without which cuBLAS would not use its fastest kernels. */
const LENGTH_STEP = 8;

export const roundLength = (length: number): number => Math.ceil(length / LENGTH_STEP) * LENGTH_STEP;
export const elementsOf = (shape: Shape): number => shape.reduce((product, length) => product * length);
export const dispose = (result: ComputeBuffer): void => result.dispose();

/** The sizes of work on a list. `perElement` is what an element adds to the amount, such as the bytes that it moves. */
export function list(length: number, unit: string, perElement = 1): Sizes {
  return {
    unit,
    shapeAt: (share) => [roundLength(length * share)],
    small: [1000],
    amount: ([length]) => (perElement * length) / 1e9,
  };
}

/** The same for a square matrix. */
export function square(side: number, unit: string, perElement: number): Sizes {
  return {
    unit,
    shapeAt: (share) => Array(2).fill(roundLength(side * Math.sqrt(share))),
    small: [32, 32],
    amount: (shape) => (perElement * elementsOf(shape)) / 1e9,
  };
}

export function count(length: number): string {
  if (length < 1e6) return length.toLocaleString('en');
  return Number.isInteger(Math.log2(length)) ? `2^${Math.log2(length)}` : `${(length / 1e6).toPrecision(3)} million`;
}

export const sides = ([rows, columns]: Shape): string => (rows === columns ? `${rows}²` : `${rows} × ${columns}`);
