/** Compiles the OpenCL addon for the systems that no test runs on. It is not linked. */
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { installFromConda } from '../../setup/src/external-tools.mjs';
import { run } from '../test/support/runtimes.js';

const ADDON = 'packages/opencl-native';
const INCLUDES = ['node-addon-api', 'node-api-headers/include'].map((folder) => `-I${ADDON}/node_modules/${folder}`);

const prefix = installFromConda('zig', ['zig=0.15']);
const cache = join(prefix, 'cache');
const compiler = {
  command: [join(prefix, 'bin/zig'), 'c++', '-std=c++17', '-Wall', '-Wextra', '-Werror', ...INCLUDES],
  env: { ZIG_GLOBAL_CACHE_DIR: cache, ZIG_LOCAL_CACHE_DIR: cache },
};

test.each([
  'x86_64-windows-gnu',
  'aarch64-windows-gnu',
  'x86_64-macos',
  'aarch64-macos',
  'aarch64-linux-gnu',
  'x86_64-linux-musl',
])('the addon compiles for %s, with no warning', async (target) => {
  const object = join(prefix, `${target}.o`);
  onTestFinished(() => rmSync(object, { force: true }));
  await run(compiler, '-target', target, '-c', `${ADDON}/native/addon.cc`, '-o', object);
  expect(readFileSync(object).includes('napi_register_module_v1')).toBe(true);
});
