// Kernelport on the application's own device. Each case takes WebGPU's entry object, and opens a device of its own.
import { reduce } from '@kernelport/algorithms';
import { PluginRegistry } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';
import { deviceDescriptorFor, webgpu } from '@kernelport/webgpu';
import { equal, fails, kernelOf, lend } from './support.mjs';

const [MAP_READ, COPY_SRC, COPY_DST, VERTEX, STORAGE] = [1, 4, 8, 32, 128];
const TEXTURE = { COPY_SRC: 1, COPY_DST: 2, STORAGE_BINDING: 8, RENDER_ATTACHMENT: 16 };
const DOUBLE = 'kernel void run(global float* data) { data[get_global_id(0)] *= 2; }';
const PAINT = `
  @group(0) @binding(0) var picture: texture_storage_2d<rgba8unorm, write>;
  @compute @workgroup_size(1) fn run() { textureStore(picture, vec2(1, 0), vec4f(1, 0, 1, 1)); }`;

function bufferOf(device, values, usage = STORAGE | COPY_SRC | COPY_DST) {
  const buffer = device.createBuffer({ size: 4 * values.length, usage, mappedAtCreation: true });
  new Float32Array(buffer.getMappedRange()).set(values);
  buffer.unmap();
  return buffer;
}

/** Reads floats as the application would. Its commands are submitted before it first awaits. */
async function readByHand(device, { buffer, offset = 0, size = buffer.size }) {
  const staging = device.createBuffer({ size, usage: MAP_READ | COPY_DST });
  const encoder = device.createCommandEncoder();
  encoder.copyBufferToBuffer(buffer, offset, staging, 0, size);
  device.queue.submit([encoder.finish()]);
  await staging.mapAsync(MAP_READ);
  return [...new Float32Array(staging.getMappedRange())];
}

/** Gives a case a lent device, and fails it if any error reaches the application that it did not expect. */
function onLentDevice(run, ...plugins) {
  return async (gpu) => {
    const lent = await lend(gpu, ...plugins);
    const uncaptured = [];
    lent.device.addEventListener('uncapturederror', (event) => uncaptured.push(event.error.message));
    try {
      await run({ ...lent, gpu });
      await lent.device.queue.onSubmittedWorkDone();
      equal(uncaptured.join(), '', 'The text of uncaptured errors');
    } finally {
      await lent.context.dispose();
      lent.device.destroy();
    }
  };
}

