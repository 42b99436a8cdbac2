import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { buildProxy, DRIVERS, open } from './support.js';

const countThreads = () => readdirSync('/proc/self/task').length;

test('queues that wait one after another share their threads', async () => {
  // Every write outlasts the spinning, so each queue needs a thread to wait on.
  const context = await open(DRIVERS.PoCL, { library: buildProxy('LATE_WRITES') });
  const buffer = context.createBuffer('uint', 1);
  const before = countThreads();
  for (let i = 0; i < 100; i++) {
    using queue = context.createQueue();
    await buffer.write(Uint32Array.of(i), { queue });
  }
  expect(countThreads() - before).toBeLessThan(20);
  expect(await buffer.read()).toEqual(Uint32Array.of(99));
});
