/** Images and samplers as OpenCL C lets a program pass them around, on both of clc's back ends. */
import { clc } from '@kernelport/clc';
import { ArgumentError, fromHalf, PluginRegistry } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { describe, expect, test } from 'vitest';
import { closeAfterTests } from '../clc/devices.js';

let printed = '';
const onPrintf = (text: string) => {
  printed += text;
};

describe.each([
  ['WebGPU', [webgpu(), clc({ onPrintf })]],
  ['the built-in device', [wasm({ onPrintf })]],
  ['the big-endian device', [wasm({ byteOrder: 'big', onPrintf })]],
])('on %s', async (_, plugins) => {
  const context = closeAfterTests(await new PluginRegistry(plugins).createContext());
  const kernelOf = async (source: string) => (await context.createProgram(source).build()).createKernel('k');
  const row = (data: number[], format = 'r32float') =>
    context.createImage({ format, width: data.length, height: 1, data });

  test('samplers are constants at any scope, integers, parameters, or a choice among them', async () => {
    const kernel = await kernelOf(`
      #if !__IMAGE_SUPPORT__ || !defined(cl_khr_3d_image_writes)
      #error no images
      #endif
      typedef read_only image2d_t picture;
      typedef sampler_t how;
      const sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE;
      __constant sampler_t border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
      float at(picture p, how s, float x) { return read_imagef(p, s, (float2)(x, 0.5f)).x; }
      float wrapped(picture p) {
        const sampler_t s = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT;
        return at(p, s, 1.375f);
      }
      void store(global float* to, picture p, how s) { *to = at(p, s, -1); }
      kernel void k(picture a, picture b, sampler_t given, int flag, global float* out) {
        constant sampler_t smooth = CLK_FILTER_LINEAR | CLK_ADDRESS_CLAMP_TO_EDGE;
        sampler_t chosen = flag ? edge : border;
        out[0] = at(a, edge, 9);
        out[1] = at(b, border, 9);
        out[2] = at(b, smooth, 1);
        out[3] = wrapped(a);
        out[4] = at(a, given, 2);
        out[5] = read_imagef(a, CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST, (int2)(-3, 7)).x;
        store(out + 6, flag ? a : b, flag ? border : edge);
        flag = !flag;
        out[7] = at(flag ? a : b, chosen, 9);
      }`);
    const args = { a: row([1, 2, 3, 4]), b: row([10, 20]), out: context.createBuffer('float', 8) };
    kernel.launchTask({ ...args, given: { filter: 'linear' }, flag: 1 });
    expect([...(await args.out.read())]).toEqual([4, 0, 15, 2, 2.5, 1, 0, 20]);
    kernel.launchTask({ ...args, given: {}, flag: 0 });
    expect([...(await args.out.read())]).toEqual([4, 0, 15, 2, 3, 1, 10, 0]);
  });

  test('each launch has its own formats, sizes and samplers, and prints as it should', async () => {
    const kernel = await kernelOf(`
      kernel void k(image2d_t a, sampler_t s) {
        printf("%d:%g ", get_image_width(a), read_imagef(a, s, (float2)(9, 0)).x);
      }`);
    printed = '';
    kernel.launchTask([row([1, 2]), {}]);
    kernel.launchTask([row([0, 0, 255], 'r8unorm'), {}]);
    kernel.launchTask([row([1, 2, 3, 4]), {}]);
    await kernel.launchTask([row([1, 2]), { address: 'clamp' }]).wait();
    expect(printed).toBe('2:2 3:1 4:4 2:0 ');
  });

  test('queries give the size and the format', async () => {
    const kernel = await kernelOf(`
      kernel void k(image1d_buffer_t a, write_only image1d_array_t b, read_write image2d_t c, image2d_array_t d,
                    write_only image3d_t e, global int4* out) {
        out[0] = (int4)(get_image_width(a), get_image_width(b), get_image_array_size(b), get_image_height(c));
        out[1] = (int4)(get_image_dim(d), get_image_array_size(d), get_image_depth(e));
        out[2] = get_image_dim(e);
        out[3] = (int4)(get_image_channel_order(a), get_image_channel_order(b), get_image_channel_order(c),
          get_image_channel_order(d)) == (int4)(CLK_R, CLK_RG, CLK_BGRA, CLK_RGBA);
        out[4] = (int4)(get_image_channel_data_type(a), get_image_channel_data_type(b), get_image_channel_data_type(d),
          get_image_channel_data_type(e)) == (int4)(CLK_HALF_FLOAT, CLK_SIGNED_INT16, CLK_SNORM_INT8, CLK_FLOAT);
      }`);
    const images = [
      { format: 'r16float', width: 2 },
      { format: 'rg16sint', width: 3, layers: 4 },
      { format: 'bgra8unorm', width: 1, height: 5 },
      { format: 'rgba8snorm', width: 6, height: 7, layers: 8 },
      { format: 'r32float', width: 9, height: 10, depth: 11 },
    ].map((options) => context.createImage(options));
    const out = context.createBuffer('int4', 5);
    kernel.launchTask([...images, out]);
    expect([...(await out.read())]).toEqual([2, 3, 4, 5, 6, 7, 8, 11, 9, 10, 11, 0, ...Array(8).fill(-1)]);
  });

  test('halves are read and written', async () => {
    const kernel = await kernelOf(`
      #pragma OPENCL EXTENSION cl_khr_fp16 : enable
      kernel void k(read_only image1d_buffer_t a, write_only image1d_t b) {
        write_imageh(b, (int)get_global_id(0), read_imageh(a, get_global_id(0)) * 2.0h);
      }`);
    const a = context.createImage({ format: 'rg32float', width: 2, data: [0.1, -3, 2049, 1e-9] });
    const b = context.createImage({ format: 'rgba16float', width: 2 });
    kernel.launch([a, b], { global: 2 });
    expect(Array.from(await b.read(), fromHalf)).toEqual([0.199951171875, -6, 0, 2, 4096, 0, 0, 2]);
  });

  test.each(['r32uint', 'r8uint', 'r16uint'])('a group sees its writes to %s after a barrier', async (format) => {
    const kernel = await kernelOf(`
      kernel void k(read_write image2d_t a) {
        int x = get_global_id(0);
        for (int round = 0; round < read_imageui(a, (int2)(7, 0)).x; round++) {
          uint4 next = read_imageui(a, (int2)((x + 1) % 7, 0));
          barrier(CLK_IMAGE_MEM_FENCE);
          write_imageui(a, (int2)(x, 0), next);
          barrier(CLK_IMAGE_MEM_FENCE);
        }
      }`);
    const image = row([10, 11, 12, 13, 14, 15, 16, 3], format);
    kernel.launch([image], { global: 7, local: 7 });
    expect([...(await image.read())]).toEqual([13, 14, 15, 16, 10, 11, 12, 3]);
  });

  test('no coordinate reaches other pixels or other memory', async () => {
    const kernel = await kernelOf(`
      #define READ(flags) out[i] += read_imagef(a, flags | CLK_FILTER_LINEAR, p).x + read_imagef(a, flags, p).x
      kernel void k(image2d_t a, write_only image2d_t b, read_write image2d_t c, global const float2* points,
                    global const int2* places, global float* out) {
        int i = get_global_id(0);
        float2 p = points[i];
        READ(CLK_ADDRESS_NONE);
        READ(CLK_ADDRESS_CLAMP_TO_EDGE);
        READ(CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT);
        READ(CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT);
        write_imagef(b, places[i], 1);
        write_imagef(c, places[i], read_imagef(c, places[i]) + 1);
      }`);
    const points = [
      [NaN, 0],
      [Infinity, -Infinity],
      [3e38, NaN],
      [-3e38, 0],
      [0, 3e9],
      [NaN, NaN],
    ];
    const places = [
      [-1, 1],
      [2, 0],
      [0, 2],
      [2 ** 31 - 1, 0],
      [0, -(2 ** 31)],
      [2 ** 30, 2 ** 30],
    ];
    const fence = () => context.createBuffer(new Float32Array(64).fill(7));
    const image = () => context.createImage({ format: 'rg8unorm', width: 2, height: 2 });
    const [before, a, b, c, after] = [fence(), image(), image(), image(), fence()];
    const out = context.createBuffer('float', points.length);
    kernel.launch([a, b, c, context.createBuffer('float2', points), context.createBuffer('int2', places), out], {
      global: points.length,
    });
    // A weight may be NaN, but every pixel is 0.
    expect([...(await out.read())].filter(Boolean)).toEqual([]);
    expect([...(await b.read()), ...(await c.read())]).toEqual(Array(16).fill(0));
    expect([...(await before.read()), ...(await after.read())]).toEqual(Array(128).fill(7));
  });

  test("an image whose format does not suit the kernel's functions is refused", async () => {
    const kernel = await kernelOf(`
      uint first(image2d_t a) { return read_imageui(a, (int2)0).x; }
      kernel void k(image2d_t counts, global uint* out) { *out = first(counts); }`);
    const launch = () => kernel.launchTask([row([1]), context.createBuffer('uint', 1)]);
    expect(launch).toThrow(ArgumentError);
    expect(launch).toThrow(/counts.*uint format.*r32float/);
  });

  test('a kernel may choose its function by the format, and use the names that WGSL has for textures', async () => {
    const kernel = await kernelOf(`
      kernel void k(image2d_t textureLoad, write_only image2d_t write, int r32float, int texture_2d) {
        bool isFloat = get_image_channel_data_type(textureLoad) == CLK_FLOAT;
        float value = isFloat ? read_imagef(textureLoad, (int2)0).x : read_imagei(textureLoad, (int2)0).x;
        write_imagef(write, (int2)0, value + r32float + texture_2d);
      }`);
    const targets = [row([0]), row([0])];
    kernel.launchTask([row([1.5]), targets[0], 10, 20]);
    kernel.launchTask([row([-4], 'r8sint'), targets[1], 10, 20]);
    expect([...(await targets[0].read()), ...(await targets[1].read())]).toEqual([31.5, 26]);
  });

  test('an image1d_buffer_t may be far wider than a texture', async () => {
    const kernel = await kernelOf(`
      kernel void k(read_only image1d_buffer_t a, write_only image1d_buffer_t b) {
        write_imageui(b, get_image_width(b) - 2, read_imageui(a, get_image_width(a) - 1) + 1);
      }`);
    const width = 300_001;
    const [a, b] = [0, 1].map(() => context.createImage({ format: 'r8uint', width }));
    const narrow = context.createImage({ format: 'r8uint', width: 3, data: [4, 5, 6] });
    narrow.copyTo(a, { targetOrigin: width - 3 });
    b.fill(9, { origin: width - 3 });
    kernel.launchTask([a, b]);
    b.write([1], { origin: width - 4, size: 1 });
    b.copyTo(a, { origin: width - 5 });
    kernel.launchTask([b, narrow]);
    expect([...(await a.read({ size: 5 })), ...(await narrow.read())]).toEqual([0, 1, 9, 7, 9, 4, 10, 6]);
  });

  test('images go with null pointers, and with more buffers than WebGPU binds', async () => {
    const names = Array.from({ length: 20 }, (_, i) => `p${i}`);
    const kernel = await kernelOf(`
      kernel void k(sampler_t s, read_write image2d_t a, global int* none, ${names.map((name) => `global int* ${name}`)}) {
        write_imagei(a, (int2)0, read_imagei(a, (int2)0) + (none ? *none : 100) + ${names.map((name) => `*${name}`).join(' + ')});
      }`);
    const image = row([1], 'r16sint');
    kernel.launchTask([{}, image, null, ...names.map((_, i) => context.createBuffer('int', [i]))]);
    expect([...(await image.read())]).toEqual([291]);
  });

  test('the words of an image go into packed dot products', async () => {
    const kernel = await kernelOf(`
      kernel void k(image1d_buffer_t words, global int* out) {
        uint a = read_imageui(words, 0).x, b = read_imageui(words, 1).x;
        out[0] = dot_4x8packed_uu_uint(a, b);
        out[1] = dot_4x8packed_ss_int(a, b);
        out[2] = dot_4x8packed_us_int(a, b);
        out[3] = dot_acc_sat_4x8packed_su_int(a, b, 1000);
        out[4] = dot_acc_sat_4x8packed_ss_int(a, b, INT_MIN);
        out[5] = dot_acc_sat_4x8packed_uu_uint(a, b, UINT_MAX - 1);
      }`);
    const out = context.createBuffer('int', 6);
    kernel.launchTask([context.createImage({ format: 'r32uint', width: 2, data: [0xff020304, 0x05800102] }), out]);
    expect([...(await out.read())]).toEqual([1542, -250, 1030, 1262, -(2 ** 31), -1]);
  });

  test('a kernel takes more images than WebGPU binds as textures', async () => {
    const names = (prefix: string, count: number) => Array.from({ length: count }, (_, i) => prefix + i);
    const [sources, targets] = [names('a', 20), names('b', 10)];
    const kernel = await kernelOf(`
      kernel void k(${sources.map((name) => `image2d_t ${name}`)}, ${targets.map((name) => `write_only image2d_t ${name}`)}) {
        float4 sum = ${sources.map((name) => `read_imagef(${name}, (int2)0)`).join(' + ')};
        ${targets.map((name, i) => `write_imagef(${name}, (int2)0, sum + ${i});`).join('\n')}
      }`);
    const written = targets.map(() => row([0]));
    kernel.launchTask([...sources.map((_, i) => row([i])), ...written]);
    for (const [i, image] of written.entries()) expect([...(await image.read())]).toEqual([190 + i]);
  });
});

