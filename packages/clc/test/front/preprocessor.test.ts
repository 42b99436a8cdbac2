import { describe, expect, test } from 'vitest';
import { tokenize } from '../../src/front/lexer/lexer.js';
import { printTokens } from '../../src/front/lexer/print.js';
import { preprocess } from '../../src/front/reflect.js';
import { messagesOf } from './helpers.js';

const device = { extensions: ['cl_khr_fp64'], byteOrder: 'little' } as const;

function tokensOf(text: string) {
  const { result, messages } = preprocess({ text }, device);
  expect(messages).toEqual([]);
  return result.tokens.slice(0, -1);
}

function expand(text: string): string {
  return tokensOf(text)
    .map((token) => token.text)
    .join(' ');
}

describe('the lexer', () => {
  test('takes the longest token', () => {
    const texts = tokenize('a+++b>>=.5e+3f...0x1p-2<:%>"a\\"b"\'\\\'\'größe').map((token) => token.text);
    expect(texts).toEqual(['a', '++', '+', 'b', '>>=', '.5e+3f...0x1p-2', '[', '}', '"a\\"b"', "'\\''", 'größe']);
  });

  test.each(['\n', '\r\n', '\r'])('gives the same positions with a byte-order mark and %j', (newline) => {
    const text = '\ufeffa /* é\n */ b // c \\\n d\nlong\\\ner x'.replaceAll('\n', newline);
    const tokens = tokenize(text);
    expect(tokens.map((token) => `${token.text} ${token.line}:${token.column}`)).toEqual([
      'a 1:1',
      'b 2:5',
      'longer 4:1',
      'x 5:4',
    ]);
    expect(tokens.map((token) => text[token.offset])).toEqual(['a', 'b', 'l', 'x']);
  });
});

describe('macros', () => {
  test.each([
    ['#define A B\n#define B A\nA B', 'A B'],
    ['#define f(x) x f\nf(1)(2)', '1 f ( 2 )'],
    ['#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)', '2 * 9 * g'],
    ['#define self self + 1\n#define id(x) x\nid(id(self))', 'self + 1'],
    ['#define f(x) [x]\nf + f\n(1)', 'f + [ 1 ]'],
    ['#define f (x) y\nf', '( x ) y'],
    ['#define f() 1\n#define g(x) <x>\nf() g()', '1 < >'],
    ['#define second(a, b) b\nsecond((1, 2), (3, 4))', '( 3 , 4 )'],
    ['#define S(x) #x\nS( a  +  "b\\n" \'"\' ) S()', '"a + \\"b\\\\n\\" \'\\"\'" ""'],
    ['#define N 4\n#define S(x) #x\n#define X(x) S(x)\nS(N) X(N)', '"N" "4"'],
    ['#define N 4\n#define P(a, b) a##b\n#define X(a, b) P(a, b)\nP(float, N) X(float, N)', 'floatN float4'],
    ['#define P(a, b, c) [a ## b ## c]\nP(1,,3) P(,,) P(,x y,z) P(<,<,=)', '[ 13 ] [ ] [ x yz ] [ <<= ]'],
    ['#define AB 1\n#define P(a, b) a##b\nP(A, B)', '1'],
    ['#define V(a, ...) a(__VA_ARGS__) #__VA_ARGS__\nV(f, 1, 2) V(g)', 'f ( 1 , 2 ) "1, 2" g ( ) ""'],
    ['#define V(a, rest...) f(a, ##rest)\nV(1) V(1, 2)', 'f ( 1 ) f ( 1 , 2 )'],
    ['#define V(a, ...) f(a __VA_OPT__(,) __VA_ARGS__)\nV(1) V(1, 2)', 'f ( 1 ) f ( 1 , 2 )'],
    ['#define A 1\nA\n#undef A\nA', '1 A'],
    ['#define L __LINE__\n#line 40 "a b\\\\c.cl"\n\nL __FILE__ __COUNTER__ __COUNTER__', '41 "a b\\\\c.cl" 0 1'],
    ['#define f(x) x\nf(\n#if 0\n1\n#else\n2\n#endif\n)', '2'],
    ['#define constructor 1\nconstructor toString __proto__', '1 toString __proto__'],
    ['#define N 8\n#pragma unroll N\n_Pragma("unroll N") x', 'unroll 8 unroll 8 x'],
    ["#\n#if 0\ndon't\n#nonsense\n#if 1/0\n#endif\n#elif 1\na\n#elif 1/0\n#else\nb\n#endif", 'a'],
  ])('%j gives %j', (text, expected) => {
    expect(expand(text)).toBe(expected);
  });

  test('a token from a body has the position of the use, and one from an argument its own', () => {
    const tokens = tokensOf('#define TWICE(x) 2 * x\n  TWICE(\n y) z');
    expect(tokens.map((token) => [token.text, token.line, token.column, token.origin?.text])).toEqual([
      ['2', 2, 3, 'TWICE'],
      ['*', 2, 3, 'TWICE'],
      ['y', 3, 2, 'TWICE'],
      ['z', 3, 5, undefined],
    ]);
  });
});

