import { DeviceLostError, DriverError, PluginRegistry } from '@kernelport/core';
import { webgpu } from '@kernelport/webgpu';
import { expect, onTestFinished, test } from 'vitest';

const COUNT = `
  @group(0) @binding(0) var<storage, read_write> out: array<u32>;
  @compute @workgroup_size(1) fn main() { out[0]++; }`;

async function openWithKernel() {
  const context = await new PluginRegistry([webgpu()]).createContext();
  onTestFinished(() => context.dispose());
  const program = await context.createProgram(COUNT, { language: 'wgsl' }).build();
  return { context, kernel: program.createKernel('main') };
}

/** Makes the device's next buffer one that WebGPU refuses, as it would if memory ran out. */
function failNextAllocation(device, size = 2 * device.limits.maxBufferSize) {
  device.createBuffer = (descriptor) => {
    delete device.createBuffer;
    return device.createBuffer({ ...descriptor, size });
  };
}

test('a large allocation that fails takes no other command with it', async () => {
  const { context, kernel } = await openWithKernel();
  const good = context.createBuffer('uint', 1);
  failNextAllocation(context.getHandle());
  const bad = context.createBuffer('uint', 1 << 26);
  kernel.launch([good], { global: 1 });
  const failed = kernel.launch([bad], { global: 1 });
  kernel.launch([good], { global: 1 });
  await expect(failed.wait()).rejects.toThrow(DriverError);
  expect([...(await good.read())]).toEqual([2]);
  await expect(bad.subarray(0, 1).write(Uint32Array.of(1))).rejects.toThrow(/could not allocate 268435456 bytes/);
});

test('a batch that WebGPU refuses never gives stale data', async () => {
  const { context, kernel } = await openWithKernel();
  const good = context.createBuffer('uint', 1);
  failNextAllocation(context.getHandle());
  const bad = context.createBuffer('uint', 1);
  kernel.launch([good], { global: 1 });
  kernel.launch([bad], { global: 1 });
  await expect(good.read()).rejects.toThrow(DriverError);
  await good.write(Uint32Array.of(5));
  expect([...(await good.read())]).toEqual([5]);
});

test.each([
  ['a write', (buffer) => buffer.write([1])],
  ['a fill', (buffer) => buffer.fill(1).wait()],
  ['a read', (buffer) => buffer.read()],
  ['a launch', (buffer, kernel) => kernel.launch([buffer], { global: 1 }).wait()],
])('%s given before its buffer is known to have failed blames the allocation', async (_, command) => {
  const { context, kernel } = await openWithKernel();
  // SwiftShader states a limit that is a few bytes more than it can allocate.
  const { maxBufferBytes } = context.primaryDevice.limits;
  const buffer = context.createBuffer('uint', maxBufferBytes / 4).subarray(0, 1);
  const error = await command(buffer, kernel).catch((error) => error);
  expect(error).toMatchObject({ name: 'DriverError', status: 'out-of-memory' });
  expect(error.message).toContain(`could not allocate ${maxBufferBytes} bytes`);
  expect(error.message).not.toContain('.cpp');
});

test('a read that finds no memory for its staging buffer says so', async () => {
  const { context } = await openWithKernel();
  const buffer = context.createBuffer(Uint32Array.of(3));
  failNextAllocation(context.getHandle(), context.primaryDevice.limits.maxBufferBytes);
  await expect(buffer.read()).rejects.toThrow(/for a read \(out-of-memory\)/);
  expect([...(await buffer.read())]).toEqual([3]);
});

test('a lost device rejects what is pending and what comes later', async () => {
  const { context, kernel } = await openWithKernel();
  const buffer = context.createBuffer('uint', 1 << 22);
  const event = kernel.launch([buffer], { global: 1 });
  const pending = [buffer.subarray(0, 1).read(), buffer.read(), buffer.write(new Uint32Array(1 << 22)), event.wait()];
  pending.push(context.createProgram(COUNT.replace('++', '--'), { language: 'wgsl' }).build());
  context.getHandle().destroy();
  for (const { reason } of await Promise.allSettled(pending)) expect(reason).toBeInstanceOf(DeviceLostError);
  await expect(buffer.read()).rejects.toThrow(DeviceLostError);
  expect(context.valid).toBe(false);
});
