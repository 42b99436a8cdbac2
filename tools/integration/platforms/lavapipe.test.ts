/** Dawn on Mesa's lavapipe, which has `f16` where SwiftShader has not. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { installFromConda } from '../../setup/src/external-tools.mjs';
import { node, run } from '../test/support/runtimes.js';

const manifests = join(installFromConda('lavapipe', ['mesa-lavapipe=26']), 'share/vulkan/icd.d');
const runtime = node({ VK_ICD_FILENAMES: join(manifests, readdirSync(manifests)[0]) });

test("halves are computed in f16, and they and doubles give JavaScript's bits", async () => {
  const output = await run(runtime, 'tools/integration/bin/arithmetic.mjs');
  expect(output).toContain('half is computed in f16');
  expect(output).toContain(': 0 operations differ');
});

test('random kernels with halves and doubles agree with the built-in device', async () => {
  const args = ['--devices=wasm webgpu', '--floats=half,float,double', '--count=40', '--size=small', '--quiet'];
  expect(await run(runtime, 'tools/random-kernels/dist/main.js', ...args)).toContain('40 of 40 small');
});
