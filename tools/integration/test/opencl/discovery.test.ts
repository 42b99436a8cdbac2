import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ArgumentError, PluginRegistry } from '@kernelport/core';
import { opencl } from '@kernelport/opencl-native';
import { expect, onTestFinished, test } from 'vitest';
import { runScript } from '../support/script.js';
import { buildProxy } from './support.js';

const discover = (library?: string) => new PluginRegistry([opencl({ library })]).discover();

function discoverIn(env: Record<string, string>) {
  const { stdout } = runScript(
    `import { execSync } from 'node:child_process';
     import { PluginRegistry } from '@kernelport/core';
     import { opencl } from '@kernelport/opencl-native';
     const { unavailable } = await new PluginRegistry([opencl()]).discover();
     console.log(JSON.stringify({ unavailable, inherited: execSync('echo $OCL_ICD_FILENAMES').toString().trim() }));`,
    env,
  );
  return JSON.parse(stdout);
}

const problem = (reason: RegExp, remedy: RegExp) => ({
  backend: 'opencl',
  reason: expect.stringMatching(reason),
  remedy: expect.stringMatching(remedy),
});

test('Oclgrind, which claims every type, is a fallback CPU', async () => {
  const { devices } = await discover();
  const described = Object.fromEntries(
    devices.map(({ platform, type, fallback }) => [platform.name, [type, fallback]]),
  );
  expect(described).toMatchObject({ Oclgrind: ['cpu', true], 'Portable Computing Language': ['cpu', false] });
});

test('empty, broken and outdated platforms are reported, and the good ones keep their numbers', async () => {
  const { devices, unavailable } = await discover(buildProxy('BAD_PLATFORMS'));
  expect(devices.slice(0, 2).map(({ id }) => id)).toEqual(['opencl:3:0', 'opencl:4:0']);
  expect(unavailable).toEqual([
    problem(/platform 0 \(Empty\) has no devices/, /hardware/),
    problem(/platform 1 \(Broken\).*CL_OUT_OF_HOST_MEMORY/, /reinstall/),
    problem(/platform 2 \(Old\).*OpenCL 1\.1/, /Update/),
  ]);
});

test.each([
  ['/nowhere/libOpenCL.so', /cannot be loaded: \/nowhere\/libOpenCL.so/],
  ['libm.so.6', /not an OpenCL 1.2 library/],
])('the library %s is reported', async (library, reason) => {
  expect(await discover(library)).toEqual({ devices: [], unavailable: [problem(reason, /`library` option/)] });
});

test('a library must be named by a text', () => {
  expect(() => opencl({ library: 5 })).toThrow(ArgumentError);
});

test('a driver that the loader passes over is reported beside the good one', () => {
  const vendors = mkdtempSync(join(tmpdir(), 'kernelport-'));
  onTestFinished(() => rmSync(vendors, { recursive: true }));
  const libraries = { good: 'libpocl.so.2', removed: '/nowhere/libgone.so', wrong: 'libm.so.6' };
  for (const [name, library] of Object.entries(libraries)) writeFileSync(join(vendors, `${name}.icd`), `${library}\n`);
  expect(discoverIn({ OCL_ICD_VENDORS: vendors }).unavailable).toEqual([
    problem(/removed\.icd names cannot be used: .*libgone\.so/, /reinstall/),
    problem(/wrong\.icd names cannot be used: .*not an OpenCL/, /reinstall/),
  ]);
});

test('a loader with no driver says what to install', () => {
  const vendors = mkdtempSync(join(tmpdir(), 'kernelport-'));
  onTestFinished(() => rmSync(vendors, { recursive: true }));
  expect(discoverIn({ OCL_ICD_VENDORS: vendors }).unavailable).toEqual([problem(/no driver/, /pocl-opencl-icd/)]);
});

test('a missing addon says how to build it', () => {
  const { unavailable } = discoverIn({ KERNELPORT_OPENCL_ADDON: '/nowhere/opencl.node' });
  expect(unavailable).toEqual([problem(/addon for \w+-\w+ cannot be loaded/, /build-addon\.mjs/)]);
});

test('child processes inherit the whole list of drivers from a loader that cuts it', () => {
  const env = { KERNELPORT_OPENCL_LIBRARY: buildProxy('CUTS_ENVIRONMENT'), OCL_ICD_FILENAMES: 'first.so:second.so' };
  expect(discoverIn(env).inherited).toBe('first.so:second.so');
});
