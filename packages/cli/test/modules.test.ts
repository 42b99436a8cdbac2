import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { execute, NO_DRIVERS, project, SAXPY_WGSL } from './support.js';

const pathOf = (path: string) => fileURLToPath(new URL(path, import.meta.url));

const FILES = {
  'a.cl': '#include "cell.h"\nkernel void grow(global Cell* cells) { cells->age += YEARS; }',
  'lib/cell.h': 'typedef struct { int age; } Cell;',
  'b.wgsl': SAXPY_WGSL,
};

test('types writes modules that compile and run with no bundler', async () => {
  const { folder, kernelport } = project({
    ...FILES,
    'package.json': '{ "type": "module" }',
    'tsconfig.json': '{ "compilerOptions": { "strict": true, "module": "nodenext", "target": "esnext" } }',
    'main.ts': `import { PluginRegistry, unpack } from '@kernelport/core';
      import { wasm } from '@kernelport/wasm';
      import fromJs, { Cell } from './a.cl.js';
      import shader from './b.wgsl.js';
      import fromTs from './kernels.js';
      const context = await new PluginRegistry([wasm()]).createContext();
      const cells = context.createBuffer(Cell, 1);
      for (const module of [fromJs, fromTs]) (await context.load(module)).grow.launchTask({ cells });
      console.log(unpack(Cell, await cells.read())[0].age, shader.language);`,
  });
  symlinkSync(pathOf('../node_modules'), join(folder, 'node_modules'));
  for (const words of ['a.cl b.wgsl -DYEARS=2', 'a.cl -DYEARS=40 --out kernels.ts']) {
    expect(await kernelport(`types ${words} -I lib`, NO_DRIVERS)).toEqual({ status: 0, stdout: '', stderr: '' });
  }
  expect(await execute(pathOf('../../../node_modules/.bin/tsc'), [], { cwd: folder })).toMatchObject({ stdout: '' });
  expect(await execute(process.execPath, ['main.js'], { cwd: folder })).toMatchObject({ stdout: '42 wgsl\n' });
});

test('types reports every file that fails, writes the others, and keeps what someone wrote', async () => {
  const { folder, kernelport } = project({ ...FILES, 'c.wgsl': SAXPY_WGSL, 'b.wgsl.js': 'mine' });
  const { status, stderr } = await kernelport('types a.cl b.wgsl c.wgsl', NO_DRIVERS);
  expect(status).toBe(1);
  expect(stderr).toMatch(/a\.cl:1.*cell\.h.*b\.wgsl\.js was not generated/s);
  expect(readFileSync(join(folder, 'b.wgsl.js'), 'utf8')).toBe('mine');
  expect(existsSync(join(folder, 'c.wgsl.d.ts'))).toBe(true);
});

test('types asks no driver about a define that is left for load', async () => {
  const { status, stderr } = await project(FILES).kernelport('types a.cl -I lib');
  expect([status, stderr]).toEqual([0, 'a.cl:2: warning: YEARS is not defined, so context.load must define it\n']);
});

test.each(['', 'a.cl b.wgsl -o both.ts', 'a.cl --format cjs', 'a.cl lib/a.cl -o lib'])(
  'types %s is a wrong command line',
  async (words) => {
    expect(await project(FILES).kernelport(`types ${words}`)).toMatchObject({ status: 2 });
  },
);

test('types --watch follows includes, and outlives mistakes and deleted folders', async () => {
  const { folder } = project({ 'a.cl': FILES['a.cl'] });
  const args = [pathOf('../bin/kernelport.js'), 'types', 'a.cl', '--watch', '-DYEARS=1', '-Ilib'];
  const child = spawn(process.execPath, args, { cwd: folder, env: { ...process.env, ...NO_DRIVERS } });
  onTestFinished(() => void child.kill());
  let printed = '';
  child.stderr.on('data', (text) => {
    printed += text;
  });
  const [lib, header] = [join(folder, 'lib'), join(folder, 'lib/cell.h')];
  const save = (text: string) => () => {
    mkdirSync(lib, { recursive: true });
    writeFileSync(header, text);
  };
  async function after(change: () => void, expected: RegExp): Promise<void> {
    printed = '';
    change();
    await expect.poll(() => printed, { timeout: 60_000 }).toMatch(expected);
  }
  await after(() => {}, /cannot find the include file/);
  await after(save(FILES['lib/cell.h']), /Wrote/);
  await after(() => renameSync(header, `${header}.old`), /cannot find the include file/);
  await after(() => renameSync(`${header}.old`, header), /Wrote/);
  await after(() => rmSync(lib, { recursive: true }), /cannot find the include file/);
  await after(save('typedef struct { itn age; } Cell;'), /cell\.h:1:18/);
  await after(save('typedef struct { int age; float size; } Cell;'), /Wrote/);
  expect(readFileSync(join(folder, 'a.cl.d.ts'), 'utf8')).toContain('size: number');
});
