import { ArgumentError, BuildError, type ComputeContext, type Device, DriverError, LimitError } from '@kernelport/core';
import { timers } from '@kernelport/core/plugin';
import { checkKeys, describe } from '../checks.js';
import { checkDevice, recall, remember, type TuningSettings } from './memory.js';

/** Something that can run in several ways. */
export interface TuningTask<S extends TuningSettings = TuningSettings> {
  /** What its result is remembered under. Put the problem's size in it, if that matters. */
  readonly name: string;
  /** The first is the default. */
  readonly candidates: readonly S[];
  /** By default, the context's primary device. */
  readonly device?: Device;
}

/** Builds and allocates for one candidate, and gives the function to time, which queues the work. */
export type TuningTrial<S extends TuningSettings> = (settings: S) => (() => unknown) | Promise<() => unknown>;

/** What `tune` found. */
export interface Tuning<S extends TuningSettings = TuningSettings> {
  readonly best: S;
  /** In the candidates' order: the median time of a run, or why the device could not run it. */
  readonly trials: readonly { readonly settings: S; readonly milliseconds?: number; readonly error?: Error }[];
}

const SAMPLES = 5;
/** Short runs are timed in batches, above the noise of the clock and of waiting for the device. */
const SAMPLE_MILLISECONDS = 5;
const MAX_BATCH = 100;
const MAX_CANDIDATES = 1024;

function isSettings(candidate: unknown): boolean {
  if (typeof candidate !== 'object' || candidate === null || Array.isArray(candidate)) return false;
  return Object.values(candidate).every(
    (value) => ['string', 'boolean'].includes(typeof value) || Number.isFinite(value),
  );
}

function checkTask(context: ComputeContext, task: TuningTask): Device {
  checkKeys(task, ['name', 'candidates', 'device'], 'A tuning task');
  const { name, candidates } = task;
  if (typeof name !== 'string' || name === '')
    throw new ArgumentError(`A tuning task needs a name; got ${describe(name)}`);
  if (!Array.isArray(candidates) || candidates.length === 0 || !candidates.every(isSettings)) {
    throw new ArgumentError('candidates must list one or more objects of finite numbers, strings and booleans');
  }
  if (candidates.length > MAX_CANDIDATES) {
    throw new LimitError(`There are ${candidates.length} candidates, over the limit of ${MAX_CANDIDATES}`);
  }
  return checkDevice(context, task.device);
}

async function timeRuns(context: ComputeContext, run: () => unknown): Promise<number> {
  if (typeof run !== 'function')
    throw new ArgumentError(`A trial must give the function to time; got ${describe(run)}`);
  const timeBatch = async (runs: number): Promise<number> => {
    const start = timers.now();
    for (let i = 0; i < runs; i++) await run();
    await context.finish();
    return (timers.now() - start) / runs;
  };
  // A driver may compile at the first launch.
  await timeBatch(1);
  const runs = Math.min(MAX_BATCH, Math.ceil(SAMPLE_MILLISECONDS / (await timeBatch(1))));
  const times: number[] = [];
  while (times.length < SAMPLES) times.push(await timeBatch(runs));
  return times.sort((a, b) => a - b)[SAMPLES >> 1];
}

const isRefusal = (error: unknown): error is Error =>
  error instanceof BuildError || error instanceof LimitError || error instanceof DriverError;

/**
 * Times every candidate, and remembers the fastest for the device and its driver. A candidate that the device cannot
 * build or launch is passed over. Nothing else should use the context meanwhile.
 */
export async function tune<S extends TuningSettings>(
  context: ComputeContext,
  task: TuningTask<S>,
  trial: TuningTrial<S>,
): Promise<Tuning<S>> {
  const device = checkTask(context, task);
  if (typeof trial !== 'function') throw new ArgumentError(`The trial must be a function; got ${describe(trial)}`);
  await context.finish();
  const trials: Tuning<S>['trials'][number][] = [];
  for (const settings of task.candidates) {
    try {
      trials.push({ settings, milliseconds: await timeRuns(context, await trial(settings)) });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      trials.push({ settings, error });
    }
  }
  const fastest = trials.reduce((a, b) => ((b.milliseconds ?? Infinity) < (a.milliseconds ?? Infinity) ? b : a));
  if (fastest.error) throw fastest.error;
  await remember(device, task.name, fastest.settings);
  return { best: fastest.settings, trials };
}

/** The candidate that `tune` chose for the device, in this run or an earlier one, or else the first. It times nothing. */
export async function tunedSettings<S extends TuningSettings>(
  context: ComputeContext,
  task: TuningTask<S>,
): Promise<S> {
  return recall(checkTask(context, task), task.name, task.candidates);
}
