/** Checks and times pieces of work on one device, in turns with the libraries that do the same. */
import type { Device } from '@kernelport/core';
import type { Baseline, Bench } from '../bench.js';
import { type Measure, seconds } from '../measure.js';
import type { Peer } from '../peer.js';
import type { Row } from '../table.js';
import { WORK, type WorkName } from './index.js';
import { Inputs } from './inputs.js';
import type { Prepared, Shape } from './work.js';

/** The program that runs each library, and what it adds to the work's name if it has two ways to do the work. */
const LIBRARIES = {
  CUB: ['cub', ''],
  'CUB after a copy': ['cub', '_copy'],
  PyTorch: ['pytorch', ''],
  cuFFT: ['pytorch', ''],
  cuBLAS: ['pytorch', ''],
  PyOpenCL: ['pyopencl', ''],
  CLBlast: ['clblast', ''],
} as const;

const MAX_ROW_SECONDS = 1;

export type Library = keyof typeof LIBRARIES;

export interface Contest extends Pick<Row, 'unit' | 'share'> {
  readonly name: WorkName;
  readonly shape: Shape;
  readonly peers: readonly (Pick<Baseline, 'target'> & { readonly name: Library })[];
  /** The row's figure for a run of so many seconds. */
  convert(seconds: number): number;
}

export interface Timing {
  readonly rounds: number;
  /** Each side runs for this long in a round, so that the wait at the end weighs on all alike. */
  readonly roundSeconds: number;
  /** Kernelport first runs untimed for this long, since the JavaScript engine optimises a call only after many. */
  readonly warmSeconds: number;
}

/**
 * Queues so many runs, waits for them, and gives the seconds of one. If there are several, an untimed run goes first and
 * pays for the GPU's switch from another process.
 */
type Timer = (runs: number) => Promise<number>;

function timerOf({ context }: Inputs, { run, dispose }: Prepared<unknown>): Timer {
  const runAndFinish = async (runs: number): Promise<void> => {
    for (let i = 0; i < runs; i++) {
      const result = await run();
      dispose?.(result);
    }
    await context.finish();
  };
  return async (runs) => {
    if (runs > 1) await runAndFinish(1);
    return (await seconds(() => runAndFinish(runs))) / runs;
  };
}

/** Takes the number of runs in each round from the time of the round before. The first has one. */
function measureWith(timer: Timer, { convert }: Contest, { roundSeconds }: Timing): Measure {
  let latest = roundSeconds;
  return async () => {
    latest = await timer(Math.ceil(roundSeconds / latest));
    return convert(latest);
  };
}

/** Gives how many rounds to time: fewer for work as slow as a product of doubles in software. */
async function warmUp(measure: Measure, { rounds, warmSeconds }: Timing): Promise<number> {
  let latest = 0;
  for (let spent = 0; spent < warmSeconds; spent += latest) latest = await seconds(measure);
  return Math.min(rounds, Math.ceil(MAX_ROW_SECONDS / latest));
}

function startPeers(bench: Bench, device: Device, contests: readonly Contest[]): Map<string, Promise<Peer>> {
  const programs = new Set(contests.flatMap(({ peers }) => peers.map(({ name }) => LIBRARIES[name][0])));
  const start = (program: string): Promise<Peer> => {
    if (program === 'cub') return bench.peer('algorithms_cub.cu');
    const place = program === 'pytorch' ? [] : [device.platform.index, device.index];
    return bench.peer('algorithms_python.py', [program, ...place]);
  };
  return new Map([...programs].map((program) => [program, start(program)]));
}

/** Has each peer make its data and check its result. One that fails is reported as missing from the row. */
async function prepareBaselines(
  peers: Map<string, Promise<Peer>>,
  contest: Contest,
  timing: Timing,
): Promise<Baseline[]> {
  const baselines: Baseline[] = [];
  for (const { name, target } of contest.peers) {
    const [program, suffix] = LIBRARIES[name];
    const peer = (await peers.get(program)) as Peer;
    const timer: Timer = (runs) => peer.ask(contest.name + suffix, runs, ...contest.shape);
    const measure = measureWith(timer, contest, timing);
    const missing = peer.missing ?? (await Promise.resolve(measure()).then(() => undefined, String));
    baselines.push({ name, target, measure: missing ?? measure });
  }
  return baselines;
}

/** A row that fails does not stop the others. */
export async function runContests(
  bench: Bench,
  plan: (device: Device) => { contests: Contest[]; timing: Timing },
): Promise<void> {
  const context = await bench.open();
  const { contests, timing } = plan(context.primaryDevice);
  const peers = startPeers(bench, context.primaryDevice, contests);
  const program = await Inputs.build(context);
  const failures: string[] = [];
  for (const contest of contests) {
    const { name, shape, unit, share } = contest;
    const work = WORK[name].title(shape);
    const baselines = prepareBaselines(peers, contest, timing);
    using inputs = new Inputs(program);
    try {
      const prepared = await WORK[name].prepare(inputs, shape);
      const result = await prepared.run();
      await prepared.check(result);
      prepared.dispose?.(result);
      const measure = measureWith(timerOf(inputs, prepared), contest, timing);
      const rounds = await warmUp(measure, timing);
      await bench.compare({ work, name, share, unit, measure, baselines: await baselines, rounds });
    } catch (error) {
      failures.push(`${work}: ${error}`);
      await Promise.allSettled([baselines, context.finish()]);
    }
  }
  if (failures.length > 0) throw new Error(failures.join('\n'));
}
