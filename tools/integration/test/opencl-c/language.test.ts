import { clc } from '@kernelport/clc';
import { type ComputeContext, PluginRegistry } from '@kernelport/core';
import { parseFilter } from '@kernelport/device-filter';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { afterAll, describe, expect, test } from 'vitest';
import { tangledKernel } from './control-flow.js';

const SAMPLE = new URL('../../../../packages/clc/test/front/language.cl', import.meta.url);
const EXPECTED = {
  integers: [500, 4, -3, 1, 0, 1, 2, 2, -31, -25536, 2, 3],
  vectors: [2, 1, 13, 15, 14, -1, 44 + 88, -2, 0x3f800000],
  aggregates: [102, 18, -3, 33, 10, 7, 11, 32],
  pointers: [43, 20, 7, 3, 321],
  effects: [0, 1, 1, 30, 9, 4, 8, 809],
  jumps: [111, 100, 110, 4, 5, 4, 2],
};
const TANGLED_KERNELS = Number(process.env.TANGLED_KERNELS ?? 8);

const registry = new PluginRegistry([opencl(), webgpu(), wasm(), clc()]);
const contexts = {
  pocl: await registry.createContext({ filter: parseFilter('opencl') }),
  wasm: await registry.createContext({ filter: parseFilter('wasm') }),
  webgpu: await registry.createContext({ filter: parseFilter('webgpu') }),
};
afterAll(() => Promise.all(Object.values(contexts).map((context) => context.dispose())));

describe.each(Object.keys(contexts))('on %s', async (name) => {
  const context = contexts[name];
  const program = await (await context.loadProgram(SAMPLE)).build();

  test.each(Object.entries(EXPECTED))('%s follow C', async (kernel, expected) => {
    const out = context.createBuffer('int', expected.length);
    const counting = context.createBuffer(Int32Array.from({ length: 256 }, (_, index) => index));
    program.createKernel(kernel).launch([out, counting], { global: 1 });
    expect([...(await out.read())]).toEqual(expected);
  });
});

async function pathsOn(context: ComputeContext, source: string): Promise<Record<string, number[]>> {
  const program = await context.createProgram(source).build();
  const out = context.createBuffer('uint', 64);
  const paths = {};
  for (const kernel of program.createAllKernels()) {
    kernel.launch([out], { global: 64 });
    paths[kernel.name] = [...(await out.read())];
  }
  return paths;
}

test('goto and fall-through take the paths that they take on a native driver', { timeout: 0 }, async () => {
  const source = Array.from({ length: TANGLED_KERNELS }, (_, seed) => tangledKernel(`seed${seed}`, seed)).join('\n');
  const expected = await pathsOn(contexts.pocl, source);
  expect(Object.keys(expected)).toHaveLength(TANGLED_KERNELS);
  expect(await pathsOn(contexts.wasm, source)).toEqual(expected);
  expect(await pathsOn(contexts.webgpu, source)).toEqual(expected);
});
