import { describe, test } from 'vitest';
import { makeTarget } from '../conformance/target.mjs';
import { casesFor } from './cases.mjs';

describe.each([
  ['PoCL', { device: 'opencl,platform=Portable', language: 'opencl-c' }],
  ['Oclgrind', { device: 'opencl,platform=Oclgrind', language: 'opencl-c', items: 2 ** 10 }],
  ['WebGPU in WGSL', { device: 'webgpu', language: 'wgsl' }],
  ['WebGPU in OpenCL C', { device: 'webgpu', language: 'opencl-c' }],
  ['wasm', { device: 'wasm', language: 'opencl-c' }],
  ['big-endian wasm', { device: 'wasm', language: 'opencl-c', wasm: { byteOrder: 'big' } }],
])('%s', async (_, recipe) => {
  const target = await makeTarget(recipe);
  for (const { name, run } of casesFor(recipe.language)) test(name, () => run(target));
});
