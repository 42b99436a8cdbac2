import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { checkPackage } from '@arethetypeswrong/core';
import { publint } from 'publint';
import { build } from 'vite';
import { describe, expect, onTestFinished, test } from 'vitest';
import { launchChromium, serve } from '../../integration/test/support/browser.js';
import { manifestIn, publishedPackages, ROOT } from '../src/packages.mjs';
import { usePackedPackages } from './packed.js';
import { run, typeCheck } from './support.js';

const PACKAGES = publishedPackages();
const RESULT = '2.5,5,7.5';
const RUN_SAXPY = 'run saxpy.cl --global 3 y=zeros:3 x=1,2,3 a=2.5'.split(' ');

const { tarballs, install } = usePackedPackages();

/** Every package in a project, whether it was asked for or came with another. */
function installedIn(folder: string, manager: string): string[] {
  if (manager === 'pnpm') {
    const stored = readdirSync(join(folder, 'node_modules/.pnpm')).filter((name) => name.includes('@'));
    return stored.map((name) => name.replace(/(?<=.)@.*/, '').replace('+', '/'));
  }
  const { packages } = JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8'));
  return Object.keys(packages).flatMap((path) => path.split('node_modules/').slice(1).slice(-1));
}

describe.each(PACKAGES)('the tarball of $name', ({ name, folder }) => {
  test('holds its licence, README and metadata, no tests, and no install script', () => {
    const { files, manifest } = tarballs.get(name);
    expect(['LICENSE', 'README.md'].filter((path) => !files.includes(path))).toEqual([]);
    expect(files.filter((path) => /^(src|test)\/|\.tsbuildinfo$/.test(path))).toEqual([]);
    expect(manifest).toMatchObject({
      description: expect.any(String),
      license: 'MIT',
      engines: manifestIn(ROOT).engines,
    });
    expect(Object.keys(manifest.scripts).filter((script) => /install/.test(script))).toEqual([]);
    expect(JSON.stringify(manifest)).not.toMatch(/workspace:|catalog:/);
  });

  test('has source maps that hold its sources', () => {
    const { contents, files, manifest } = tarballs.get(name);
    const read = (path: string) => contents.readFile(`/node_modules/${manifest.name}/${path}`);
    const maps = files.filter((path) => path.endsWith('.js.map'));
    expect(maps).not.toEqual([]);
    for (const path of maps) {
      expect(read(path.replace(/\.map$/, ''))).toContain(`//# sourceMappingURL=${basename(path)}`);
      const { sources, sourcesContent } = JSON.parse(read(path));
      for (const [i, source] of sources.entries()) {
        if (!source.endsWith('.ts')) continue;
        expect(sourcesContent[i], source).toBe(readFileSync(join(folder, dirname(path), source), 'utf8'));
      }
    }
  });

  test('satisfies publint and Are the Types Wrong', async () => {
    const { bytes, contents } = tarballs.get(name);
    const { messages } = await publint({ pack: { tarball: new Uint8Array(bytes).buffer }, level: 'warning' });
    expect(messages).toEqual([]);
    const { problems } = await checkPackage(contents);
    // The packages are ESM only, so the resolutions that predate ESM do not apply.
    expect(problems.filter(({ resolutionKind }) => !['node10', 'node16-cjs'].includes(resolutionKind))).toEqual([]);
  });
});

