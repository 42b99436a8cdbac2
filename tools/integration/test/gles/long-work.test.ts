/** Shaders that run for long: llvmpipe ends their loops early, and closing a device must not wait for them. */
import { DisposedError, DriverError, PluginRegistry } from '@kernelport/core';
import { gles } from '@kernelport/gles';
import { afterAll, expect, test } from 'vitest';
import { Channel } from '../../../../packages/gles/dist/channel.js';

const HEAD = `#version 310 es
  layout(local_size_x = 2) in;
  layout(std430, binding = 0) buffer Result { uint result[]; };
  uniform uint n;`;

const ONE_LOOP = `${HEAD}
  void main() {
    if (gl_GlobalInvocationID.x != 1u) return;
    for (uint i = 0u; i < n; i++) result[0] += 1u;
  }`;

const LOOPS_IN_A_HELPER = `${HEAD}
  void count() {
    uint i = 0u;
    do { atomicAdd(result[0], gl_LocalInvocationID.x); } while (++i < n / 100u);
  }
  void main(void) {
    for (uint i = 0u; i < min(n, 100u); i++) count();
    barrier();
  }`;

const context = await new PluginRegistry([gles()]).createContext({ cache: false });
afterAll(() => context.dispose());

const build = (source: string) => context.createProgram(source, { language: 'glsl' }).build();

async function countTo(program, n: number, global = 2) {
  const result = context.createBuffer('uint', 1);
  program.createKernel('main').launch({ result, n }, { global });
  return (await result.read())[0];
}

test.each([
  ['one loop', ONE_LOOP],
  ['short loops that add up', LOOPS_IN_A_HELPER],
])('a launch fails if the driver cuts %s, and the next one is right', async (_, source) => {
  const program = await build(source);
  expect(program.diagnostics).toEqual([]);
  await expect(countTo(program, 70_000)).rejects.toThrow(/65,535 iterations/);
  expect(await countTo(program, 60_000)).toBe(60_000);
});

test('a launch in parts is checked too', async () => {
  const program = await build(ONE_LOOP);
  await expect(countTo(program, 70_000, 200_000)).rejects.toThrow(DriverError);
  expect(await countTo(program, 60_000, 200_000)).toBe(60_000);
});

test('a program from a binary is checked too', async () => {
  const binaries = await (await build(ONE_LOOP)).getBinaries();
  const program = await context.createProgramFromBinaries(binaries, context.devices).build();
  await expect(countTo(program, 70_000)).rejects.toThrow(DriverError);
});

test('a shader that cannot be checked runs, and its build warns', async () => {
  const program = await build(ONE_LOOP.replace('void main', '#define START main\nvoid START'));
  expect(program.diagnostics).toMatchObject([{ severity: 'warning', message: expect.stringContaining('65,535') }]);
  expect(await countTo(program, 5)).toBe(5);
});

test('closing drops the commands that have not started, and rejects what is pending', async () => {
  const channel = new Channel();
  await channel.call('open', (await channel.call('listDisplays')).displays[0].display);
  const range = { buffer: 1, offset: 0, byteLength: 1 << 28 };
  await channel.call('allocate', range.buffer, range.byteLength, undefined);
  // Terabytes in all, which would take far longer than a test may.
  for (let i = 0; i < 16_000; i++) channel.post('fill', range, new Uint8Array(1));
  const pending = [channel.call('finish'), channel.transfer('download', range, () => {})];
  const rejections = pending.map((promise) => expect(promise).rejects.toThrow(DisposedError));
  await channel.close();
  await Promise.all(rejections);
});
