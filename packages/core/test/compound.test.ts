import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { ArgumentError, DisposedError, LimitError } from '../dist/index.js';
import { collectUntil, openToys, ToyDevice } from './toy.js';

async function open(options) {
  const toy = new ToyDevice();
  const { context, add } = await openToys([toy], options);
  /** A library call: `out = input + 2`, by way of scratch memory, after a wait. */
  const addTwo = (input, out, more) =>
    context.enqueue('addTwo', { reads: [input], overwrites: [out], ...more }, async ({ queue, view, scratch }) => {
      await nextTurn();
      const between = scratch('int', input.length);
      add.launch([between, view(input), 1], { global: input.length, queue });
      add.launch([view(out), between, 1], { global: input.length, queue });
      return out;
    });
  return { toy, context, add, addTwo, x: context.createBuffer('int', [1]), y: context.createBuffer('int', [9]) };
}

test('it keeps its place, and its buffers, though its parts come later', async () => {
  const { toy, context, addTwo, x, y } = await open();
  const result = addTwo(x, y);
  x.fill(50);
  x.dispose();
  expect([await y.read(), await result]).toEqual([Int32Array.of(3), y]);
  expect([context.releaseScratch(), context.releaseScratch()]).toEqual([4096, 0]);
  await context.finish();
  expect(toy.live.size).toBe(1);
});

test('scratch memory that the pool drops is freed before the commands behind it run', async () => {
  const { toy, context } = await open();
  const counts = Array.from({ length: 400 }, (_, i) =>
    context.enqueue('varied', {}, ({ scratch }) => {
      scratch('uchar', Math.round(4200 * 1.13 ** (i % 40)));
      return toy.live.size;
    }),
  );
  // The pool's 32 blocks, the command's own, and the two buffers.
  expect(Math.max(...(await Promise.all(counts)))).toBeLessThanOrEqual(35);
});

test('idle scratch memory gives way to a buffer that would not fit beside it', async () => {
  const toy = new ToyDevice();
  const driver = toy.open();
  const allocate = (byteLength) => {
    if (toy.live.size > 0) throw new LimitError('full');
    return driver.allocate(byteLength);
  };
  toy.open = () => ({ ...driver, allocate });
  const { context } = await openToys([toy]);
  await context.enqueue('hungry', {}, ({ scratch }) => scratch('int', 1));
  const buffer = context.createBuffer('int', 1);
  expect(() => context.createBuffer('int', 1)).toThrow('full');
  expect(await buffer.read()).toEqual(Int32Array.of(0));
});

test('it still runs, and may build, if its context is disposed meanwhile', async () => {
  const { toy, context, x } = await open();
  const result = context.enqueue('late', { writes: [x] }, async ({ queue, view }) => {
    const program = await context.createProgram('another', { language: 'toy' }).build();
    program.createKernel('add').launch([view(x), view(x), 4], { global: 1, queue });
    return view(x).read({ queue });
  });
  const disposed = context.dispose();
  expect(() => x.fill(0)).toThrow(DisposedError);
  expect(() => context.enqueue('later', {}, () => {})).toThrow(DisposedError);
  expect(await result).toEqual(Int32Array.of(5));
  await disposed;
  expect(toy.closed).toBe(true);
  expect(() => context.createProgram('add', { language: 'toy' })).toThrow(DisposedError);
});

test('one compound command may be a part of another', async () => {
  const { context, addTwo, x, y } = await open({ profiling: true });
  context.enqueue('addFour', { reads: [x], overwrites: [y] }, ({ queue, view, scratch }) => {
    const between = scratch('int', 1);
    addTwo(view(x), between, { queue });
    addTwo(between, view(y), { queue });
  });
  expect(await y.read()).toEqual(Int32Array.of(5));
  const slices = JSON.parse(await context.exportTrace()).traceEvents.filter(({ ph }) => ph === 'X');
  expect(slices.map(({ name, tid }) => `${name} ${tid}`)).toEqual([...Array(4).fill('add 1000'), 'read 1000']);
});

