import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { buildProxy } from './support.js';

const FUZZER = fileURLToPath(new URL('fuzz-addon.mjs', import.meta.url));

test.each([
  [1, []],
  [2, ['DISCRETE']],
])('random calls to the addon never crash it (seed %d)', (seed, macros) => {
  const env = { ...process.env, KERNELPORT_OPENCL_LIBRARY: buildProxy(...macros) };
  const { status, signal, stdout } = spawnSync(process.execPath, ['--expose-gc', FUZZER, seed, 6000], {
    env,
    encoding: 'utf8',
  });
  expect({ status, signal }).toEqual({ status: 0, signal: null });
  // Calls that were all refused would show nothing.
  const succeeded = JSON.parse(stdout);
  for (const name of ['launch', 'read', 'readSoon', 'write', 'copy', 'copyRect', 'copyPixels', 'fill', 'wait'])
    expect(succeeded[name]).toBeGreaterThan(20);
});
