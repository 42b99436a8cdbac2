import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DeviceLostError } from '../dist/index.js';
import { collectUntil, openToys, ToyDevice } from './toy.js';

const LENGTH = 12;
const view = fc.record({ buffer: fc.nat(2), begin: fc.nat(LENGTH - 4) });
const step = fc.record({
  kind: fc.constantFrom('add', 'add', 'fail', 'write', 'fill', 'copy', 'read', 'replace'),
  to: view,
  from: view,
  amount: fc.nat(99),
  place: fc.nat(4),
});

test('any commands, on any queues and devices of both byte orders, act as if run one by one', async () => {
  const property = fc.asyncProperty(
    fc.array(step, { maxLength: 40 }),
    fc.infiniteStream(fc.nat(30)),
    async (steps, delays) => {
      const random = () => delays.next().value;
      const regionRules = { offsetAlignment: 16, lengthAlignment: 4, exclusiveWrites: true };
      const toys = [new ToyDevice({ random }), new ToyDevice({ random, byteOrder: 'big', regionRules })];
      const { context, add } = await openToys(toys);
      const [first, second] = context.devices;
      const places = [
        {},
        { device: first },
        { device: second },
        { queue: context.createQueue(first) },
        { queue: context.createQueue(second) },
      ];
      const buffers = [0, 1, 2].map(() => context.createBuffer('int', LENGTH));
      // NaN stands for a spoilt element.
      const model = buffers.map(() => new Float64Array(LENGTH));
      const reads = [];
      const check = (buffer, values, options) => {
        const expected = values.some(Number.isNaN) ? 'spoilt' : [...values];
        reads.push(
          buffer.read(options).then(
            (data) => [[...data], expected],
            ({ message }) => [message.replace('failed on -1', 'spoilt'), expected],
          ),
        );
      };
      for (const { kind, to, from, amount, place } of steps) {
        const [target, source] = [to, from].map(({ buffer, begin }) => buffers[buffer].subarray(begin, begin + 4));
        const [out, input] = [to, from].map(({ buffer, begin }) => model[buffer].subarray(begin, begin + 4));
        const options = places[place];
        if (kind === 'read') check(target, out, options);
        else if (kind === 'fill') target.fill(amount, options) && out.fill(amount);
        else if (kind === 'write') target.write([amount, 1, 2, 3], options) && out.set([amount, 1, 2, 3]);
        else if (kind === 'replace') buffers[to.buffer].fill(amount, options) && model[to.buffer].fill(amount);
        else if (kind === 'copy')
          source.copyTo(target, options) && out.set(input.some(Number.isNaN) ? [NaN, NaN, NaN, NaN] : [...input]);
        else if (to.buffer !== from.buffer || Math.abs(to.begin - from.begin) >= 4) {
          add.launch([target, source, kind === 'fail' ? -1 : amount], { global: 4, ...options });
          const spoilt = kind === 'fail' || [...input, ...out].some(Number.isNaN);
          out.set(input.map((value) => (spoilt ? NaN : value + amount)));
        }
      }
      for (const [i, buffer] of buffers.entries()) check(buffer, model[i]);
      for (const buffer of buffers) buffer.dispose();
      for (const [got, expected] of await Promise.all(reads)) expect(got).toEqual(expected);
      await context.finish().catch(({ message }) => expect(message).toBe('failed on -1'));
      expect(toys.map(({ live }) => live.size)).toEqual([0, 0]);
      await context.dispose();
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 400 });
});

test('finish rejects once for a failure that nobody saw, and not for one that a read reported', async () => {
  const { context, add } = await openToys([new ToyDevice()]);
  const [x, y] = [context.createBuffer('int', 1), context.createBuffer('int', 1)];
  add.launch([y, x, -1], { global: 1 });
  await expect(context.finish()).rejects.toThrow('failed on -1');
  await context.finish();

  y.fill(0);
  add.launch([y, x, -2], { global: 1 });
  const [finished, read] = await Promise.allSettled([context.finish(), y.read()]);
  expect([finished.status, read.reason.message]).toEqual(['fulfilled', 'failed on -2']);
});

