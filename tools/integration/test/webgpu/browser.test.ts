import { expect, onTestFinished, test } from 'vitest';
import { bundle, openPage } from '../support/browser.js';

const MODULE = `
  import { PluginRegistry } from '@kernelport/core';
  import { webgpu } from '@kernelport/webgpu';

  const registry = new PluginRegistry([webgpu()]);
  export const discover = async () => (await registry.discover()).unavailable;

  export async function scale(url, length) {
    const context = await registry.createContext();
    const program = await (await context.loadProgram(new URL(url, location.href))).build();
    const data = context.createBuffer(Float32Array.from({ length }, (_, i) => i));
    program.createKernel('scale').launch({ data, factor: 2 }, { global: length });
    const result = await data.read();
    await context.dispose();
    return [result[1], result.at(-1)];
  }`;
const KERNEL = `
  @group(0) @binding(0) var<storage, read_write> data: array<f32>;
  @group(0) @binding(1) var<uniform> factor: f32;
  @compute @workgroup_size(1) fn scale(@builtin(global_invocation_id) id: vec3u) { data[id.x] *= factor; }`;

test('a page fetches a kernel and runs it on navigator.gpu', async () => {
  const page = await openPage({ module: MODULE, files: { '/scale.wgsl': KERNEL } });
  onTestFinished(page.close);
  expect(await page.call('scale', 'scale.wgsl', 70_001)).toEqual([2, 140_000]);
  expect(page.problems).toEqual([]);
});

test('a page without an adapter is told why', async () => {
  const page = await openPage({ module: MODULE, webgpu: false });
  onTestFinished(page.close);
  expect(await page.call('discover')).toMatchObject([{ backend: 'webgpu', reason: 'navigator.gpu offers no adapter' }]);
});

test('a browser bundle holds nothing of Dawn or Node', async () => {
  expect(await bundle(MODULE, { minify: true })).not.toMatch(/dawn|["']node:/i);
});
