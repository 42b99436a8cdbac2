/** Images without kernels: making them, and moving their pixels. */
import { ArgumentError, DisposedError, LimitError, type Size3, toHalf } from '@kernelport/core';
import { IMAGE_FORMATS } from '@kernelport/core/plugin';
import { equal, numeral, ok, rejects, series, throws } from '../assert.js';
import { type Cases, when } from '../case.js';
import type { Fixture } from '../fixture.js';
import { arrayOf, FORMATS, ModelledImage, SHAPES, valuesFor, volumeOf } from '../pixels.js';

/** A plugin of contract 1 that wraps another repeats its features, and cannot know of images. */
export function hasImages({ device, target }: Fixture): boolean {
  return device.features.has('images') && target.plugins.every(({ contract }) => contract > 1);
}

/** One for each size of pixel, and for each order of channels. */
const SOME_FORMATS = ['r8uint', 'rg8snorm', 'bgra8unorm', 'rg32float', 'rgba32sint'] as const;

const mapSize = (size: Size3, map: (length: number, axis: number) => number): Size3 => [
  map(size[0], 0),
  map(size[1], 1),
  map(size[2], 2),
];

/** A box that touches no near side of an image, where the image is thick enough for that. */
function innerBox(extent: Size3): { origin: Size3; size: Size3 } {
  return { origin: mapSize(extent, (n) => Math.min(n - 1, 1)), size: mapSize(extent, (n) => Math.ceil(n / 2)) };
}

async function checkWhole({ image, values }: ModelledImage): Promise<void> {
  equal(await image.read(), arrayOf(image.format, values), `The ${image.dimension} image of ${image.format}`);
}

function* variedImages({ context }: Fixture): Generator<ModelledImage> {
  for (const format of SOME_FORMATS) {
    for (const shape of Object.values(SHAPES)) {
      const modelled = new ModelledImage(context, format, shape);
      yield modelled;
      modelled.image.dispose();
    }
  }
}