test('a failure on a queue that was then disposed still reaches finish', async () => {
  const { context, add } = await openToys([new ToyDevice()]);
  const queue = context.createQueue();
  add.launch([context.createBuffer('int', 1), context.createBuffer('int', 1), -3], { global: 1, queue });
  queue.dispose();
  await expect(context.finish()).rejects.toThrow('failed on -3');
});

test('a command that waits for a failed one fails with it', async () => {
  const { context, add } = await openToys([new ToyDevice(), new ToyDevice()]);
  const [x, y, z] = [0, 0, 1].map((i) => context.createBuffer('int', 1, { device: context.devices[i] }));
  const failed = add.launch([y, x, -1], { global: 1 });
  await expect(z.fill(7, { waitFor: failed }).wait()).rejects.toThrow('failed on -1');
  await expect(z.read()).rejects.toThrow('failed on -1');
});

test('a stalled device holds up only what depends on it', async () => {
  const toys = [new ToyDevice(), new ToyDevice()];
  const { context, add } = await openToys(toys);
  const [slow, fast] = context.devices;
  const own = context.createBuffer(Int32Array.of(5), { device: fast });
  const [x, y] = [context.createBuffer(Int32Array.of(1)), context.createBuffer('int', 1)];
  const resume = toys[0].stall();
  add.launch([y, x, 1], { global: 1, device: slow });
  expect(await own.read()).toEqual(Int32Array.of(5));
  add.launch([own, y, 10], { global: 1, device: fast });
  resume();
  expect(await own.read()).toEqual(Int32Array.of(12));
  expect(own.device).toBe(fast);
});

test('after a loss, data that only that device held is gone, and the others go on', async () => {
  const toys = [new ToyDevice(), new ToyDevice()];
  const { context, add } = await openToys(toys);
  const [first, second] = context.devices;
  const [copied, alone] = [context.createBuffer(Int32Array.of(1)), context.createBuffer(Int32Array.of(2))];
  await copied.read({ device: second });
  const resume = toys[0].stall();
  const moving = alone.read({ device: second });
  toys[0].lose();
  resume();
  await expect(moving).rejects.toThrow(DeviceLostError);
  await expect(alone.read()).rejects.toThrow(/toy:0:0\) was lost: unplugged/);
  expect(() => add.launch([alone, copied, 1], { global: 1, device: first })).toThrow(DeviceLostError);
  expect([context.valid, context.isLost(first), context.isLost(second), context.primaryDevice]).toEqual([
    false,
    true,
    false,
    second,
  ]);

  alone.fill(0);
  add.launch([alone, copied, 1], { global: 1 });
  expect(await alone.read()).toEqual(Int32Array.of(2));
  await expect(context.finish()).rejects.toThrow(DeviceLostError);
  await context.finish();
});

test('forgotten buffers, programs and contexts are released', async () => {
  const toy = new ToyDevice();
  await (async () => {
    const { context, add } = await openToys([toy]);
    const kept = context.createBuffer('int', 1);
    await add.launch([context.createBuffer('int', 1), kept, 1], { global: 1 }).wait();
    await context.createProgram('another', { language: 'toy' }).build();
    await collectUntil(() => toy.live.size === 1 && toy.programs === 1);
    expect([toy.live.size, toy.programs, toy.closed]).toEqual([1, 1, false]);
    await add.launch([kept, kept, 1], { global: 1 }).wait();
  })();
  await collectUntil(() => toy.closed);
  expect(toy.closed).toBe(true);
});

test('discard makes a spoilt buffer fit for the next kernel, and no more of it than the view covers', async () => {
  const { context, add } = await openToys([new ToyDevice()]);
  const [x, y] = [context.createBuffer('int', 2), context.createBuffer('int', 2)];
  const [head, tail] = [y.subarray(0, 1), y.subarray(1)];
  add.launch([y, x, -1], { global: 2 });
  head.discard();
  add.launch([head, x, 4], { global: 1 });
  expect(await head.read()).toEqual(Int32Array.of(4));
  await expect(tail.read()).rejects.toThrow('failed on -1');
  expect([head.overlaps(y), head.overlaps(tail), head.overlaps(x)]).toEqual([true, false, false]);
});
