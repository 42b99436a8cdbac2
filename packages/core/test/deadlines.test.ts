import { getEventListeners } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { ArgumentError, DisposedError } from '../dist/index.js';
import { openToys, ToyDevice } from './toy.js';

const REASON = new TypeError('too late');

async function openStalled() {
  const toy = new ToyDevice();
  const { context, add } = await openToys([toy]);
  const [x, y] = [context.createBuffer('int', [5]), context.createBuffer('int', [7])];
  const controller = new AbortController();
  const abort = () => controller.abort(REASON);
  return { toy, context, add, x, y, resume: toy.stall(), signal: controller.signal, abort };
}

test('a launch that waits for earlier work never runs once it is aborted, and spoils its output', async () => {
  const { context, add, x, y, resume, signal, abort } = await openStalled();
  x.fill(1);
  const waiting = add.launch([y, x, 1], { global: 1, signal }).wait();
  await nextTurn();
  abort();
  await expect(waiting).rejects.toBe(REASON);
  await expect(y.read()).rejects.toBe(REASON);
  resume();
  y.discard();
  expect([await x.read(), await y.read()]).toEqual([Int32Array.of(1), Int32Array.of(7)]);
  await context.finish();
});

test('a launch is held back behind the work of another queue that shares its driver queue', async () => {
  const toy = new ToyDevice();
  const open = toy.open.bind(toy);
  toy.open = () => ({ ...open(), createQueue: undefined });
  const { context, add } = await openToys([toy]);
  const [x, y, queue] = [context.createBuffer('int', 1), context.createBuffer('int', 1), context.createQueue()];
  const controller = new AbortController();
  const resume = toy.stall();
  x.fill(1);
  add.launch([y, y, 1], { global: 1, queue, signal: controller.signal });
  await nextTurn();
  controller.abort();
  resume();
  y.discard();
  expect(await y.read()).toEqual(Int32Array.of(0));
});

test('of many launches on one signal, only the one that the driver has runs after an abort', async () => {
  const { toy, add, y, resume, signal, abort } = await openStalled();
  resume();
  await add.launch([y, y, 0], { global: 1, signal }).wait();
  const resumeAgain = toy.stall();
  for (let i = 0; i < 100; i++) add.launch([y, y, 1], { global: 1, signal });
  await nextTurn();
  expect(getEventListeners(signal, 'abort')).toHaveLength(1);
  abort();
  resumeAgain();
  y.discard();
  expect(await y.read()).toEqual(Int32Array.of(8));
});

test.each([
  ['write', ({ y, signal }) => y.write([1], { signal })],
  ['fill', ({ y, signal }) => y.fill(1, { signal }).wait()],
  ['copyTo', ({ x, y, signal }) => x.copyTo(y, { signal }).wait()],
])('an aborted %s rejects while the device is stalled, and spoils its target', async (_, start) => {
  const parts = await openStalled();
  const promise = start(parts);
  parts.abort();
  await expect(promise).rejects.toBe(REASON);
  parts.resume();
  await parts.context.finish();
  await expect(parts.y.read()).rejects.toBe(REASON);
  expect(await parts.x.read()).toEqual(Int32Array.of(5));
});

test.each([
  ['read', ({ y, signal }) => y.read({ signal })],
  ['wait', ({ y, signal }) => y.fill(7).wait({ signal })],
  ['finish', ({ context, signal }) => context.finish({ signal })],
  ["queue's finish", ({ context, signal }) => context.createQueue().finish({ signal })],
])('an aborted %s rejects while the device is stalled, and spoils nothing', async (_, start) => {
  const parts = await openStalled();
  const promise = start(parts);
  parts.abort();
  await expect(promise).rejects.toBe(REASON);
  await expect(start(parts)).rejects.toBe(REASON);
  await expect(start({ ...parts, signal: 100 })).rejects.toThrow(ArgumentError);
  parts.resume();
  await parts.context.finish();
  expect(await parts.y.read()).toEqual(Int32Array.of(7));
});

test.each([
  ['launch', ({ add, y, signal }) => add.launch([y, y, 1], { global: 0, signal }).wait()],
  ['read', ({ y, signal }) => y.subarray(0, 0).read({ signal })],
  ['write', ({ y, signal }) => y.write([], { signal })],
  ['fill', ({ y, signal }) => y.subarray(1).fill(1, { signal }).wait()],
])('an aborted empty %s rejects while the device is stalled, and spoils nothing', async (_, start) => {
  const parts = await openStalled();
  const promise = start(parts);
  parts.abort();
  await expect(promise).rejects.toBe(REASON);
  parts.resume();
  await start({ ...parts, signal: new AbortController().signal });
  expect(await parts.y.read()).toEqual(Int32Array.of(7));
});

