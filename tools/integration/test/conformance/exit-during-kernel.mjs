/** Exits while WebGPU is working through many short launches. */
import { PluginRegistry } from '@kernelport/core';
import { webgpu } from '@kernelport/webgpu';

const source = `
  @group(0) @binding(0) var<storage, read_write> y: array<u32>;
  @group(0) @binding(1) var<uniform> rounds: u32;
  @compute @workgroup_size(1) fn churn() {
    var x = y[0];
    for (var i = 0u; i < rounds; i++) { x = (x ^ (x >> 7u)) * 1664525u + i; }
    y[0] = x;
  }`;

const context = await new PluginRegistry([webgpu()]).createContext();
const churn = (await context.createProgram(source, { language: 'wgsl' }).build()).createKernel('churn');
const y = context.createBuffer('uint', 1);
await churn.launchTask({ y, rounds: 1 }).wait();
for (let i = 0; i < 5000; i++) churn.launchTask({ y, rounds: 1000 });
setTimeout(() => {
  console.log('exiting');
  process.exit(0);
});
