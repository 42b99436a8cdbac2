import { ArgumentError, type ComputeContext } from '@kernelport/core';
import type { Image } from './image.js';

/** The widest blur whose tile fits the 16 KiB of local memory that every WebGPU device has. */
export const MAX_RADIUS = 24;

const TILE = 16;
const CHANNELS = 4;

/** Between the blur's passes a pixel takes 16 bytes, so a strip stays well inside every device's buffer limit. */
const STRIP_PIXELS = 2 ** 22;

export interface FilterOptions {
  readonly filter: 'blur' | 'edges';
  /** How many pixels the blur reaches. */
  readonly radius: number;
  /** About how many pixels go to the device at a time. */
  readonly stripPixels?: number;
}

/** A Gaussian that is close to zero at the radius. */
function gaussianWeights(radius: number): Float32Array {
  const sigma = radius / 2.5;
  const curve = Array.from({ length: 2 * radius + 1 }, (_, i) => Math.exp(-(((i - radius) / sigma) ** 2) / 2));
  const total = curve.reduce((sum, weight) => sum + weight);
  return Float32Array.from(curve, (weight) => weight / total);
}

/** Filters the image in strips of rows, so that its size is bounded by the host's memory and not the device's. */
export async function filterImage(context: ComputeContext, image: Image, options: FilterOptions): Promise<Image> {
  const { filter, radius, stripPixels = STRIP_PIXELS } = options;
  if (!Number.isInteger(radius) || radius < 1 || radius > MAX_RADIUS) {
    throw new ArgumentError(`The radius is a whole number from 1 to ${MAX_RADIUS}`);
  }
  const program = await context.loadProgram(new URL('../kernels/filters.cl', import.meta.url));
  await program.build({ defines: { TILE, RADIUS: radius, DEPTH: 8 * image.pixels.BYTES_PER_ELEMENT } });

  const { width } = image;
  const rowLength = width * CHANNELS;
  const stripRows = Math.ceil(stripPixels / width);
  const mostRows = Math.min(stripRows + 2 * radius, image.height);
  const type = image.pixels instanceof Uint16Array ? 'ushort' : 'uchar';
  const source = context.createBuffer(type, mostRows * rowLength);
  const result = context.createBuffer(type, mostRows * rowLength);
  const rows = context.createBuffer('float', filter === 'blur' ? mostRows * rowLength : 0);
  const weights = context.createBuffer(gaussianWeights(radius));

  function launch(height: number): void {
    const inTiles = (size: number) => Math.ceil(size / TILE) * TILE;
    const range = { global: [inTiles(width), inTiles(height)], local: [TILE, TILE] } as const;
    if (filter === 'edges') {
      program.createKernel('edges').launch({ result, image: source, width, height }, range);
    } else {
      program.createKernel('blur_rows').launch({ result: rows, image: source, weights, width, height }, range);
      program.createKernel('blur_columns').launch({ result, rows, weights, width, height }, range);
    }
  }

  const pixels = image.pixels.slice();
  for (let begin = 0; begin < image.height; begin += stripRows) {
    const end = Math.min(begin + stripRows, image.height);
    // The filter also reads rows above and below the strip, so those are uploaded with it.
    const [top, bottom] = [Math.max(begin - radius, 0), Math.min(end + radius, image.height)];
    await source.write(image.pixels.subarray(top * rowLength, bottom * rowLength));
    launch(bottom - top);
    const into = pixels.subarray(begin * rowLength, end * rowLength);
    await result.subarray((begin - top) * rowLength, (end - top) * rowLength).read({ into });
  }
  for (const resource of [source, result, rows, weights, program]) resource.dispose();
  return { ...image, pixels, hasAlpha: image.hasAlpha && filter === 'blur' };
}