test('an aborted finish leaves the failure of an idle queue for the next one', async () => {
  const { context, add, x, resume, signal, abort } = await openStalled();
  resume();
  add.launch([x, x, -1], { global: 1, queue: context.createQueue() });
  let endWork;
  context.enqueue('slow', {}, async () => {
    await new Promise((resolve) => {
      endWork = resolve;
    });
  });
  const finishing = context.finish({ signal });
  await nextTurn().then(nextTurn);
  abort();
  await expect(finishing).rejects.toBe(REASON);
  endWork();
  await expect(context.finish()).rejects.toThrow('failed on -1');
});

test('a late abort does not hide the failure of a launch that has run', async () => {
  const toy = new ToyDevice();
  const driver = toy.open();
  let fail;
  driver.queue.launch = () =>
    new Promise((_, reject) => {
      fail = reject;
    });
  toy.open = () => driver;
  const { context, add } = await openToys([toy]);
  const x = context.createBuffer('int', 1);
  const controller = new AbortController();
  add.launch([x, x, 1], { global: 1, signal: controller.signal });
  await context.createBuffer('int', 1).read();
  controller.abort();
  fail(new Error('reported late'));
  await expect(x.read()).rejects.toThrow('reported late');
});

test("an aborted read leaves the caller's array alone", async () => {
  const { context, x, y, resume, signal, abort } = await openStalled();
  const into = Int32Array.of(-1);
  x.fill(0);
  const reading = y.read({ into, signal });
  await nextTurn();
  abort();
  await expect(reading).rejects.toBe(REASON);
  resume();
  await context.finish();
  expect(into).toEqual(Int32Array.of(-1));
});

test('a signal that aborts after its commands have run spoils nothing, and keeps no listener', async () => {
  const { toy, context, add, x, y, resume, signal, abort } = await openStalled();
  resume();
  x.write([1], { signal });
  add.launch([y, x, 1], { global: 1, signal });
  await nextTurn();
  const resumeAgain = toy.stall();
  x.fill(3);
  expect(getEventListeners(signal, 'abort')).toEqual([]);
  abort();
  resumeAgain();
  expect(await y.read()).toEqual(Int32Array.of(2));
  await context.finish();
});

test('an abort that nobody saw is reported by finish, once', async () => {
  const { context, x, y, resume, signal, abort } = await openStalled();
  x.write([1], { signal });
  y.fill(1, { signal });
  abort();
  resume();
  await expect(context.finish()).rejects.toBe(REASON);
  await context.finish();
});

test('dispose abandons a stuck read, and closes a driver that needs it only once the read has ended', async () => {
  const { toy, context, y, resume } = await openStalled();
  const reading = expect(y.read()).rejects.toThrow(DisposedError);
  await Promise.all([context.dispose(), reading]);
  expect(toy.closed).toBe(false);
  resume();
  await nextTurn();
  expect(toy.closed).toBe(true);
});

test('a write of up to 1 MiB takes its data at the call, whatever is queued', async () => {
  const { context, resume } = await openStalled();
  const data = new Uint8Array(2 ** 20);
  const buffers = [0, 1].map(() => context.createBuffer('uchar', data.length));
  buffers[0].write(data.fill(1));
  buffers[1].fill(0, { queue: context.createQueue() });
  buffers[1].write(data.fill(2));
  data.fill(3);
  resume();
  const read = await Promise.all(buffers.map((buffer) => buffer.read()));
  expect(read.map((bytes) => [...new Set(bytes)])).toEqual([[1], [2]]);
});

test('concurrent calls of finish wait for each queue once, and all cover it', async () => {
  const toy = new ToyDevice();
  const driver = toy.open();
  let waits = 0;
  const createQueue = () => {
    const queue = driver.createQueue();
    const wait = () => {
      waits++;
      return queue.wait();
    };
    return { ...queue, wait };
  };
  toy.open = () => ({ ...driver, createQueue });
  const { context } = await openToys([toy]);
  const queues = Array.from({ length: 50 }, () => context.createQueue());
  const slow = context.enqueue('slow', { queue: queues[0] }, () => nextTurn().then(nextTurn).then(nextTurn));
  const finishes = queues.map((queue) => {
    context.createBuffer('int', 1).fill(1, { queue });
    return context.finish().then(() => 'finish');
  });
  expect(await Promise.race([...finishes, slow.then(() => 'work')])).toBe('work');
  await Promise.all(finishes);
  expect(waits).toBe(queues.length);
});
