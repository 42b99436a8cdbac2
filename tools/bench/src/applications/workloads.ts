/** The launches of the kernels in kernels/applications, which are written the way public OpenCL code is. */
import { type Argument, fromHalf, type LaunchOptions, local, toHalf } from '@kernelport/core';
import { randomFloats } from '../data.js';

/** The contents of a buffer. */
export type Data = Float32Array | Uint32Array | Uint16Array | Uint8Array;

export interface Workload {
  readonly title: string;
  /** Its file has the same name, with hyphens. */
  readonly kernel: string;
  readonly defines?: Readonly<Record<string, number>>;
  /** The first is the buffer that holds the results. */
  readonly args: readonly [Data, ...(Data | Argument)[]];
  readonly range: Pick<LaunchOptions, 'global' | 'local'>;
  /** The number for which an element of the results stands, if that is not the element itself. */
  readonly decode?: (element: number) => number;
  /** How far two devices' results may differ, as `checkValues` counts that. */
  readonly tolerance: number;
}

/** `scale` multiplies the work of a launch, which takes a large GPU about a millisecond. */
type Maker = (scale: number) => Workload;

/** For a launch whose own time does not count. */
export const SMALLEST_SCALE = 0.001;

function multipleOf(step: number, size: number): number {
  return step * Math.ceil(size / step);
}

function floatsBetween(low: number, high: number, length: number, seed = 1): Float32Array {
  const values = randomFloats(length, seed);
  for (let index = 0; index < length; index++) values[index] = low + values[index] * (high - low);
  return values;
}

function latticeBoltzmann(scale: number, storage: 'float' | 'half'): Workload {
  const side = multipleOf(8, 192 * Math.cbrt(scale));
  const cells = side ** 3;
  const pattern = floatsBetween(-0.004, 0.004, 65_521);
  const stored = storage === 'half' ? Uint16Array.from(pattern, (value) => toHalf(value * 2 ** 15)) : pattern;
  const lattice = storage === 'half' ? new Uint16Array(19 * cells) : new Float32Array(19 * cells);
  for (let at = 0; at < lattice.length; at += stored.length) lattice.set(stored.subarray(0, lattice.length - at), at);
  const flags = new Uint8Array(cells).fill(1, 0, side * side);
  return {
    title: `Lattice Boltzmann in ${storage}, ${side}³`,
    kernel: 'lattice_boltzmann',
    defines: storage === 'half' ? { SIDE: side, HALF: 1 } : { SIDE: side },
    args: [lattice, flags, 2, 1e-5],
    range: { global: cells, local: 64 },
    decode: storage === 'half' ? fromHalf : (value) => value * 2 ** 15,
    tolerance: 0.01,
  };
}

const fft: Maker = (scale) => {
  const count = Math.ceil(65_535 * scale);
  return {
    title: `${count} FFTs of 512 points`,
    kernel: 'fft',
    args: [floatsBetween(-1, 1, count * 1024)],
    range: { global: count * 64, local: 64 },
    tolerance: 1e-4,
  };
};

const mri: Maker = (scale) => {
  const voxels = multipleOf(256, 2 ** 19 * scale);
  const positions = [1, 2, 3].map((seed) => floatsBetween(-0.5, 0.5, voxels, seed));
  const samples = floatsBetween(-16, 16, 4 * 1024, 4);
  return {
    title: `MRI reconstruction, ${voxels} voxels`,
    kernel: 'mri',
    args: [new Float32Array(voxels), new Float32Array(voxels), ...positions, new Uint8Array(samples.buffer), 0, 1024],
    range: { global: voxels, local: 256 },
    tolerance: 0.05,
  };
};

const bilateral: Maker = (scale) => {
  const side = multipleOf(16, 4096 * Math.sqrt(scale));
  const pixels = side * side;
  const shape = { sizes: [side, side, 1, 1], strides: [1, side, pixels, pixels], start: 0 };
  const [spatialSigma, window] = [3, 9];
  const tiles = [local(4 * (15 + window) ** 2), local(4 * window ** 2)];
  const groups = side / 16;
  return {
    title: `Bilateral filter, ${side}²`,
    kernel: 'bilateral',
    args: [new Float32Array(pixels), shape, randomFloats(pixels), shape, ...tiles, spatialSigma, 0.3, groups, groups],
    range: { global: [side, side], local: [16, 16] },
    tolerance: 1e-4,
  };
};

const philox: Maker = (scale) => {
  const count = multipleOf(1024, 2 ** 27 * scale);
  return {
    title: `Philox, ${count} floats`,
    kernel: 'philox',
    args: [new Float32Array(count), count, 0x1234_5678_9abc_def0n, 2 ** 32 - 100],
    range: { global: count / 4, local: 256 },
    tolerance: 0,
  };
};

const gemm: Maker = (scale) => {
  const n = multipleOf(128, 2048 * Math.cbrt(scale));
  return {
    title: `Tuned GEMM, ${n}³`,
    kernel: 'gemm',
    args: [new Float32Array(n * n), randomFloats(n * n, 1), randomFloats(n * n, 2), n, n, n, 1, 0],
    range: { global: [n / 8, n / 8], local: [16, 16] },
    tolerance: 1e-4,
  };
};

const blackScholes: Maker = (scale) => {
  const count = multipleOf(4096, 2 ** 25 * scale);
  const terms = [floatsBetween(5, 30, count, 1), floatsBetween(1, 100, count, 2), floatsBetween(0.25, 10, count, 3)];
  return {
    title: `Black-Scholes, ${count} options`,
    kernel: 'black_scholes',
    args: [new Float32Array(count), new Float32Array(count), ...terms, 0.02, 0.3, count],
    range: { global: count / 16, local: 256 },
    tolerance: 1e-4,
  };
};

const md5: Maker = (scale) => {
  const [items, base] = [multipleOf(256, 2 ** 21 * scale), 26];
  return {
    title: `MD5 of ${items * base} keys`,
    kernel: 'md5',
    args: [new Uint32Array(items), items * base, 7, base],
    range: { global: items, local: 256 },
    tolerance: 0,
  };
};

const heat: Maker = (scale) => {
  const groups = Math.ceil(480 * Math.sqrt(scale));
  const [side, steps] = [12 * groups, 2];
  const [before, power] = [floatsBetween(320, 340, side * side, 1), randomFloats(side * side, 2)];
  return {
    title: `Heat stencil, ${side}²`,
    kernel: 'heat',
    args: [new Float32Array(side * side), before, power, side, side, steps, 2, 10, 500],
    range: { global: [16 * groups, 16 * groups], local: [16, 16] },
    tolerance: 1e-5,
  };
};

export const workloads: readonly Maker[] = [
  (scale) => latticeBoltzmann(scale, 'half'),
  (scale) => latticeBoltzmann(scale, 'float'),
  fft,
  mri,
  bilateral,
  philox,
  gemm,
  blackScholes,
  md5,
  heat,
];