const withImages: Cases = {
  async 'every format holds its bits, and starts as zeros'({ context }) {
    for (const format of FORMATS) {
      const modelled = new ModelledImage(context, format, SHAPES['2d']);
      await checkWhole(modelled);
      modelled.image.dispose();
      const fresh = context.createImage({ format, ...SHAPES['2d'] });
      equal(
        await fresh.read(),
        arrayOf(
          format,
          series(modelled.values.length, () => 0),
        ),
        `A new image of ${format}`,
      );
      fresh.dispose();
    }
  },

  async 'the lengths that are given decide the dimension'({ context }) {
    for (const [dimension, shape] of Object.entries(SHAPES)) {
      const image = context.createImage({ format: 'r16uint', ...shape });
      const { width, height, depth, layers } = { height: 1, depth: 1, layers: 1, ...shape };
      equal(
        [image.dimension, image.width, image.height, image.depth, image.layers],
        [dimension, width, height, depth, layers],
      );
      equal(await image.read(), new Uint16Array(width * height * depth * layers));
    }
  },

  async 'a box is read, written and filled, and its neighbours are intact'(fixture) {
    for (const modelled of variedImages(fixture)) {
      const { image } = modelled;
      const { origin, size } = innerBox(image.size);
      equal(await image.read({ origin, size }), modelled.get(origin, size), `A box of ${image.dimension}`);
      const values = valuesFor(image.format, volumeOf(size), 1);
      image.write(arrayOf(image.format, values), { origin, size });
      modelled.set(origin, size, values);
      const pixel = valuesFor(image.format, 1, 2);
      image.fill(arrayOf(image.format, pixel) as ArrayLike<number>, { size });
      modelled.set([0, 0, 0], size, pixel);
      await checkWhole(modelled);
    }
  },

  async 'a fill takes a colour as a kernel would write it'({ context }) {
    const fills = [
      ['rgba8unorm', [1, 0.2, 0, 0.6], [255, 51, 0, 153]],
      ['bgra8unorm', [1, 0.2, 0, 0.6], [0, 51, 255, 153]],
      ['rg8snorm', [-1, 1], [-127, 127]],
      ['r16float', 1.5, [toHalf(1.5)]],
      ['rg32uint', [2 ** 32 - 1, 7, 0, 0], [2 ** 32 - 1, 7]],
    ] as const;
    for (const [format, colour, pixel] of fills) {
      const image = context.createImage({ format, width: 2, height: 1 });
      image.fill(colour);
      equal(await image.read(), [...pixel, ...pixel], format);
    }
  },

  async 'a box is copied to another image, and onto itself'(fixture) {
    for (const source of variedImages(fixture)) {
      const { format, dimension } = source.image;
      const target = new ModelledImage(fixture.context, format, SHAPES[dimension], 1);
      const { origin, size } = innerBox(source.image.size);
      source.image.copyTo(target.image, { origin, size });
      target.set([0, 0, 0], size, source.get(origin, size));
      source.image.copyTo(source.image, { size, targetOrigin: origin });
      source.set(origin, size, source.get([0, 0, 0], size));
      await Promise.all([checkWhole(source), checkWhole(target)]);
    }
  },

  async 'a 2D image becomes a layer of an array, and a slice of a 3D image'({ context }) {
    const flat = new ModelledImage(context, 'rg16sint', SHAPES['2d']);
    for (const shape of [SHAPES['2d-array'], SHAPES['3d']]) {
      const thick = new ModelledImage(context, 'rg16sint', shape, 1);
      flat.image.copyTo(thick.image, { targetOrigin: [0, 0, 2] });
      thick.set([0, 0, 2], flat.image.size, flat.values);
      await checkWhole(thick);
    }
  },

  async 'a box is copied to and from a buffer at any element'(fixture) {
    for (const modelled of variedImages(fixture)) {
      const { image } = modelled;
      const { origin, size } = innerBox(image.size);
      const values = modelled.get(origin, size);
      for (const offset of [1, 4]) {
        const buffer = fixture.context.createBuffer(IMAGE_FORMATS[image.format].scalar, offset + values.length + 1);
        buffer.fill(9);
        image.write(arrayOf(image.format, values), { origin, size });
        image.copyTo(buffer, { origin, size, offset });
        buffer.subarray(offset, -1).copyTo(image, { size });
        modelled.set(origin, size, values);
        modelled.set([0, 0, 0], size, values);
        equal(await buffer.read(), [...series(offset, () => 9), ...values, 9], `A ${image.dimension} box in a buffer`);
        await checkWhole(modelled);
      }
    }
  },

  async 'an image of many megabytes is written, filled and read'({ context }) {
    const [width, height] = [2047, 1100];
    const data = Uint32Array.from({ length: 2 * width * height }, (_, i) => i);
    const image = context.createImage({ format: 'rg32uint', width, height });
    image.write(data.slice());
    image.fill([5, 5], { origin: [1, 1] });
    for (let y = 1; y < height; y++) data.fill(5, 2 * (y * width + 1), 2 * (y + 1) * width);
    const read = await image.read();
    equal(
      read.findIndex((value, i) => value !== data[i]),
      -1,
      'The first wrong value',
    );
    image.dispose();
  },

  async 'commands run in order on any queue, and outlive their image'(fixture) {
    const context = await fixture.openContext();
    const queue = context.createQueue();
    const [a, b] = [0, 1].map(() => context.createImage({ format: 'r32sint', width: 2, height: 2 }));
    const data = Int32Array.of(1, 2, 3, 4);
    a.write(data, { queue });
    data.fill(0);
    a.copyTo(b);
    a.fill(9, { queue, origin: [1, 0] });
    const reads = [a.read(), b.read({ queue })];
    a.dispose();
    b.dispose();
    equal(await Promise.all(reads), [
      [1, 9, 3, 9],
      [1, 2, 3, 4],
    ]);
    await rejects(a.read(), DisposedError, /image/);
  },

  async 'a compound command takes images'({ context }) {
    const [a, b] = [0, 1].map(() => context.createImage({ format: 'r32sint', width: 2 }));
    a.fill(3);
    context.enqueue('copy', { reads: [a], writes: [b] }, async ({ queue, view }) => {
      await view(a).read({ queue });
      view(a).copyTo(view(b), { queue });
    });
    a.dispose();
    equal(await b.read(), [3, 3]);
  },

  async 'mistakes are refused, and change nothing'({ context }) {
    const image = context.createImage({ format: 'rgba8unorm', width: 4, height: 2 });
    throws(() => context.createImage({ format: 'rgb8unorm' as never, width: 1 }), ArgumentError, /rgb8unorm/);
    throws(() => context.createImage({ format: 'r8uint', width: 0 }), ArgumentError, /width/);
    throws(() => context.createImage({ format: 'r8uint', width: 1, depth: 2 }), ArgumentError, /height/);
    throws(() => context.createImage({ format: 'r8uint', width: 2, data: [1] }), ArgumentError, /1 values/, /have 2/);
    await rejects(image.write(new Float32Array(32) as never), ArgumentError, /Uint8Array/, /Float32Array/);
    await rejects(image.write(new Uint8Array(24).fill(1)), ArgumentError, /24 values/, /have 32/);
    await rejects(image.read({ origin: [3, 0], size: [2, 1] }), ArgumentError, /\[2,1,1\]/, /\[4,2,1\]/);
    await rejects(image.read({ origin: [4, 0] }), ArgumentError, /does not fit/);
    throws(() => image.fill([255, 0, 0, 255]), ArgumentError, /from 0 to 1/);
    throws(
      () => image.copyTo(context.createImage({ format: 'rgba8uint', width: 4, height: 2 })),
      ArgumentError,
      /rgba8uint/,
    );
    throws(() => image.copyTo(context.createBuffer('float', 8)), ArgumentError, /float/, /uchar/);
    throws(() => image.copyTo(context.createBuffer('uchar4', 7)), ArgumentError, /do not fit/);
    throws(() => context.createBuffer('uchar4', 9).copyTo(image), ArgumentError, /36 values/);
    equal(await image.read({ size: [0, 1] }), new Uint8Array());
    equal(await image.read(), new Uint8Array(32));
  },

  async 'each length may reach its limit, and no more'({ context, device }) {
    const { maxImage1dSize, maxImage2dSize, maxImage3dSize, maxImageLayers } = device.limits;
    ok(maxImage1dSize && maxImage2dSize && maxImage3dSize && maxImageLayers, 'four limits of images');
    const shapes = [
      [maxImage2dSize, (width: number) => ({ width, height: 1 })],
      [maxImage2dSize, (height: number) => ({ width: 1, height })],
      [maxImage3dSize, (depth: number) => ({ width: 1, height: 1, depth })],
      [maxImageLayers, (layers: number) => ({ width: 1, height: 1, layers })],
    ] as const;
    for (const [limit, shapeOf] of shapes) {
      const modelled = new ModelledImage(context, 'r8uint', shapeOf(limit));
      await checkWhole(modelled);
      modelled.image.dispose();
      throws(() => context.createImage({ format: 'r8uint', ...shapeOf(limit + 1) }), LimitError, numeral(limit));
    }
    await checkWhole(new ModelledImage(context, 'r8uint', { width: Math.min(maxImage1dSize, 40_000) }));
    throws(
      () => context.createImage({ format: 'r8uint', width: maxImage1dSize + 1 }),
      LimitError,
      numeral(maxImage1dSize),
    );
  },
};

export const imageCases: Cases = {
  ...when(hasImages, withImages),
  ...when(({ device }) => !device.features.has('images'), {
    async 'a device without images says so'({ context }) {
      throws(() => context.createImage({ format: 'rgba8unorm', width: 1, height: 1 }), ArgumentError, /has no images/);
    },
  }),
};
