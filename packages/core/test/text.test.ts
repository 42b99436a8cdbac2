import { applyEdits, spellTokens, TokenReader, tokenize } from '@kernelport/core/plugin';
import { describe, expect, test } from 'vitest';

describe('applyEdits', () => {
  test('takes edits in any order, and keeps the order of insertions at one place', () => {
    const edits = [
      { start: 4, end: 7, text: '2' },
      { start: 4, text: '<' },
      { start: 0, end: 3, text: '1' },
      { start: 4, text: '[' },
    ];
    expect(applyEdits('one two three', edits)).toEqual({ text: '1 <[2 three' });
  });

  test('keeps the line breaks that it replaces', () => {
    expect(applyEdits('a(\n\n) b\nc', [{ start: 1, end: 5, text: '[\n]' }])).toEqual({ text: 'a[\n]\n b\nc' });
  });

  test('maps added lines', () => {
    const edits = [
      { start: 0, text: 'x\ny\n' },
      { start: 3, text: '\n' },
      { start: 5, text: 'z\n' },
    ];
    expect(applyEdits('a\nbc\nd\n', edits)).toEqual({
      text: 'x\ny\na\nb\nc\nz\nd\n',
      origins: [0, 0, 1, 2, 2, 0, 3, 4],
    });
  });

  test.each([[{ start: 1, end: 3 }], [{ start: 3, end: 2 }], [{ start: 9 }]])('refuses %j', (edit) => {
    const edits = [
      { start: 0, end: 2, text: '' },
      { ...edit, text: '' },
    ];
    expect(() => applyEdits('abcd', edits)).toThrow(/overlaps another, or lies outside/);
  });
});

describe('tokenize', () => {
  const words = (text: string, nestedComments = false): string =>
    tokenize(text, { nestedComments })
      .map((token) => token.text)
      .join(' ');

  test.each([
    ['a<<=b>>c>=d->e', 'a << = b > > c > = d -> e'],
    ['0xe+1 0x1.8p-2f 1e-3h .5 2.lf v2.x', '0xe + 1 0x1.8p-2f 1e-3h .5 2.lf v2 . x'],
    ['größe\u200e=\u0085𐰓_1', 'größe = 𐰓_1'],
    ['f("a // \\" /*", b) // c\u2028d', 'f ( "a // \\" /*" , b ) d'],
    ['a /*/ b */ c /* never closed', 'a c'],
  ])('splits %j', (text, expected) => {
    expect(words(text)).toBe(expected);
    expect(words(text, true)).toBe(expected);
  });

  test('nests comments only when asked', () => {
    expect(words('a /* /* */ b */ c', true)).toBe('a c');
    expect(words('a /* /* */ b */ c')).toBe('a b * / c');
  });

  test('places tokens after comments of several lines', () => {
    const tokens = tokenize('a/*\n\n*/ bc(\n)');
    expect(tokens[1]).toEqual({ text: 'bc', start: 8, end: 10, line: 3, column: 4 });
    expect(spellTokens(tokens)).toBe('a bc( )');
  });
});

describe('TokenReader', () => {
  test('stops only outside brackets', () => {
    const reader = new TokenReader(tokenize('f(a, b)[c, d]{e, f}, g'));
    expect(spellTokens(reader.until(','))).toBe('f(a, b)[c, d]{e, f}');
    expect([reader.accept(';'), reader.accept(','), reader.next().text, reader.done]).toEqual([false, true, 'g', true]);
  });

  test('tells a template list from a comparison inside it', () => {
    const reader = new TokenReader(tokenize('array<vec2<f32>, u32(a > b)>>'), 1);
    expect(spellTokens(reader.inside('<'))).toBe('vec2<f32>, u32(a > b)');
    expect([reader.enclosed('('), reader.peek(), reader.peek(1)]).toEqual([[], '>', '']);
  });

  test('reads an open bracket to the end', () => {
    expect(new TokenReader(tokenize('((a)')).enclosed('(')).toHaveLength(4);
  });
});
