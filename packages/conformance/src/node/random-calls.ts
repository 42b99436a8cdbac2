/** Seeded sequences of calls to the public API, most of them a little wrong. */
import { type ComputeBuffer, type ComputeContext, ComputeError, local } from '@kernelport/core';
import { ConformanceError, series } from '../assert.js';
import { hasImages } from '../cases/images.js';
import type { Fixture } from '../fixture.js';

const SEEDS = [1, 2, 3, 4];
const CALLS = 1500;

type Call = readonly [receiver: object, method: string, ...args: unknown[]];

function detach(array: Float32Array<ArrayBuffer>): Float32Array {
  structuredClone(array.buffer, { transfer: [array.buffer] });
  return array;
}

/** No number here is both valid and large, since a launch of that size would be accepted and take hours. */
function wrongValues(): unknown[] {
  const numbers = [0, 1, 3, -1, 0.5, Number.NaN, Number.POSITIVE_INFINITY, 2 ** 60, 5n, 2n ** 70n];
  const arrays = [[], [1, 2], [null], new Int8Array(3), new DataView(new ArrayBuffer(4)), detach(new Float32Array(4))];
  const objects = [{}, Object.create(null), { kind: 'struct' }, () => 1, Promise.resolve(), new Map(), local(4)];
  return [undefined, null, true, '', 'float', '__proto__', Symbol('junk'), ...numbers, ...arrays, ...objects];
}

class Random {
  constructor(private state: number) {}

  below(limit: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * limit);
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  /** Now and then swaps a value, or a part of a list or plain object, for a wrong one. */
  corrupt(value: unknown, wrong: readonly unknown[]): unknown {
    if (this.below(9) === 0) return this.pick(wrong);
    if (Array.isArray(value)) return value.map((item) => this.corrupt(item, wrong));
    if (value?.constructor !== Object || Object.isFrozen(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.corrupt(item, wrong)]));
  }
}

