/** Takes a device through each kind of waiting that Kernelport does. Plain JavaScript, since child processes load it too. */
import { PluginRegistry } from '@kernelport/core';
import { makeTarget } from '../conformance/target.mjs';

const KERNELS = {
  'opencl-c': 'kernel void twice(global uint* data) { data[get_global_id(0)] *= 2; }',
  wgsl: `
    @group(0) @binding(0) var<storage, read_write> data: array<u32>;
    @compute @workgroup_size(1) fn twice(@builtin(global_invocation_id) id: vec3u) { data[id.x] *= 2; }`,
  glsl: `#version 310 es
    layout(local_size_x = 1) in;
    layout(std430, binding = 0) buffer Data { uint data[]; };
    void main() { data[gl_GlobalInvocationID.x] *= 2u; }`,
};

/** @returns The first and last element of a large buffer of fours, after a kernel has doubled the first. */
export async function useDevice(device) {
  const { plugins, filter } = await makeTarget({ device });
  const context = await new PluginRegistry(plugins).createContext({ filter });
  const [language] = context.primaryDevice.nativeLanguages;
  const program = await context.createProgram(KERNELS[language], { language }).build();
  const kernel = program.createKernel(program.kernelNames[0]);
  const buffer = context.createBuffer('uint', 1 << 22);
  await buffer.write(new Uint32Array(buffer.length).fill(4));
  await kernel.launch([buffer], { global: 1 }).wait();
  const data = await buffer.read();
  buffer.dispose();
  await context.finish();
  await context.dispose();
  return [data[0], data.at(-1)];
}
