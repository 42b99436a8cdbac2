import { expect, test } from 'vitest';
import { runScript } from '../support/script.js';

const PREAMBLE = `
  const { PluginRegistry } = await import('@kernelport/core');
  const { gles } = await import('@kernelport/gles');
  const registry = new PluginRegistry([gles()]);`;
const BUSY = `${PREAMBLE}
  const context = await registry.createContext();
  const buffer = context.createBuffer('uint', 1 << 24);
  buffer.read();
  await new Promise((resolve) => setTimeout(resolve, 20));`;

test('without a driver, says what to install', () => {
  const script = `${PREAMBLE} console.log(JSON.stringify(await registry.discover()));`;
  const { stdout } = runScript(script, { __EGL_VENDOR_LIBRARY_FILENAMES: '/missing.json' });
  expect(JSON.parse(stdout)).toMatchObject({
    devices: [],
    unavailable: [{ backend: 'gles', remedy: expect.stringContaining('libegl1') }],
  });
});

test('a context outlives another of the same device', () => {
  const script = `${PREAMBLE}
    const [first, second] = await Promise.all([registry.createContext(), registry.createContext()]);
    const buffers = [first.createBuffer(Uint8Array.of(1)), second.createBuffer(Uint8Array.of(2))];
    await first.dispose();
    console.log(...(await buffers[1].read()));`;
  expect(runScript(script, { EGL_PLATFORM: undefined })).toEqual({ status: 0, stdout: '2', stderr: '' });
});

test('process.exit during a transfer is clean', () => {
  expect(runScript(`${BUSY} process.exit();`)).toEqual({ status: 0, stdout: '', stderr: '' });
});

test('a worker can be terminated during a transfer', () => {
  const work = `(async () => { ${BUSY} (await import('node:worker_threads')).parentPort.postMessage('busy'); })()`;
  const script = `
    import { once } from 'node:events';
    import { Worker } from 'node:worker_threads';
    const worker = new Worker(${JSON.stringify(work)}, { eval: true });
    await once(worker, 'message');
    await worker.terminate();
    console.log('alive');`;
  expect(runScript(script)).toEqual({ status: 0, stdout: 'alive', stderr: '' });
});
