/** Images and samplers as the arguments of kernels. */
import { ArgumentError, DisposedError, type ImageDimension, type Kernel, type Sampler } from '@kernelport/core';
import { IMAGE_FORMATS } from '@kernelport/core/plugin';
import { equal, ok, series, throws } from '../assert.js';
import { type Cases, when } from '../case.js';
import type { Fixture } from '../fixture.js';
import { IMAGE_KERNELS, type ImageKernels } from '../kernels/images.js';
import { ModelledImage, SHAPES, volumeOf } from '../pixels.js';
import { hasImages } from './images.js';

/** Hardware weighs neighbouring pixels with eight bits. */
const FILTER_TOLERANCE = 0.01;

const kernelsOf = ({ language }: Fixture): ImageKernels => IMAGE_KERNELS.get(language.name) as ImageKernels;

async function kernelOf(fixture: Fixture, source: string): Promise<Kernel> {
  return (await fixture.built(source)).createAllKernels()[0];
}

/** Samples a row whose reds are 0.2, 0.4, 0.6 and 1, and compares the reds at each of `places` along it. */
async function checkSampling(fixture: Fixture, sampler: Sampler, places: number[], expected: number[]): Promise<void> {
  const { context } = fixture;
  const kernel = await kernelOf(fixture, kernelsOf(fixture).sample);
  const data = [51, 102, 153, 255].flatMap((red) => [red, 0, 0, 255]);
  const image = context.createImage({ format: 'rgba8unorm', width: 4, height: 1, data });
  const result = context.createBuffer('float4', places.length);
  const points = context.createBuffer(
    'float2',
    places.map((x) => [x, 0.5]),
  );
  kernel.launch([image, sampler, points, result], { global: places.length });
  const reds = (await result.read()).filter((_, i) => i % 4 === 0);
  const agrees = expected.every((red, i) => Math.abs(reds[i] - red) < FILTER_TOLERANCE);
  ok(agrees, `[${expected}] from the sampler ${JSON.stringify(sampler)}, not [${reds}]`);
}

const inEveryLanguage: Cases = {
  async 'a sampler filters, and decides what lies outside'(fixture) {
    const places = [-0.375, 0.375, 1.125];
    await checkSampling(fixture, { normalized: true }, places, [0.2, 0.4, 1]);
    await checkSampling(fixture, { normalized: true, address: 'repeat' }, places, [0.6, 0.4, 0.2]);
    await checkSampling(fixture, { normalized: true, address: 'mirrored-repeat' }, places, [0.4, 0.4, 1]);
    await checkSampling(fixture, { normalized: true, filter: 'linear' }, [0, 0.25, 0.6875], [0.2, 0.3, 0.7]);
    await checkSampling(fixture, { normalized: true, filter: 'linear', address: 'repeat' }, [0], [0.6]);
  },

  async 'a kernel reads one image and writes another, of any size'(fixture) {
    for (const format of ['rgba8unorm', 'rg32uint', 'rgba16sint', 'r32float'] as const) {
      const kernel = await kernelOf(fixture, kernelsOf(fixture).mirror(format, IMAGE_FORMATS[format].sampleType));
      for (const shape of [SHAPES['2d'], { width: 3, height: 2 }]) {
        const source = new ModelledImage(fixture.context, format, shape);
        const target = fixture.context.createImage({ format, ...shape });
        kernel.launch([source.image, target], { global: target.size });
        source.image.dispose();
        const { width, height } = shape;
        const mirrored = series(width * height, (i) =>
          source.get([width - 1 - (i % width), Math.floor(i / width), 0], [1, 1, 1]),
        );
        equal(await target.read(), mirrored.flat(), format);
      }
    }
  },

  async 'a kernel reads images of every dimension, beside a view'(fixture) {
    for (const [dimension, shape] of Object.entries(SHAPES)) {
      const source = kernelsOf(fixture).list(dimension as ImageDimension);
      if (!source) continue;
      const { image, values } = new ModelledImage(fixture.context, 'r32uint', shape);
      const result = fixture.context.createBuffer('uint', 1 + volumeOf(image.size)).subarray(1);
      const [width, height] = image.size;
      (await kernelOf(fixture, source)).launch({ image, result, width, height }, { global: image.size });
      equal(await result.read(), values, dimension);
    }
  },

  async 'a wrong image or sampler is refused by name'(fixture) {
    const { context } = fixture;
    const sample = await kernelOf(fixture, kernelsOf(fixture).sample);
    const mirror = await kernelOf(fixture, kernelsOf(fixture).mirror('rgba8unorm', 'float'));
    const image = context.createImage({ format: 'rgba8unorm', width: 2, height: 2 });
    const buffers = [context.createBuffer('float2', 1), context.createBuffer('float4', 1)];
    const launch = (first: unknown, second: unknown) => () => sample.launchTask([first, second, ...buffers] as never);
    throws(launch(buffers[0], {}), ArgumentError, /parameter image/, /takes an image/);
    throws(launch(context.createImage({ format: 'r8unorm', width: 2 }), {}), ArgumentError, /2d image/, /1d image/);
    throws(launch(image, { filter: 'cubic' }), ArgumentError, /linear/, /cubic/);
    throws(launch(image, { adress: 'clamp' }), ArgumentError, /adress/);
    throws(launch(image, { address: 'repeat', normalized: false }), ArgumentError, /normalized/);
    throws(launch(image, image), ArgumentError, /filter/);
    throws(() => mirror.launchTask([image, image]), ArgumentError, /same image/);
    image.dispose();
    throws(launch(image, {}), DisposedError, /parameter image/);
  },
};

