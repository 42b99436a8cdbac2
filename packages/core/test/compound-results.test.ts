import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { ArgumentError, DisposedError } from '../dist/index.js';
import { openToys, ToyDevice } from './toy.js';

async function open() {
  const toy = new ToyDevice();
  const { context, add } = await openToys([toy]);
  /** Gives a new buffer with `input + 1`, or the part of it that `pick` takes. */
  const addOne = (input, { pick = (all) => all, check, ...more } = {}) =>
    context.enqueue('addOne', { reads: [input], ...more }, ({ queue, view, scratch, keep, waitUntil }) => {
      const sums = scratch('int', input.length);
      add.launch([sums, view(input), 1], { global: input.length, queue });
      if (check) waitUntil(check);
      return keep(pick(sums));
    });
  return { toy, context, add, addOne, x: context.createBuffer('int', [1, 2, 3]) };
}

test('a kept buffer outlives the work, and later commands do not take its memory', async () => {
  const { addOne, x } = await open();
  const first = await addOne(x);
  const second = await addOne(first);
  expect([await first.read(), await second.read()]).toEqual([Int32Array.of(2, 3, 4), Int32Array.of(3, 4, 5)]);
  expect([first.byteOffset, first.type.name]).toEqual([0, 'int']);
});

test('a disposed result goes back to the pool, unless the device has several queues', async () => {
  const { toy, context, addOne, x } = await open();
  for (let i = 0; i < 5; i++) (await addOne(x)).dispose();
  await context.finish();
  expect([toy.live.size, context.releaseScratch()]).toEqual([2, 4096]);
  const result = await addOne(x, { queue: context.createQueue() });
  expect(await result.read()).toEqual(Int32Array.of(2, 3, 4));
  result.dispose();
  await context.finish();
  expect([toy.live.size, context.releaseScratch()]).toEqual([1, 0]);
});

test.each([
  ['most of a block stays in it', 0, 3000, 0],
  ['a small part is copied, which frees the block', 0, 2, 32768],
  ['so is a part further on', 5, 4000, 32768],
  ['an empty part', 0, 0, 32768],
])('%s', async (_, begin, end, idleBytes) => {
  const { context, addOne } = await open();
  const numbers = Int32Array.from({ length: 8192 }, (_, i) => i);
  const part = await addOne(context.createBuffer(numbers), { pick: (all) => all.subarray(begin, end) });
  expect(await part.read()).toEqual(numbers.subarray(begin, end).map((value) => value + 1));
  expect(context.releaseScratch()).toBe(idleBytes);
});

test('what an inner command keeps is scratch memory of the outer one, which may keep it in turn', async () => {
  const { context, addOne, x } = await open();
  const result = await context.enqueue('addTwo', { reads: [x] }, async ({ queue, view, keep }) =>
    keep(await addOne(await addOne(view(x), { queue }), { queue })),
  );
  expect(await result.read()).toEqual(Int32Array.of(3, 4, 5));
  expect(context.releaseScratch()).toBe(4096);
});

test('a check that fails after the work spoils the result, holds up no other command, and is reported once', async () => {
  const { context, addOne, x } = await open();
  let fail;
  const result = await addOne(x, {
    check: new Promise((_, reject) => {
      fail = reject;
    }),
  });
  expect(await x.read()).toEqual(Int32Array.of(1, 2, 3));
  const derived = await addOne(result);
  fail(new ArgumentError('out of range'));
  await expect(derived.read()).rejects.toThrow('out of range');
  await expect(result.read()).rejects.toThrow('out of range');
  await context.finish();
});

test('finish reports a failed check whose result nobody reads', async () => {
  const { context, addOne, x } = await open();
  await addOne(x, { check: nextTurn().then(() => Promise.reject(new ArgumentError('out of range'))) });
  await expect(context.finish()).rejects.toThrow('out of range');
});

test.each([
  ['a listed buffer', ({ view, keep }, x) => keep(view(x)), ArgumentError],
  [
    'a part of what is kept',
    ({ scratch, keep }) => [scratch('int', 9)].map((all) => [keep(all), keep(all)]),
    DisposedError,
  ],
  [
    'a use of what is kept',
    ({ scratch, keep, queue }) => [scratch('int', 9)].map((all) => keep(all) && all.fill(1, { queue })),
    DisposedError,
  ],
  ['a check that is no promise', ({ waitUntil }) => waitUntil(true), ArgumentError],
])('it refuses %s', async (_, work, kind) => {
  const { context, x } = await open();
  await expect(context.enqueue('wrong', { reads: [x] }, (command) => void work(command, x))).rejects.toThrow(kind);
});

describe.each([
  ['awaits', (reading) => reading],
  ['leaves to waitUntil', (reading, { waitUntil }) => waitUntil(reading)],
])('when work %s a read of a spoilt input', (_, use) => {
  async function openSpoilt() {
    const { context, addOne, x } = await open();
    const spoilt = await addOne(x, { check: Promise.reject(new ArgumentError('out of range')) });
    const peek = () =>
      context.enqueue('peek', { reads: [spoilt], writes: [x] }, (command) =>
        use(command.view(spoilt).read({ queue: command.queue }), command),
      );
    return { context, peek, x };
  }

  test('finish still reports the failure, once', async () => {
    const { context, peek } = await openSpoilt();
    peek();
    peek();
    await expect(context.finish()).rejects.toThrow('out of range');
    await context.finish();
  });

  test('finish does not repeat what a read has reported', async () => {
    const { context, peek, x } = await openSpoilt();
    peek();
    await expect(x.read()).rejects.toThrow('out of range');
    await context.finish();
  });
});
