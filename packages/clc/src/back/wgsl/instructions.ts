/**
 * What GPUs mostly do exactly as OpenCL asks, though WGSL does not promise it, with the trials that tell whether one
 * does. This file is loaded before the compiler is, so it imports none of it.
 */

export type Instruction = 'fma' | 'min-max' | 'uint-to-float';

/** A WGSL expression of type `f32`, with its operands and its right value. */
export interface Trial {
  /** `a`, `b` and `c` are the operands as floats, and `n` is the first as a `u32`. None is known at compile time. */
  readonly expression: string;
  readonly operands: readonly number[];
  readonly expected: number;
}

/** Its square lies halfway between two floats. */
const ROOT_OF_TIE = 1 + 2 ** -12;

export const trialsOf: Readonly<Record<Instruction, readonly Trial[]>> = {
  fma: [
    { expression: 'fma(a, b, c)', operands: [ROOT_OF_TIE, ROOT_OF_TIE, -1], expected: 2 ** -11 + 2 ** -24 },
    // Even a sum in double precision loses the addend that breaks the tie.
    { expression: 'fma(a, b, c)', operands: [ROOT_OF_TIE, ROOT_OF_TIE, 2 ** -80], expected: 1 + 2 ** -11 + 2 ** -23 },
    // A driver that fuses by choice does not where the product has another use.
    { expression: 'fma(a, b, -(a * b))', operands: [ROOT_OF_TIE, ROOT_OF_TIE], expected: 2 ** -24 },
  ],
  'min-max': [
    ...['min(a, b)', 'min(b, a)', 'max(a, b)', 'max(b, a)', 'min(2.0f, a)', 'max(a, 2.0f)'].map((expression) => ({
      expression,
      operands: [Number.NaN, 2],
      expected: 2,
    })),
    { expression: 'min(max(a, 0.0f), 1.0f)', operands: [Number.NaN], expected: 0 },
  ],
  'uint-to-float': [0x1000001, 0x1000003, 0x80000081, 0xc0000081, 0xffffffff].map((n) => ({
    expression: 'f32(n)',
    operands: [n],
    expected: Math.fround(n),
  })),
};
