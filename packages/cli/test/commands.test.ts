import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { execute, NO_DRIVERS, project, SAXPY_CL, SAXPY_WGSL } from './support.js';

const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

test.each([
  ['--help', 0, /devices.*build.*run.*types/s],
  ['run --help', 0, /--global N.*zeros:/s],
  ['--version', 0, /^\d+\.\d+\.\d+\S*\n$/],
  ['', 2, /Give a command/],
  ['rnu', 2, /Unknown command "rnu"/],
  ['run a.cl --gloabl 1', 2, /--gloabl.*run --help/],
  ['run a.cl --global 1.5', 2, /whole numbers/],
  ['devices --device accelerator', 1, /No device matches type=accelerator/],
  ['build absent.cl --device wasm', 1, /absent\.cl/],
  ['build notes.txt', 1, /language of notes\.txt.*\.cl/],
])('kernelport %s ends with status %i', async (words, status, message) => {
  const result = await project().kernelport(words);
  expect(result.status).toBe(status);
  expect(status === 0 ? result.stdout : result.stderr).toMatch(message);
});

describe('devices', () => {
  test('lists every backend as JSON', async () => {
    const { devices } = JSON.parse((await project().kernelport('devices --json')).stdout);
    expect(new Set(devices.map(({ backend }) => backend))).toEqual(new Set(['opencl', 'webgpu', 'gles', 'wasm']));
    expect(devices.find(({ backend }) => backend === 'wasm').features).toContain('fp64');
  });

  test('says why a backend is missing, and the remedy', async () => {
    const { status, stdout } = await project().kernelport('devices', NO_DRIVERS);
    expect(status).toBe(0);
    expect(stdout).toMatch(/wasm:0:0.*opencl is unavailable\n {2}reason +\S.*\n {2}remedy +\S/s);
  });
});

