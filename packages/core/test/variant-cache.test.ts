import { expect, test } from 'vitest';
import { VariantCache } from '../dist/plugin.js';

function countingCache(capacity: number) {
  const compiled: unknown[] = [];
  const released: unknown[] = [];
  const cache = new VariantCache<unknown, { key: unknown }>({
    capacity,
    compile(key) {
      compiled.push(key);
      if (key === 'bad') throw new Error('refused');
      return { key };
    },
    release: ({ key }) => void released.push(key),
  });
  return { cache, compiled, released };
}

const nextTask = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

test('a variant is compiled once, and not inside the call that asks for it', async () => {
  const { cache, compiled } = countingCache(2);
  const ready = cache.prepare('a');
  expect(cache.prepare('a')).toBe(ready);
  expect(compiled).toEqual([]);
  await ready;
  expect(cache.prepare('a')).toBeUndefined();
  expect(cache.get('a')).toEqual({ key: 'a' });
  expect(compiled).toEqual(['a']);
});

test('an array key is compared by its elements, and may be refilled', async () => {
  const { cache } = countingCache(2);
  const key = [1, 2];
  const ready = cache.prepare(key);
  key[1] = 3;
  await ready;
  expect(cache.get([1, 2])).toEqual({ key: [1, 2] });
  expect(cache.get(key)).toBeUndefined();
  expect(cache.get([1])).toBeUndefined();
});

test('the least recently used variant is released', async () => {
  const { cache, released } = countingCache(2);
  cache.add('a', { key: 'a' });
  await cache.prepare('b');
  cache.get('a');
  await cache.prepare('c');
  await nextTask();
  expect(released).toEqual(['b']);
  expect(cache.get('b')).toBeUndefined();
});

test('a variant outlasts the launches that wait for it, however many others arrive at once', async () => {
  const { cache, released } = countingCache(1);
  const keys = [0, 1, 2, 3, 0, 1, 2, 3];
  const found = keys.map((key) => cache.prepare(key)?.then(() => cache.get(key)?.key));
  expect(await Promise.all(found)).toEqual(keys);
  await nextTask();
  expect(released).toHaveLength(3);
});

test('a failed compilation is tried again', async () => {
  const { cache, compiled, released } = countingCache(1);
  await expect(cache.prepare('bad')).rejects.toThrow('refused');
  await nextTask();
  await expect(cache.prepare('bad')).rejects.toThrow('refused');
  cache.release();
  await nextTask();
  expect([compiled, released]).toEqual([['bad', 'bad'], []]);
});

test('a released cache still serves a waiting launch, and keeps nothing after it', async () => {
  const { cache, released } = countingCache(4);
  cache.add('a', { key: 'a' });
  const found = cache.prepare('b')?.then(() => cache.get('b'));
  cache.release();
  expect(released).toEqual(['a']);
  expect(await found).toEqual({ key: 'b' });
  await nextTask();
  expect(released).toEqual(['a', 'b']);
});