test('the scratch memory of a nested command does not keep a forgotten context open', async () => {
  const toy = await (async () => {
    const { toy, context, addTwo, x, y } = await open();
    await context.enqueue('outer', { reads: [x], overwrites: [y] }, async ({ queue, view }) => {
      await addTwo(view(x), view(y), { queue });
    });
    return toy;
  })();
  await collectUntil(() => toy.closed);
  expect(toy.closed).toBe(true);
});

test('a part that fails on the device spoils what the command writes, and is reported once', async () => {
  const { context, add, addTwo, x, y } = await open();
  await context.enqueue('broken', { reads: [x], writes: [y] }, ({ queue, view, scratch }) => {
    add.launch([scratch('int', 1), view(x), -1], { global: 1, queue });
  });
  await expect(context.finish()).rejects.toThrow('failed on -1');
  await context.finish();
  await expect(y.read()).rejects.toThrow('failed on -1');
  expect(await (await addTwo(x, y)).read()).toEqual(Int32Array.of(3));
});

test('an abort ends it while its work waits, and frees the queue', async () => {
  const { context, x, y } = await open();
  const controller = new AbortController();
  const { signal } = controller;
  let own;
  const stuck = context.enqueue('stuck', { writes: [y], signal }, ({ view }) => {
    own = view(y);
    return new Promise(() => {});
  });
  const skipped = context.enqueue('skipped', { signal }, () => expect.unreachable());
  await nextTurn();
  controller.abort('enough');
  await expect(Promise.any([stuck, skipped])).rejects.toMatchObject({ errors: ['enough', 'enough'] });
  await expect(y.read()).rejects.toBe('enough');
  expect([own.disposed, await x.read()]).toEqual([true, Int32Array.of(1)]);
});

test('with a signal, it resolves only once it has run', async () => {
  const { toy, addTwo, x, y } = await open();
  const controller = new AbortController();
  const resume = toy.stall();
  const result = addTwo(x, y, { signal: controller.signal });
  expect(await Promise.race([result, nextTurn().then(nextTurn).then(nextTurn)])).toBeUndefined();
  resume();
  await result;
  controller.abort();
  expect(await y.read()).toEqual(Int32Array.of(3));
});

test.each([
  ['a buffer that is not a view', ({ queue }, x) => x.fill(0, { queue }), /takes only buffers from/],
  ['a view on another queue', ({ view }, x) => view(x).read(), /works only on that command's queue/],
  ['a write to what it only reads', ({ queue, view }, x) => view(x).fill(0, { queue }), /listed only in reads/],
  ['a view of a buffer that it does not list', ({ view }, _, y) => view(y), /a buffer that misuse lists/],
  [
    'a wait for a later command',
    ({ queue, scratch }, _, y) => scratch('int', 1).fill(0, { queue, waitFor: y.fill(1) }),
    /cannot wait for other work/,
  ],
])('it refuses %s', async (_, work, message) => {
  const { context, x, y } = await open();
  await expect(context.enqueue('misuse', { reads: [x] }, (command) => work(command, x, y))).rejects.toThrow(message);
  expect(await x.read()).toEqual(Int32Array.of(1));
});

test('a mistake in the call throws, and spoils nothing', async () => {
  const { context, x, y } = await open();
  const work = () => expect.unreachable();
  y.dispose();
  expect(() => context.enqueue('a', { writes: [x], reads: [y] }, work)).toThrow(/A buffer that a reads has been/);
  expect(() => context.enqueue('a', { writes: x }, work)).toThrow(ArgumentError);
  expect(() => context.enqueue('a', { write: [x] }, work)).toThrow(/no option "write"/);
  expect(() => context.enqueue('a', { writes: [x] })).toThrow(/must be a function/);
  expect(() => context.enqueue('a', { writes: [x], signal: AbortSignal.abort() }, work)).toThrow(/aborted/);
  expect(await x.read()).toEqual(Int32Array.of(1));
});