/** Gives a function that draws a correct call. Its kernel touches no memory, whatever arguments it ends up with. */
async function prepareCalls(fixture: Fixture, context: ComputeContext, random: Random): Promise<() => Call> {
  const { program, name } = await fixture.kernel('unused', context);
  const saxpy = await fixture.saxpy(context);
  const renewed = <T extends { dispose(): void }>(make: () => T) => {
    const pool = series(3, make);
    return () => {
      if (random.below(8) === 0 && context.valid) pool[random.below(pool.length)] = make();
      return random.pick(pool);
    };
  };
  const buffer = renewed<ComputeBuffer>(() => context.createBuffer('float', 8));
  const words = renewed(() => context.createBuffer('uint', 8));
  const kernel = renewed(() => program.createKernel(name));
  const queue = renewed(() => context.createQueue());
  const event = context.createBuffer('float', 1).fill(1);
  const placement = () => ({ queue: queue(), device: context.primaryDevice, waitFor: [event] });
  const inFlight = {
    launch: () => saxpy(buffer(), buffer(), 1),
    detach(method: 'read' | 'write') {
      const data = new Float32Array(8);
      const transfer = method === 'read' ? buffer().read({ into: data }) : buffer().write(data);
      detach(data);
      return transfer;
    },
  };

  const calls: (() => Call)[] = [
    () => [context, 'createBuffer', 'float', 4, { device: context.primaryDevice }],
    () => [context, 'createBuffer', new Float32Array(4)],
    () => [context, 'createBuffer', 'float2', [[1, 2]]],
    () => [context, 'createHostArray', 'float', 4],
    () => [context, 'createQueue', context.primaryDevice],
    () => [context, 'createProgram', [fixture.kernels.unused], { language: fixture.language.name, name: 'a' }],
    () => [context, 'createProgramFromBinaries', [new Uint8Array(8)], context.devices],
    () => [context, 'createByteBuffer', { layout: 'wgsl' }],
    () => [context, 'createSharedBuffer', buffer(), { access: 'read' }],
    () => [context, random.pick(['finish', 'getHandle', 'acquireLog']), undefined],
    () => [program, random.pick(['getBuildLog', 'getBuildStatus', 'getHandle']), context.primaryDevice],
    () => [program, 'createKernel', name],
    () => [buffer(), 'read', { into: new Float32Array(8), ...placement() }],
    () => [buffer(), 'write', new Float32Array(4), { offset: 2, ...placement() }],
    () => [buffer(), 'fill', 1, placement()],
    () => [buffer(), 'copyTo', buffer(), { offset: 0, ...placement() }],
    () => [buffer(), 'copyTo', buffer(), { size: [2, 2], origin: [1, 0], width: 4, targetWidth: 3, ...placement() }],
    () => [buffer(), 'subarray', 1, 3],
    () => [buffer(), 'as', 'uint2'],
    () => [kernel(), 'launch', [words(), buffer(), 1, 2], { global: [2, 1], local: [1, 1], ...placement() }],
    () => [kernel(), 'launch', [words(), buffer(), 1, 2], { global: 2, offset: undefined, signal: undefined }],
    () => [kernel(), 'launchTask', { result: words(), spare: buffer(), ignored: 1, key: 2 }, placement()],
    () => [kernel(), 'setArgument', 'key', 1],
    () => [kernel(), random.pick(['clearArguments', 'getWorkGroupInfo', 'setBindingPoint']), undefined],
    () => [queue(), 'finish'],
    () => [random.pick([buffer, words, kernel, queue])(), 'dispose'],
    () => [inFlight, 'launch'],
    () => [inFlight, 'detach', random.pick(['read', 'write'])],
  ];
  if (hasImages(fixture)) {
    const image = renewed(() => context.createImage({ format: 'r32float', width: 4, height: 3 }));
    const box = () => ({ origin: [0, 1], size: [4, 2], ...placement() });
    calls.push(
      () => [context, 'createImage', { format: 'r8uint', width: 1, height: 1, layers: 2, data: [1, 2] }],
      () => [image(), 'read', { into: new Float32Array(8), ...box() }],
      () => [image(), 'write', new Float32Array(8), box()],
      () => [image(), 'fill', [1], box()],
      () => [image(), 'copyTo', image(), { targetOrigin: [0, 0], ...box() }],
      () => [image(), 'copyTo', buffer(), { offset: 0, ...box() }],
      () => [buffer(), 'copyTo', image(), box()],
      () => [image(), random.pick(['discard', 'dispose'])],
    );
  }
  return () => random.pick(calls)();
}

async function runSeed(fixture: Fixture, seed: number): Promise<string[]> {
  const random = new Random(seed);
  const context = await fixture.openContext();
  const draw = await prepareCalls(fixture, context, random);
  const wrong = [...wrongValues(), context, fixture.floats([1]), context.createBuffer('char', 3)];
  const faults: string[] = [];
  const pending: Promise<void>[] = [];
  for (let step = 0; step < CALLS; step++) {
    const [receiver, method, ...args] = draw();
    const given = args.map((argument) => random.corrupt(argument, wrong));
    const call = async () => void (await Reflect.apply(Reflect.get(receiver, method), receiver, given));
    const recordFailure = (error: unknown) => {
      if (error instanceof ComputeError) return;
      faults.push(`Seed ${seed}, call ${step}, ${method}: ${error instanceof Error ? error.stack : String(error)}`);
    };
    pending.push(call().catch(recordFailure));
    if (random.below(20) === 0) await pending.at(-1);
    if (step === CALLS - 100) pending.push(context.dispose());
  }
  await Promise.all(pending);
  return faults;
}

/** Every call must return, or throw or reject with a `ComputeError`. */
export async function callAtRandom(fixture: Fixture): Promise<void> {
  for (const seed of SEEDS) {
    const faults = await runSeed(fixture, seed);
    if (faults.length > 0) throw new ConformanceError(`${faults.length} calls failed in another way. ${faults[0]}`);
  }
}
