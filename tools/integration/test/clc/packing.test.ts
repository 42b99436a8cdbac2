/** More buffers than WebGPU binds. The conformance suite has the cases that every device shares. */
import { assertPrint } from '@kernelport/assert-print';
import { clc } from '@kernelport/clc';
import { type ComputeContext, LimitError, type Plugin, PluginRegistry } from '@kernelport/core';
import type { DeviceLimits } from '@kernelport/core/plugin';
import { webgpu } from '@kernelport/webgpu';
import { expect, onTestFinished, test } from 'vitest';
import { kernelOf } from './devices.js';

/** WebGPU with lower limits, and the length of each copy that its driver is given. */
async function openLimited(limits: Partial<DeviceLimits>, plugins: Plugin[] = [clc()]) {
  const plugin = webgpu();
  const copies: number[] = [];
  const discover = async () => {
    const { devices, unavailable } = await plugin.backend.discover();
    const limited = devices.map((found) => ({
      description: { ...found.description, limits: { ...found.description.limits, ...limits } },
      async open(options) {
        const driver = await found.open(options);
        const copy = driver.queue.copy.bind(driver.queue);
        driver.queue.copy = (source, target) => {
          copies.push(source.byteLength);
          return copy(source, target);
        };
        return driver;
      },
    }));
    return { devices: limited, unavailable };
  };
  const registry = new PluginRegistry([{ ...plugin, backend: { ...plugin.backend, discover } }, ...plugins]);
  const context = await registry.createContext();
  onTestFinished(() => context.dispose());
  return { context, copies };
}

const filled = (context: ComputeContext, length: number, value: number) =>
  context.createBuffer(new Int32Array(length).fill(value));

const SUM = `kernel void k(global int* out, global int* a, global int* b, global int* c, global int* d) {
  size_t i = get_global_id(0);
  out[i] = a[i] + b[i] + c[i] + (d ? d[i] : 0);
}`;

test('only the cheapest buffers are copied, and only the written ones back', async () => {
  const { context, copies } = await openLimited({ maxBufferArguments: 4 });
  const kernel = await kernelOf(context, SUM);
  const run = async (...args) => {
    copies.length = 0;
    kernel.launch(args, { global: 4 });
    return [[...(await args[0].subarray(0, 4).read())], copies];
  };
  const [small, medium, large, huge] = [4, 1 << 14, 1 << 16, 1 << 18].map(
    (length) => (value: number) => filled(context, length, value),
  );
  expect(await run(medium(0), large(1), small(2), huge(3), medium(4))).toEqual([
    [10, 10, 10, 10],
    [16, 1 << 16],
  ]);
  expect(await run(small(0), large(1), medium(2), huge(3), large(5))).toEqual([
    [11, 11, 11, 11],
    [16, 1 << 16, 16],
  ]);
  // A null pointer needs no binding, and two views of one buffer need one.
  expect(await run(small(0), small(1), small(2), small(3), null)).toEqual([[6, 6, 6, 6], []]);
  const shared = large(2);
  expect(await run(small(0), shared, small(1), small(3), shared.subarray(5))).toEqual([[8, 8, 8, 8], []]);
});

test('buffers that one binding cannot hold go in several packs', async () => {
  const { context } = await openLimited({ maxBufferArguments: 3, maxBufferArgumentBytes: 4096 });
  const kernel = await kernelOf(context, SUM);
  const argumentsOf = (length: number) => [0, 1, 2, 3, 4].map((value) => filled(context, length, value));
  const args = argumentsOf(400);
  kernel.launch(args, { global: 400 });
  expect(await args[0].read()).toEqual(new Int32Array(400).fill(10));
  expect(() => kernel.launch(argumentsOf(600), { global: 1 })).toThrow(LimitError);
});

test('an access out of bounds stays in its own argument', async () => {
  const { context } = await openLimited({ maxBufferArguments: 1 });
  const source = `kernel void k(global int* before, global int* wild, global int* empty, global int* after, global int* seen) {
    for (int i = -300; i < 300; i++) {
      *seen |= wild[i];
      wild[i] = 2;
      empty[i] = 64;
      atomic_or(wild + 100000 * i, 4);
    }
    *after += *before;
  }`;
  const args = [
    filled(context, 64, 8),
    filled(context, 3, 1),
    filled(context, 0, 0),
    filled(context, 64, 16),
    filled(context, 1, 0),
  ];
  (await kernelOf(context, source)).launchTask(args);
  expect(await args[0].read()).toEqual(new Int32Array(64).fill(8));
  expect(await args[3].read()).toEqual(new Int32Array(64).fill(16).fill(24, 0, 1));
  expect([...(await args[4].read())]).toEqual([7]);
});

test('the buffers of printf and of assertions count too', async () => {
  let printed = '';
  const onPrintf = (text: string) => {
    printed += text;
  };
  const { context } = await openLimited({ maxBufferArguments: 2 }, [clc({ onPrintf }), assertPrint()]);
  const source = `kernel void k(global int* out, global int* a) {
    *out = *a;
    printf("a=%d;", *a);
    assert(*a < 5);
  }`;
  const kernel = (await context.createProgram(source).build({ debug: true })).createKernel('k');
  const out = filled(context, 1, 0);
  kernel.launchTask([out, filled(context, 1, 4)]);
  expect([...(await out.read())]).toEqual([4]);
  kernel.launchTask([out, filled(context, 1, 5)]);
  await expect(out.read()).rejects.toThrow(/a < 5/);
  expect(printed).toBe('a=4;a=5;');
});
