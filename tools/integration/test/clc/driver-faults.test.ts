import { readFileSync } from 'node:fs';
import { PluginRegistry } from '@kernelport/core';
import { webgpu } from '@kernelport/webgpu';
import { describe, expect, test, vi } from 'vitest';
import { driverFaults } from '../../../../packages/clc/src/back/wgsl/driver-faults.js';
import { deno, node, run } from '../support/runtimes.js';
import { clcAsOnGpu } from './as-gpu.mjs';
import { closeAfterTests, kernelOf, openWebGpu } from './devices.js';

const cases = Object.entries(driverFaults).map(([name, fault]) => [name, fault.case] as const);
const context = await openWebGpu();

test.each(cases)('the case of %s gives its right words', async (_, { source, input, expected }) => {
  const words = context.createBuffer(Int32Array.from(input));
  (await kernelOf(context, source)).launch([words], { global: 1 });
  expect([...(await words.read())]).toEqual(expected);
});

test('the docs list every fault as the code has it', () => {
  const page = readFileSync(new URL('../../../../docs/driver-faults.md', import.meta.url), 'utf8').replace(/ +/g, ' ');
  for (const [name, { seenOn, symptom, instruction, remedy }] of Object.entries(driverFaults)) {
    const row = page.split('\n').find((line) => line.startsWith(`| \`${name}\` |`));
    expect(row).toContain(`| ${seenOn} | ${symptom} | ${instruction ? 'The check' : 'Assumed'}`);
    expect(row).toContain(`| ${remedy} |`);
  }
});

test.each([
  ['Dawn', node],
  ['naga', deno],
])("under %s, the cases are right with a GPU's remedies too", async (_, runtime) => {
  // SwiftShader stands in for the GPU, and is left without the remedy that only it needs.
  const forGpus = cases.filter(([name]) => name !== 'compared-zero-vectors');
  const output = await run(runtime(), 'tools/integration/test/clc/run-fault-cases.mjs', JSON.stringify(forGpus));
  expect(JSON.parse(output)).toEqual(Object.fromEntries(forGpus.map(([name, { expected }]) => [name, expected])));
});

describe("the check of a GPU's instructions", async () => {
  const spy = vi.fn((runOnce, program, bytes) => runOnce(program, bytes));
  const open = async () => {
    const plugin = clcAsOnGpu((runOnce) => spy.bind(undefined, runOnce));
    return closeAfterTests(await new PluginRegistry([webgpu(), plugin]).createContext());
  };
  const [first, second, third] = [await open(), await open(), await open()];
  const wgslOf = async (on: typeof first, value: string) =>
    (await kernelOf(on, `kernel void k(global float* a) { *a = ${value}; }`)).program.getTranslation();

  test('runs once, and keeps only what passes', async () => {
    spy.mockClear();
    // Under Dawn, SwiftShader's min ignores a NaN, and its fma is not fused.
    const texts = await Promise.all([0, 1].map(() => wgslOf(first, 'fma(*a, a[1], fmin(a[2], a[3]))')));
    for (const text of texts) expect(text).toContain('fma_float(a[0], a[1], min(a[2], a[3]))');
    expect(await wgslOf(first, 'fmax(*a, 1)')).toContain('= max(a[0], 1.0f)');
    expect(spy).toHaveBeenCalledTimes(1);
  });

  test('trusts nothing if it fails to run, and runs again for the next build', async () => {
    spy.mockRejectedValueOnce(new Error('out of memory'));
    expect(await wgslOf(second, 'fmin(*a, 1)')).toContain('= fmin_float(');
    expect(await wgslOf(second, 'fmin(*a, 2)')).toContain('= min(');
  });

  test('lets its context be disposed of while it runs', async () => {
    const own = await new PluginRegistry([webgpu(), clcAsOnGpu()]).createContext();
    expect(await wgslOf(own, '1')).toContain('= 1.0f');
    await expect(own.dispose()).resolves.toBeUndefined();
  });

  test('does not hold up a program that needs none of them', async () => {
    spy.mockReturnValueOnce(new Promise(() => {}));
    expect(await wgslOf(third, 'min(*a, 1.0f)')).toContain('= min(');
  });
});
