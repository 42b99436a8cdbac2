import { DeviceLostError, DriverError, PluginRegistry } from '@kernelport/core';
import { webgpu } from '@kernelport/webgpu';
import { expect, onTestFinished, test } from 'vitest';
import { runScript } from '../support/script.js';

const COUNT = `
  @group(0) @binding(0) var<storage, read_write> out: array<u32>;
  @compute @workgroup_size(1) fn main() { out[0]++; }`;
const PREAMBLE = `
  import { PluginRegistry } from '@kernelport/core';
  import { webgpu } from '@kernelport/webgpu';
  const registry = new PluginRegistry([webgpu()]);`;

async function openWithKernel() {
  const context = await new PluginRegistry([webgpu()]).createContext();
  onTestFinished(() => context.dispose());
  const program = await context.createProgram(COUNT, { language: 'wgsl' }).build();
  return { context, kernel: program.createKernel('main') };
}

/** Makes the device's next buffer one that WebGPU refuses, as it would if memory ran out. */
function failNextAllocation(device) {
  device.createBuffer = (descriptor) => {
    delete device.createBuffer;
    return device.createBuffer({ ...descriptor, size: 2 * device.limits.maxBufferSize });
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

test('a lost device rejects what is pending and what comes later', async () => {
  const { context, kernel } = await openWithKernel();
  const buffer = context.createBuffer('uint', 1 << 22);
  const event = kernel.launch([buffer], { global: 1 });
  const pending = [buffer.subarray(0, 1).read(), buffer.read(), buffer.write(new Uint32Array(1 << 22)), event.wait()];
  context.getHandle().destroy();
  for (const { reason } of await Promise.allSettled(pending)) expect(reason).toBeInstanceOf(DeviceLostError);
  await expect(buffer.read()).rejects.toThrow(DeviceLostError);
  expect(context.valid).toBe(false);
});

test("with no driver chosen, finds an adapter quietly and leaves the process's environment alone", () => {
  const script = `${PREAMBLE}
    const context = await registry.createContext();
    console.log(...(await context.createBuffer(Uint8Array.of(4)).read()), process.env.VK_ICD_FILENAMES);`;
  expect(runScript(script, { VK_ICD_FILENAMES: undefined })).toEqual({ status: 0, stdout: '4 undefined', stderr: '' });
});

test('a driver that the user chose is not replaced', () => {
  const script = `${PREAMBLE} console.log(JSON.stringify(await registry.discover()));`;
  const { stdout } = runScript(script, { VK_ICD_FILENAMES: '/missing.json' });
  expect(JSON.parse(stdout)).toMatchObject({
    devices: [],
    unavailable: [{ backend: 'webgpu', reason: expect.stringContaining('/missing.json'), remedy: /Unset/ }],
  });
});

test.each([
  ['ends with a read in flight', ''],
  ['calls process.exit with a read in flight', 'setImmediate(() => process.exit());'],
])('a process that %s exits cleanly', (_, ending) => {
  const script = `${PREAMBLE}
    const context = await registry.createContext();
    gc();
    context.createBuffer('uint', 1 << 24).read();
    ${ending}`;
  expect(runScript(script)).toEqual({ status: 0, stdout: '', stderr: '' });
});
