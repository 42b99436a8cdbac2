/** What the conformance suite leaves out in a browser: bundlers, the number of workers, aborts, traps and checks. */
import { mkdtemp, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { afterAll, describe, expect, test } from 'vitest';
import { bundle, launchChromium, serve } from '../support/browser.js';

const APPLICATION = `
  import { PluginRegistry } from '@kernelport/core';
  import { wasm } from '@kernelport/wasm';

  async function run() {
    const context = await new PluginRegistry([wasm({ threads: 2 }), wasm({ checked: true })]).createContext({ filter: (devices) => devices });
    const program = await context.createProgram(\`
      kernel void count(global int* p, int index) { atomic_inc(p + index); }
      kernel void spin(volatile global int* p) { while (*p == 0); }\`).build();
    const failureOf = (name, args, options) =>
      program.createKernel(name).launch([context.createBuffer('int', 1), ...args], { global: 64, ...options }).wait().catch((error) => error.name);
    const counter = context.createBuffer(Int32Array.of(5));
    const failures = [
      await failureOf('spin', [], { signal: AbortSignal.timeout(300) }),
      await failureOf('count', [0x3f000000]),
      await failureOf('count', [1], { device: context.devices[1] }),
    ];
    program.createKernel('count').launch([counter, 0], { global: 1_000_000 });
    return { workers: context.primaryDevice.computeUnits, failures, count: (await counter.read())[0] };
  }

  globalThis.outcome = run();`;

const PAGE = '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/main.js"></script>';

async function bundleWithEsbuild() {
  return { '/index.html': PAGE, '/main.js': await bundle(APPLICATION, { minify: true }) };
}

async function bundleWithVite() {
  const root = await mkdtemp(join(tmpdir(), 'kernelport-vite-'));
  try {
    await symlink(
      fileURLToPath(new URL('../../node_modules', import.meta.url)),
      join(root, 'node_modules'),
      'junction',
    );
    await writeFile(join(root, 'index.html'), PAGE);
    await writeFile(join(root, 'main.js'), APPLICATION);
    await build({ root, logLevel: 'silent' });
    const paths = ['index.html', ...(await readdir(join(root, 'dist/assets'))).map((name) => `assets/${name}`)];
    return Object.fromEntries(
      await Promise.all(paths.map(async (path) => [`/${path}`, await readFile(join(root, 'dist', path))])),
    );
  } finally {
    await rm(root, { recursive: true });
  }
}

const browser = await launchChromium({ webgpu: false });
afterAll(() => browser.close());

describe.each([
  ['esbuild', await bundleWithEsbuild()],
  ['Vite', await bundleWithVite()],
])('bundled and minified by %s', (_, files) => {
  test.each([true, false])('with cross-origin isolation %s', async (isolated) => {
    const server = await serve(files, { isolated });
    try {
      const page = await browser.newPage();
      await page.goto(server.url);
      expect(await page.evaluate('globalThis.outcome')).toEqual({
        workers: isolated ? 2 : 1,
        failures: ['TimeoutError', 'KernelTrapError', 'KernelCheckError'],
        count: 1_000_005,
      });
    } finally {
      server.close();
    }
  });
});