test('on WebGPU, an image1d_t refuses an image that is wider than a texture', async ({ onTestFinished }) => {
  const context = await new PluginRegistry([webgpu(), clc()]).createContext();
  onTestFinished(() => context.dispose());
  const source = 'kernel void k(write_only image1d_t line) { write_imagef(line, 0, 1); }';
  const kernel = (await context.createProgram(source).build()).createKernel('k');
  const launch = async () => kernel.launchTask([context.createImage({ format: 'r32float', width: 300_001 })]).wait();
  await expect(launch).rejects.toThrow(/'line' takes at most \d+ pixels.*image1d_buffer_t/);
});

describe('the checked device', async () => {
  const context = closeAfterTests(await new PluginRegistry([wasm({ checked: true })]).createContext());

  async function findingsOf(statement: string) {
    const format = 'rgba8unorm';
    const source = `kernel void k(image2d_t a, write_only image2d_array_t b, global float4* out) {
      int x = get_global_id(0);
      ${statement};
    }`;
    const kernel = (await context.createProgram(source, { name: 'k.cl' }).build()).createKernel('k');
    const a = context.createImage({ format, width: 4, height: 2 });
    const b = context.createImage({ format, width: 5, height: 1, layers: 2 });
    const launch = kernel.launch([a, b, context.createBuffer('float4', 5)], { global: 5 });
    return launch.wait().then(
      () => [],
      (error) =>
        error.findings.map(
          ({ kind, file, line, globalId, message }) => `${kind} ${file}:${line} ${globalId[0]} ${message}`,
        ),
    );
  }

  test.each([
    [
      'write_imagef(b, (int4)(x, 0, x, 0), 1)',
      'out-of-bounds k.cl:3 2 writes b at (2, 0, 2), outside its 5 x 1 x 2 pixels',
    ],
    [
      'out[x] = read_imagef(a, (int2)(x, 1))',
      'out-of-bounds k.cl:3 4 reads a at (4, 1), outside its 4 x 2 pixels, with no address mode',
    ],
    [
      'out[x] = read_imagef(a, CLK_NORMALIZED_COORDS_TRUE, (float2)(0, -0.1f))',
      'out-of-bounds k.cl:3 0 reads a at (0, -1)',
    ],
    ['out[x] = read_imagef(a, CLK_ADDRESS_NONE, (float2)(NAN, 0))', 'out-of-bounds k.cl:3 0 reads a at (NaN, 0)'],
    [
      'out[x].x = read_imageui(a, (int2)0).x',
      'image-misuse k.cl:3 0 reads a with read_imageui, but its format rgba8unorm needs read_imagef',
    ],
    ['write_imagei(b, (int4)(x, 0, 0, 0), 1)', 'image-misuse k.cl:3 0 writes b with write_imagei'],
    ['out[x] = read_imagef(a, CLK_FILTER_LINEAR, (int2)0)', 'image-misuse k.cl:3 0 reads a with a linear filter'],
    [
      'out[x] = read_imagef(a, CLK_NORMALIZED_COORDS_TRUE, (int2)0)',
      'image-misuse k.cl:3 0 reads a with integer coordinates',
    ],
    [
      'out[x] = read_imagef(a, CLK_ADDRESS_REPEAT, (float2)0)',
      'image-misuse k.cl:3 0 reads a with a sampler that repeats',
    ],
  ])('reports %s', async (statement, finding) => {
    expect(await findingsOf(statement)).toEqual([expect.stringContaining(finding)]);
  });

  test.each([
    'out[x] = read_imagef(a, CLK_ADDRESS_CLAMP, (int2)(x, -1))',
    'out[x] = read_imagef(a, CLK_ADDRESS_NONE | CLK_FILTER_LINEAR, (float2)(x, 0))',
    'out[x] = x < 4 ? read_imagef(a, (int2)(x, 0)) : 0',
  ])('finds nothing in %s', async (statement) => {
    expect(await findingsOf(statement)).toEqual([]);
  });
});
