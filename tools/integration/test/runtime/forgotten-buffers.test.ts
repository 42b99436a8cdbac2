/** Nothing here calls `gc`: the point is that the engine is brought to collect by itself. */
import { expect, onTestFinished, test } from 'vitest';
import { openPage } from '../support/browser.js';
import { runScriptAsync } from '../support/script.js';

/** It makes 5 GiB of buffers, more than the built-in device can hold, and never yields but to await a result. */
const MODULE = `
  import { PluginRegistry } from '@kernelport/core';
  import { wasm } from '@kernelport/wasm';
  export async function forgetBuffers() {
    const context = await new PluginRegistry([wasm()]).createContext();
    let total = 0;
    for (let i = 0; i < 80; i++) {
      const first = context.createBuffer('uint', 2 ** 24).subarray(0, 1);
      first.fill(i);
      total += (await first.read())[0];
    }
    await context.dispose();
    return total;
  }`;

test('forgotten buffers are freed before memory runs out, in Node', async () => {
  const result = await runScriptAsync(`${MODULE} console.log(await forgetBuffers());`);
  expect(result).toEqual({ status: 0, stdout: '3160', stderr: '' });
});

test('forgotten buffers are freed before memory runs out, in a page', async () => {
  const page = await openPage({ module: MODULE, isolated: true, webgpu: false });
  onTestFinished(() => page.close());
  expect(await page.call('forgetBuffers')).toBe(3160);
});
