import { DeviceLostError, PluginRegistry } from '@kernelport/core';
import { webgpu } from '@kernelport/webgpu';
import { expect, onTestFinished, test, vi } from 'vitest';

const READS = 500;

async function open() {
  const context = await new PluginRegistry([webgpu()]).createContext();
  onTestFinished(() => context.dispose());
  return context;
}

test.each([
  ['one batch', (buffer, value) => buffer.fill(value)],
  ['a batch each', (buffer, value) => buffer.write(new Uint32Array(buffer.length).fill(value))],
])('small reads in %s share staging buffers, and each sees the data of its place in the queue', async (_, set) => {
  const context = await open();
  const buffer = context.createBuffer('uint', 100);
  const createBuffer = vi.spyOn(context.getHandle(), 'createBuffer');
  const reads = Array.from({ length: READS }, (_, i) => {
    set(buffer, i);
    return buffer.read();
  });
  const expected = Array.from({ length: READS }, (_, i) => new Uint32Array(100).fill(i));
  expect(await Promise.all(reads)).toEqual(expected);
  expect(createBuffer.mock.calls.length).toBeLessThan(READS / 10);
});

test('reads of any size can be pending together', async () => {
  const context = await open();
  const bytes = new Uint8Array(300_000).map((_, i) => i % 251);
  const buffer = context.createBuffer(bytes);
  const lengths = [1, 131_071, 131_072, 3, 131_073, 70_000, 70_000, 299_000, 2];
  const results = await Promise.all(lengths.map((length, i) => buffer.subarray(i, i + length).read()));
  for (const [i, result] of results.entries()) {
    expect(Buffer.compare(result, bytes.subarray(i, i + lengths[i]))).toBe(0);
  }
});

test('a lost device rejects reads whose staging buffer is not yet being mapped', async () => {
  const context = await open();
  const buffer = context.createBuffer('uint', 1);
  const reads = Array.from({ length: 50 }, (_, i) => {
    buffer.write(Uint32Array.of(i)).catch(() => {});
    return buffer.read();
  });
  context.getHandle().destroy();
  for (const { reason } of await Promise.allSettled(reads)) expect(reason).toBeInstanceOf(DeviceLostError);
});
