/** Compares a device's reads and writes of images with `formulas.mjs`. Plain JavaScript, for bin/sampling.mjs. */
import { fromHalf, toHalf } from '@kernelport/core';
import { IMAGE_FORMATS } from '@kernelport/core/plugin';
import { colorAt, pixelOf, sample } from './formulas.mjs';

export const FORMATS = Object.keys(IMAGE_FORMATS);

/** No length is a power of two, and no row fills whole words in every format. */
const SHAPES = {
  '1d': { width: 67 },
  '1d-array': { width: 19, layers: 5 },
  '2d': { width: 13, height: 6 },
  '2d-array': { width: 7, height: 5, layers: 3 },
  '3d': { width: 5, height: 3, depth: 6 },
};
export const DIMENSIONS = Object.keys(SHAPES);

const SAMPLERS = ['nearest', 'linear'].flatMap((filter) => [
  ...['none', 'clamp', 'clamp-to-edge'].map((address) => ({ filter, address, normalized: false })),
  ...['none', 'clamp', 'clamp-to-edge', 'repeat', 'mirrored-repeat'].map((address) => ({
    filter,
    address,
    normalized: true,
  })),
]);

const TYPES = { float: ['float', 'f'], sint: ['int', 'i'], uint: ['uint', 'ui'] };

/** Colours to write: ties, values out of every range, and what is not a number. */
const COLORS = {
  float: [
    0,
    1,
    -1,
    0.5,
    0.1,
    -0.3,
    0.5 / 255,
    1.5 / 255,
    2.5 / 127,
    -1.01,
    1.01,
    1 + 2 ** -11,
    1 + 3 * 2 ** -11,
    65519,
    65520,
    -1e9,
    1e-6,
    Infinity,
    -Infinity,
    NaN,
    0.999,
    0.75,
    1234.5,
  ],
  sint: [0, 1, -1, 127, 128, -128, -129, 32767, 32768, -32768, -32769, 2 ** 31 - 1, -(2 ** 31)],
  uint: [0, 1, 127, 128, 255, 256, 65535, 65536, 2 ** 31, 2 ** 32 - 1, 77],
};

const POINTS = 96;

/** The ways to read an image. One with `int` coordinates and no sampler is last. */
function readsOf(sampleType) {
  const samplers = SAMPLERS.filter(({ filter }) => sampleType === 'float' || filter === 'nearest');
  return [
    ...samplers.map((sampler) => ({ sampler, coordinates: 'float' })),
    ...samplers.slice(0, 3).map((sampler) => ({ sampler, coordinates: 'int' })),
    { coordinates: 'int' },
  ];
}

/** Item `i` makes every kind of read at a point of its own, and writes a pixel of the images unless it is a third one. */
function sourceOf(dimension, sampleType, withReadWrite) {
  const [type, suffix] = TYPES[sampleType];
  const image = `image${dimension.replace('-', '_')}_t`;
  const [lanes, swizzle] = { '1d': ['', '.x'], '1d-array': [2, '.xy'], '2d': [2, '.xy'] }[dimension] ?? [4, ''];
  const reads = readsOf(sampleType);
  const samplers = reads.filter(({ coordinates }) => coordinates === 'float').map(({ sampler }) => sampler);
  const statements = reads.map(({ sampler, coordinates }, index) => {
    const point = `convert_${coordinates}${lanes}(points[${index * POINTS} + i]${swizzle})`;
    const args = ['source', ...(sampler ? [`s${samplers.indexOf(sampler)}`] : []), point];
    return `read[${index * POINTS} + i] = read_image${suffix}(${args.join(', ')});`;
  });
  return `
    #pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
    kernel void check(read_only ${image} source, global const float4* points, global ${type}4* read,
        write_only ${image} target, ${withReadWrite ? `read_write ${image} both, global ${type}4* readBack,` : ''}
        global const ${type}4* colors, int4 size, ${samplers.map((_, index) => `sampler_t s${index}`).join(', ')}) {
      int i = get_global_id(0);
      if (i < ${POINTS}) {
        ${statements.join('\n')}
      }
      int${lanes} at = (int4)(i % size.x, i / size.x % size.y, i / size.x / size.y, 0)${swizzle};
      if (i >= size.w) return;
      if (i % 3 != 0) write_image${suffix}(target, at, colors[i]);
      ${withReadWrite ? `if (i % 3 != 0) write_image${suffix}(both, at, colors[i]);\nreadBack[i] = read_image${suffix}(both, at);` : ''}
    }`;
}

