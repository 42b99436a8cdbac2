import { ArgumentError, type ComputeContext, type Program } from '@kernelport/core';
import type { Image } from './image.js';

/** The widest blur whose tile fits the 16 KiB of local memory that every WebGPU device has. */
export const MAX_RADIUS = 24;

const TILE = 16;
const CHANNELS = 4;

/** With the widest blur's margins a block is 2048 pixels each way, which every device with images can hold. */
const BLOCK_SIDE = 2048 - 2 * MAX_RADIUS;

export interface FilterOptions {
  readonly filter: 'blur' | 'edges';
  /** How many pixels the blur reaches. */
  readonly radius: number;
  /** The side of the squares in which the picture goes to the device. */
  readonly blockSide?: number;
}

/** A Gaussian that is close to zero at the radius. */
function gaussianWeights(radius: number): Float32Array {
  const sigma = radius / 2.5;
  const curve = Array.from({ length: 2 * radius + 1 }, (_, i) => Math.exp(-(((i - radius) / sigma) ** 2) / 2));
  const total = curve.reduce((sum, weight) => sum + weight);
  return Float32Array.from(curve, (weight) => weight / total);
}

/** A range along one axis, inside the longer range that the filter reads for it. */
interface Reach {
  readonly begin: number;
  readonly length: number;
  readonly outerBegin: number;
  readonly outerLength: number;
}

function* divide(total: number, step: number, margin: number): Generator<Reach> {
  for (let begin = 0; begin < total; begin += step) {
    const end = Math.min(begin + step, total);
    const outerBegin = Math.max(begin - margin, 0);
    yield { begin, length: end - begin, outerBegin, outerLength: Math.min(end + margin, total) - outerBegin };
  }
}

/** Filters one block of the picture, and gives its pixels. */
async function filterBlock(program: Program, image: Image, across: Reach, down: Reach, options: FilterOptions) {
  const { context } = program;
  const [width, height] = [across.outerLength, down.outerLength];
  const data = new (image.pixels instanceof Uint16Array ? Uint16Array : Uint8Array)(width * height * CHANNELS);
  for (let y = 0; y < height; y++) {
    const first = ((down.outerBegin + y) * image.width + across.outerBegin) * CHANNELS;
    data.set(image.pixels.subarray(first, first + width * CHANNELS), y * width * CHANNELS);
  }
  const format = data instanceof Uint16Array ? 'rgba16uint' : 'rgba8unorm';
  using source = context.createImage({ format, width, height, data });
  using result = context.createImage({ format, width, height });

  const inTiles = (size: number) => Math.ceil(size / TILE) * TILE;
  const range = { global: [inTiles(width), inTiles(height)], local: [TILE, TILE] } as const;
  if (options.filter === 'edges') {
    program.createKernel('edges').launch({ result, image: source }, range);
  } else {
    using rows = context.createImage({ format: 'rgba32float', width, height });
    using weights = context.createBuffer(gaussianWeights(options.radius));
    program.createKernel('blur_rows').launch({ result: rows, image: source, weights }, range);
    program.createKernel('blur_columns').launch({ result, rows, weights }, range);
  }
  const origin = [across.begin - across.outerBegin, down.begin - down.outerBegin];
  return await result.read({ origin, size: [across.length, down.length] });
}

/** Filters the picture in blocks, so that its size is bounded by the host's memory and not by the device's limits. */
export async function filterImage(context: ComputeContext, image: Image, options: FilterOptions): Promise<Image> {
  const { filter, radius, blockSide = BLOCK_SIDE } = options;
  if (!Number.isInteger(radius) || radius < 1 || radius > MAX_RADIUS) {
    throw new ArgumentError(`The radius is a whole number from 1 to ${MAX_RADIUS}`);
  }
  using program = await context.loadProgram(new URL('../kernels/filters.cl', import.meta.url));
  await program.build({ defines: { TILE, RADIUS: radius, DEPTH: 8 * image.pixels.BYTES_PER_ELEMENT } });

  const pixels = image.pixels.slice();
  for (const down of divide(image.height, blockSide, radius)) {
    for (const across of divide(image.width, blockSide, radius)) {
      const block = await filterBlock(program, image, across, down, options);
      const rowLength = across.length * CHANNELS;
      for (let y = 0; y < down.length; y++) {
        const first = ((down.begin + y) * image.width + across.begin) * CHANNELS;
        pixels.set(block.subarray(y * rowLength, (y + 1) * rowLength), first);
      }
    }
  }
  return { ...image, pixels, hasAlpha: image.hasAlpha && filter === 'blur' };
}
