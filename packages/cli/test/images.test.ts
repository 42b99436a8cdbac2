import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32, deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { parseSampler } from '../dist/images/arguments.js';
import { readPng } from '../dist/images/png.js';
import { npy, project } from './support.js';

const COLOUR_TYPES = { grey: 0, rgb: 2, palette: 3, greyAlpha: 4, rgba: 6 };
/** Adam7: the first pixel and the step of each pass, along x and then y. */
const PASSES = [
  [0, 8, 0, 8],
  [4, 8, 0, 8],
  [0, 4, 4, 8],
  [2, 4, 0, 4],
  [0, 2, 2, 4],
  [1, 2, 0, 2],
  [0, 1, 1, 2],
];

function chunk(type: string, data: Uint8Array | number[]): Buffer {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), Buffer.from(data), Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** A PNG file, put together as its specification says. `rows` hold pixels, which hold samples. */
function png(
  rows: number[][][],
  type: string,
  { depth = 8, interlaced = false, chunks = [], size = [rows[0].length, rows.length] } = {},
) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, COLOUR_TYPES[type], 0, 0, Number(interlaced)]);
  header.writeUInt32BE(size[0]);
  header.writeUInt32BE(size[1], 4);
  const every = (list, first: number, step: number) => list.filter((_, i) => i % step === first);
  const lines = (interlaced ? PASSES : [[0, 1, 0, 1]])
    .flatMap(([x, xStep, y, yStep]) => every(rows, y, yStep).map((row) => every(row, x, xStep).flat()))
    .filter((samples) => samples.length > 0)
    .map((samples) => samples.map((sample) => sample.toString(2).padStart(depth, '0')).join(''))
    .map((bits) => [0, ...bits.match(/.{1,8}/g).map((byte) => Number.parseInt(byte.padEnd(8, '0'), 2))]);
  const data = chunk('IDAT', deflateSync(Buffer.from(lines.flat())));
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', header),
    ...chunks,
    data,
    chunk('IEND', []),
  ]);
}

const read = (file: Buffer) => readPng(join(project({ 'a.png': file }).folder, 'a.png'));
const grid = (pixel: (i: number) => number[]) =>
  Array.from({ length: 9 }, (_, y) => Array.from({ length: 11 }, (_, x) => pixel(11 * y + x)));

describe.each([false, true])('a PNG (interlaced: %s)', (interlaced) => {
  const palette = [chunk('PLTE', [1, 2, 3, 4, 5, 6, 7, 8, 9]), chunk('tRNS', [0, 128])];
  const colours = [
    [1, 2, 3, 0],
    [4, 5, 6, 128],
    [7, 8, 9, 255],
  ];

  test.each([
    ['grey', 1, (i) => [i % 2], (i) => [0, 0, 0].map(() => 255 * (i % 2)).concat(255)],
    ['grey', 4, (i) => [i % 16], (i) => [0, 0, 0].map(() => 17 * (i % 16)).concat(255)],
    ['grey', 16, (i) => [601 * i], (i) => [601 * i, 601 * i, 601 * i, 65535]],
    ['greyAlpha', 8, (i) => [i, 2 * i], (i) => [i, i, i, 2 * i]],
    ['palette', 2, (i) => [i % 3], (i) => colours[i % 3]],
    ['rgb', 8, (i) => [i, 1, 2], (i) => [i, 1, 2, 255]],
    ['rgba', 16, (i) => [i, 300 * i, 2, 500], (i) => [i, 300 * i, 2, 500]],
  ])('of %s in %d bits is read', async (type, depth, stored, expected) => {
    const chunks = type === 'palette' ? palette : [chunk('gAMA', [0, 0, 177, 143])];
    const { width, height, samples } = await read(png(grid(stored), type, { depth, interlaced, chunks }));
    expect([width, height, ...samples]).toEqual([11, 9, ...grid(expected).flat(2)]);
  });

  const sound = png(
    grid((i) => [i]),
    'grey',
    { interlaced },
  );

  test('may have data after its end', async () => {
    expect(await read(Buffer.concat([sound, Buffer.from('trailer')]))).toEqual(await read(sound));
  });

  test.each([
    ['empty', Buffer.alloc(0), /not a PNG/],
    ['a JPEG', Buffer.from([0xff, 0xd8, 0xff, 0xe0]), /not a PNG/],
    ['cut short', sound.subarray(0, -20), /cut short/],
    ['damaged', Buffer.from(sound).fill(7, 50, 52), /Cannot read/],
    ['short of rows', png([[[1]]], 'grey', { interlaced, size: [40, 40] }), /fewer rows/],
    ['huge', png([[[1]]], 'grey', { interlaced, size: [60_000, 60_000] }), /60000 by 60000.*limit/],
  ])('that is %s is refused', async (_, file, message) => {
    await expect(read(file)).rejects.toThrow(message);
  });
});

