/** A whole program on the built-in device. It prints its result as soon as it has it. */
import { PluginRegistry } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';

const context = await new PluginRegistry([wasm()]).createContext({ cache: false });
const kernel = await context.createKernel(new URL('../../kernels/saxpy.cl', import.meta.url), 'saxpy');
const x = context.createBuffer(Float32Array.of(1, 2, 3));
const y = context.createBuffer('float', 3);
kernel.launch({ y, x, a: 2.5, n: 3 }, { global: 3 });
console.log((await y.read()).join(' '));
