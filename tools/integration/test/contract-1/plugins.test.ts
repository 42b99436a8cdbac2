/** The plugins beside this file stand for those that people wrote for contract 1. Never adapt them to a change. */
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { openSuite, type Suite } from '@kernelport/conformance';
import { type ComputeContext, type Plugin, PluginRegistry } from '@kernelport/core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { makeTarget } from '../conformance/target.mjs';
import { abacus } from './backend.js';
import { abacusTranslator } from './translator.js';
import { wrap } from './wrapper.js';

const OCLGRIND = 'opencl,platform=Oclgrind';

const pathOf = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

async function open(plugins: readonly Plugin[], filter?): Promise<ComputeContext> {
  const context = await new PluginRegistry(plugins).createContext({ filter });
  onTestFinished(() => context.dispose());
  return context;
}

test('they type-check', () => {
  const options = '--ignoreConfig --noEmit --strict --module nodenext --target esnext --types node'.split(' ');
  const files = ['backend.ts', 'translator.ts', 'wrapper.ts'].map(pathOf);
  const { stdout, status } = spawnSync(pathOf('../../../../node_modules/.bin/tsc'), [...options, ...files]);
  expect([`${stdout}`, status]).toEqual(['', 0]);
});

test('the example backend runs a kernel on a view, and reports a mistake at its line', async () => {
  const context = await open([abacus()]);
  const program = await context.createProgram('scale OP', { language: 'abacus' }).build({ defines: { OP: '*' } });
  const y = context.createBuffer(Float32Array.of(1, 2, 3));
  program.createKernel('scale').launch({ y: y.subarray(1), a: 10 }, { global: 2 });
  expect(await y.read()).toEqual(Float32Array.of(1, 20, 30));
  const mistaken = context.createProgram('add +\nhalve /', { language: 'abacus' });
  await expect(mistaken.build()).rejects.toMatchObject({ name: 'BuildError', diagnostics: [{ line: 2 }] });
});

test.each(['wasm', OCLGRIND])("a translator's variants and launches run on %s", async (device) => {
  const { plugins, filter } = await makeTarget({ device });
  const context = await open([...plugins, abacusTranslator()], filter);
  const program = await context.createProgram('add +\nscale *', { language: 'abacus' }).build();
  const [add, scale] = program.createAllKernels();
  const y = context.createBuffer(Float32Array.of(1, 2, 3));
  add.launch({ y, a: 1 }, { global: 3 });
  scale.launch({ y, a: 10 }, { global: 2, offset: 1 });
  add.launch({ y, a: 0.5 }, { global: 1, offset: 2 });
  expect(await y.read()).toEqual(Float32Array.of(2, 30, 40.5));
});

const CASES = [
  'arguments: scalars, vectors and structs are padded and arrive exactly',
  'views: a view at any offset is a kernel argument',
];
const MANY_GROUPS = 'launches: more than 65,535 groups run along x';
const LOCAL_POINTER = 'opencl-c: a local pointer is sized at launch, within the limit';

describe.each([
  ['wasm', undefined, [...CASES, LOCAL_POINTER]],
  [OCLGRIND, undefined, [...CASES, LOCAL_POINTER]],
  ['webgpu', 'opencl-c', [...CASES, LOCAL_POINTER, MANY_GROUPS]],
  ['gles', undefined, [...CASES, MANY_GROUPS]],
])('wrapped around the plugins for %s', (device, language, cases) => {
  let suite: Suite;
  beforeAll(async () => {
    const { plugins, filter } = await makeTarget({ device, language });
    suite = await openSuite({ plugins: plugins.map(wrap), filter, language });
  });
  afterAll(() => suite.close());

  test.each(cases)('%s', async (name) => {
    await expect(suite.run(name)).resolves.toBeUndefined();
  });
});

test.each([
  ['wasm', 'opencl-c', 'kernel void k() {}'],
  ['gles', 'glsl', 'layout(local_size_x = 1) in; void main() {}'],
])('a program of %s keeps its methods when a wrapper spreads it', async (device, language, text) => {
  const { plugins } = await makeTarget({ device });
  const { devices } = await plugins[0].backend.discover();
  const driver = await devices[0].open({ profiling: false, log() {} });
  onTestFinished(() => driver.close());
  const source = { language, text, flags: [], files: new Map(), locate: () => undefined };
  const { program } = await driver.compile({ ...source, ...plugins[0].backend.languages[0].define(text, new Map()) });
  const spread = { ...program };
  expect(typeof spread.getBinary).toBe(typeof program.getBinary);
  expect(() => spread.release()).not.toThrow();
});