/** Floats between -2 and 2, and integers that use every bit. */
function dataFor(format, pixels) {
  const { order, scalar, encoding } = IMAGE_FORMATS[format];
  return (scalar === 'half' ? Uint16Array : Array).from({ length: pixels * order.length }, (_, i) => {
    const word = Math.imul(i + 1, 0x9e3779b1) ^ (Math.imul(i * i, 0x85ebca6b) >>> 7);
    if (encoding === 'float') return scalar === 'half' ? toHalf(word / 2 ** 30) : Math.fround(word / 2 ** 30);
    const spare = 32 - (8 * IMAGE_FORMATS[format].pixelBytes) / order.length;
    if (i === 0 && encoding === 'snorm') return -128;
    return encoding.startsWith('u') ? word >>> spare : word >> spare;
  });
}

/** Coordinates in pixels. With no address mode they must lie inside the image. */
function coordinatesAlong(length, address) {
  const inside = [0, 0.25, 0.5, 0.75, 1, 1.5, 2.125, length / 2, length - 1, length - 0.5, length - 0.125];
  if (address === 'none') return inside;
  const near = [-1e-10, -0.25, -0.5, -1, -1.5, -2.75, length, length + 0.25, length + 0.5, length + 1];
  const far = [-length, -2 * length - 0.25, 2 * length, 3 * length + 0.75, 1e6, -1e6, 1e20, -1e20];
  return [...inside, ...near, ...far];
}

const LAYERS = [0, -1, -0.5, 0.5, 0.51, 1.5, 1.49, 2.5, 100, 1e20, -1e20];

/** Every coordinate comes up along every axis, beside others each time. */
function pointsFor({ dimension, size }, { sampler, coordinates }) {
  const axes = Number(dimension[0]);
  const lists = size.map((length, axis) => {
    if (axis >= axes && sampler) return dimension.endsWith('array') && axis === axes ? LAYERS : [0];
    const list = coordinatesAlong(length, sampler?.address ?? 'none').filter((u) => sampler || u < length);
    return sampler?.normalized ? list.map((u) => u / length) : list;
  });
  const fit = coordinates === 'int' ? (u) => Math.floor(Math.min(Math.max(u, -2e9), 2e9)) : Math.fround;
  return Array.from({ length: POINTS }, (_, i) => {
    const point = lists.map((list, axis) => list[(i * 7 ** axis + axis * Math.floor(i / list.length)) % list.length]);
    return [...point.map(fit), 0];
  });
}

const isClose = (a, b, tolerance) => Object.is(a + 0, b + 0) || Math.abs(a - b) <= tolerance;

/** Both -128 and -127 stand for -1, and a NaN has many patterns. */
function meaningOf(format, stored) {
  const { encoding, scalar } = IMAGE_FORMATS[format];
  if (encoding === 'snorm') return Math.max(stored, -127);
  return scalar === 'half' ? fromHalf(stored) : stored;
}

/** Compares one device. It builds a program for each dimension and type of pixel. */
export class Comparison {
  #kernels = new Map();

  /**
   * @param {import('@kernelport/core').ComputeContext} context
   * @param {{ readWrite?: boolean, filterTolerance?: number }} options Whether to try `read_write` images too, and how
   * far a filtered value may be off.
   */
  constructor(context, { readWrite = true, filterTolerance = 4e-6 } = {}) {
    this.context = context;
    this.readWrite = readWrite;
    this.filterTolerance = filterTolerance;
  }

