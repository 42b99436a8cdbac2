import type { ComputeBuffer, Kernel, TypedArray } from '@kernelport/core';
import { checkFits, checkKeys, checkTyped } from '../checks.js';
import { ALGORITHM_OPTIONS, type AlgorithmOptions, Call, rejectingMistakes } from '../runtime/call.js';
import type { Kernels, Tunable } from '../runtime/device-cache.js';
import { canRun, floorToPowerOfTwo, isSerial } from '../runtime/devices.js';
import { isAligned, type Job } from '../runtime/job.js';
import { checkOutLike, MAX_LENGTH, type Parts, partsOf, viewApart } from './parts.js';
import { checkShape } from './shape.js';
import { transposeSource } from './transpose-kernels.js';

/** Options of `transpose`. */
export interface TransposeOptions<T extends TypedArray = TypedArray> extends AlgorithmOptions {
  /** The input's rows and columns. It is stored row by row. */
  readonly shape: readonly [rows: number, columns: number];
  /** Where the result goes: a buffer of the input's type and length. By default, a new one. */
  readonly out?: ComputeBuffer<T>;
}

/** A group's items, and the words in its tile. */
type Shape = { readonly group: number; readonly words: number };

/** A kernel, with the area of its tiles and their width in a matrix that is not thin. */
interface Tiling {
  readonly kernel: Kernel;
  readonly area: number;
  readonly width: number;
}

interface Plan {
  readonly group: number;
  readonly elements: Tiling;
  readonly quads: Tiling | undefined;
}

const OPTIONS = ['shape', 'out', ...ALGORITHM_OPTIONS];
const WORD_BYTES = 4;
const SERIAL: Shape = { group: 1, words: 4096 };
/** In squares of 4 × 4. A warp then loads from 4 rows of them, and stores to 8. */
const QUAD_TILE_WIDTH = 8;

const transposeTuning: Tunable<Shape> = {
  name: 'kernelport/transpose',
  groupOf: ({ group }) => group,
  candidates({ device }) {
    if (isSerial(device)) return [SERIAL];
    const shapes = [256, 64].map((group) => ({ group, words: group * 8 }));
    return [...shapes.filter(({ group, words }) => canRun(device, group, 1.5 * words * WORD_BYTES)), SERIAL];
  },
};

function planTranspose(job: Job, { type, bytes, count }: Parts): Plan | Promise<Plan> {
  return job.plan(transposeTuning, `${type} ${count}`, async ({ group, words }) => {
    const area = floorToPowerOfTwo(Math.max(1, words / (count * Math.ceil(bytes / WORD_BYTES))));
    // A GPU moves whole words at least as quickly through local memory.
    const hasQuads = count === 1 && bytes <= (job.device.type === 'cpu' ? WORD_BYTES : WORD_BYTES / 2);
    const QUAD_TILE = hasQuads ? (group === 1 ? words / 16 : group) : 0;
    const STAGED = Number(count === 1 && group > 1);
    const defines = { Part: type, PARTS: count, GROUP: group, TILE: area, STAGED, QUAD_TILE };
    const kernels: Kernels = await job.build({ name: 'transpose', source: transposeSource, defines });
    return {
      group,
      elements: { kernel: kernels.transpose_elements, area, width: floorToPowerOfTwo(Math.sqrt(area)) },
      quads: hasQuads ? { kernel: kernels.transpose_quads, area: QUAD_TILE, width: QUAD_TILE_WIDTH } : undefined,
    };
  });
}

/** The exponent of the least power of two that is no less than `count`. */
const bitsFor = (count: number): number => 32 - Math.clz32(count - 1);

function launchTiles(
  job: Job,
  tiling: Tiling,
  group: number,
  input: ComputeBuffer,
  out: ComputeBuffer,
  rows: number,
  columns: number,
): void {
  const areaBits = bitsFor(tiling.area);
  // With few rows a tile is made wider, and with few columns narrower, so that most of it lies in the matrix.
  const columnBits = Math.min(bitsFor(columns), Math.max(bitsFor(tiling.width), areaBits - bitsFor(rows)));
  const rowBits = areaBits - columnBits;
  const tiles = Math.ceil(rows / 2 ** rowBits) * Math.ceil(columns / 2 ** columnBits);
  job.launch(tiling.kernel, [input, out, rows, columns, rowBits, columnBits], tiles, group);
}

async function queueTranspose(
  job: Job,
  input: ComputeBuffer,
  out: ComputeBuffer,
  rows: number,
  columns: number,
): Promise<void> {
  const parts = partsOf(input, out);
  const { group, elements, quads } = await planTranspose(job, parts);
  const [from, to] = [input.as(parts.type), out.as(parts.type)];
  if (quads && rows % 4 === 0 && columns % 4 === 0 && isAligned(from) && isAligned(to)) {
    launchTiles(job, quads, group, from, to, rows / 4, columns / 4);
  } else launchTiles(job, elements, group, from, to, rows, columns);
}

/** Turns a matrix's rows into columns. Resolves to the result, of `columns` × `rows`, once the work is queued. */
export function transpose<T extends TypedArray, Element = never>(
  buffer: ComputeBuffer<T, Element>,
  options: TransposeOptions<T>,
): Promise<ComputeBuffer<T, Element>>;
export function transpose(buffer: ComputeBuffer, options: TransposeOptions): Promise<ComputeBuffer> {
  return rejectingMistakes(options, () => {
    const subject = 'The input of transpose';
    const type = checkTyped(buffer, subject);
    checkKeys(options === undefined ? {} : options, OPTIONS, 'transpose');
    const [rows, columns] = checkShape(options?.shape, buffer.length);
    const { out } = options;
    if (out !== undefined) checkOutLike(out, buffer, type, buffer.length);
    const call = new Call('transpose', buffer, options);
    checkFits(buffer, call.device, MAX_LENGTH, subject);
    return call.enqueue({ reads: [buffer], overwrites: out && [out] }, async (job) => {
      const result = out ? job.view(out) : job.scratch(type, buffer.length);
      if (rows > 1 && columns > 1) await queueTranspose(job, viewApart(job, buffer, out), result, rows, columns);
      else job.view(buffer).as('uchar').copyTo(result.as('uchar'), job.options);
      return out ?? job.keep(result);
    });
  });
}
