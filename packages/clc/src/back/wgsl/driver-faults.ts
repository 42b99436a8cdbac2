/**
 * The known faults of WebGPU drivers and shader compilers. The tests run each case, and hold docs/driver-faults.md to
 * this table.
 */
import type { Instruction } from './instructions.js';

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
  /** Present where each GPU is checked for the fault. Any other remedy is applied without asking the device. */
  readonly instruction?: Instruction;
  readonly remedy: string;
}

const kernel = (body: string): string => `kernel void k(global int* words) { ${body} }`;

export const driverFaults: Readonly<Record<string, DriverFault>> = {
  'merged-true-constants': {
    seenOn: 'NVIDIA 580',
    symptom: 'Where one branch gives a word of all ones and another the bits of 1.0f, both give the same',
    case: {
      source: kernel(`
        uint one = 1;
        int merged;
        if (!words[0]) merged = -1;
        else merged = as_int(convert_float((long)one));
        words[0] = merged;`),
      input: [1],
      expected: [0x3f800000],
    },
    remedy: 'Constants that change between integer and float are hidden from the driver',
  },
  'early-lane-stores': {
    seenOn: 'NVIDIA 580',
    symptom: 'A constant that is stored to one lane in a private table of vectors is seen by reads before the store',
    case: {
      source: kernel(`
        int2 table[2] = {(int2)(1), (int2)(2)};
        words[0] = table[words[0]].y;
        table[1].y = 9;`),
      input: [1],
      expected: [2],
    },
    remedy: 'The stored constant is hidden from the driver',
  },
  'dropped-half-rounding': {
    seenOn: 'NVIDIA 580',
    symptom: 'A float that is converted to a half and back is not rounded',
    case: {
      source: kernel(`
        ushort bits;
        vstore_half((float)words[0], 0, (half*)&bits);
        words[0] = vload_half(0, (half*)&bits);`),
      input: [2049],
      expected: [2048],
    },
    remedy: "The half's bits pass through an integer `min`",
  },
  'compared-zero-vectors': {
    seenOn: 'SwiftShader of Chromium 156',
    symptom: 'A comparison of constant integer vectors is false if a lane came from a vector of zeros',
    case: {
      source: kernel(`
        uint4 zeros = 0;
        vstore4(zeros.zxxx == (uint4)0, 0, words);
        vstore2(as_int2(clz(zeros.wy)), 2, words);
        words[6] = (ulong)zeros.x == 0;`),
      input: [0, 0, 0, 0, 0, 0, 0],
      expected: [-1, -1, -1, -1, 32, 32, 1],
    },
    remedy: 'One side of such a comparison is hidden from the driver',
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
      source: kernel(`
        float count = 35;
        words[0] = 1 << (int)count;
        words[1] = -64 >> words[1];
        words[2] = 64u >> words[2];`),
      input: [0, 34, -31],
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
    instruction: 'min-max',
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
    instruction: 'fma',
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
    instruction: 'uint-to-float',
    remedy: 'The two halves are converted apart and added',
  },
};
