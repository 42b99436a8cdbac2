import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { DeviceLostError } from '../dist/index.js';
import { openToys, ToyDevice } from './toy.js';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Splits a range on a simulated clock, over devices that do so many items a millisecond. */
async function simulate(speeds, total, { before, ...options } = {}) {
  const toys = speeds.map(() => new ToyDevice());
  const { context } = await openToys(toys);
  const counts = new Uint8Array(total);
  const started = performance.now();
  const work = async ({ device, begin, end }) => {
    await new Promise((resolve) => setTimeout(resolve, 1 + (end - begin) / speeds[device.index]));
    await before?.({ device, begin, toys });
    for (let i = begin; i < end; i++) counts[i]++;
  };
  const result = context
    .splitRange(total, work, options)
    .then((shares) => ({ shares, took: performance.now() - started }));
  const [settled] = await Promise.allSettled([result, vi.runAllTimersAsync()]);
  return { ...settled.value, error: settled.reason, eachOnce: counts.every((count) => count === 1), context };
}

test.each([
  [[100, 100], 200_000],
  [[1000, 10], 1_000_000],
  [[300, 100, 20], 500_000],
])('devices of speeds %j share the work by speed and end together', async (speeds, total) => {
  const { shares, took, eachOnce } = await simulate(speeds, total, { granularity: 64 });
  const sum = speeds.reduce((a, b) => a + b);
  expect(eachOnce).toBe(true);
  expect(took).toBeLessThan((total / sum) * 1.05);
  for (const [i, { items }] of shares.entries()) expect(items / total).toBeCloseTo(speeds[i] / sum, 1);
});

test('a device too slow to help takes no batch near the end', async () => {
  const { took } = await simulate([1, 0.003], 1000);
  expect(took).toBeLessThan(1000 * 1.05);
});

test('reports progress up to the total, and takes an empty range', async () => {
  const seen = [];
  await simulate([10, 10], 10_001, { granularity: 10, onProgress: ({ done }) => seen.push(done) });
  expect(seen).toEqual([...seen].sort((a, b) => a - b));
  expect(seen.at(-1)).toBe(10_001);
  expect((await simulate([1], 0)).shares).toMatchObject([{ items: 0, batches: 0 }]);
});

const loseFrom =
  (items, indices) =>
  async ({ device, begin, toys }) => {
    if (begin < items || !indices.includes(device.index)) return;
    toys[device.index].lose();
    await toys[device.index].lost;
    throw new DeviceLostError('unplugged');
  };

test("a lost device's batch goes to the others", async () => {
  const { shares, eachOnce, context } = await simulate([50, 50], 100_000, { before: loseFrom(30_000, [0]) });
  expect(eachOnce).toBe(true);
  expect(shares[0].items + shares[1].items).toBe(100_000);
  await context.finish();
});

test('rejects when every device is lost', async () => {
  const { error } = await simulate([50, 50], 100_000, { before: loseFrom(30_000, [0, 1]) });
  expect(error).toBeInstanceOf(DeviceLostError);
});

test('rejects with the first other failure, or with the reason of an abort', async () => {
  const fail = ({ begin }) => (begin > 500 ? Promise.reject(new Error('bad batch')) : undefined);
  expect((await simulate([5, 5], 10_000, { before: fail })).error.message).toBe('bad batch');
  const controller = new AbortController();
  const { error, eachOnce } = await simulate([5], 10_000, {
    signal: controller.signal,
    onProgress: () => controller.abort('enough'),
  });
  expect([error, eachOnce]).toEqual(['enough', false]);
});