describe.each(['npm', 'pnpm'])('installed by %s with install scripts off', (manager) => {
  test.each([
    ['opencl', ['core', 'opencl-native'], ['clc']],
    ['wasm', ['core', 'clc', 'wasm'], []],
    ['webgpu', ['core', 'webgpu'], []],
  ])('%s runs a kernel, type-checks, and brings no other backend', async (backend, names, needed) => {
    const folder = await install(manager, names);
    expect(await run(folder, process.execPath, [`${backend}.js`])).toBe(`${backend} ${RESULT}\n`);
    await typeCheck(folder, `${backend}.js`);
    // The dependencies of Dawn's package are not checked.
    const dawn = backend === 'webgpu' ? ['webgpu', '@webgpu/types', 'debug', 'ms'] : [];
    const installed = installedIn(folder, manager).filter((name) => !dawn.includes(name));
    expect(installed.sort()).toEqual([...names, ...needed].map((name) => `@kernelport/${name}`).sort());
  });

  test("the command runs a kernel on each backend, and on someone else's", async () => {
    const folder = await install(manager, ['cli', 'wasm'], ['file:acme']);
    for (const device of ['opencl', 'webgpu', 'wasm', 'backend=acme']) {
      const args = [...RUN_SAXPY, '--plugin', 'kernelport-acme', '--device', device];
      expect(await run(folder, join(folder, 'node_modules/.bin/kernelport'), args)).toBe('y = [2.5, 5, 7.5]\n');
    }
    expect(installedIn(folder, manager).filter((name) => /conformance|algorithms|vitest/.test(name))).toEqual([]);
  });
});

test.each([
  ['webgpu', ['core', 'webgpu']],
  ['wasm', ['core', 'clc', 'wasm']],
])('Vite bundles %s for a browser, where it runs', async (backend, names) => {
  const root = await install('npm', names);
  writeFileSync(join(root, 'index.html'), `<script type="module" src="./${backend}.js"></script>`);
  const { output } = await build({ root, configFile: false, logLevel: 'error', build: { write: false } });
  const files = Object.fromEntries(output.map((file) => [`/${file.fileName}`, file.code ?? file.source]));
  expect(Object.values(files).join()).not.toMatch(/browser-external|["'`]node:/);

  const [browser, server] = await Promise.all([launchChromium(), serve(files)]);
  onTestFinished(() => browser.close().then(server.close));
  const page = await browser.newPage();
  const outcome = new Promise((resolve, reject) => {
    page.on('console', (message) => message.type() === 'log' && resolve(message.text())).on('pageerror', reject);
  });
  await page.goto(server.url);
  expect(await outcome).toBe(`${backend} ${RESULT}`);
});

test('a stack trace names the line of TypeScript that threw, in packages that are joined and that are not', async () => {
  const project = await install('npm', ['core', 'wasm', 'algorithms']);
  const stacks = JSON.parse(await run(project, process.execPath, ['--enable-source-maps', 'stacks.js']));
  expect(Object.keys(stacks)).toEqual(['core', 'wasm', 'algorithms']);
  for (const [name, stack] of Object.entries<string>(stacks)) {
    const [, file, line] = new RegExp(`@kernelport/${name}/(src/[^:]+\\.ts):(\\d+)`).exec(stack) ?? expect.fail(stack);
    expect(readFileSync(join(ROOT, 'packages', name, file), 'utf8').split('\n')[line - 1]).toMatch(/new \w+Error\(/);
  }
});

test("a backend's author runs the conformance suite in their own Vitest", async () => {
  const vitest = `vitest@${manifestIn(join(ROOT, 'node_modules/vitest')).version}`;
  const folder = await install('npm', ['core', 'wasm', 'conformance'], ['file:acme', vitest]);
  const args = ['run', '--reporter=json', '--testNamePattern', 'views:|files:|process.exit is'];
  const report = JSON.parse(await run(folder, join(folder, 'node_modules/.bin/vitest'), args));
  expect(report.success).toBe(true);
  expect(report.numPassedTests).toBeGreaterThan(10);
  expect(report.numTotalTests).toBeGreaterThan(100);
});

test('where no addon is prebuilt, the documented source build makes one', async () => {
  const folder = await install('npm', ['core', 'opencl-native']);
  const installed = join(folder, 'node_modules/@kernelport/opencl-native');
  rmSync(join(installed, 'prebuilds'), { recursive: true });
  await expect(run(folder, process.execPath, ['opencl.js'])).rejects.toThrow(/build-addon\.mjs/);
  await run(folder, 'npm', ['install', '--no-save', 'node-addon-api', 'node-api-headers']);
  await run(folder, process.execPath, [join(installed, 'build-addon.mjs')], { CXXFLAGS: '-O0' });
  expect(await run(folder, process.execPath, ['opencl.js'])).toBe(`opencl ${RESULT}\n`);
});
