import { expect, test } from 'vitest';
import { IncludeMacros } from '../src/build/include-macros.js';

function expand(operand: string, ...definitions: string[]): string {
  const macros = new IncludeMacros(
    new Map([
      ['QUOTE(x)', '#x'],
      ['FOLDER', 'lib'],
    ]),
  );
  for (const definition of ['TEXT(x) QUOTE(x)', 'JOIN(a, b) a ## b', ...definitions]) macros.define(definition);
  return macros.expand(operand);
}

test.each([
  ['"FOLDER.h"', [], '"FOLDER.h"'],
  ['<FOLDER/a.h>', [], '<FOLDER/a.h>'],
  ['A', ['A B', 'B "b.h"'], '"b.h"'],
  ['QUOTE(FOLDER/a.h)', [], '"FOLDER/a.h"'],
  ['TEXT ( FOLDER/a.h )', [], '"lib/a.h"'],
  ['TEXT(FOLDER/a.h)', ['FOLDER other'], '"lib/a.h"'],
  ['TEXT(JOIN(FOLD, ER)/JOIN(inc_, FOLDER).h)', [], '"lib/inc_FOLDER.h"'],
  ['HEADER(md5)', ['HEADER(name) TEXT(FOLDER/hash_##name.h)'], '"lib/hash_md5.h"'],
  ['HEADER(md5)', ['HEADER(name) <name.h>'], '<md5.h>'],
  ['TEXT(A.h)', ['A A'], '"A.h"'],
  ['TEXT(a.h', [], 'TEXT(a.h'],
])('%s with %j', (operand, definitions, expected) => {
  expect(expand(operand, ...definitions)).toBe(expected);
});

test('macros that double at each step stay short', () => {
  const doubling = Array.from({ length: 60 }, (_, n) => `M${n}(x) M${n + 1}(x x) M${n + 1}(x x)`);
  expect(expand('M0(a)', ...doubling).length).toBeLessThanOrEqual(4096);
});
