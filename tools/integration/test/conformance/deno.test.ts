import { expect, test } from 'vitest';
import { deno, expectAgreement, expectConformance, run } from '../support/runtimes.js';

const runtime = deno();

test("WebGPU is Deno's own, not Dawn", async () => {
  const output = await run(runtime, 'packages/cli/bin/kernelport.js', 'devices', '--device=webgpu');
  expect(output).toContain('navigator.gpu');
});

test.each(['wgsl', 'opencl-c'])('the conformance suite passes in %s', (language) =>
  expectConformance(runtime, 'webgpu', `--language=${language}`),
);

test('random kernels agree with the built-in device', () => expectAgreement(runtime, 'webgpu', 60));

test('an exit waits for a software device, whose threads would crash it', async () => {
  expect(await run(runtime, 'tools/integration/test/conformance/exit-during-kernel.mjs')).toBe('exiting\n');
});
