/**
 * What some WebGPU drivers get wrong, each with a small case that shows it. docs/driver-faults.md lists the same.
 * This file is loaded before the compiler is, so it imports none of it.
 */

/** What GPUs mostly do exactly as OpenCL asks, though WGSL does not promise it. */
export type Instruction = 'fma' | 'min-max' | 'uint-to-float';

/** A WGSL expression of type `f32`, with its operands and its right value. */
export interface Trial {
  /** `a`, `b` and `c` are the operands as floats, and `n` is the first as a `u32`. None is known at compile time. */
  readonly expression: string;
  readonly operands: readonly number[];
  readonly expected: number;
}

/** An OpenCL C kernel `k(global int* words)`, for one item. */
export interface FaultCase {
  readonly source: string;
  /** What the buffer holds before and after. */
  readonly input: readonly number[];
  readonly expected: readonly number[];
}

export interface DriverFault {
  readonly seenOn: string;
  readonly symptom: string;
  readonly case: FaultCase;
  /** Present where each GPU is checked for the fault. Any other remedy is applied unasked. */
  readonly check?: { readonly instruction: Instruction; readonly trials: readonly Trial[] };
  readonly remedy: string;
}

/** Its square lies halfway between two floats. */
const ROOT_OF_TIE = 1 + 2 ** -12;

const kernel = (body: string): string => `kernel void k(global int* words) { ${body} }`;

export const driverFaults: Readonly<Record<string, DriverFault>> = {
  'merged-true-constants': {
    seenOn: 'NVIDIA 580',
    symptom: 'Where one branch gives a word of all ones and another the bits of 1.0f, both give the same',
    case: {
      source: kernel(`
        for (int i = 0; i < 2; i++) {
          int merged;
          if (words[i]) { merged = -1; words[2] /= words[3]; } else { merged = as_int(1.0f); words[3] /= words[4]; }
          words[i] = merged;
        }`),
      input: [1, 0, 12, 6, 2],
      expected: [-1, 0x3f800000, 2, 3, 2],
    },
    remedy: 'On a GPU, constants that change between integer and float are hidden from the driver',
  },
  'refused-constants': {
    seenOn: 'naga',
    symptom: 'A bad index, divisor or shift count is refused though it is in a `let`, or in one lane, and never used',
    case: {
      source: kernel(`
        int table[2] = {words[0], words[1]}, before = -1, past = 2, zero = 0;
        uint count = 33;
        words[2] = before >= 0 ? table[before] : past < 2 ? table[past] : zero ? words[0] / zero : 5;
        words[3] = words[0] << count;
        words[4] = ((uint2)(64) >> (uint2)(words[0], 33u)).y;
        if (!words[0]) words[5] = ((int2)(words[1]) % (int2)(words[0], 0)).x + words[before];`),
      input: [3, 4, 0, 0, 0, 0],
      expected: [3, 4, 5, 6, 32, 0],
    },
    remedy: 'Such an operand passes through a function',
  },
  'unmasked-shift-counts': {
    seenOn: 'naga on Vulkan',
    symptom: 'A shift count of 32 or more is not taken modulo 32',
    case: {
      source: kernel('words[0] = 1 << words[0]; words[1] = -64 >> words[1]; words[2] = 64u >> words[2];'),
      input: [35, 34, -31],
      expected: [8, -16, 32],
    },
    remedy: 'Every count is masked',
  },
  'min-max-keep-nan': {
    seenOn: 'naga on Vulkan',
    symptom: '`min` and `max` give NaN if an operand is NaN',
    case: {
      source: kernel(`
        float nan = as_float(words[0]);
        float4 results = (float4)(fmin(0, nan), fmin(nan, 1), fmax(2, nan), clamp(nan, 3.0f, 4.0f));
        vstore4(select(convert_int4(results), (int4)(-1), isnan(results)), 0, words);`),
      input: [0x7fc00000, 0, 0, 0],
      expected: [0, 1, 2, 3],
    },
    check: {
      instruction: 'min-max',
      trials: [
        ...['min(a, b)', 'min(b, a)', 'max(a, b)', 'max(b, a)', 'min(2.0f, a)', 'max(a, 2.0f)'].map((expression) => ({
          expression,
          operands: [Number.NaN, 2],
          expected: 2,
        })),
        { expression: 'min(max(a, 0.0f), 1.0f)', operands: [Number.NaN], expected: 0 },
      ],
    },
    remedy: '`fmin`, `fmax` and `clamp` test for NaN',
  },
  'unfused-fma': {
    seenOn: 'SwiftShader',
    symptom: '`fma` rounds twice, as WGSL and Direct3D allow',
    case: {
      source: kernel('float x = words[0]; words[0] = fma(x, x, -0x1p24f);'),
      input: [4097],
      expected: [8193],
    },
    check: {
      instruction: 'fma',
      trials: [
        { expression: 'fma(a, b, c)', operands: [ROOT_OF_TIE, ROOT_OF_TIE, -1], expected: 2 ** -11 + 2 ** -24 },
        // Even a sum in double precision loses the addend that breaks the tie.
        {
          expression: 'fma(a, b, c)',
          operands: [ROOT_OF_TIE, ROOT_OF_TIE, 2 ** -80],
          expected: 1 + 2 ** -11 + 2 ** -23,
        },
        // A driver that fuses by choice does not where the product has another use.
        { expression: 'fma(a, b, -(a * b))', operands: [ROOT_OF_TIE, ROOT_OF_TIE], expected: 2 ** -24 },
      ],
    },
    remedy: '`fma` is computed in integers',
  },
  'misrounded-uint-to-float': {
    seenOn: 'SwiftShader',
    symptom: 'A large `u32` is rounded twice on its way to `f32`',
    case: {
      source: kernel('words[0] = as_int((float)(uint)words[0]);'),
      input: [0xc0000081 | 0],
      expected: [0x4f400001],
    },
    check: {
      instruction: 'uint-to-float',
      trials: [0x1000001, 0x1000003, 0x80000081, 0xc0000081, 0xffffffff].map((n) => ({
        expression: 'f32(n)',
        operands: [n],
        expected: Math.fround(n),
      })),
    },
    remedy: 'The two halves are converted apart and added',
  },
};