describe('build', () => {
  test('takes defines and include folders, and lists the kernels', async () => {
    const { kernelport } = project({
      'k.cl': '#include "a.h"\nkernel void NAME(global T* x) {}',
      'lib/a.h': 'typedef int T;',
    });
    expect((await kernelport('build k.cl -DNAME=named -I lib')).stdout).toMatch(
      /^Built k\.cl for .*\n {2}named\(.* x\)\n$/,
    );
  });

  test.each(['opencl', 'webgpu'])('shows a mistake with its line and a caret on %s', async (device) => {
    const { kernelport } = project({ 'k.cl': '\uFEFFkernel void k(global int* x) {\r\n  x[0] = absent;\r\n}' });
    const { status, stderr } = await kernelport(`build k.cl --device ${device}`);
    expect(status).toBe(1);
    const [, source, caret] = /k\.cl:2:10.*\n(.*)\n(.*)/.exec(stderr);
    expect(caret.indexOf('^')).toBe(source.indexOf('absent'));
  });

  test('emits WGSL with no driver, and that WGSL builds', async () => {
    const { kernelport } = project({ 'k.cl': SAXPY_CL });
    expect(await kernelport('build k.cl --emit wgsl -o k.wgsl', NO_DRIVERS)).toEqual({
      status: 0,
      stdout: '',
      stderr: '',
    });
    expect((await kernelport('build k.wgsl')).stdout).toMatch(/saxpy\w*\(.* y, .* x, /);
  });

  test('emits WGSL that only a GPU could compile in good time', async () => {
    const source = `kernel void k(global float* y) { ${'*y = sin(*y);'.repeat(400)} }`;
    const result = await project({ 'k.cl': source }).kernelport('build k.cl --emit wgsl', NO_DRIVERS);
    expect(result).toEqual({ status: 0, stdout: expect.stringContaining('fn k('), stderr: '' });
  });
});

test('types need no driver, and make each wrong argument a type error', async () => {
  const { folder, kernelport } = project({
    'a.cl': `typedef struct { float3 at; ulong id; } Item;
      kernel void move_items(global Item* items, global const uint* keys, Item item, local float* tile) {}
      kernel void none(void) {}`,
    'b.wgsl': SAXPY_WGSL,
    'package.json': '{ "type": "module" }',
    'tsconfig.json':
      '{ "compilerOptions": { "strict": true, "noEmit": true, "module": "nodenext", "target": "esnext" } }',
  });
  symlinkSync(pathOf('../node_modules'), join(folder, 'node_modules'));
  for (const words of ['a.cl -o a.d.ts', 'b.wgsl -o b.d.ts']) {
    expect(await kernelport(`types ${words}`, NO_DRIVERS)).toMatchObject({ status: 0, stderr: '' });
  }
  writeFileSync(
    join(folder, 'use.ts'),
    `import { type ComputeContext, local, type Program, structOf } from '@kernelport/core';
    import type { MoveItemsArguments, NoneArguments } from './a.js';
    import type { SaxpyArguments } from './b.js';
    declare const program: Program, context: ComputeContext;
    const [x, keys] = [context.createBuffer('float', 1), context.createBuffer(Uint32Array.of(1))];
    const items = context.createBuffer(structOf({ at: 'float3', id: 'ulong' }), 1);
    const saxpy = program.createKernel<SaxpyArguments>('saxpy');
    const move = program.createKernel<MoveItemsArguments>('move_items');
    program.createKernel<NoneArguments>('none').launchTask([]);
    saxpy.launchTask({ y: x, x, a: 1 });
    saxpy.launchTask([x, x, 1]);
    move.launchTask({ items, keys, item: { at: [1, 2, 3], id: 1n }, tile: local(4) });
    // @ts-expect-error
    saxpy.launchTask({ y: x, x: keys, a: 1 });
    saxpy.setArgument('a', 1);
    saxpy.launchTask({ y: x, x });
    // @ts-expect-error
    saxpy.launchTask({ y: x, x, b: 1 });
    // @ts-expect-error
    saxpy.launchTask([x, 1, x]);
    // @ts-expect-error
    move.launchTask({ items, keys, item: { at: [1, 2], id: 1n }, tile: local(4) });
    // @ts-expect-error
    move.launchTask({ items, keys, item: { at: [1, 2, 3], id: 1n }, tile: 4 });`,
  );
  const checked = await execute(pathOf('../../../node_modules/.bin/tsc'), [], { cwd: folder });
  expect(checked).toMatchObject({ status: 0, stdout: '' });
});

test.each([
  ['k.cl', 'kernel void k(global flaot* x) {}', /k\.cl:1.*flaot/],
  ['k.wgsl', '', /k\.wgsl has no kernel/],
])('types refuses a faulty %s', async (name, text, message) => {
  const result = await project({ [name]: text }).kernelport(`types ${name}`);
  expect(result).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(message) });
});

describe('--plugin', () => {
  const files = {
    'k.cl': SAXPY_CL,
    'node_modules/acme/package.json': '{ "name": "acme", "type": "module", "exports": { "import": "./index.js" } }',
    'node_modules/acme/index.js': `import { wasm } from ${JSON.stringify(new URL('../../wasm/dist/index.js', import.meta.url))};
      export const acme = () => ({ name: 'acme', contract: 1, backend: { ...wasm().backend, name: 'acme' } });`,
    'several.mjs': "export const a = 1, future = { name: 'future', contract: 99 };",
  };

  test("loads a package from the user's project", async () => {
    const words = '--plugin acme run k.cl --device backend=acme --global 1 y=1 x=2 a=3';
    expect(await project(files).kernelport(words)).toMatchObject({ status: 0, stdout: 'y = [7]\n' });
  });

  test.each([
    ['absent', /Cannot load the plugin absent.*installed/],
    ['several.mjs', /exports are: a, future/],
    ['./several.mjs#future', /contract.*99|99.*contract/],
  ])('explains why %s cannot be used', async (name, message) => {
    const result = await project(files).kernelport(`devices --plugin ${name}`);
    expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  });
});
