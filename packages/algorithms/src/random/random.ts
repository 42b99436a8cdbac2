/** Fills buffers from a counter-based generator: a value depends only on the seed and on its position. */
import { ArgumentError, type BufferOf, type ComputeBuffer, type ScalarName, type TypeName } from '@kernelport/core';
import { checkBuffer, checkKeys, describe } from '../checks.js';
import { checkArithmetic, ELEMENTS } from '../elements.js';
import { ALGORITHM_OPTIONS, type AlgorithmOptions, Call, rejectingMistakes } from '../runtime/call.js';
import type { Kernels, Tunable } from '../runtime/device-cache.js';
import { canRun, isSerial, runsWgsl } from '../runtime/devices.js';
import { isAligned, type Job } from '../runtime/job.js';
import { randomSource } from './kernels.js';

type Distribution = 'uniform' | 'normal' | 'bits';
type FloatName = Extract<TypeName, `${'half' | 'float' | 'double'}${string}`>;

/** Options of `random`. */
export interface RandomOptions<Name extends Distribution = Distribution> extends AlgorithmOptions {
  /** A whole number of up to 64 bits. The same seed gives the same values. */
  readonly seed: number | bigint;
  /** Floats are `'uniform'` in [0, 1) by default, or `'normal'` with mean 0 and variance 1. Integers are `'bits'`. */
  readonly distribution?: Name;
  /** How many elements of the seed's sequence to pass over. */
  readonly offset?: number | bigint;
}

/** How a block of 128 random bits becomes `lanes` values. */
interface Recipe {
  readonly key: string;
  readonly stored: ScalarName;
  readonly lanes: number;
  readonly fromBits: string;
}

/** A group's items, and how many blocks each one takes. */
type Shape = { readonly group: number; readonly blocks: number };

interface Plan extends Shape {
  readonly kernels: Kernels;
  /** Whether one kernel may store both vectors and scalars. In WGSL that would turn all its stores into scalar ones. */
  readonly mixesStores: boolean;
}

const OPTIONS = ['seed', 'distribution', 'offset', ...ALGORITHM_OPTIONS];
const MAX_ULONG = 0xffff_ffff_ffff_ffffn;
/** Below this many values, a second launch for the last few costs more than vector stores save. */
const MIN_SPLIT_LENGTH = 2 ** 22;

const recipe = (stored: ScalarName, lanes: number, fromBits: string): Recipe => ({
  key: `${stored} ${fromBits}`,
  stored,
  lanes,
  fromBits,
});
const bits = (stored: ScalarName, lanes: number) => ({ bits: recipe(stored, lanes, 'integers') });

/** The first distribution of each type is its default. */
const RECIPES: Readonly<Record<ScalarName, Partial<Record<Distribution, Recipe>>>> = {
  half: { uniform: recipe('ushort', 4, 'uniform_halves'), normal: recipe('ushort', 4, 'normal_halves') },
  float: { uniform: recipe('float', 4, 'kp_uniform'), normal: recipe('float', 4, 'kp_normal') },
  double: { uniform: recipe('double', 2, 'kp_uniform_double'), normal: recipe('double', 2, 'kp_normal_double') },
  char: bits('uchar', 4),
  uchar: bits('uchar', 4),
  short: bits('ushort', 4),
  ushort: bits('ushort', 4),
  int: bits('uint', 4),
  uint: bits('uint', 4),
  long: bits('ulong', 2),
  ulong: bits('ulong', 2),
};

const randomTuning: Tunable<Shape> = {
  name: 'kernelport/random',
  groupOf: ({ group }) => group,
  candidates({ device, ptx }) {
    // With a wide multiplication a block is so cheap that an item's start-up counts.
    const blocks = ptx ? 4 : 2;
    const groups = (isSerial(device) ? [64] : [256, 64]).filter((group) => canRun(device, group, 0));
    return [...groups.map((group) => ({ group, blocks })), { group: 1, blocks: 1024 }];
  },
};

function checkUlong(value: unknown, subject: string): bigint {
  const whole = Number.isSafeInteger(value) ? BigInt(value as number) : value;
  if (typeof whole === 'bigint' && whole >= 0n && whole <= MAX_ULONG) return whole;
  throw new ArgumentError(
    `${subject} must be a whole number from 0 to 2^53 - 1, or a bigint up to 2^64 - 1; got ${describe(value)}`,
  );
}

