import { expect, onTestFinished, test } from 'vitest';
import { describeInBrowser } from '../test/conformance/in-browser.js';
import { openPage } from './firefox.js';

describeInBrowser('Firefox', openPage);

test('a large read maps its pieces together, since each poll of Firefox takes 100 ms', async () => {
  const page = await openPage({
    module: `
      import { PluginRegistry } from '@kernelport/core';
      import { webgpu } from '@kernelport/webgpu';

      export async function read(length) {
        const context = await new PluginRegistry([webgpu()]).createContext();
        const buffer = context.createBuffer('uint', length);
        await buffer.write(Uint32Array.from({ length }, (_, i) => i));
        const { mapAsync } = GPUBuffer.prototype;
        const maps = { pending: 0, most: 0 };
        GPUBuffer.prototype.mapAsync = function (...args) {
          maps.most = Math.max(maps.most, ++maps.pending);
          return mapAsync.apply(this, args).finally(() => maps.pending--);
        };
        const isRight = (await buffer.read()).every((value, i) => value === i);
        return { isRight, mostInFlight: maps.most };
      }`,
  });
  onTestFinished(page.close);
  const { isRight, mostInFlight } = await page.call<{ isRight: boolean; mostInFlight: number }>('read', 1 << 24);
  expect(isRight).toBe(true);
  expect(mostInFlight).toBeGreaterThan(2);
});
