/** A user's tests may fake the timers, before or after loading Kernelport. No backend may wait for one of those. */
import { afterEach, expect, test, vi } from 'vitest';
import { runScript } from './support/script.js';
import { useDevice } from './support/use-device.mjs';

const DEVICES = ['opencl', 'webgpu', 'gles', 'wasm'];
const RESULT = [8, 4];

afterEach(() => vi.useRealTimers());

test.each(DEVICES)("%s works under Vitest's fake timers, and leaves none pending", async (device) => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'setInterval', 'setImmediate', 'queueMicrotask', 'performance', 'Date'] });
  expect(await useDevice(device)).toEqual(RESULT);
  expect(vi.getTimerCount()).toBe(0);
});

test.each(DEVICES)("%s works when Node's timers were mocked before it was loaded", (device) => {
  const { status, stdout } = runScript(`
    import { mock } from 'node:test';
    mock.timers.enable();
    const { useDevice } = await import('./test/support/use-device.mjs');
    console.log(JSON.stringify(await useDevice('${device}')));`);
  expect({ status, stdout }).toEqual({ status: 0, stdout: JSON.stringify(RESULT) });
});

test("WebGPU works when `process.nextTick` is Sinon's fake, as it is under Jest", () => {
  const script = `
    const { useDevice } = await import('./test/support/use-device.mjs');
    const { nextTick } = process;
    process.nextTick = Object.assign(() => {}, { clock: {} });
    const result = await useDevice('webgpu');
    process.nextTick = nextTick;
    console.log(JSON.stringify(result));`;
  expect(runScript(script)).toEqual({ status: 0, stdout: JSON.stringify(RESULT), stderr: '' });
});