test('a sampler is words, or an object', () => {
  const sampler = { filter: 'linear', address: 'mirrored-repeat', normalized: true };
  expect(parseSampler('mirrored-repeat,linear,normalized')).toEqual(sampler);
  expect(parseSampler('{filter:linear,address:mirrored-repeat,normalized:true}')).toEqual(sampler);
  expect(parseSampler(JSON.stringify({ ...sampler, normalized: false }))).toEqual({ ...sampler, normalized: false });
  expect(() => parseSampler('liner,repeat')).toThrow(/one filter/);
});

describe('run', () => {
  const files = {
    'shrink.cl': `kernel void shrink(read_only image2d_t photo, write_only image2d_t small, sampler_t how) {
      int2 at = (int2)(get_global_id(0), get_global_id(1));
      write_imagef(small, at, read_imagef(photo, how, convert_float2(2 * at + 1)));
    }`,
    'top.cl': `kernel void top(read_only image3d_t volume, write_only image2d_t top) {
      write_imageui(top, (int2)(get_global_id(0), 0), read_imageui(volume, (int4)(get_global_id(0), 0, 1, 0)));
    }`,
    'in.png': png(
      [
        [
          [0, 10, 255],
          [100, 30, 255],
          [8, 8, 8],
          [8, 8, 8],
        ],
      ],
      'rgb',
    ),
    'deep.PNG': png([[[1000], [3000]]], 'grey', { depth: 16 }),
    'volume.npy': npy("'<u2'", '(2, 1, 3)', Uint16Array.of(1, 2, 3, 400, 500, 600)),
  };
  const shrink = 'run shrink.cl --device wasm --global 2,1 how=linear';

  test('reads a PNG, and saves one in the depth and channels of its image', async () => {
    const { folder, kernelport } = project(files);
    const saved = async (words: string) => {
      expect(await kernelport(`${shrink} ${words} --save small=out.png`)).toEqual({
        status: 0,
        stdout: '',
        stderr: '',
      });
      return [...(await readPng(join(folder, 'out.png'))).samples];
    };
    expect(await saved('photo=@in.png small=zeros:2,1')).toEqual([50, 20, 255, 255, 8, 8, 8, 255]);
    expect(await saved('photo=@in.png:bgra8unorm small=zeros:2,1:rg8unorm')).toEqual([50, 20, 0, 255, 8, 8, 0, 255]);
    expect(await saved('photo=@deep.PNG small=zeros:2x1:r32float')).toEqual([
      2000, 2000, 2000, 65535, 3000, 3000, 3000, 65535,
    ]);
  });

  test('reads any dimension from NumPy, and prints an image of integers', async () => {
    const { stdout } = await project(files).kernelport(
      'run top.cl --device wasm --global 3 volume=@volume.npy top=zeros:3,1:r16uint',
    );
    expect(stdout).toBe('top = [[400, 500, 600]]\n');
  });

  test.each([
    ['photo=@in.png:r8unorm small=zeros:2,1 --save small=in.png', /also an input/],
    ['photo=@in.png small=zeros:2', /small.*zeros:WIDTH,HEIGHT/],
    ['photo=@deep.PNG:rgba8uint small=zeros:2,1', /65535, which rgba8uint cannot hold/],
    ['photo=@volume.npy small=zeros:2,1', /2 axes.*uint16 of shape \(2, 1, 3\)/],
    ['photo=@in.png small=zeros:2,1:r8snorm --save small=out.png', /cannot hold r8snorm.*\.npy/],
  ])('refuses %s', async (words, message) => {
    const { folder, kernelport } = project(files);
    expect(await kernelport(`${shrink} ${words}`)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
    expect(readFileSync(join(folder, 'in.png'))).toEqual(files['in.png']);
  });
});