test.each([
  '1 + 2 * 3 == 7 && (7 & 3 | 8 ^ 1) == 11',
  '-1 < 0 && -1 > 0u && (1 ? -1 : 0u) > 0',
  '1 << 40 == 0x10000000000 && -8 >> 1 == -4 && -7 / 2 == -3 && -7 % 2 == -1',
  '0xffffffff > -1 && 18446744073709551615 == -1',
  "'a' == 97 && '\\377' < 0 && 010 == 8",
  '1 || 1 / 0',
  '!__has_attribute(noinline) && defined __DATE__',
  '!UNDEFINED && !defined UNDEFINED && defined(cl_khr_fp64) && defined __ENDIAN_LITTLE__',
  '__OPENCL_C_VERSION__ == CL_VERSION_1_2 && INT_MAX == 2147483647',
])('#if %s holds', (condition) => {
  expect(expand(`#if ${condition}\nyes\n#else\nno\n#endif`)).toBe('yes');
});

test.each([
  ['#if 1', '1:2 error: #if has no #endif'],
  ['#endif', '1:2 error: #endif has no #if'],
  ['#if 0\n#else\n#else\n#endif', '3:2 error: #else comes after #else'],
  ['#if 1 +\n#endif', '1:7 error: expected an expression, found the end of the input'],
  ['#if 1 / 0\n#endif', '1:7 error: division by zero in a preprocessor condition'],
  ['#error needs "TILE"', '1:2 error: needs "TILE"'],
  ['#warning old', '1:2 warning: old'],
  ['#define A 1\n#define A 2', "2:9 warning: macro 'A' is redefined"],
  ['#define f(a, a)', "1:14 error: the macro parameter 'a' appears twice"],
  ['#define f(a) #b', "1:14 error: '#' must be followed by a macro parameter"],
  ['#define f(a, b) a\nf(1)', "2:1 error: macro 'f' takes 2 argument(s), but got 1"],
  ['#define f(a) a\nf(1', "2:1 error: the call of macro 'f' has no closing ')'"],
  ['#define f(a) a ## +\nf(x)', "2:3 error: pasting 'x' and '+' does not give one token"],
  ['#include NAME', '1:10 error: cannot find the included file NAME'],
  ['/* open', "1:1 error: this comment has no closing '*/'"],
  [
    '@compute fn f() {}',
    "1:1 error: '@' cannot appear in OpenCL C. If this is WGSL, give the program the language 'wgsl'",
  ],
  ['int “a”;', "1:5 error: the character '“' (U+201C) cannot appear here"],
])('%j is reported', (text, message) => {
  expect(messagesOf(text)).toEqual([message]);
});

test('printed tokens read back the same, on the same files and lines', () => {
  const text = `#line 1 "main.cl"
#define MINUS -
#define PAIR(a, b) a b
int a = 1 MINUS-2;
#line 7 "dé \\"x\\".h"
  PAIR(+, +) INT_MAX _Pragma("unroll") x
#pragma OPENCL EXTENSION all : disable
${'\n'.repeat(20)}last`;
  const describeAll = (source: string) => tokensOf(source).map(({ text, file, line }) => `${file}:${line} ${text}`);
  const printed = printTokens(tokensOf(text));
  expect(describeAll(printed)).toEqual(describeAll(text));
  expect(printed).toContain('INT_MAX');
});
