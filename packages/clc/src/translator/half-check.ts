/**
 * Finds whether a device's `f16` gives OpenCL's results, by trials on it. WGSL lets it round either way, flush
 * subnormals and keep extra digits. This file loads with the first program that has a use for the answer.
 */
import type { BuildTarget } from '@kernelport/core/plugin';
import type { NativeHalves } from '../transform/floats/half.js';

/** A `u32` in WGSL, over the operands `a`, `b` and `c`, which are given as the bits of halves. */
type Trial = readonly [expression: string, operands: readonly number[], expected: number];

const bitsOf = (half: string): string => `bitcast<u32>(vec2h(${half}, 0h))`;

const TRIALS: Readonly<Record<keyof NativeHalves, readonly Trial[]>> = {
  arithmetic: [
    // Ties go to the even neighbour: 2048 + 1, 2048 + 3 and 3 * 1365.
    [bitsOf('a + b'), [0x6800, 0x3c00], 0x6800],
    [bitsOf('a + b'), [0x6800, 0x4200], 0x6802],
    [bitsOf('a * b'), [0x4200, 0x6555], 0x6c00],
    // Each result is rounded before it is used: 2048 + 1 is 2048.
    [bitsOf('(a + b) - c'), [0x6800, 0x3c00, 0x6800], 0],
    ['bitcast<u32>(f32(a + b))', [0x6800, 0x3c00], 0x45000000],
    // Subnormals are kept, in scalars and in vectors.
    [bitsOf('a + b'), [0x0001, 0x0002], 0x0003],
    ['bitcast<u32>(vec2h(a, c) * vec2h(b))', [0x0400, 0x3800, 0x0004], 0x00020200],
    ['bitcast<u32>(f32(a))', [0x0001], 0x33800000],
    // 65504 + 16 overflows.
    [bitsOf('a + b'), [0x7bff, 0x4c00], 0x7c00],
  ],
  fma: [
    // The product's rounding error: (1 + 2^-10)^2 - (1 + 2^-9) is the subnormal 2^-20.
    [bitsOf('fma(a, a, -(a * a))'), [0x3c01], 0x0010],
    // 3 * 1365 is a tie, and even a sum in float loses the addend that breaks it.
    [bitsOf('fma(a, b, c)'), [0x4200, 0x6555, 0x8001], 0x6bff],
  ],
  // A signalling NaN, a quiet one, a subnormal and -0.
  storage: [0x7c01, 0xfe55, 0x0001, 0x8000].map((bits) => [bitsOf('stored(a)'), [bits], bits]),
};

const trials = Object.values(TRIALS).flat();

/** A trial has a `vec4u` for its operands. Its result replaces the first. */
const TRIAL_WORDS = 4;

function shaderText(): string {
  const blocks = trials.map(
    ([expression], i) => `  {
    let a = bitcast<vec2h>(words[${i}].x).x;
    let b = bitcast<vec2h>(words[${i}].y).x;
    let c = bitcast<vec2h>(words[${i}].z).x;
    words[${i}].x = ${expression};
  }`,
  );
  return `enable f16;
@group(0) @binding(0) var<storage, read_write> words: array<vec4u>;
var<workgroup> cells: array<f16, 2>;
fn stored(value: f16) -> f16 {
  cells[words[0].w] = value;
  workgroupBarrier();
  return cells[0];
}
@compute @workgroup_size(1)
fn check() {
${blocks.join('\n')}
}`;
}

/** A device that cannot run the trials, such as one that has no bit casts of `f16`, is trusted with nothing. */
export async function checkHalves(runOnce: NonNullable<BuildTarget['runOnce']>): Promise<NativeHalves> {
  const words = new Uint32Array(trials.length * TRIAL_WORDS);
  for (const [i, [, operands]] of trials.entries()) words.set(operands, i * TRIAL_WORDS);
  const bytes = await runOnce({ text: shaderText(), kernel: 'check' }, new Uint8Array(words.buffer)).catch(() => {});
  const results = bytes && new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const passes = (trial: Trial) => results?.getUint32(trials.indexOf(trial) * TRIAL_WORDS * 4, true) === trial[2];
  const arithmetic = TRIALS.arithmetic.every(passes);
  return { arithmetic, fma: arithmetic && TRIALS.fma.every(passes), storage: TRIALS.storage.every(passes) };
}
