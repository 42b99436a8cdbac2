import { equal, series } from '../assert.js';
import type { Cases } from '../case.js';

export const orderCases: Cases = {
  async 'commands run in the order of the calls, awaited or not'(fixture) {
    const saxpy = await fixture.saxpy();
    const [a, b] = [fixture.floats([0, 0]), fixture.floats([0, 0])];
    const pending: Promise<unknown>[] = [a.write(Float32Array.of(1, 2))];
    b.fill(10);
    saxpy(a, b, 1);
    const early = a.read();
    pending.push(b.write(Float32Array.of(100), { offset: 1 }));
    saxpy(a, b, 2);
    a.copyTo(b);
    a.fill(-1);
    pending.push(a.write(Float32Array.of(5)));
    equal(await Promise.all([early, a.read(), b.read()]), [
      [11, 12],
      [5, -1],
      [31, 212],
    ]);
    await Promise.all(pending);
  },

  async 'each launch keeps the arguments of its own call'(fixture) {
    const saxpy = await fixture.kernel('saxpy');
    const targets = series(3, () => fixture.floats([0]));
    const args = { y: targets[0], x: fixture.floats([1]), a: 0, n: 1 };
    // Enough launches that a backend must reuse its argument memory, or submit more than one batch.
    const launches = 3000;
    for (; args.a < launches; args.a++) {
      args.y = targets[args.a % 3];
      saxpy.launch(args, { global: 1 });
    }
    const sumFrom = (first: number) => series(launches / 3, (i) => first + 3 * i).reduce((sum, a) => sum + a);
    equal(
      await Promise.all(targets.map((y) => y.read())),
      series(3, (first) => [sumFrom(first)]),
    );
  },

  async 'many reads in flight each get their own data'(fixture) {
    const buffer = fixture.context.createBuffer('uint', 300);
    const reads = series(200, (i) => {
      buffer.fill(i);
      return buffer.subarray(i % 7, 100 + i).read();
    });
    equal(
      await Promise.all(reads),
      series(200, (i) => new Uint32Array(100 + i - (i % 7)).fill(i)),
    );
  },

  async 'many writes in flight each land between their launches'(fixture) {
    const saxpy = await fixture.saxpy();
    const [y, x] = [fixture.floats([0]), fixture.floats([0])];
    const writes = series(100, (i) => {
      const written = x.write(Float32Array.of(i));
      saxpy(y, x, i);
      return written;
    });
    equal(await y.read(), [(99 * 100 * 199) / 6]);
    await Promise.all(writes);
  },

  async 'a write of up to 1 MiB takes its data at the call, whatever is queued'(fixture) {
    const saxpy = await fixture.saxpy();
    for (const length of [1, 20_000, 2 ** 18]) {
      const data = new Float32Array(length).fill(1);
      const [first, second] = series(2, () => fixture.context.createBuffer('float', length));
      saxpy(first, second, 1);
      const writes = [first.write(data), second.write(data.fill(2))];
      data.fill(3);
      await Promise.all(writes);
      equal(await first.read(), data.fill(1));
      equal(await second.read(), data.fill(2));
    }
  },

  async 'an array can be changed once its write has settled'({ context }) {
    const data = new Uint32Array(300_000).fill(1);
    const buffer = context.createBuffer('uint', data.length);
    await buffer.write(data);
    data.fill(2);
    equal(await buffer.read(), data.fill(1));
  },

  async 'uses of one buffer keep their order across queues'(fixture) {
    const saxpy = await fixture.saxpy();
    const queues = [fixture.context.createQueue(), fixture.context.createQueue(fixture.device)];
    const [y, x] = [fixture.floats([0]), fixture.floats([0])];
    for (let i = 1; i <= 20; i++) {
      x.fill(i, { queue: queues[i % 2] });
      saxpy(y, x, i, { queue: queues[(i + 1) % 2] });
    }
    equal(await y.read(), [(20 * 21 * 41) / 6]);
    for (const queue of queues) queue.dispose();
  },

  async 'a new buffer is ready for any queue'(fixture) {
    const queue = fixture.context.createQueue();
    const data = new Uint32Array(300_000).fill(3);
    equal(await fixture.context.createBuffer(data).read({ queue }), data);
    equal(await fixture.context.createBuffer('uint', data.length).read({ queue }), data.fill(0));
    queue.dispose();
  },

  async 'a command waits for the events in its list'(fixture) {
    const saxpy = await fixture.saxpy();
    const [first, second] = [fixture.context.createQueue(), fixture.context.createQueue()];
    const [y, x, other] = [fixture.floats([0]), fixture.floats([1]), fixture.floats([0])];
    const launched = saxpy(y, x, 1, { queue: first });
    const filled = other.fill(2, { queue: second, waitFor: [launched] });
    await saxpy(y, other, 10, { waitFor: [launched, filled] }).wait();
    await Promise.all([launched.wait(), first.finish(), second.finish(), fixture.context.finish()]);
    equal(await y.read({ queue: second, waitFor: [launched] }), [21]);
    equal(launched.device, fixture.device, "The event's device");
    for (const queue of [first, second]) queue.dispose();
  },
};
