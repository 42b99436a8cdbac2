import { histogram, matmul, reduce, scan, sort } from '@kernelport/algorithms';
import { wasm } from '@kernelport/wasm';
import { expect, onTestFinished, test } from 'vitest';
import { open } from './support.js';

const BROKEN = { expression: 'a + unknown', identity: 0 };

async function openContext() {
  const context = await open([wasm()]);
  onTestFinished(() => context.dispose());
  return context;
}

test('calls and commands keep their order, awaited or not', async () => {
  const context = await openContext();
  const keys = context.createBuffer(Uint32Array.of(3, 1, 2));
  sort(keys);
  const sorted = keys.read();
  scan(keys);
  const total = reduce(keys);
  keys.fill(7);
  expect(await Promise.all([sorted, total, keys.read()])).toEqual([
    Uint32Array.of(1, 2, 3),
    10,
    Uint32Array.of(7, 7, 7),
  ]);
});

test('every algorithm keeps its inputs alive', async () => {
  const context = await openContext();
  const x = context.createBuffer('float', [4, 3, 2, 1]);
  const sums = context.createBuffer('float', 4);
  const values = context.createBuffer('int', [0, 1, 2, 3]);
  const total = reduce(x);
  const results = [
    scan(x, { out: sums }),
    histogram(x, { min: 0, max: 6, bins: 2 }),
    matmul(x, x, { m: 2, n: 2, k: 2 }),
  ];
  sort(x, { values });
  x.dispose();
  const read = await Promise.all([...results, values].map(async (buffer) => [...(await (await buffer).read())]));
  expect([await total, ...read]).toEqual([10, [4, 7, 9, 10], [2, 2], [22, 15, 10, 7], [3, 2, 1, 0]]);
});

test('finish waits for a call that is still building its kernels', async () => {
  const context = await openContext();
  let queued = false;
  sort(context.createBuffer('int', [2, 1])).then(() => {
    queued = true;
  });
  await context.finish();
  expect(queued).toBe(true);
});

test('a call that fails spoils its output, and another call mends it', async () => {
  const context = await openContext();
  const [x, out] = [context.createBuffer('uint', [3, 1]), context.createBuffer('uint', [9, 9])];
  await expect(scan(x, { op: BROKEN, out })).rejects.toThrow(/unknown/);
  await context.finish();
  await expect(out.read()).rejects.toThrow(/unknown/);
  await expect(reduce(out)).rejects.toThrow(/unknown/);
  scan(x, { out });
  expect([await x.read(), await out.read()]).toEqual([Uint32Array.of(3, 1), Uint32Array.of(3, 4)]);
});

test('the failure of a call that nobody awaits is left for finish', async () => {
  const context = await openContext();
  scan(context.createBuffer('uint', 2), { op: BROKEN });
  await expect(context.finish()).rejects.toThrow(/unknown/);
  await context.finish();
});

test('a call may still be made under a claim on its buffers', async () => {
  const context = await openContext();
  const x = context.createBuffer('int', [2, 1]);
  const claim = context.claim('a library', { writes: [x] });
  await sort(x);
  expect(() => x.fill(0)).toThrow(/in use by a library/);
  expect(await x.read({ claim })).toEqual(Int32Array.of(1, 2));
  claim.dispose();
  expect(await reduce(x)).toBe(3);
});

test('a signal that has already aborted refuses a call, awaited or not, and nothing changes', async () => {
  const context = await openContext();
  const x = context.createBuffer('int', [2, 1]);
  const signal = AbortSignal.abort('enough');
  sort(x, { signal });
  x.write([0, 0], { signal });
  await expect(scan(x, { signal })).rejects.toBe('enough');
  expect(await x.read()).toEqual(Int32Array.of(2, 1));
});
