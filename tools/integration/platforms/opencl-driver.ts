import { join } from 'node:path';
import { test } from 'vitest';
import { installFromConda } from '../../setup/src/external-tools.mjs';
import { expectAgreement, expectConformance, node } from '../test/support/runtimes.js';

/** Installs a driver from conda-forge, and gives the variables that make it the only one. */
export function condaDriver(name: string, spec: string): Record<string, string> {
  const prefix = installFromConda(name, [spec]);
  // The driver needs a newer libstdc++ than the system's, which Node would load first.
  return { OCL_ICD_VENDORS: join(prefix, 'etc/OpenCL/vendors'), LD_PRELOAD: join(prefix, 'lib/libstdc++.so.6') };
}

/** Adds the tests that every OpenCL driver passes. `env` makes the driver the only one. */
export function testOpenCLDriver(platform: string, env: Record<string, string>): void {
  const device = `opencl,platform=${platform}`;

  test('the conformance suite passes', () => expectConformance(node(env), device));

  test('random kernels agree with the built-in device', () => expectAgreement(node(env), device, 40));
}