function recipeFor(out: ComputeBuffer, distribution: unknown): Recipe {
  const { type } = out;
  if (type?.kind !== 'scalar' && type?.kind !== 'vector') {
    throw new ArgumentError(`random fills a buffer of numbers or vectors; got ${describe(out)}`);
  }
  const recipes = RECIPES[type.kind === 'vector' ? type.component : type.name];
  if (distribution === undefined) return (recipes.uniform ?? recipes.bits) as Recipe;
  const found = typeof distribution === 'string' && Object.hasOwn(recipes, distribution);
  if (found) return recipes[distribution as Distribution] as Recipe;
  const names = Object.keys(recipes).map(describe).join(' or ');
  throw new ArgumentError(`distribution must be ${names} for ${describe(out)}; got ${describe(distribution)}`);
}

function planRandom(job: Job, { key, stored, lanes, fromBits }: Recipe): Plan | Promise<Plan> {
  return job.plan(randomTuning, key, async ({ group, blocks }) => {
    const mixesStores = !runsWgsl(job.device);
    const flags = { IS_DOUBLE: Number(stored === 'double'), MIXES_STORES: Number(mixesStores) };
    const defines = { T: stored, LANES: lanes, FROM_BITS: fromBits, GROUP: group, BLOCKS: blocks, ...flags };
    return { kernels: await job.build({ name: 'random', source: randomSource, defines }), group, blocks, mixesStores };
  });
}

/** Fills `values`, which one launch can take, from `position` in the seed's sequence on. */
function fillPiece(job: Job, plan: Plan, lanes: number, values: ComputeBuffer, seed: bigint, position: bigint): void {
  const { kernels, group, blocks } = plan;
  const { length } = values;
  const firstBlock = (position / BigInt(lanes)) & MAX_ULONG;
  const skipped = Number(position % BigInt(lanes));
  const groups = Math.ceil((skipped + length) / (lanes * blocks * group));
  const rest = plan.mixesStores ? 0 : length % lanes;
  if (skipped > 0 || !isAligned(values) || (rest > 0 && length < MIN_SPLIT_LENGTH)) {
    job.launch(kernels.fill_values, [values, length, seed, firstBlock, skipped], groups, group);
    return;
  }
  job.launch(kernels.fill_blocks, [values, length, seed, firstBlock], groups, group);
  if (rest > 0) fillPiece(job, plan, lanes, values.subarray(-rest), seed, position + BigInt(length - rest));
}

/** Fills a buffer of floats, or of vectors of them, with random values. Resolves to it once the work is queued. */
export function random<Out extends BufferOf<FloatName>>(
  out: Out,
  options: RandomOptions<'uniform' | 'normal'>,
): Promise<Out>;
/** Fills a buffer of integers, or of vectors of them, with random bits. Resolves to it once the work is queued. */
export function random<Out extends BufferOf<Exclude<TypeName, FloatName>>>(
  out: Out,
  options: RandomOptions<'bits'>,
): Promise<Out>;
export function random(out: ComputeBuffer, options: RandomOptions): Promise<ComputeBuffer> {
  return rejectingMistakes(options, () => {
    checkBuffer(out, 'The output of random');
    checkKeys(options === undefined ? {} : options, OPTIONS, 'random');
    const seed = checkUlong(options?.seed, 'seed');
    const offset = options.offset === undefined ? 0n : checkUlong(options.offset, 'offset');
    const chosen = recipeFor(out, options.distribution);
    const call = new Call('random', out, options);
    if (chosen.stored === 'double') checkArithmetic(ELEMENTS.double, call.device, 'random');
    return call.enqueue({ overwrites: [out] }, async (job) => {
      if (out.length === 0) return out;
      const plan = await planRandom(job, chosen);
      const values = job.view(out).as(chosen.stored);
      const first = offset * BigInt(values.length / out.length);
      for (const [piece, start] of job.pieces(values)) {
        fillPiece(job, plan, chosen.lanes, piece, seed, first + BigInt(start));
      }
      return out;
    });
  });
}
