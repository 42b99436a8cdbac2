import { setImmediate as nextTurn } from 'node:timers/promises';
import { PluginRegistry } from '@kernelport/core';
import { webgpu } from '@kernelport/webgpu';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';

const context = await new PluginRegistry([webgpu()]).createContext();
afterAll(() => context.dispose());

const source = `
  @group(0) @binding(0) var<storage, read_write> total: array<u32>;
  @group(0) @binding(1) var<uniform> step: u32;
  @compute @workgroup_size(1) fn add() { total[0] += step; }`;
const add = (await context.createProgram(source, { language: 'wgsl' }).build()).createKernel('add');

test('a synchronous loop of launches does not get far ahead of the device', async () => {
  const device = context.getHandle();
  const total = context.createBuffer('uint', 1);
  const marker = device.createBuffer({ size: 4, usage: 0x9 });
  const launch = (count) => {
    for (let i = 0; i < count; i++) add.launch({ total, step: i % 2 }, { global: 1 });
  };
  launch(1000);
  const encoder = device.createCommandEncoder();
  encoder.clearBuffer(marker);
  device.queue.submit([encoder.finish()]);
  marker.mapAsync(0x1);
  launch(20_000);
  expect(marker.mapState).toBe('mapped');
  expect(await total.read()).toEqual(Uint32Array.of(10_500));
});

test('the event loop turns during a loop of awaited reads', async () => {
  const total = context.createBuffer('uint', 1);
  let turns = 0;
  const timer = setInterval(() => turns++, 1);
  let launches = 0;
  for (; turns < 5 && launches < 100_000; launches++) {
    add.launch({ total, step: 1 }, { global: 1 });
    expect((await total.read())[0]).toBe(launches + 1);
  }
  clearInterval(timer);
  expect(turns).toBeGreaterThanOrEqual(5);
});

test('a launch of many groups on large buffers starts at once, and apart from a read before it', async () => {
  const submit = vi.spyOn(context.getHandle().queue, 'submit');
  onTestFinished(() => submit.mockRestore());
  const [small, large] = [1, 2 ** 24].map((length) => context.createBuffer('uint', length));
  const submissionsFor = async (commands) => {
    await context.finish();
    submit.mockClear();
    commands();
    return submit.mock.calls.length;
  };
  await add.launch({ total: small, step: 0 }, { global: 1 }).wait();
  expect(await submissionsFor(() => add.launch({ total: small, step: 0 }, { global: 128 }))).toBe(0);
  expect(await submissionsFor(() => add.launch({ total: large, step: 0 }, { global: 1 }))).toBe(0);
  await nextTurn();
  expect(await submissionsFor(() => add.launch({ total: large, step: 0 }, { global: 128 }))).toBe(1);
  await nextTurn();
  expect(await submissionsFor(() => [small.read(), add.launch({ total: large, step: 0 }, { global: 128 })])).toBe(2);
});
