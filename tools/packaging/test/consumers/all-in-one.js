import { assertPrint, clc, opencl, PluginRegistry, parseFilter, reduce, wasm, webgpu } from 'kernelport';

const registry = new PluginRegistry([opencl(), webgpu(), wasm(), clc(), assertPrint()]);
for (const backend of ['opencl', 'webgpu', 'wasm']) {
  const context = await registry.createContext({ filter: parseFilter(backend) });
  const kernel = await context.createKernel('saxpy.cl', 'saxpy');
  const y = context.createBuffer('float', 3);
  kernel.launch({ y, x: context.createBuffer(Float32Array.of(1, 2, 3)), a: 2.5 }, { global: 3 });
  console.log(`${context.primaryDevice.backend} ${await y.read()} ${await reduce(y)}`);
  await context.dispose();
}
