import { expect, test } from 'vitest';
import { runScript } from '../support/script.js';

const PREAMBLE = `
  import { PluginRegistry } from '@kernelport/core';
  import { webgpu } from '@kernelport/webgpu';
  const registry = new PluginRegistry([webgpu()]);`;

/** What a process finds after `setUp` has changed its system, and what it prints to stderr. */
function discover(setUp: string, env: Record<string, string | undefined> = {}) {
  const { stdout, stderr } = runScript(
    `${PREAMBLE} ${setUp} console.log(JSON.stringify(await registry.discover()));`,
    env,
  );
  return { ...JSON.parse(stdout), stderr };
}

const unavailable = (reason: RegExp, remedy: RegExp) => ({
  devices: [],
  unavailable: [{ backend: 'webgpu', reason: expect.stringMatching(reason), remedy: expect.stringMatching(remedy) }],
  stderr: '',
});

test("with no driver chosen, finds an adapter quietly and leaves the process's environment alone", () => {
  const script = `${PREAMBLE}
    const context = await registry.createContext();
    console.log(...(await context.createBuffer(Uint8Array.of(4)).read()), process.env.VK_ICD_FILENAMES);`;
  expect(runScript(script, { VK_ICD_FILENAMES: undefined })).toEqual({ status: 0, stdout: '4 undefined', stderr: '' });
});

test('a driver that the user chose is not replaced', () => {
  expect(discover('', { VK_ICD_FILENAMES: '/missing.json' })).toEqual(unavailable(/\/missing\.json/, /Unset/));
});

test('a system with no Vulkan driver is told so, and nothing is printed', () => {
  const hideDrivers = `
    import fs from 'node:fs';
    import { syncBuiltinESMExports } from 'node:module';
    Object.assign(fs, { existsSync: () => false, readdirSync: () => [] });
    syncBuiltinESMExports();`;
  expect(discover(hideDrivers, { VK_ICD_FILENAMES: undefined })).toEqual(
    unavailable(/no usable Vulkan driver/, /install Chromium/),
  );
});

test('a system with no Vulkan loader is told so, and nothing is printed', () => {
  const hideLoader = `
    const { dlopen } = process;
    process.dlopen = (module, path) => dlopen(module, path.replace(/^libvulkan/, '/missing/$&'));`;
  expect(discover(hideLoader)).toEqual(unavailable(/libvulkan\.so\.1/, /libvulkan1/));
});

test('a system that is too old for Dawn is told what Dawn needs', () => {
  const refuseDawn = `process.dlopen = () => { throw new Error("version 'GLIBC_2.34' not found"); };`;
  expect(discover(refuseDawn)).toEqual(unavailable(/GLIBC_2\.34/, /glibc 2\.34.*Debian 12/));
});
