import { getEventListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { reduce, sort } from '@kernelport/algorithms';
import { DisposedError } from '@kernelport/core';
import { describe, expect, test } from 'vitest';
import { DEVICES, useContext } from '../algorithms/support.js';

const REASON = new Error('too late');
const SOURCE = `
  kernel void churn(global uint *p, uint rounds) {
    uint x = p[0];
    for (uint i = 0; i < rounds; i++) x = (x ^ (x >> 7)) * 1664525u + i;
    p[0] = x;
  }
  kernel void count(global uint *p) { p[0]++; }
  kernel void spin(volatile global uint *p) { while (*p == 0); }`;

const buildKernels = async (context) => {
  const program = await context.createProgram(SOURCE).build();
  return Object.fromEntries(program.kernelNames.map((name) => [name, program.createKernel(name)]));
};

describe.each(Object.entries(DEVICES))('on %s', (_, open) => {
  const holder = useContext(open);

  test('work behind a slow kernel is aborted before that has ended, and never runs', async () => {
    const { context } = holder;
    const { churn, count } = await buildKernels(context);
    const [busy, counter, keys] = [[1], [0], [3, 1, 2]].map((values) => context.createBuffer('uint', values));
    churn.launchTask([busy, 1]);
    count.launchTask([busy]);
    await Promise.all([sort(context.createBuffer('uint', 3)), reduce(keys)]);

    const controller = new AbortController();
    const { signal } = controller;
    const order = [];
    const slow = churn
      .launchTask([busy, 1e8])
      .wait()
      .then(() => order.push('slow'));
    const aborted = [
      count.launchTask([counter], { signal }).wait(),
      reduce(keys, { signal }),
      sort(keys, { signal }),
      busy.read({ signal }),
      context.finish({ signal }),
    ].map((promise) => promise.catch((error) => order.push(error)));
    await sleep(1);
    controller.abort(REASON);
    await Promise.all([slow, ...aborted]);
    expect(order).toEqual([...aborted.map(() => REASON), 'slow']);

    for (const buffer of [counter, keys]) {
      await expect(buffer.read()).rejects.toBe(REASON);
      buffer.discard();
    }
    expect([await counter.read(), await keys.read()]).toEqual([Uint32Array.of(0), Uint32Array.of(3, 1, 2)]);
    await context.finish();
  });

  test('launches on a signal that never aborts all run', async () => {
    const { context } = holder;
    const { count } = await buildKernels(context);
    const counter = context.createBuffer('uint', 1);
    const { signal } = new AbortController();
    for (let i = 0; i < 300; i++) count.launchTask([counter], { signal });
    expect(await reduce(counter, { signal })).toBe(300);
  });

  test('an algorithm that has yet to build its kernels ends, though its context is disposed', async () => {
    const context = await open();
    const total = reduce(context.createBuffer('int', [1, 2, 3]));
    await context.dispose();
    expect(await total).toBe(6);
  });
});

test('the built-in device drops every aborted launch, even more than its workers can be given at once', async () => {
  await using context = await DEVICES.wasm();
  const { spin, count } = await buildKernels(context);
  const [flag, counter] = [context.createBuffer('uint', 1), context.createBuffer('uint', 1)];
  const controller = new AbortController();
  const { signal } = controller;
  await count.launchTask([counter], { signal }).wait();
  spin.launchTask([flag], { signal });
  for (let i = 0; i < 20_000; i++) count.launchTask([counter], { signal });
  await sleep(200);
  controller.abort(REASON);
  await expect(context.finish()).rejects.toBe(REASON);
  counter.discard();
  expect(await counter.read()).toEqual(Uint32Array.of(1));
});

test('dispose stops a kernel that never ends, and rejects all that waits behind it', async () => {
  const context = await DEVICES.wasm();
  const { spin } = await buildKernels(context);
  const flag = context.createBuffer('uint', 1);
  const { signal } = new AbortController();
  const event = spin.launchTask([flag], { signal });
  const waiting = Promise.allSettled([event.wait(), flag.read(), flag.write([1]), reduce(flag), context.finish()]);
  await context.dispose();
  expect((await waiting).map(({ reason }) => reason)).toEqual(Array(5).fill(expect.any(DisposedError)));
  // A listener would keep the device's memory for as long as the signal lives.
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});
