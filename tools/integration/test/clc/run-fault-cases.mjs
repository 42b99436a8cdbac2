// Runs the cases that are given as JSON on this runtime's WebGPU, taken for a GPU, and prints their words as JSON.
import { PluginRegistry } from '@kernelport/core';
import { webgpu } from '@kernelport/webgpu';
import { clcAsOnGpu } from './as-gpu.mjs';

const context = await new PluginRegistry([webgpu(), clcAsOnGpu()]).createContext();
const results = {};
for (const [name, { source, input }] of JSON.parse(process.argv[2])) {
  const words = context.createBuffer(Int32Array.from(input));
  const program = await context.createProgram(source).build();
  program.createKernel('k').launch([words], { global: 1 });
  results[name] = [...(await words.read())];
}
await context.dispose();
console.log(JSON.stringify(results));