const inOpenCLC: Cases = {
  async 'coordinates may count pixels, with a border of zeros'(fixture) {
    await checkSampling(fixture, {}, [-1, 1.5, 9], [0.2, 0.4, 1]);
    await checkSampling(fixture, { address: 'clamp' }, [-0.5, 2.5, 4.5], [0, 0.6, 0]);
    await checkSampling(fixture, { address: 'clamp', filter: 'linear' }, [0, 1, 4], [0.1, 0.3, 0.5]);
  },

  async 'channels that a format lacks read as 0 and 1, whatever a kernel wrote'(fixture) {
    const { context } = fixture;
    const mirror = await kernelOf(fixture, kernelsOf(fixture).mirror('', 'float'));
    const [wide, narrow, again] = (['rgba8unorm', 'rg8unorm', 'rgba8unorm'] as const).map((format) =>
      context.createImage({ format, width: 1, height: 1 }),
    );
    mirror.launchTask([narrow, again]);
    equal(await again.read(), [0, 0, 0, 255]);
    wide.write([10, 20, 30, 40]);
    mirror.launchTask([wide, narrow]);
    mirror.launchTask([narrow, again]);
    equal(await again.read(), [10, 20, 0, 255]);
  },

  async 'snorm channels keep every byte, read as floats, and round what a kernel writes'(fixture) {
    const { context } = fixture;
    const mirror = await kernelOf(fixture, kernelsOf(fixture).mirror('', 'float'));
    const bytes = Int8Array.from(series(256));
    equal(await context.createImage({ format: 'rgba8snorm', width: 64, data: bytes }).read(), bytes);
    const floats = context.createImage({ format: 'r32float', width: 4, height: 1, data: [3, -1, 0.3, 0] });
    const snorms = context.createImage({ format: 'r8snorm', width: 4, height: 1 });
    mirror.launch([floats, snorms], { global: 4 });
    snorms.write([-128], { size: 1 });
    mirror.launch([snorms, floats], { global: 4 });
    equal(await snorms.read(), [-128, 38, -127, 127]);
    const read = await floats.read();
    ok(
      [1, -1, 38 / 127, -1].every((value, i) => Math.abs(read[i] - value) < 1e-4),
      `[1, -1, 38/127, -1], not [${read}]`,
    );
  },

  async 'an image1d_buffer_t takes a 1D image'(fixture) {
    const kernel = await kernelOf(
      fixture,
      `kernel void twice(read_only image1d_buffer_t source, write_only image1d_buffer_t target) {
        write_imagei(target, (int)get_global_id(0), 2 * read_imagei(source, (int)get_global_id(0)));
      }`,
    );
    for (const width of [5, Math.min(fixture.device.limits.maxImage1dSize ?? 0, 40_000)]) {
      const source = fixture.context.createImage({ format: 'r32sint', width, data: series(width) });
      const target = fixture.context.createImage({ format: 'r32sint', width });
      target.fill(-1);
      kernel.launch({ source, target }, { global: 3, offset: width - 3 });
      equal(await target.read({ origin: width - 4 }), [-1, ...series(3, (i) => 2 * (width - 3 + i))]);
    }
  },
};

export const imageArgumentCases: Cases = when(hasImages, {
  ...when(({ language }) => IMAGE_KERNELS.has(language.name), inEveryLanguage),
  ...when(({ language }) => language.name === 'opencl-c', inOpenCLC),
});
