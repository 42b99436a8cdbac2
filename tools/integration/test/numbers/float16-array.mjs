/** Uses a `Float16Array` in every place that takes an array, and prints what came back. */
import { PluginRegistry } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';

const context = await new PluginRegistry([wasm({ byteOrder: 'big' })]).createContext();
const source = 'kernel void scale(global half2* p, half2 by) { p[get_global_id(0)] *= by; }';
const scale = (await context.createProgram(source).build()).createKernel('scale');

const buffer = context.createBuffer(Float16Array.of(0.5, 1.5, 0, 0));
await buffer.write(Float16Array.of(0.75, 1.5), { offset: 2 });
scale.launch([buffer, Float16Array.of(2, 4)], { global: 2 });
const values = await buffer.read({ into: new Float16Array(4) });

const pairs = context.createBuffer('half2', new Float16Array(4));
pairs.fill(Float16Array.of(1, 2));
const filled = await pairs.read({ into: new Float16Array(4) });

const plain = (await buffer.read()).constructor.name;
console.log(JSON.stringify({ type: buffer.type.name, plain, values: [...values], filled: [...filled] }));
await context.dispose();
