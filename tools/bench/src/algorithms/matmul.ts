import { map, matmul } from '@kernelport/algorithms';
import { fromHalf, toHalf } from '@kernelport/core';
import { floatAt } from '../data.js';
import { checkSamples, sumOver } from './samples.js';
import { type Floats, roundLength, type Work } from './work.js';

const TOLERANCES = { float: 1e-5, half: 1e-3, double: 1e-12 };

function product(type: keyof typeof TOLERANCES): Work {
  const [decode, round] = type === 'half' ? [fromHalf, (x: number) => fromHalf(toHalf(x))] : [Number, Number];
  return {
    unit: 'TFLOP/s',
    shapeAt: (share) => [roundLength(4096 * Math.cbrt(share))],
    small: [32],
    title: ([n]) => `${type} matmul ${n}³`,
    amount: ([n]) => (2 * n ** 3) / 1e12,
    async prepare(inputs, [n]) {
      const converted = [1, 2, 3].map((seed) => map({ x: inputs.floats(n * n, seed) }, 'x', { type }));
      // All three have one type, which the type checker cannot see.
      const [a, b, out] = (await Promise.all(converted)).map((matrix) => inputs.own(matrix) as Floats);
      const at = (i: number): number =>
        sumOver(n, (k) => round(floatAt(i - (i % n) + k, 1)) * round(floatAt(k * n + (i % n), 2)));
      return {
        run: () => matmul(a, b, { m: n, n, k: n, out }),
        check: () => checkSamples('matmul', out, { length: n * n, at, tolerance: TOLERANCES[type] }, decode),
      };
    },
  };
}

export const MATMUL = {
  matmul_float: product('float'),
  matmul_half: product('half'),
  matmul_double: product('double'),
};
