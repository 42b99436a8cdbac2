/**
 * What GPUs mostly do exactly as OpenCL asks, though WGSL does not promise it, with the trials that tell whether one
 * does. This file is loaded before the compiler is, so it imports none of it.
 */

export type Instruction = 'fma' | 'min-max' | 'uint-to-float' | 'half-conversion' | 'exp2';

/** A WGSL expression of type `f32`, with its operands and its right value. */
export interface Trial {
  /** `a`, `b` and `c` are the operands as floats, and `n` is the first as a `u32`. None is known at compile time. */
  readonly expression: string;
  readonly operands: readonly number[];
  readonly expected: number;
}

/** Its square lies halfway between two floats. */
const ROOT_OF_TIE = 1 + 2 ** -12;

/** `a`, rounded to a half and back as a translation does it. */
const THROUGH_HALF = 'unpack2x16float(min(pack2x16float(vec2f(a, 0)), 0xfffeu) & 0xffffu).x';

const isNan = (value: string): string => `f32((bitcast<u32>(${value}) << 1u) > 0xff000000u)`;

/** Whether `exp2` is within two ulp at four points. WGSL allows three at 0, and more elsewhere. */
function exp2Trial(points: readonly number[]): Trial {
  const bits = new Int32Array(Float32Array.from(points, (x) => 2 ** Math.fround(x)).buffer);
  const error = `abs(bitcast<vec4i>(exp2(vec4f(${points}) * a)) - vec4i(${bits}))`;
  return { expression: `f32(all(${error} <= vec4i(2)))`, operands: [1], expected: 1 };
}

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
  'half-conversion': [
    // Ties each way, overflow, infinity, and three quarters of the least subnormal.
    ...[
      [2049, 2048],
      [2051, 2052],
      [-65_520, -Infinity],
      [Infinity, Infinity],
      [3 * 2 ** -26, 2 ** -24],
    ].map(([x, expected]) => ({ expression: THROUGH_HALF, operands: [x], expected })),
    { expression: isNan(THROUGH_HALF), operands: [Number.NaN], expected: 1 },
  ],
  exp2: [
    exp2Trial([-0.4871, -0.3119, -0.1733, -0.0291]),
    exp2Trial([0.0917, 0.2609, 0.4993, 0.9871]),
    exp2Trial([-125.37, -41.83, 63.19, 127.91]),
    { expression: 'exp2(a) + exp2(b)', operands: [-Infinity, -1e30], expected: 0 },
    { expression: 'min(exp2(a), exp2(b))', operands: [Infinity, 128], expected: Infinity },
    { expression: isNan('exp2(a)'), operands: [Number.NaN], expected: 1 },
  ],
};
