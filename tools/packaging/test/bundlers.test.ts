/** Builds the application in consumers/app with each bundler, from packed packages, and runs it. */
import { execFile } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import webpack from 'webpack';
import { launchChromium, serve } from '../../integration/test/support/browser.js';
import { usePackedPackages } from './packed.js';

const { scratch, tarballs, install } = usePackedPackages();
let app: string;
let browser: Awaited<ReturnType<typeof launchChromium>>;

beforeAll(async () => {
  // As docs/installing.md says, the tarballs are named by their paths.
  const names = ['core', 'clc', 'wasm', 'webgpu', 'opencl-native', 'gles', 'assert-print', 'unplugin'];
  const paths = names.map((name) => tarballs.get(name).path);
  app = join(await install('npm', [], paths), 'app');
  browser = await launchChromium();
});

afterAll(() => browser?.close());

const pluginFor = (bundler: string) =>
  createRequire(join(app, 'config.js'))(`@kernelport/unplugin/${bundler}`).default();

async function open(url: string) {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(url);
  await page.waitForFunction('globalThis.buildByUrl');
  return page;
}

/** Serves a folder as a single-page application is served, and runs the page on both of its devices. */
async function checkBuiltPage(folder: string) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map(({ parentPath, name }) => join(parentPath, name));
  const server = await serve(Object.fromEntries(paths.map((path) => [path.slice(folder.length), readFileSync(path)])));
  onTestFinished(server.close);
  const page = await open(server.url);
  expect(await page.evaluate("start('webgpu')")).toBe('webgpu 2 1');
  expect(await page.evaluate("start('webgpu', { long: true })")).toBe('webgpu 2 1');
  expect(await page.evaluate('answered'), "the compiler's worker").toBe(1);
  expect(await page.evaluate("start('wasm')")).toBe('wasm 2 1');
  expect(await page.evaluate('answered'), "the built-in device's worker").toBeGreaterThan(1);
  expect(await page.evaluate("buildByUrl('saxpy')")).toBe('saxpy');
  expect(await page.evaluate("buildByUrl('particles')")).toMatch(/cannot find .*particle\.h.*@kernelport\/unplugin/);
}

test('Vite builds a page', async () => {
  const outDir = join(app, 'vite');
  await vite.build({
    root: app,
    configFile: false,
    logLevel: 'error',
    plugins: [pluginFor('vite')],
    build: { outDir },
  });
  expect(readFileSync(join(app, 'kernels/particles.cl.d.ts'), 'utf8')).toContain('StepArguments');
  await checkBuiltPage(outDir);
});

test('webpack builds a page', async () => {
  const path = join(app, 'webpack');
  const stats = await promisify(webpack)({
    mode: 'production',
    context: app,
    entry: './page.js',
    output: { path, filename: 'page.js', publicPath: '/' },
    // Terser takes longer than all the rest.
    optimization: { minimize: false },
    performance: false,
    plugins: [pluginFor('webpack')],
  });
  expect(stats.toJson('errors-warnings')).toMatchObject({ errors: [], warnings: [] });
  cpSync(join(app, 'index.html'), join(path, 'index.html'));
  await checkBuiltPage(path);
});

describe.each([
  ['esm', 'server.mjs'],
  ['cjs', 'server.cjs'],
] as const)('a server that esbuild bundles as %s', (format, name) => {
  // The test runner's NODE_PATH leads to the checkout, and a cached translation would need no worker.
  const env = { ...process.env, NODE_PATH: '', KERNELPORT_CACHE: 'off' };
  const runIn = (folder: string) => promisify(execFile)(process.execPath, [join(folder, name)], { cwd: scratch, env });

  beforeAll(async () => {
    const { warnings } = await esbuild.build({
      entryPoints: [join(app, 'server.js')],
      outfile: join(app, 'esbuild', name),
      bundle: true,
      minify: true,
      platform: 'node',
      format,
      plugins: [pluginFor('esbuild')],
    });
    expect(warnings).toEqual([]);
  });

  test('uses the installed drivers, workers and child process', async () => {
    const { stdout, stderr } = await runIn(join(app, 'esbuild'));
    expect(stdout).toBe('opencl 2 1\na worker answered\nwebgpu 2 1\nwasm 2 1\ngles true\nwebgpu 2 1\n');
    expect(stderr).not.toMatch(/Kernelport|Dawn could not/);
  });

  test('says what to install, where it is copied alone', async () => {
    cpSync(join(app, 'esbuild', name), join(scratch, name));
    const { stdout, stderr } = await runIn(scratch);
    expect(stdout.match(/^\w+(?= 2 1)/gm)).toEqual(['wasm', 'wasm', 'wasm', 'wasm']);
    for (const lost of ['opencl-native', 'webgpu', 'gles']) expect(stderr).toContain(`npm install @kernelport/${lost}`);
  });
});

test("Vite's development server reloads an edited include, and keeps the buffers", async () => {
  const server = await vite.createServer({
    root: app,
    configFile: false,
    logLevel: 'silent',
    plugins: [pluginFor('vite')],
    server: { host: '127.0.0.1', port: 0 },
  });
  onTestFinished(() => server.close());
  await server.listen();
  const page = await open(server.resolvedUrls.local[0]);
  expect(await page.evaluate("start('wasm')")).toBe('wasm 2 1');

  const header = join(app, 'kernels/particle.h');
  const original = readFileSync(header, 'utf8');
  const edit = (from: string, to: string) => writeFileSync(header, original.replace(from, to));
  let [position, steps] = [2, 1];
  /** Takes a step, and gives how far it went. */
  async function stride(): Promise<number> {
    const before = position;
    const [, reached, count] = (await page.evaluate<string>('step()')).split(' ').map(Number);
    expect(count).toBe(++steps);
    position = reached;
    return position - before;
  }
  const patiently = { timeout: 60_000 };

  edit('SPEED 1', 'SPEED 5');
  await expect.poll(stride, patiently).toBe(10);

  edit('uint steps', 'unit steps');
  const overlay = page.locator('vite-error-overlay');
  expect(await overlay.locator('.message-body').textContent(patiently)).toMatch(/particle\.h:5:3: .*'unit'/);
  expect(await overlay.locator('.file').textContent()).toContain('particle.h:5');
  expect(await stride()).toBe(10);

  edit('SPEED 1', 'SPEED 3');
  await expect.poll(stride, patiently).toBe(6);
  expect(await overlay.count()).toBe(0);

  // Buffers of the old struct are of no more use, so the page starts again.
  const reloaded = page.waitForEvent('load', patiently);
  edit('uint steps', 'uint steps, age');
  await reloaded;
  expect(await page.evaluate("start('wasm')")).toBe('wasm 2 1');
  expect(readFileSync(join(app, 'kernels/particles.cl.d.ts'), 'utf8')).toContain('age: number');
});
