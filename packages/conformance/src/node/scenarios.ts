/** What cases have other processes do. None of these disposes of anything. */
import { setTimeout as sleep } from 'node:timers/promises';
import { equal, ok, series } from '../assert.js';
import type { Rig } from '../rig.js';
import { callAtRandom } from './random-calls.js';

/** What a process is started for. */
export interface Job {
  readonly module: string;
  readonly scenario: 'compute' | 'abandon' | 'build' | 'idle' | 'soak' | 'forget' | 'fuzz';
  /** How many workers play the scenario before the main thread does. */
  readonly workers?: number;
  /** Whether to end with `process.exit()`. */
  readonly forceExit?: boolean;
  /** The cache's folder. */
  readonly directory?: string;
}

const MIB = 2 ** 20;

/** Keeps objects from being collected before the process exits. */
const held: unknown[] = [];

async function collect(): Promise<NodeJS.MemoryUsage> {
  for (let round = 0; round < 2; round++) {
    globalThis.gc?.();
    // Finalizers run in a later turn of the event loop.
    await sleep(1);
  }
  return process.memoryUsage();
}

async function compute(rig: Rig): Promise<void> {
  const saxpy = await rig.saxpy();
  const y = rig.floats([1, 2]);
  saxpy(y, rig.floats([3, 4]), 2);
  equal(await y.read(), [7, 10]);
  held.push(rig, saxpy, y, rig.context.createQueue(), rig.context.createHostArray('float', 16));
}

/** Many short launches keep a driver's threads in its own code, which is where an exit can pull the ground away. */
async function abandon(rig: Rig): Promise<void> {
  const saxpy = await rig.saxpy();
  const [y, x] = series(2, () => rig.context.createBuffer('float', 4096));
  const few = y.subarray(0, 64);
  await saxpy(few, x, 1);
  held.push(x.write(new Float32Array(4096)), rig.program(rig.kernels.points).build());
  for (let i = 0; i < 1000; i++) saxpy(few, x, i);
  held.push(y.read());
  saxpy(y, x, 1);
}

async function build(rig: Rig, { directory }: Job): Promise<void> {
  const context = await rig.openContext({ cache: { directory } });
  equal(await rig.buildConstant(rig.program(rig.kernels.constant(rig.kernels.declare(4)), context)), 4);
}

/** Compilers may work on for a while in the background, so one quiet spell is enough. Polling would leave none. */
async function idle(rig: Rig): Promise<void> {
  await compute(rig);
  let microseconds = Number.POSITIVE_INFINITY;
  for (let spell = 0; spell < 50 && microseconds >= 5000; spell++) {
    const before = process.cpuUsage();
    await sleep(200);
    const { user, system } = process.cpuUsage(before);
    microseconds = user + system;
  }
  ok(microseconds < 5000, `under 5 ms of CPU time in 200 ms of rest, not ${microseconds / 1000} ms`);
}

async function soak(rig: Rig): Promise<void> {
  const batch = 500;
  const batches = Math.ceil((rig.target.launches ?? 1_000_000) / batch);
  const warmUp = Math.ceil(batches / 4);
  const saxpy = await rig.saxpy();
  const [y, x] = [rig.floats([0]), rig.floats([1])];
  const launch = async (count: number) => {
    for (let round = 0; round < count; round++) {
      y.fill(0);
      for (let i = 0; i < batch; i++) saxpy(y, x, i);
      equal(await y.read(), [(batch * (batch - 1)) / 2]);
    }
    return collect();
  };
  const before = await launch(warmUp);
  const after = await launch(batches);
  const [heap, resident] = [after.heapUsed - before.heapUsed, after.rss - before.rss];
  ok(heap < MIB, `the heap to stay flat, but it grew by ${heap} bytes`);
  ok(resident < 64 * MIB, `the process to stay flat, but it grew by ${resident} bytes`);
}

/** Leaked buffers show in the process's size, or on a device with memory of its own, they use that up. */
async function forget(rig: Rig): Promise<void> {
  const [bytes, count] = [16 * MIB, 32];
  const data = new Uint8Array(bytes).fill(1);
  await compute(rig);
  const before = await collect();
  for (let i = 0; i < count; i++) {
    equal(await rig.context.createBuffer(data).subarray(-1).read(), [1]);
    await collect();
  }
  const growth = (await collect()).rss - before.rss;
  ok(growth < (bytes * count) / 2, `forgotten buffers to be freed, but the process grew by ${growth} bytes`);
}

export const SCENARIOS: Readonly<Record<Job['scenario'], (rig: Rig, job: Job) => Promise<void>>> = {
  compute,
  abandon,
  build,
  idle,
  soak,
  forget,
  async fuzz(rig) {
    await callAtRandom(rig);
    await compute(rig);
  },
};