export const sharingCases = {
  "flush puts a launch before the application's next commands, even one that must compile": onLentDevice(
    async ({ device, context }) => {
      const buffer = bufferOf(device, [1, 2, 3, 4]);
      const data = context.importBuffer(buffer, 'float');
      const kernel = await kernelOf(context, DOUBLE, 'opencl-c');
      kernel.launch({ data }, { global: 4, queue: context.createQueue() });
      await context.flush();
      equal(await readByHand(device, { buffer }), [2, 4, 6, 8]);
      kernel.launch({ data }, { global: 4 });
      // With nothing to wait for, the call itself submits.
      context.flush();
      equal(await readByHand(device, { buffer }), [4, 8, 12, 16]);
      device.queue.writeBuffer(buffer, 0, Float32Array.of(100));
      equal(await reduce(data), 136);
    },
  ),

  'a buffer and its views give their handles, with the usage that was asked for': onLentDevice(
    async ({ device, context }) => {
      const made = context.createBuffer('float', [1, 2, 3], { usage: VERTEX });
      const { buffer, offset, size } = made.getHandle();
      equal([buffer.usage & VERTEX, offset, size], [VERTEX, 0, 12]);
      equal(await readByHand(device, made.subarray(1).getHandle()), [2, 3]);
      await fails(() => context.createBuffer('float', 1, { usage: MAP_READ }), /ArgumentError.*MAP_READ/);
      made.dispose();
      await fails(() => made.getHandle(), /DisposedError/);
    },
  ),

  'disposal destroys what Kernelport made, and nothing that it was lent': onLentDevice(async ({ device, context }) => {
    const buffer = bufferOf(device, [1, 2]);
    context.importBuffer(buffer).dispose();
    context.importBuffer(buffer, 'float').fill(7);
    const made = context.createBuffer('float', 1).getHandle().buffer;
    await context.dispose();
    equal(await readByHand(device, { buffer }), [7, 7]);
    device.pushErrorScope('validation');
    device.queue.writeBuffer(made, 0, Float32Array.of(1));
    equal((await device.popErrorScope()) !== null, true, 'Whether a write to its buffer fails');
  }),

  "the application's error scopes and Kernelport's do not meet": onLentDevice(async ({ device, context }) => {
    const kernel = await kernelOf(context, DOUBLE, 'opencl-c');
    const data = context.createBuffer('float', [1]);
    await kernel.launch({ data }, { global: 1 }).wait();
    device.pushErrorScope('validation');
    data.write([3]);
    kernel.launch({ data }, { global: 1 });
    const reading = data.read();
    device.createBuffer({ size: 4, usage: 0 });
    const caught = device.popErrorScope();
    await fails(() => device.popErrorScope(), /OperationError/);
    equal((await caught) !== null, true, "Whether the application's scope has its error");
    equal(await reading, [6]);
  }),

  'an imported buffer needs no padding': onLentDevice(async ({ device, context }) => {
    const source = `kernel void run(global float* data) {
      *(global float4*)data = *(global float4*)data * 2 + data[4];
      data[4] = -1;
    }`;
    const buffer = bufferOf(device, [1, 2, 3, 4, 5], STORAGE | COPY_SRC);
    const kernel = await kernelOf(context, source, 'opencl-c');
    kernel.launch([context.importBuffer(buffer, 'float')], { global: 1 });
    await context.flush();
    equal(await readByHand(device, { buffer }), [7, 9, 11, 13, -1]);
    const wide = await kernelOf(context, 'kernel void run(global float4* data) { data[0] += 1; }', 'opencl-c');
    wide.launch([context.importBuffer(buffer)], { global: 1 });
    await context.flush();
    equal(await readByHand(device, { buffer }), [8, 10, 12, 14, -1]);
  }),

  'a kernel takes more imported buffers than the device binds': onLentDevice(async ({ device, context }) => {
    const names = Array.from({ length: device.limits.maxStorageBuffersPerShaderStage + 3 }, (_, i) => `p${i}`);
    const body = names.map((name, i) => `${name}[2] += ${i};`).join(' ');
    const source = `kernel void run(${names.map((name) => `global float* ${name}`)}) { ${body} }`;
    const buffers = names.map(() => context.importBuffer(bufferOf(device, [1, 2, 3], STORAGE | COPY_SRC), 'float'));
    (await kernelOf(context, source, 'opencl-c')).launch(buffers, { global: 1 });
    for (const [i, buffer] of buffers.entries()) equal(await buffer.read(), [1, 2, 3 + i]);
  }),

  'fills and copies need only the usage STORAGE; reads and writes say what they lack': onLentDevice(
    async ({ device, context }) => {
      const data = context.importBuffer(bufferOf(device, [1, 2, 3], STORAGE), 'float');
      const copy = context.createBuffer('float', 3);
      data.subarray(2).fill(0);
      data.copyTo(copy);
      equal(await copy.read(), [1, 2, 0]);
      await fails(() => data.read(), /ArgumentError.*COPY_SRC/);
      await fails(() => data.write([1]), /ArgumentError.*COPY_DST/);
    },
  ),

  'what cannot be imported is refused with the reason': onLentDevice(async ({ device, context }) => {
    const importing = (descriptor, type) => () => context.importBuffer(device.createBuffer(descriptor), type);
    await fails(importing({ size: 16, usage: VERTEX }), /ArgumentError.*STORAGE/);
    await fails(importing({ size: 16, usage: STORAGE, mappedAtCreation: true }), /ArgumentError.*mapped/);
    await fails(importing({ size: 6, usage: STORAGE }), /ArgumentError.*multiple of 4/);
    await fails(importing({ size: 20, usage: STORAGE }, 'float4'), /ArgumentError.*float4/);
    await fails(() => context.importBuffer(new Float32Array(4)), /ArgumentError.*Float32Array/);
    const image = (format, usage) => context.importImage(device.createTexture({ size: [2, 2], format, usage }));
    await fails(() => image('rgba8unorm-srgb', TEXTURE.COPY_DST), /ArgumentError.*rgba8unorm-srgb/);
    await fails(() => image('rgba8unorm', TEXTURE.RENDER_ATTACHMENT), /ArgumentError.*STORAGE_BINDING/);
    const picture = image('rgba8unorm', TEXTURE.COPY_DST);
    const kernel = await kernelOf(context, PAINT);
    await fails(() => kernel.launch({ picture }, { global: 1 }), /ArgumentError.*STORAGE_BINDING/);
    await fails(() => picture.read(), /ArgumentError.*COPY_SRC/);
  }),

  'a buffer or texture that is destroyed, or of another device, fails its own commands alone': onLentDevice(
    async ({ gpu, device, context }) => {
      const other = await (await gpu.requestAdapter()).requestDevice();
      const descriptor = { size: [2, 2], format: 'rgba8unorm', usage: TEXTURE.COPY_SRC | TEXTURE.COPY_DST };
      const destroyed = [bufferOf(device, [1]), device.createTexture(descriptor)];
      for (const made of destroyed) made.destroy();
      const good = context.createBuffer('float', 1);
      for (const [[buffer, texture], cause] of [
        [destroyed, /DriverError.*has been destroyed/s],
        [[bufferOf(other, [1]), other.createTexture(descriptor)], /DriverError.*another device/s],
      ]) {
        good.fill(5);
        const filled = [context.importBuffer(buffer).fill(1), context.importImage(texture).fill(1)];
        equal(await good.read(), [5]);
        for (const event of filled) await fails(() => event.wait(), cause);
      }
      other.destroy();
    },
  ),

  'a texture is shared in both directions': onLentDevice(async ({ device, context }) => {
    const usage = TEXTURE.STORAGE_BINDING | TEXTURE.COPY_SRC;
    const texture = device.createTexture({ size: [2, 1], format: 'rgba8unorm', usage, mipLevelCount: 2 });
    const picture = context.importImage(texture);
    (await kernelOf(context, PAINT)).launch({ picture }, { global: 1 });
    picture.dispose();
    const made = context.createImage({ format: 'rgba8unorm', width: 2, height: 1 });
    await context.flush();
    const encoder = device.createCommandEncoder();
    encoder.copyTextureToTexture({ texture }, { texture: made.getHandle() }, [2, 1]);
    device.queue.submit([encoder.finish()]);
    equal(await made.read(), [0, 0, 0, 0, 255, 0, 255, 255]);
  }),

  "another device's work on a shared buffer is back by the next flush": onLentDevice(async ({ device, registry }) => {
    const context = await registry.createContext({ filter: (devices) => devices });
    const onCpu = { global: 2, device: context.devices[1] };
    const buffer = bufferOf(device, [1, 2]);
    const data = context.importBuffer(buffer, 'float');
    const kernel = await kernelOf(context, DOUBLE, 'opencl-c');
    equal(await data.read({ device: onCpu.device }), [1, 2]);
    device.queue.writeBuffer(buffer, 0, Float32Array.of(10));
    kernel.launch({ data }, onCpu);
    await context.flush();
    equal(await readByHand(device, { buffer }), [20, 4]);

    const made = context.createBuffer('float', [3, 4], { device: onCpu.device, usage: VERTEX });
    equal(made.getHandle(), undefined);
    const handle = made.getHandle(context.devices[0]);
    kernel.launch({ data: made }, onCpu);
    await context.flush();
    equal(await readByHand(device, handle), [6, 8]);

    kernel.launch({ data }, onCpu);
    data.dispose();
    await context.flush();
    equal(await readByHand(device, { buffer }), [40, 8]);
    await context.dispose();
  }, wasm()),

  'a failure that a read has reported is not reported again': onLentDevice(async ({ gpu, context }) => {
    const other = await (await gpu.requestAdapter()).requestDevice();
    const data = context.importBuffer(bufferOf(other, [1]), 'float');
    data.fill(2);
    await fails(() => data.read(), /DriverError.*another device/s);
    await context.finish();
    other.destroy();
  }),

  'a buffer and the import of its own handle go into one launch': onLentDevice(async ({ context }) => {
    const source = 'kernel void run(global const float* from, global float* to) { to[1] = from[0]; }';
    const made = context.createBuffer('float', [3, 0, 0, 0]);
    const imported = context.importBuffer(made.getHandle().buffer, 'float');
    (await kernelOf(context, source, 'opencl-c')).launchTask([made, imported]);
    imported.dispose();
    equal(await made.read(), [3, 3, 0, 0]);
  }),

  'flush reports a failure that nobody saw, once': onLentDevice(async ({ device, context }) => {
    const buffer = bufferOf(device, [1]);
    buffer.destroy();
    context.importBuffer(buffer).fill(1);
    await fails(async () => {
      for (let frame = 0; frame < 1000; frame++) {
        await context.flush();
        await new Promise((resolve) => setTimeout(resolve, 10));
      }
    }, /DriverError.*destroyed/s);
    await context.flush();
  }),

  async "the device's own limits hold, and its loss is reported"(gpu) {
    const { device, context } = await lend(gpu);
    const limitOf = ({ primaryDevice }) => primaryDevice.limits.maxBufferArguments;
    equal([limitOf(context), context.getHandle()], [device.limits.maxStorageBuffersPerShaderStage, device]);
    const data = context.createBuffer('float', 1);
    device.destroy();
    await fails(() => data.read(), /DeviceLostError/);
    await fails(() => context.flush(), /DeviceLostError/);
    await context.dispose();

    const adapter = await gpu.requestAdapter();
    const full = await adapter.requestDevice(deviceDescriptorFor(adapter));
    const roomy = await new PluginRegistry([webgpu({ device: full })]).createContext();
    equal(limitOf(roomy), adapter.limits.maxStorageBuffersPerShaderStage);
    await roomy.dispose();
    full.destroy();
  },
};
