import { fileURLToPath } from 'node:url';
import { build as esbuild } from 'esbuild';
import { build as vite } from 'vite';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium, serve } from '../support/browser.js';
import { expectedOn } from './scenario.mjs';

const SCENARIO = fileURLToPath(new URL('scenario.mjs', import.meta.url));
const BACKENDS = ['wasm', 'webgpu'];

async function withEsbuild(options = {}) {
  const settings = { entryPoints: [SCENARIO], bundle: true, format: 'esm', minify: true, write: false, ...options };
  return { '/scenario.js': (await esbuild(settings)).outputFiles[0].text };
}

/** Vite splits the code into chunks. */
async function withVite() {
  const rollupOptions = { input: SCENARIO, preserveEntrySignatures: 'strict', output: { entryFileNames: '[name].js' } };
  const { output } = await vite({ configFile: false, logLevel: 'error', build: { write: false, rollupOptions } });
  return Object.fromEntries(output.map((file) => [`/${file.fileName}`, file.code]));
}

const bundles = { esbuild: await withEsbuild(), Vite: await withVite() };
const browser = await launchChromium();
afterAll(() => browser.close());

async function evaluate(files, expression: string, head = '') {
  const server = await serve({ ...files, '/index.html': `<!doctype html>${head}<link rel="icon" href="data:,">` });
  const page = await browser.newPage();
  onTestFinished(() => page.close().then(server.close));
  const uncaught: string[] = [];
  page.on('pageerror', (error) => uncaught.push(error.message));
  await page.goto(server.url);
  const outcome = await page.evaluate(expression);
  expect(uncaught).toEqual([]);
  return outcome;
}

const runOn = (backend: string) => `import('/scenario.js').then(({ run }) => run('${backend}', Worker))`;

test.each(Object.keys(bundles).flatMap((bundler) => BACKENDS.map((backend) => [bundler, backend])))(
  'bundled by %s, a large program for %s is compiled in a worker',
  async (bundler, backend) => {
    expect(await evaluate(bundles[bundler], runOn(backend))).toEqual(expectedOn(backend));
  },
);

test("the application's own worker starts one too", async () => {
  const files = {
    ...bundles.esbuild,
    '/worker.js': `${runOn('wasm')}.then(postMessage, (error) => postMessage(error));`,
  };
  const outcome = "new Promise((resolve) => { new Worker('/worker.js').onmessage = ({ data }) => resolve(data); })";
  expect(await evaluate(files, outcome)).toEqual(expectedOn('wasm'));
});

test('under a content security policy that allows no worker, the calling thread compiles', async () => {
  const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'self' data:; worker-src 'none'">`;
  expect(await evaluate(bundles.esbuild, runOn('webgpu'), policy)).toEqual({ ...expectedOn('webgpu'), answers: [] });
});

test('where a bundler has made the compiler depend on helpers of its own, the calling thread compiles', async () => {
  const files = await withEsbuild({ keepNames: true });
  expect(await evaluate(files, runOn('wasm'))).toEqual({ ...expectedOn('wasm'), answers: [] });
});
