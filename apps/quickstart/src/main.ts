import { clc } from '@kernelport/clc';
import { PluginRegistry } from '@kernelport/core';
import { deviceFilter } from '@kernelport/device-filter';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';

const source = `
  kernel void saxpy(global float *y, global const float *x, float a) {
    size_t i = get_global_id(0);
    y[i] += a * x[i];
  }`;

const registry = new PluginRegistry([opencl(), webgpu(), wasm(), clc(), deviceFilter()]);
const context = await registry.createContext();
console.log(`Running on ${context.primaryDevice.name} (${context.primaryDevice.id})`);

const program = await context.createProgram(source).build();
const x = context.createBuffer(Float32Array.of(1, 2, 3));
const y = context.createBuffer('float', 3);
program.createKernel('saxpy').launch({ y, x, a: 2.5 }, { global: 3 });
console.log(await y.read()); // => Float32Array(3) [ 2.5, 5, 7.5 ]
await context.dispose();
