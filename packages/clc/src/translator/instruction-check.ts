/** Finds which of a GPU's instructions are exact enough for OpenCL C, by running their trials on it. */
import type { BuildTarget, Device } from '@kernelport/core/plugin';
import { type Instruction, trialsOf } from '../back/wgsl/instructions.js';
import type { AdapterKind } from '../back/wgsl/passes/shader.js';
import type { NativeHalves } from '../transform/floats/half.js';

type RunOnce = NonNullable<BuildTarget['runOnce']>;

/** A trial has a word for `n`, and one for each of `a`, `b` and `c`. Its result replaces the first. */
const TRIAL_WORDS = 4;

const instructions = Object.keys(trialsOf) as Instruction[];
const trials = instructions.flatMap((instruction) => trialsOf[instruction].map((trial) => ({ ...trial, instruction })));

function shaderText(): string {
  const blocks = trials.map(
    ({ expression }, i) => `  {
    let n = words[${i}].x;
    let a = bitcast<f32>(words[${i}].y);
    let b = bitcast<f32>(words[${i}].z);
    let c = bitcast<f32>(words[${i}].w);
    words[${i}].x = bitcast<u32>(${expression});
  }`,
  );
  return `@group(0) @binding(0) var<storage, read_write> words: array<vec4u>;
@compute @workgroup_size(1)
fn check() {
${blocks.join('\n')}
}`;
}

async function runTrials(runOnce: RunOnce): Promise<Instruction[]> {
  const words = new Uint32Array(trials.length * TRIAL_WORDS);
  trials.forEach(({ operands }, i) => {
    words[i * TRIAL_WORDS] = operands[0];
    new Float32Array(words.buffer).set(operands, i * TRIAL_WORDS + 1);
  });
  const bytes = await runOnce({ text: shaderText(), kernel: 'check' }, new Uint8Array(words.buffer));
  const results = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const failed = trials.filter(({ expected }, i) => results.getFloat32(i * TRIAL_WORDS * 4, true) !== expected);
  return instructions.filter((instruction) => failed.every((trial) => trial.instruction !== instruction));
}

const results = new WeakMap<Device, readonly Instruction[]>();
const running = new WeakMap<Device, Promise<readonly Instruction[]>>();

/** If the trials cannot run, nothing is trusted, and the next build tries again. */
function check(device: Device, runOnce: RunOnce): Promise<readonly Instruction[]> {
  const run = async () => {
    const exact = await runTrials(runOnce).catch(() => undefined);
    running.delete(device);
    if (exact) results.set(device, exact);
    return exact ?? [];
  };
  const pending = running.get(device) ?? run();
  running.set(device, pending);
  return pending;
}

export function adapterKind({ type, fallback }: Device): AdapterKind {
  if (type === 'other') return 'unknown';
  return type === 'gpu' && !fallback ? 'gpu' : 'software';
}

/**
 * Calls `compile` with the instructions that it may use. Until a GPU's check has ended, those are all of them: only a
 * program that does use one waits for the check, and it is compiled again if that one fails. A software adapter is
 * not checked, and gets the exact routines.
 */
export async function withExactInstructions<Result extends { readonly assumed: readonly Instruction[] }>(
  target: BuildTarget,
  compile: (trusted: readonly Instruction[]) => Promise<Result>,
): Promise<Result> {
  const { device, runOnce } = target;
  if (!runOnce || adapterKind(device) !== 'gpu') return compile([]);
  const known = results.get(device);
  if (known) return compile(known);
  // Started now, the check runs while the compiler loads, and bears the cost of the driver's first compilation.
  const checking = check(device, runOnce);
  const hopeful = await compile(instructions);
  if (hopeful.assumed.length === 0) return hopeful;
  const exact = await checking;
  return hopeful.assumed.every((instruction) => exact.includes(instruction)) ? hopeful : compile(exact);
}

const halfChecks = new WeakMap<Device, Promise<NativeHalves>>();

/** The same for `f16`, on any device that offers it. Its check runs only once a program has `half` values or stores 16 bits. */
export async function withExactHalves<Result extends { readonly halfUses: readonly (keyof NativeHalves)[] }>(
  { device, runOnce }: BuildTarget,
  compile: (halves?: NativeHalves) => Promise<Result>,
): Promise<Result> {
  if (!runOnce || !device.features.has('fp16')) return compile();
  const known = halfChecks.get(device);
  if (known) return compile(await known);
  const hopeful = await compile({ arithmetic: true, fma: true, storage: true });
  if (hopeful.halfUses.length === 0) return hopeful;
  const checking = halfChecks.get(device) ?? import('./half-check.js').then(({ checkHalves }) => checkHalves(runOnce));
  halfChecks.set(device, checking);
  const exact = await checking;
  return hopeful.halfUses.every((use) => exact[use]) ? hopeful : compile(exact);
}
