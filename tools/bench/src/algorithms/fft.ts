import { fft } from '@kernelport/algorithms';
import { checkValues, floatAt, wordAt } from '../data.js';
import type { Inputs } from './inputs.js';
import { readAt } from './samples.js';
import { count, elementsOf, type Prepared, type Shape, sides, type Work } from './work.js';

/** Each costs the host a pass over a whole transform's input. */
const SAMPLED_BINS = 4;
/** Of the size of a typical bin. */
const TOLERANCE = 1e-3;

/** One bin as a sum over a matrix of inputs, whose phase goes back by so many turns with each row and each column. */
interface Bin {
  readonly first: number;
  readonly shape: Shape;
  readonly turns: readonly [row: number, column: number];
}

function computeBin({ first, shape: [rows, columns], turns }: Bin): [re: number, im: number] {
  const angle = (steps: number, turn: number): number => -2 * Math.PI * ((steps * turn) % 1);
  const [cos, sin] = [Math.cos, Math.sin].map((wave) =>
    Float64Array.from({ length: columns }, (_, column) => wave(angle(column, turns[1]))),
  );
  const bin: [number, number] = [0, 0];
  for (let row = 0; row < rows; row++) {
    let re = 0;
    let im = 0;
    for (let column = 0, at = 2 * (first + row * columns); column < columns; column++, at += 2) {
      const x = floatAt(at);
      const y = floatAt(at + 1);
      re += x * cos[column] - y * sin[column];
      im += x * sin[column] + y * cos[column];
    }
    const phase = angle(row, turns[0]);
    bin[0] += re * Math.cos(phase) - im * Math.sin(phase);
    bin[1] += re * Math.sin(phase) + im * Math.cos(phase);
  }
  return bin;
}

/** `binAt` says how the host computes an element of the result. */
function prepare(inputs: Inputs, shape: Shape, batch: number, binAt: (index: number) => Bin): Prepared<unknown> {
  const length = batch * elementsOf(shape);
  const [z, result] = [inputs.floats(2 * length).as('float2'), inputs.zeros(2 * length)];
  const options = { shape, batch, out: result.as('float2') };
  const normalise = (part: number): number => part / Math.sqrt(elementsOf(shape));
  return {
    run: () => fft(z, options),
    async check() {
      for (let sample = 0; sample < SAMPLED_BINS; sample++) {
        const index = sample === 0 ? length - 1 : wordAt(sample) % length;
        const expected = computeBin(binAt(index)).map(normalise);
        const parts = (await readAt(result, 2 * index, 2)).map(normalise);
        checkValues(`Bin ${index} of fft`, parts, (i) => expected[i], TOLERANCE);
      }
    },
  };
}

/** Reading and writing each complex float once. */
const RATE = { unit: 'GB/s', amount: (shape: Shape): number => (16 * elementsOf(shape)) / 1e9 };

/** The power of two that is nearest to a share of 2^24, since other lengths are other work. A tenth is thus an eighth. */
const bitsAt = (share: number): number => Math.max(2, Math.round(24 + Math.log2(share)));
const nearlySquare = (bits: number): Shape => [2 ** Math.ceil(bits / 2), 2 ** Math.floor(bits / 2)];

const batched: Work = {
  ...RATE,
  shapeAt: (share) => [Math.ceil(32768 * share), 1024],
  small: [32, 32],
  title: ([batch, n]) => `${count(batch)} FFTs of ${count(n)}`,
  prepare: (inputs, [batch, n]) =>
    prepare(inputs, [n], batch, (i) => ({ first: i - (i % n), shape: [1, n], turns: [0, (i % n) / n] })),
};

const long: Work = {
  ...RATE,
  shapeAt: (share) => [2 ** bitsAt(share)],
  small: [1024],
  title: ([n]) => `FFT of ${count(n)}`,
  prepare(inputs, [n]) {
    const shape = nearlySquare(Math.log2(n));
    return prepare(inputs, [n], 1, (i) => ({ first: 0, shape, turns: [(i * shape[1]) / n, i / n] }));
  },
};

const plane: Work = {
  ...RATE,
  shapeAt: (share) => nearlySquare(bitsAt(share)),
  small: [32, 32],
  title: (shape) => `FFT of ${sides(shape)}`,
  prepare(inputs, shape) {
    const [rows, columns] = shape;
    const binAt = (i: number): Bin => ({ first: 0, shape, turns: [Math.floor(i / columns) / rows, i / columns] });
    return prepare(inputs, shape, 1, binAt);
  },
};

export const FFT = { fft_batch: batched, fft_1d: long, fft_2d: plane };
