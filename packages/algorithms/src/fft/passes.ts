/** Builds the kernels of passes, and decides how long a pass can be and how its lines are shared among items. */
import type { Device, Kernel } from '@kernelport/core';
import { groupSource } from '../group-kernels.js';
import type { Defines, Kernels } from '../runtime/device-cache.js';
import { floorToPowerOfTwo } from '../runtime/devices.js';
import type { Job } from '../runtime/job.js';
import { arithmeticDefines, arithmeticSource, literals, type Precision, unitOf } from './arithmetic.js';
import { chirpSource } from './chirp-kernels.js';
import { MAX_PRIME, splitEvenly } from './factors.js';
import { generalSource } from './general-kernel.js';
import type { FftShape } from './shapes.js';
import { unrolledSource } from './unrolled-kernel.js';

/**
 * One launch, which takes one factor of an axis's length, as a step of Stockham's algorithm. It sees the buffer as
 * lines of `length` elements. It transforms each, multiplies it by roots of unity, and stores it with another stride.
 */
export interface Pass {
  readonly length: number;
  readonly sourceStride: number;
  readonly targetStride: number;
  /** The product of its length and those of the axis's later passes, which is the order of its roots. */
  readonly turn: number;
  readonly hasRealInput: boolean;
}

export interface BuiltPass extends Pass {
  readonly kernel: Kernel;
  readonly group: number;
  readonly linesInGroup: number;
  /** The kernel's arguments after those that all passes have. */
  readonly ownArguments: readonly number[];
}

/** One of the two kernels, for a device and a precision. */
export interface PassBuilder {
  /** The largest prime factor that a pass can have. */
  readonly maxPrime: number;
  /** The longest pass over lines whose elements are adjacent, and over others. */
  readonly maxRow: number;
  readonly maxColumn: number;
  build(pass: Pass): Promise<BuiltPass>;
}

export interface Setting {
  readonly job: Job;
  readonly shape: FftShape;
  readonly precision: Precision;
}

const MAX_RADIX = 16;
const MAX_GENERAL_TILE = 1024;
const CPU_VECTOR_BYTES = 32;
/** How many adjacent bytes a group loads or stores, where a line's elements are not adjacent. The least can spare a pass. */
const RUN_BYTES = { good: 64, least: 32 };
/** Local memory serves this many adjacent bytes at once. */
const BANK_ROW_BYTES = 128;

export const elementBytes = (precision: Precision): number => (precision === 'float' ? 8 : 16);

/** Each operation is then a routine, which the driver copies into each use. */
export function isInSoftware(precision: Precision, device: Device): boolean {
  return precision === 'double' && !device.features.has('fp64');
}

interface Program {
  readonly name: string;
  readonly source: string;
  readonly hasRealInput: boolean;
  readonly lanes?: number;
  readonly maxRadix?: number;
  readonly defines: Defines;
}

function buildProgram({ job, precision }: Setting, program: Program): Promise<Kernels> {
  const { name, source, hasRealInput, lanes = 1, maxRadix = 2, defines } = program;
  return job.build({
    name: `fft-${name}`,
    source: groupSource + arithmeticSource + source,
    defines: {
      ...defines,
      REAL_INPUT: Number(hasRealInput),
      SOFTWARE_ARITHMETIC: Number(isInSoftware(precision, job.device)),
      ...arithmeticDefines(precision, lanes, maxRadix),
    },
  });
}

export function buildChirp(setting: Setting, hasRealInput: boolean): Promise<Kernels> {
  return buildProgram(setting, { name: 'chirp', source: chirpSource, hasRealInput, defines: { GROUP: 1 } });
}

export function generalBuilder(setting: Setting): PassBuilder {
  const { job, shape, precision } = setting;
  const { group } = shape;
  const bytes = elementBytes(precision);
  const lanes = group === 1 ? CPU_VECTOR_BYTES / (bytes / 2) : 1;
  // Two copies of the tile, and a root for each element.
  const tile = Math.min(MAX_GENERAL_TILE, floorToPowerOfTwo(shape.localBytes / ((2 * lanes + 1) * bytes)));
  const sumsOnly = isInSoftware(precision, job.device) && job.device.type === 'cpu';
  const defines = { GROUP: group, TILE: tile, SUMS_ONLY: Number(sumsOnly) };
  return {
    maxPrime: Math.min(MAX_PRIME, tile),
    maxRow: tile,
    maxColumn: tile / 4,
    async build(pass) {
      const { length, hasRealInput } = pass;
      const program = { name: 'general', source: generalSource, hasRealInput, lanes, maxRadix: 5, defines };
      const lines = Math.min(group, floorToPowerOfTwo(tile / length));
      const { pass: kernel } = await buildProgram(setting, program);
      return { ...pass, kernel, group, linesInGroup: lines * lanes, ownArguments: [length, unitOf(length), lines] };
    },
  };
}

/** The distance between lines in local memory, at which items that take adjacent lines use different banks. */
function pitchOf(slots: number, lines: number, bytes: number): number {
  const step = Math.max(1, BANK_ROW_BYTES / bytes / lines);
  return Math.ceil((slots - step) / (2 * step)) * 2 * step + step;
}

export function unrolledBuilder(setting: Setting): PassBuilder {
  const { shape, precision } = setting;
  const bytes = elementBytes(precision);
  // Local memory holds only half of each element at a time, but a larger tile would not fit in the items' registers.
  const tile = floorToPowerOfTwo(shape.localBytes / 1.5 / bytes);

  async function build(pass: Pass): Promise<BuiltPass> {
    const { length, sourceStride, targetStride, turn, hasRealInput } = pass;
    const isRow = sourceStride === 1;
    // Several items share a line that is loaded or stored as a row, so that they use whole sectors of memory.
    const radices = splitEvenly(length, targetStride === 1 ? Math.min(MAX_RADIX, Math.max(4, length / 4)) : MAX_RADIX);
    const [first] = radices;
    const filling = (isRow ? shape.rowGroup : shape.columnGroup) / (length / first);
    const wanted = Math.max(filling, isRow ? 1 : RUN_BYTES.good / bytes);
    const lines = floorToPowerOfTwo(Math.min(wanted, tile / length));
    const items = Math.min(length / first, shape.group / lines);
    const padEvery = first % 2 === 0 ? first : 2 * length;
    const slots = length + Math.floor(length / padEvery);
    const defines = {
      GROUP: lines * items,
      LENGTH: length,
      LENGTH_UNIT: literals([unitOf(length)], precision),
      LINES: lines,
      ITEMS: items,
      HELD: Math.max(...radices.map((radix) => radix * Math.ceil(length / radix / items))),
      PAD_EVERY: padEvery,
      PITCH: isRow ? slots : pitchOf(slots, lines, bytes / 2),
      LOADS_ROWS: Number(isRow),
      STORES_ROWS: Number(radices.length === 1 ? isRow : targetStride === 1),
      TWIDDLES: Number(turn > length),
      // If every stage has whole rounds, an item stores just the elements that it loaded.
      STORES_OVER_OTHERS: Number(
        sourceStride === targetStride && radices.some((radix) => (length / radix) % items > 0),
      ),
    };
    const program = {
      name: radices.join('x'),
      source: unrolledSource(radices),
      hasRealInput,
      maxRadix: first,
      defines,
    };
    const { pass: kernel } = await buildProgram(setting, program);
    return { ...pass, kernel, group: defines.GROUP, linesInGroup: lines, ownArguments: [] };
  }
  return { maxPrime: 13, maxRow: tile, maxColumn: tile / (RUN_BYTES.least / bytes), build };
}
