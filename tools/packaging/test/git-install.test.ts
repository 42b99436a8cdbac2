import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { manifestIn, publishedPackages, ROOT } from '../src/packages.mjs';
import { createProject, run, scratchFolder, snapshotRepository, typeCheck } from './support.js';

/** The install builds the whole workspace from nothing. */
const TIMEOUT = 900_000;

test('the root package depends on what the packages that it gathers depend on', () => {
  const needed = publishedPackages()
    .flatMap(({ manifest }) => Object.entries(manifest.dependencies ?? {}))
    .filter(([name]) => !name.startsWith('@kernelport/'));
  expect(manifestIn(ROOT).dependencies).toEqual(Object.fromEntries(needed));
});

test('npm installs the repository from Git, as a command and a library', { timeout: TIMEOUT }, async () => {
  const scratch = scratchFolder();
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  const folder = createProject(scratch);
  const url = `git+${pathToFileURL(await snapshotRepository(scratch))}`;
  await run(folder, 'npm', ['install', '--no-audit', '--prefer-offline', url]);

  const kernelport = (words: string) => run(folder, join(folder, 'node_modules/.bin/kernelport'), words.split(' '));
  for (const device of ['opencl', 'webgpu', 'wasm']) {
    const printed = await kernelport(`run saxpy.cl --device ${device} --global 3 y=zeros:3 x=1,2,3 a=2.5`);
    expect(printed).toBe('y = [2.5, 5, 7.5]\n');
  }
  expect(await run(folder, process.execPath, ['all-in-one.js'])).toBe(
    'opencl 2.5,5,7.5 15\nwebgpu 2.5,5,7.5 15\nwasm 2.5,5,7.5 15\n',
  );
  await typeCheck(folder, 'all-in-one.js');
  await kernelport('types saxpy.cl --out kernels.ts');
  await typeCheck(folder, 'kernels.ts');
  const plugin = "import plugin from 'kernelport/vite'; console.log(plugin().name)";
  expect(await run(folder, process.execPath, ['--input-type=module', '--eval', plugin])).toBe('kernelport\n');
});
