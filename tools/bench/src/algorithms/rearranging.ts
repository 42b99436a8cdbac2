import { gather, map, transpose } from '@kernelport/algorithms';
import { floatAt, wordAt } from '../data.js';
import { checkSamples } from './samples.js';
import { count, dispose, type Floats, list, sides, square, type Work } from './work.js';

const gatherAtRandom: Work<Floats> = {
  ...list(2 ** 26, 'G elements/s'),
  title: ([n]) => `gather of ${count(n)} floats`,
  async prepare(inputs, [n]) {
    const [x, word] = [inputs.floats(n), inputs.words(n, 2)];
    const indices = await map({ word, n }, 'word % n', { out: word });
    return {
      run: () => gather(x, indices),
      check: (result) => checkSamples('gather', result, { length: n, at: (i) => floatAt(wordAt(i, 2) % n) }),
      dispose,
    };
  },
};

const transposeMatrix: Work<Floats> = {
  ...square(8192, 'GB/s', 8),
  title: (shape) => `Transpose of ${sides(shape)} floats`,
  prepare(inputs, [rows, columns]) {
    const x = inputs.floats(rows * columns);
    const at = (i: number): number => floatAt((i % rows) * columns + Math.floor(i / rows));
    return {
      run: () => transpose(x, { shape: [rows, columns] }),
      check: (result) => checkSamples('transpose', result, { length: x.length, at }),
      dispose,
    };
  },
};

export const REARRANGING = { gather: gatherAtRandom, transpose: transposeMatrix };