  /** @returns What the device does otherwise than the formulas: `{ format, dimension, operation, sampler?, point?, color?, actual, expected }`. */
  async differences(format, dimension) {
    const { context, readWrite } = this;
    const { sampleType } = IMAGE_FORMATS[format];
    const vector = `${TYPES[sampleType][0]}4`;
    const pixels = Object.values(SHAPES[dimension]).reduce((product, length) => product * length);
    const data = dataFor(format, pixels);
    const [source, target, both] = [0, 1, 2].map(() => context.createImage({ format, ...SHAPES[dimension], data }));
    const image = { format, dimension, size: source.size, data };
    const reads = readsOf(sampleType).map((read) => ({ ...read, points: pointsFor(image, read) }));
    const values = COLORS[sampleType].map((value) => (sampleType === 'float' ? Math.fround(value) : value));
    const colors = Array.from({ length: pixels }, (_, i) =>
      [0, 5, 9, 17].map((step) => values[(i + step) % values.length]),
    );
    const buffers = {
      points: context.createBuffer(
        'float4',
        reads.flatMap(({ points }) => points),
      ),
      read: context.createBuffer(vector, reads.length * POINTS),
      colors: context.createBuffer(vector, colors),
      ...(readWrite && { readBack: context.createBuffer(vector, pixels) }),
    };
    const samplers = reads
      .filter(({ coordinates }) => coordinates === 'float')
      .map(({ sampler }, i) => [`s${i}`, sampler]);
    (await this.#kernelFor(dimension, sampleType)).launch(
      {
        source,
        target,
        ...(readWrite && { both }),
        size: [...source.size, pixels],
        ...buffers,
        ...Object.fromEntries(samplers),
      },
      { global: Math.max(POINTS, pixels) },
    );

    const found = [
      ...this.#compareReads(image, reads, await buffers.read.read()),
      ...compareWrites('write', image, colors, await target.read()),
    ];
    if (readWrite) {
      const written = await both.read();
      found.push(...compareWrites('write of read_write', image, colors, written));
      found.push(...compareReadBack({ ...image, data: written }, await buffers.readBack.read()));
    }
    for (const object of [source, target, both, ...Object.values(buffers)]) object.dispose();
    return found.map((difference) => ({ format, dimension, ...difference }));
  }

  async #kernelFor(dimension, sampleType) {
    const source = sourceOf(dimension, sampleType, this.readWrite);
    if (!this.#kernels.has(source)) {
      const program = await this.context.createProgram(source, { language: 'opencl-c' }).build();
      this.#kernels.set(source, program.createKernel('check'));
    }
    return this.#kernels.get(source);
  }

  #compareReads(image, reads, results) {
    return reads.flatMap(({ sampler, coordinates, points }, index) =>
      points.flatMap((point, i) => {
        const expected = sampler ? sample(image, sampler, point) : colorAt(image, point);
        const actual = colorIn(results, index * POINTS + i);
        const tolerance = sampler?.filter === 'linear' ? this.filterTolerance : readTolerance(image.format);
        const agrees = actual.every((value, channel) => isClose(value, expected[channel], tolerance));
        return agrees ? [] : { operation: `read at ${coordinates}s`, sampler, point, actual, expected };
      }),
    );
  }
}

const colorIn = (array, index) => [...array.subarray(4 * index, 4 * index + 4)];

/** OpenCL allows a normalised channel 1.5 ulp. */
const readTolerance = (format) => (format.endsWith('norm') ? 1e-7 : 0);

function compareWrites(operation, { format, data }, colors, written) {
  const channels = IMAGE_FORMATS[format].order.length;
  return colors.flatMap((color, i) => {
    const pixelIn = (values) => [...values.slice(i * channels, (i + 1) * channels)];
    const [actual, expected] = [pixelIn(written), i % 3 === 0 ? pixelIn(data) : pixelOf(format, color)];
    // A pixel that was not written keeps its very bits.
    const meaning = (stored) => (i % 3 === 0 ? stored : meaningOf(format, stored));
    const agrees = actual.every((value, channel) => isClose(meaning(value), meaning(expected[channel]), 0));
    return agrees ? [] : { operation: i % 3 === 0 ? `no ${operation}` : operation, color, actual, expected };
  });
}

function compareReadBack(image, results) {
  const [width, height, depth] = image.size;
  return Array.from({ length: width * height * depth }).flatMap((_, i) => {
    const point = [i % width, Math.floor(i / width) % height, Math.floor(i / width / height)];
    const [actual, expected] = [colorIn(results, i), colorAt(image, point)];
    const agrees = actual.every((value, channel) => isClose(value, expected[channel], readTolerance(image.format)));
    return agrees ? [] : { operation: 'read of read_write', point, actual, expected };
  });
}
