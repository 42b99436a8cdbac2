/** Checks a product of any type against the host's. */
import { matmul } from '@kernelport/algorithms';
import { fromHalf, toHalf } from '@kernelport/core';
import { expect } from 'vitest';
import { expectValues, randomArray, viewOf } from './support.js';

export const arrayOf = (type, values) =>
  type === 'half' ? Uint16Array.from(values, toHalf) : (type === 'float' ? Float32Array : Float64Array).from(values);

const numbersOf = (array) => (array instanceof Uint16Array ? Float64Array.from(array, fromHalf) : array);

/** Odd numbers, so that every sum is exact in the type that `matmul` must sum in, and most are not in a narrower one. */
function operands(type, length, seed) {
  const bits = { half: 5, float: 6, double: 16 }[type];
  return Float64Array.from(randomArray('int', length, seed), (word) => (word >> (32 - bits)) | 1);
}

/** `shares` names the factor of which the batch has one. The result must be the exact one, rounded once. */
export async function checkProduct(context, type, { offset = 0, shares = '', ...options }) {
  const { m, n, k, batch = 1, transposeA, transposeB, alpha = 1, beta = 0 } = options;
  const a = operands(type, m * k * (shares === 'a' ? 1 : batch), 1);
  const b = operands(type, k * n * (shares === 'b' ? 1 : batch), 2);
  const c = operands(type, m * n * batch, 3);
  const expected = c.map((old, i) => {
    const [matrix, row, column] = [Math.floor(i / (m * n)), Math.floor(i / n) % m, i % n];
    const [left, right] = [(matrix * m * k) % a.length, (matrix * k * n) % b.length];
    let sum = 0;
    for (let j = 0; j < k; j++) {
      sum +=
        a[left + (transposeA ? j * m + row : row * k + j)] * b[right + (transposeB ? column * k + j : j * n + column)];
    }
    return alpha * sum + beta * old;
  });
  const [left, right, out] = [a, b, beta === 0 ? c.fill(NaN) : c].map((data) =>
    viewOf(context, arrayOf(type, data), offset),
  );
  const result = out.buffer.as(type);
  expect(await matmul(left.buffer.as(type), right.buffer.as(type), { ...options, out: result })).toBe(result);
  // A tolerance this small lets only the sign of a zero differ.
  expectValues(numbersOf(await out.read()), numbersOf(arrayOf(type, expected)), () => Number.MIN_VALUE);
}
