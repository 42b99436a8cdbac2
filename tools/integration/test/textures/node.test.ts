import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { PluginRegistry } from '@kernelport/core';
import { opencl } from '@kernelport/opencl-native';
import { afterAll, describe, expect, test } from 'vitest';
import { deno, run } from '../support/runtimes.js';
import { gpu } from './gpu.mjs';
import { sharingCases } from './sharing-cases.mjs';
import { lend } from './support.mjs';
import { textureCases } from './texture-cases.mjs';

describe('images on a device with no optional features', async () => {
  const { context } = await lend(gpu);
  afterAll(() => context.dispose());
  test.for(Object.entries(textureCases))('%s', ([, runCase]) => runCase(context));
});

describe("the application's own device", () => {
  test.for(Object.entries(sharingCases))('%s', ([, runCase]) => runCase(gpu));
});

test('images work in a worker, where Dawn is in another process', async () => {
  const code = `import(${JSON.stringify(new URL('all-cases.mjs', import.meta.url))})
    .then(({ runGroup }) => runGroup('textures', 'own'))
    .then((failures) => require('node:worker_threads').parentPort.postMessage(failures))`;
  const worker = new Worker(code, { eval: true, execArgv: [] });
  expect(await once(worker, 'message').finally(() => worker.terminate())).toEqual([[]]);
});

test('images and sharing work in Deno', async () => {
  expect(await run(deno(), 'tools/integration/test/textures/run-cases.mjs')).toContain('All cases passed');
});

test('on OpenCL, a buffer or an image gives its cl_mem, and nothing can be imported', async () => {
  const context = await new PluginRegistry([opencl()]).createContext();
  const buffer = context.createBuffer('float', 4, { usage: 32 });
  const image = context.createImage({ format: 'r8uint', width: 2, height: 2 });
  const [whole, view, other] = [buffer, buffer.subarray(1), image].map((made) => made.getHandle());
  expect(whole.referenceCount).toBeGreaterThan(0);
  expect(view.address).toBe(whole.address);
  expect(other.address).not.toBe(whole.address);
  expect(() => context.importBuffer(whole)).toThrow(/importBuffer cannot use an object on opencl/);
  await context.flush();
  await context.dispose();
});
