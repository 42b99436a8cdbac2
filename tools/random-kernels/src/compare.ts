/** Runs programs on several devices and finds those on which they disagree. */
import { clc } from '@kernelport/clc';
import { type ComputeContext, PluginRegistry } from '@kernelport/core';
import { parseFilter } from '@kernelport/device-filter';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { MAX_STRUCT_BYTES } from './declarations.js';
import { GROUPS, INPUT_WORDS, MAX_ITEMS, OUTPUT_WORDS, type Program } from './program.js';
import { Random } from './random.js';

/** A program's output words, or why there are none. */
type Outcome = Uint32Array | Error;

export interface Mismatch {
  readonly program: Program;
  /** Where the device that differs from the first one stands in the list. */
  readonly device: number;
  readonly description: string;
}

export interface Comparison {
  readonly mismatches: readonly Mismatch[];
  /** What each device took to build and run the programs. */
  readonly seconds: readonly number[];
}

/** Opens one device for each filter, such as `webgpu` or `name=pthread`. */
export function openDevices(filters: readonly string[]): Promise<ComputeContext[]> {
  const registry = new PluginRegistry([opencl(), webgpu(), wasm(), clc()]);
  return Promise.all(filters.map((text) => registry.createContext({ filter: parseFilter(text), cache: false })));
}

function inputFor(seed: number): Uint32Array {
  const random = new Random(~seed);
  return Uint32Array.from({ length: INPUT_WORDS }, () => Number(random.bits(random.pick([4, 32, 32, 32]))));
}

async function runTogether(
  context: ComputeContext,
  programs: readonly Program[],
  options: string,
): Promise<Uint32Array[]> {
  const built = context.createProgram(programs.map(({ source }) => source).join('\n'));
  const buffers = programs.map(
    ({ seed }) =>
      [
        context.createBuffer(inputFor(seed)),
        context.createBuffer(new ArrayBuffer(MAX_ITEMS * MAX_STRUCT_BYTES)),
        context.createBuffer('uint', OUTPUT_WORDS),
      ] as const,
  );
  try {
    await built.build({ options });
    for (const [k, { kernelName, groupSize }] of programs.entries()) {
      built.createKernel(kernelName).launch([...buffers[k]], { global: GROUPS * groupSize, local: groupSize });
    }
    return await Promise.all(buffers.map(([, , output]) => output.read()));
  } finally {
    for (const resource of [built, ...buffers.flat()]) resource.dispose();
  }
}

/** One build serves all the programs, unless it fails: then each half is tried, to find which is to blame. */
async function run(context: ComputeContext, programs: readonly Program[], options: string): Promise<Outcome[]> {
  try {
    return await runTogether(context, programs, options);
  } catch (error) {
    if (programs.length === 1) return [error as Error];
    const half = programs.length >> 1;
    return [
      ...(await run(context, programs.slice(0, half), options)),
      ...(await run(context, programs.slice(half), options)),
    ];
  }
}

function differenceOf(wanted: Outcome, got: Outcome): string | undefined {
  if (wanted instanceof Error) return `the reference failed: ${wanted.message}`;
  if (got instanceof Error) return `it failed: ${got.message}`;
  const word = wanted.findIndex((value, k) => value !== got[k]);
  return word < 0 ? undefined : `word ${word} is ${got[word]}, and ${wanted[word]} on the reference`;
}

/** The first device is the reference. A program that fails to build or run is a mismatch too. */
export async function compare(devices: readonly ComputeContext[], programs: readonly Program[]): Promise<Comparison> {
  const outcomes: Outcome[][] = [];
  const seconds: number[] = [];
  for (const [position, context] of devices.entries()) {
    const start = performance.now();
    // Without its optimiser a compiler is a plainer reference, and PoCL three times as fast. The rest build as for a user.
    const { backend, type } = context.primaryDevice;
    const isPlain = position === 0 && (backend !== 'opencl' || type === 'cpu');
    outcomes.push(await run(context, programs, isPlain ? '-w -cl-opt-disable' : '-w'));
    seconds.push((performance.now() - start) / 1000);
  }
  const [reference, ...others] = outcomes;
  const mismatches = programs.flatMap((program, k) =>
    others.flatMap((results, other) => {
      const description = differenceOf(reference[k], results[k]);
      return description === undefined ? [] : [{ program, device: other + 1, description }];
    }),
  );
  return { mismatches, seconds };
}
