import { afterAll, describe, expect, test } from 'vitest';
import { openPage } from '../support/browser.js';

const MODULE = `
  import { clc } from '@kernelport/clc';
  import { openSuite } from '@kernelport/conformance';
  import { wasm } from '@kernelport/wasm';
  import { webgpu } from '@kernelport/webgpu';

  const loseDevice = (context) => context.getHandle().destroy();
  const targets = {
    wgsl: { plugins: [webgpu()], loseDevice },
    clc: { plugins: [webgpu(), clc()], language: 'opencl-c', loseDevice },
    wasm: { plugins: [wasm()] },
  };
  let suite;

  export async function open(target) {
    suite = await openSuite(targets[target]);
    return suite.cases;
  }

  export const run = (name) => suite.run(name);
`;

describe.each([
  ['WebGPU', 'wgsl', false],
  ['WebGPU with clc', 'clc', false],
  ['wasm on one worker', 'wasm', false],
  ['wasm with cross-origin isolation', 'wasm', true],
])('Chromium: %s', async (_, target, isolated) => {
  const page = await openPage({ module: MODULE, isolated });
  afterAll(() => page.close());

  for (const name of await page.call('open', target)) test(name, () => page.call('run', name));

  test('nothing reached the console', () => expect(page.problems).toEqual([]));
});
