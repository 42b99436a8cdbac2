import { expect, test } from 'vitest';
import { irOf } from '../front/helpers.js';

test.each([
  ['out[0] = (int)((long)n * 3 + 1);', '(*out) = ((n * 3) + 1)'],
  ['out[0] = (int)((long)n * n >> 32);', '(*out) = convert<int>(((convert<long>(n) * convert<long>(n)) >> 32l))'],
  ['out[0] = ((int4)(n)).z;', '(*out) = n'],
  ['out[0] = ((int2)(n, n + 1)).y;', '(*out) = (n + 1)'],
  ['out[0] = (n < 2) == 0;', '(*out) = convert<int>((!(n < 2)))'],
])('%s becomes %s', (body, statement) => {
  expect(irOf(body)).toEqual([statement]);
});
