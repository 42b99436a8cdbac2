/** Binaries that releases exported. Users keep such files, so these are never replaced: a new format adds its own. */
import { readFileSync } from 'node:fs';
import { clc } from '@kernelport/clc';
import { PluginRegistry } from '@kernelport/core';
import { parseFilter } from '@kernelport/device-filter';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { expect, onTestFinished, test } from 'vitest';

async function load(file, spec) {
  const registry = new PluginRegistry([opencl(), webgpu(), wasm(), clc()]);
  const context = await registry.createContext({ filter: parseFilter(spec) });
  onTestFinished(() => context.dispose());
  return context.createProgramFromBinaries([readFileSync(new URL(file, import.meta.url))]).build();
}

test.each([
  ['format-1-oclgrind.bin', 'platform=oclgrind'],
  ['format-1-opencl-c.bin', 'wasm'],
  ['format-1-opencl-c.bin', 'webgpu'],
  ['format-1-wgsl.bin', 'webgpu'],
])('%s opens with its signatures and runs on %s', async (file, spec) => {
  const program = await load(file, spec);
  const { context } = program;
  const x = context.createBuffer(Float32Array.of(0, 1, 2)).subarray(1);
  const y = context.createBuffer('float', 2);
  // y = x * step.factor + step.shift.z + 100
  program.createKernel('advance').launch({ y, x, step: { shift: [0, 0, 0.5], factor: 3 } }, { global: 2 });
  expect([program.source, await y.read()]).toEqual([null, Float32Array.of(103.5, 106.5)]);
});

test('a binary whose signature calls its image and sampler unsupported now takes them', async () => {
  const program = await load('format-1-oclgrind-image.bin', 'platform=oclgrind');
  const image = program.context.createImage({ format: 'r32sint', width: 2, height: 1, data: [3, 4] });
  const out = program.context.createBuffer('int', 1);
  // *out = the red at (9, 0)
  program.createKernel('pick').launchTask({ image, sampler: { address: 'clamp-to-edge' }, out });
  expect(await out.read()).toEqual(Int32Array.of(4));
});

test("another device refuses a driver's binary, and says what it was made for", async () => {
  await expect(load('format-1-oclgrind.bin', 'platform=portable')).rejects.toThrow(/made for Oclgrind Simulator/);
});
