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

test("another device refuses a driver's binary, and says what it was made for", async () => {
  await expect(load('format-1-oclgrind.bin', 'platform=portable')).rejects.toThrow(/made for Oclgrind Simulator/);
});
