/** Safari on iOS refuses shared memory whose maximum is large. */
import { DriverError, LimitError, PluginRegistry } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';

const MIB = 2 ** 20;

afterEach(() => vi.restoreAllMocks());

/** Makes the host grant this many bytes of maximum size, to all shared memories together. */
function limitHost(budget: number): void {
  const { Memory } = WebAssembly;
  vi.spyOn(WebAssembly, 'Memory').mockImplementation(function reserve(descriptor) {
    const bytes = descriptor.maximum * 2 ** 16;
    if (bytes > budget) throw new RangeError('Out of memory');
    budget -= bytes;
    return new Memory(descriptor);
  });
}

async function open(registry: PluginRegistry) {
  const context = await registry.createContext();
  onTestFinished(() => context.dispose());
  return context;
}

test.each([false, true])(
  'the device reports what the host grants, and can use it all (checked: %s)',
  async (checked) => {
    limitHost(100 * MIB);
    const context = await open(new PluginRegistry([wasm({ checked })]));
    const bytes = 60 * MIB;
    expect(context.primaryDevice.limits).toMatchObject({
      memoryBytes: bytes,
      maxBufferBytes: bytes,
      maxBufferArgumentBytes: bytes,
    });
    const program = await context.createProgram('kernel void mark(global uchar* p, int i) { p[i] = 7; }').build();
    const buffer = context.createBuffer('uchar', bytes);
    program.createKernel('mark').launchTask([buffer, bytes - 1]);
    expect([...(await buffer.subarray(-2).read())]).toEqual([0, 7]);
    expect(() => context.createBuffer('uchar', 8 * MIB)).toThrow(LimitError);
    expect(() => context.createBuffer('uchar', 8 * MIB)).toThrow('limited to 64 MiB');
  },
);

test('later contexts take what is left, until there is nothing', async () => {
  limitHost((1024 + 64) * MIB);
  const registry = new PluginRegistry([wasm()]);
  const [first, second] = [await open(registry), await open(registry)];
  expect(first.createBuffer('uchar', 100 * MIB).length).toBe(100 * MIB);
  expect(() => second.createBuffer('uchar', 100 * MIB)).toThrow('limited to 64 MiB');
  await expect(registry.createContext()).rejects.toThrow(DriverError);
});
