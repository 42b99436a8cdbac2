import { PluginRegistry } from '@kernelport/core';

const SOURCES = {
  'opencl-c': `kernel void saxpy(global float* y, global const float* x, float a) {
    y[get_global_id(0)] += a * x[get_global_id(0)];
  }`,
  wgsl: `@group(0) @binding(0) var<storage, read_write> y: array<f32>;
    @group(0) @binding(1) var<storage, read> x: array<f32>;
    @group(0) @binding(2) var<uniform> a: f32;
    @compute @workgroup_size(1) fn saxpy(@builtin(global_invocation_id) id: vec3u) { y[id.x] += a * x[id.x]; }`,
};

/** @param {import('@kernelport/core').Plugin[]} plugins */
export async function saxpy(plugins) {
  const context = await new PluginRegistry(plugins).createContext();
  const program = await context.createProgram(SOURCES).build();
  const y = context.createBuffer('float', 3);
  program.createKernel('saxpy').launch({ y, x: context.createBuffer(Float32Array.of(1, 2, 3)), a: 2.5 }, { global: 3 });
  /** @type {Float32Array} */
  const result = await y.read();
  await context.dispose();
  return `${context.primaryDevice.backend} ${result}`;
}
