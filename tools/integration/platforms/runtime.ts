import { expect, test } from 'vitest';
import { expectConformance, type Runtime, run } from '../test/support/runtimes.js';

/** Adds the tests that every JavaScript runtime passes. */
export function testRuntime(runtime: Runtime): void {
  test.each(['opencl', 'webgpu', 'wasm'])('the quickstart runs on %s', async (backend) => {
    const output = await run({ ...runtime, env: { KERNELPORT_DEVICE: backend } }, 'apps/quickstart/dist/main.js');
    expect(output).toContain(`(${backend}:`);
    expect(output).toContain('[ 2.5, 5, 7.5 ]');
  });

  test.each(['opencl,platform=Portable', 'webgpu', 'gles', 'wasm'])('the conformance suite passes on %s', (device) =>
    expectConformance(runtime, device),
  );
}
