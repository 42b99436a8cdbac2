/** The programs that cases run in other processes. They dispose of nothing, so that they exit with live objects. */
import { setTimeout as sleep } from 'node:timers/promises';
import { equal, ok, series } from '../assert.js';
import type { Fixture } from '../fixture.js';
import { callAtRandom } from './random-calls.js';

/** What a process is started for. */
export interface Job {
  readonly module: string;
  readonly scenario: 'compute' | 'abandon' | 'build' | 'idle' | 'soak' | 'forget' | 'fuzz';
  /** How many workers run the scenario before the main thread does. */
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

async function compute(fixture: Fixture): Promise<void> {
  const saxpy = await fixture.saxpy();
  const y = fixture.floats([1, 2]);
  saxpy(y, fixture.floats([3, 4]), 2);
  equal(await y.read(), [7, 10]);
  held.push(fixture, saxpy, y, fixture.context.createQueue(), fixture.context.createHostArray('float', 16));
}

/** Ends with many short launches in flight, so that the driver's threads are running its code as it is unloaded. */
async function abandon(fixture: Fixture): Promise<void> {
  const saxpy = await fixture.saxpy();
  const [y, x] = series(2, () => fixture.context.createBuffer('float', 4096));
  const few = y.subarray(0, 64);
  await saxpy(few, x, 1);
  held.push(x.write(new Float32Array(4096)), fixture.program(fixture.kernels.points).build());
  for (let i = 0; i < 1000; i++) saxpy(few, x, i);
  held.push(y.read());
  saxpy(y, x, 1);
}

async function build(fixture: Fixture, { directory }: Job): Promise<void> {
  const context = await fixture.openContext({ cache: { directory } });
  equal(await fixture.buildConstant(fixture.program(fixture.kernels.constant(fixture.kernels.declare(4)), context)), 4);
}

/** A compiler may keep working in the background, so one idle period is enough. A backend that polls has none. */
async function idle(fixture: Fixture): Promise<void> {
  await compute(fixture);
  let microseconds = Number.POSITIVE_INFINITY;
  for (let attempt = 0; attempt < 50 && microseconds >= 5000; attempt++) {
    const before = process.cpuUsage();
    await sleep(200);
    const { user, system } = process.cpuUsage(before);
    microseconds = user + system;
  }
  ok(microseconds < 5000, `under 5 ms of CPU time in 200 ms of rest, not ${microseconds / 1000} ms`);
}

async function soak(fixture: Fixture): Promise<void> {
  const batch = 500;
  const batches = Math.ceil((fixture.target.launches ?? 1_000_000) / batch);
  const warmUp = Math.ceil(batches / 4);
  const saxpy = await fixture.saxpy();
  const [y, x] = [fixture.floats([0]), fixture.floats([1])];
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

/** Leaked buffers make the process grow or, on a device with memory of its own, make an allocation fail. */
async function forget(fixture: Fixture): Promise<void> {
  const [bytes, count] = [16 * MIB, 32];
  const data = new Uint8Array(bytes).fill(1);
  await compute(fixture);
  const before = await collect();
  for (let i = 0; i < count; i++) {
    equal(await fixture.context.createBuffer(data).subarray(-1).read(), [1]);
    await collect();
  }
  const growth = (await collect()).rss - before.rss;
  ok(growth < (bytes * count) / 2, `forgotten buffers to be freed, but the process grew by ${growth} bytes`);
}

export const SCENARIOS: Readonly<Record<Job['scenario'], (fixture: Fixture, job: Job) => Promise<void>>> = {
  compute,
  abandon,
  build,
  idle,
  soak,
  forget,
  async fuzz(fixture) {
    await callAtRandom(fixture);
    await compute(fixture);
  },
};
