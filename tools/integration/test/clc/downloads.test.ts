import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { openPage } from '../support/browser.js';

const MODULE = `
  import { clc } from '@kernelport/clc';
  import { PluginRegistry } from '@kernelport/core';
  import { webgpu } from '@kernelport/webgpu';

  let context;
  export async function run(expression) {
    context ??= await new PluginRegistry([webgpu(), clc()]).createContext();
    const source = 'float next(float x) { return fmin(fabs(' + expression + '), 1e4f); }' +
      'kernel void k(global float* p, int n) { int i = get_global_id(0); float x = p[i];' +
      'for (int j = 0; j < n; j++) x = next(x); p[i] = x; }';
    const p = context.createBuffer(Float32Array.of(4));
    (await context.createProgram(source).build()).createKernel('k').launch({ p, n: 1 }, { global: 1 });
    return (await p.read())[0];
  }

  export async function addToPixel(format, data = [1]) {
    const source = 'kernel void k(read_write image2d_t a) { write_imagef(a, 0, read_imagef(a, (int2)0) + 1); }';
    const image = context.createImage({ format, width: 1, height: 1, data });
    (await context.createProgram(source).build()).createKernel('k').launchTask([image]);
    return (await image.read())[0];
  }`;

const { page, call, close } = await openPage({ module: MODULE, minify: true });
afterAll(close);

/** The gzipped size of all that the page has fetched. */
async function downloadedBytes() {
  const urls = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  const files = await Promise.all([...new Set(urls)].map(async (url) => (await fetch(url)).arrayBuffer()));
  return files.reduce((sum, file) => sum + gzipSync(file).length, 0);
}

test('a page downloads under 150 KB for a kernel of floats, and other parts of the compiler when it needs them', async () => {
  expect(await call('run', 'sqrt(x) * 3')).toBe(6);
  const forFloats = await downloadedBytes();
  expect(forFloats).toBeLessThan(150_000);

  expect(await call('run', 'tgamma(x)')).toBeCloseTo(6, 4);
  expect(await downloadedBytes()).toBeGreaterThan(forFloats);
});

test('halves and software doubles work once their parts have come', async () => {
  expect(await call('run', '(half)x + 4096.0h + 1.0h')).toBe(4100);
  expect(await call('run', '(double)x + 1e15 - 1e15')).toBe(4);
});

test('a launch downloads the parts that the format of its image needs', async () => {
  await page.reload();
  await page.evaluate(`import('/bundle.js').then((exports) => { globalThis.bundle = exports; })`);
  await call('run', 'x');
  expect(await call('addToPixel', 'r32float')).toBe(2);
  const forFloats = await downloadedBytes();
  // A canvas may have halves, and a launch on one cannot wait.
  expect(await call('addToPixel', 'r16float')).toBe(0x4000);
  expect(await downloadedBytes()).toBe(forFloats);
  expect(await call('addToPixel', 'rgba8unorm', [1, 2, 3, 4])).toBe(255);
  expect(await downloadedBytes()).toBeGreaterThan(forFloats);
});

test('a part that cannot be downloaded is named as the cause', async () => {
  await page.reload();
  await page.evaluate(`import('/bundle.js').then((exports) => { globalThis.bundle = exports; })`);
  await page.route('**/part-*', (route) => route.abort());
  await expect(call('run', 'tgamma(x)')).rejects.toThrow(/part of the OpenCL C compiler could not be downloaded/);
});
