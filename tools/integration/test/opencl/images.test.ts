import { openSuite } from '@kernelport/conformance';
import { LimitError } from '@kernelport/core';
import { parseFilter } from '@kernelport/device-filter';
import { opencl } from '@kernelport/opencl-native';
import { describe, expect, onTestFinished, test } from 'vitest';
import { buildProxy, DRIVERS, kernelOf, open } from './support.js';

const PICK = `
  kernel void pick(read_only image1d_t image, sampler_t how, global int* out) { *out = read_imagei(image, how, 9).x; }`;

describe.each([
  ['PoCL', [], DRIVERS.PoCL],
  ['PoCL as a card', ['DISCRETE'], DRIVERS.PoCL],
  ['Oclgrind', [], DRIVERS.Oclgrind],
])('on %s', (_, macros, spec) => {
  const openDevice = (options = {}) =>
    open(spec, { library: macros.length > 0 ? buildProxy(...macros) : undefined, ...options });

  test('a sampler may change from launch to launch', async () => {
    const context = await openDevice();
    const pick = await kernelOf(context, PICK, 'pick');
    const image = context.createImage({ format: 'r32sint', width: 2, data: [3, 4] });
    const out = context.createBuffer('int', 40);
    // Enough for a burst, which a card's launches make.
    const addresses = Array.from({ length: 40 }, (_, i) => (i > 30 && i % 2 === 1 ? 'clamp' : 'clamp-to-edge'));
    const first = out.subarray(0, 1);
    for (const address of addresses) pick.launch({ image, how: { address }, out: first }, { global: 1 });
    expect(await first.read()).toEqual(Int32Array.of(0));
    for (const [i, address] of addresses.entries()) pick.launchTask([image, { address }, out.subarray(i, i + 1)]);
    expect([...(await out.read())]).toEqual(addresses.map((address) => (address === 'clamp' ? 0 : 4)));
  });

  test('an image or a sampler may have its type from a typedef', async () => {
    const context = await openDevice();
    const source = `
      #ifdef __clang__
      typedef read_only image1d_t Unused, Line;
      #else
      typedef read_only image1d_t Line;
      #endif
      typedef Line Source;
      typedef sampler_t How;
      int twice(int How) { return 2 * How; }
      int at(Line image, const How how) { return read_imagei(image, how, 9).x; }
      kernel void pick(Source image, How how, global int* out) { *out = twice(at(image, how)); }`;
    const image = context.createImage({ format: 'r32sint', width: 2, data: [3, 4] });
    const out = context.createBuffer('int', 2);
    (await kernelOf(context, source, 'pick')).launchTask([image, {}, out.subarray(1)]);
    expect(await out.read()).toEqual(Int32Array.of(0, 8));
    await expect(kernelOf(context, source.replace('twice(at', 'missing + (at'), 'pick')).rejects.toThrow(
      /:11:.*missing/,
    );
  });

  test('a 1D image that only an image1d_buffer_t can hold is refused by an image1d_t', async () => {
    const context = await openDevice();
    const pick = await kernelOf(context, PICK, 'pick');
    const image = context.createImage({ format: 'r32sint', width: context.primaryDevice.limits.maxImage2dSize + 1 });
    const launch = () => pick.launchTask([image, {}, context.createBuffer('int', 1)]);
    expect(launch).toThrow(LimitError);
    expect(launch).toThrow(/parameter image.*image1d_buffer_t/);
  });

  test("an image1d_buffer_t may be a launch's only memory", async () => {
    const context = await openDevice();
    const source = `kernel void count(write_only image1d_buffer_t image, global int* unused) {
      write_imagei(image, (int)get_global_id(0), (int4)(get_global_id(0)));
    }`;
    const count = await kernelOf(context, source, 'count');
    for (const unused of [null, context.createBuffer('int', 0), context.createBuffer('int', 1)]) {
      const image = context.createImage({ format: 'r32sint', width: 3 });
      count.launch({ image, unused }, { global: 3 });
      expect(await image.read()).toEqual(Int32Array.of(0, 1, 2));
    }
  });

  test('transfers are timed when profiling', async () => {
    const context = await openDevice({ profiling: true });
    const image = context.createImage({ format: 'rg8uint', width: 2, height: 1, data: [1, 2, 3, 4] });
    image.write([5, 6], { origin: 1 });
    const event = image.fill(9, { size: 1 });
    expect([...(await image.read())]).toEqual([9, 9, 5, 6]);
    await event.wait();
    expect(event.times.end).toBeGreaterThanOrEqual(event.times.start);
    const { traceEvents } = JSON.parse(await context.exportTrace());
    expect(traceEvents.filter(({ ph }) => ph === 'X').map(({ name }) => name)).toEqual(['write', 'fill', 'read']);
  });
});

test('on PoCL, an image1d_buffer_t that is wide and has no other memory beside it is refused', async () => {
  const context = await open(DRIVERS.PoCL);
  const kernel = await kernelOf(context, 'kernel void k(write_only image1d_buffer_t image) {}', 'k');
  const image = context.createImage({ format: 'r8uint', width: context.primaryDevice.limits.maxImage2dSize + 1 });
  expect(() => kernel.launchTask([image])).toThrow(/parameter image.*take a buffer too/);
});

test("where only the driver can read a signature, its images and samplers are the driver's word", async () => {
  const context = await open(DRIVERS.PoCL);
  const source = `
    #ifdef __clang__
    kernel void k(write_only image2d_array_t image, sampler_t how) {}
    #else
    kernel void k(read_only image2d_t image, sampler_t how) {}
    #endif`;
  expect((await kernelOf(context, source, 'k')).parameters).toMatchObject([
    { kind: 'image', dimension: '2d-array', access: 'write' },
    { kind: 'sampler' },
  ]);
});

test.each(Object.entries(DRIVERS))('%s without snorm formats holds them as floats', async (_, spec) => {
  const suite = await openSuite({ plugins: [opencl({ library: buildProxy('NO_SNORM') })], filter: parseFilter(spec) });
  onTestFinished(() => suite.close());
  const names = suite.cases.filter((name) => /^images: (every format|a box|a fill)|snorm/.test(name));
  expect(names).toHaveLength(6);
  for (const name of names) await suite.run(name);
});
