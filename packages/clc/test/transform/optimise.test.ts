/** What the optimiser makes of small programs. The random kernels check that its results are right. */
import { describe, expect, test } from 'vitest';
import { printModule } from '../../src/back/text/print.js';
import { type Budget, Sizes } from '../../src/transform/optimise/budget.js';
import { createOptimiser } from '../../src/transform/pipeline.js';
import { moduleOf } from '../front/helpers.js';

const BUDGET: Budget = { loop: 100, favouredLoop: 1000, kernel: 4000 };

const sourceOf = (body: string, helpers = ''): string =>
  `${helpers} kernel void k(global int* p, int n, ulong t) { ${body} }`;

function optimised(body: string, helpers = ''): string {
  const module = moduleOf(sourceOf(body, helpers));
  return printModule({ ...module, kernels: module.kernels.map(createOptimiser(BUDGET)) });
}

describe('the same IR comes of', () => {
  test.each([
    ['a counted loop', 'for (int i = 0; i < 3; i++) p[i] = i * n;', '*p = 0; p[1] = n; p[2] = 2 * n;'],
    [
      'a counter that outlives its loop',
      'int s; for (s = 4; s > 1; s >>= 1) p[s] = n; *p = s;',
      'p[4] = n; p[2] = n; *p = 1;',
    ],
    ['a `do` loop', 'int i = 5; do p[i] = n; while (i += 2, i < 8);', 'p[5] = n; p[7] = n;'],
    [
      'jumps on the counter',
      'for (int i = 1; i < 5; i++) { if (i == 2) continue; if (i == 4) return; p[i] = n; }',
      'p[1] = n; p[3] = n; return;',
    ],
    ['a table', 'int order[] = {4, 2}; for (int i = 0; i < 2; i++) p[order[i]] = n;', 'p[4] = n; p[2] = n;'],
    ['a remainder by a power of two', '*p = t % 2 ? 5 : n;', '*p = ((uint)t & 1u) != 0u ? 5 : n;'],
    ['a quotient of widened words', '*p = (ulong)(uint)n / 7;', '*p = (uint)n / 7u;'],
    ['an index of 64 bits', 'ulong at = t * 3 + n; p[at] = 1;', 'uint at_low = (uint)t * 3u + (uint)n; p[at_low] = 1;'],
    ['a 64-bit variable that holds a word', 'long wide = n; *p = wide < 9;', 'int wide = n; *p = wide < 9;'],
    ['values that nothing needs', 'ulong a = t + 1, b = a; b += p[1]; *p = n;', '*p = n;'],
  ])('%s and what it stands for', (_, body, simpler) => {
    expect(optimised(body)).toBe(printModule(moduleOf(sourceOf(simpler))));
  });
});

test('a constant argument gives a helper its trips, and its pointer a variable', () => {
  const helper = 'void add(int* sum, int count, int x) { for (int i = 0; i < count; i++) *sum ^= x; }';
  expect(optimised('int sum = n; add(&sum, 2, n); *p = sum;', helper)).toBe(
    printModule(moduleOf(sourceOf('int sum = n; sum ^= n; sum ^= n; *p = sum;'))),
  );
});

test.each([
  ['if (i < 0) return 0;', false],
  ['while (p[i]) if (--i < 0) return 0;', true],
])('a helper that starts with `%s` stays a call: %s', (start, stays) => {
  const helper = `int at(global int* p, long i) { ${start} return p[i]; }`;
  expect(optimised('*p = at(p, t);', helper).includes('at(')).toBe(stays);
});

test('a helper that gains nothing stays a call', () => {
  const helper = 'int twice(int x) { return 2 * x; }';
  expect(optimised('for (int i = 0; i < 2; i++) p[i] = twice(i);', helper)).toContain('twice(1)');
});

test('a call that is made only sometimes is not moved ahead of its condition', () => {
  const helper = 'int at(global int* p, long i) { int value = p[i]; return value; }';
  expect(optimised('*p = n > 0 && at(p, n);', helper)).toMatch(/&&.*at\(/);
});

test('a division is not repeated for its low word', () => {
  expect(optimised('ulong q = t / p[1]; p[q] = q >> 32;').match(/ \/ /g)).toHaveLength(1);
});

test('a volatile load stays', () => {
  expect(optimised('long unused = *(volatile global int*)p;')).toContain('unused');
});

test.each([
  ['too long', '', 'p[i] += n * i;', true],
  ['too long, with a pragma', '_Pragma("unroll")', 'p[i] += n * i;', false],
  ['too long, over a private array', '', 'values[i] += n * i;', false],
  ['too long, with its counter as a divisor', '', 'p[i] /= i + 1;', false],
  ['not to be unrolled', '_Pragma("unroll 1")', 'values[i] += n * i;', true],
  ['whose body moves its counter', '_Pragma("unroll")', 'i += p[i];', true],
])('a loop that is %s', (_, pragma, statement, stays) => {
  const text = optimised(`int values[30] = {0}; ${pragma} for (int i = 0; i < 30; i++) ${statement} *p = values[n];`);
  expect(/loop/.test(text)).toBe(stays);
});

test.each([
  ['nested loops', `${'_Pragma("unroll") for (int i = 0; i < 8; i++) '.repeat(12)} *p += n;`, ''],
  [
    'a tree of calls',
    'f6(p);',
    Array.from({ length: 7 }, (_, level) =>
      level === 0
        ? 'void f0(global int* p) { _Pragma("unroll") for (int i = 0; i < 64; i++) p[i]++; }'
        : `void f${level}(global int* p) { f${level - 1}(p); f${level - 1}(p + 1); }`,
    ).join('\n'),
  ],
])('%s stay within the budget', (_, body, helpers) => {
  const [kernel] = moduleOf(sourceOf(body, helpers)).kernels;
  expect(new Sizes(BUDGET).of(createOptimiser(BUDGET)(kernel))).toBeLessThanOrEqual(BUDGET.kernel);
});
