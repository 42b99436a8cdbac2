import { reduce, scan, sort } from '@kernelport/algorithms';
import { wasm } from '@kernelport/wasm';
import { expect, test } from 'vitest';
import { open } from './rig.js';

test('a command cannot overtake a call that was not awaited', async () => {
  const context = await open([wasm()]);
  const keys = context.createBuffer(Uint32Array.of(3, 1, 2));
  const calls = [sort(keys), scan(keys)];
  await expect(keys.subarray(1).read()).rejects.toThrow(/in use by sort.*Await it first/);
  await Promise.all(calls);

  const total = reduce(keys);
  expect(() => keys.fill(0)).toThrow(/in use by reduce/);
  expect([await keys.read(), await total]).toEqual([Uint32Array.of(1, 3, 6), 10]);
  await context.dispose();
});

test('a call that fails gives its buffers back', async () => {
  const context = await open([wasm()]);
  const keys = context.createBuffer(Uint32Array.of(3, 1));
  await expect(scan(keys, { op: { expression: 'a + unknown', identity: 0 } })).rejects.toThrow(/unknown/);
  expect(await keys.read()).toEqual(Uint32Array.of(3, 1));
  await context.dispose();
});
