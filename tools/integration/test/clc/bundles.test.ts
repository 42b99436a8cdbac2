import { expect, test } from 'vitest';
import { bundle } from '../support/browser.js';

/** Text that only one of the compiler's back ends has. */
const SIGNS = { wgsl: '@workgroup_size(', wasm: 'i8x16.shuffle' };

test.each([
  ['clc', 'wgsl'],
  ['wasm', 'wasm'],
])('a browser bundle of %s() has only the %s back end', async (plugin, backEnd) => {
  const code = await bundle(`export { ${plugin} } from '@kernelport/${plugin}';`, { minify: true });
  expect(Object.entries(SIGNS).flatMap(([name, sign]) => (code.includes(sign) ? name : []))).toEqual([backEnd]);
});
