import { describe, expect, test } from 'vitest';
import { constantBytes } from '../../src/ir/index.js';
import { globalsOf } from '../../src/transform/globals.js';
import { inKernel, messagesOf, moduleOf } from './helpers.js';

describe('constant expressions', () => {
  test.each([
    'sizeof(2147483647) == 4 && sizeof(2147483648) == 8 && sizeof(0x80000000) == 4 && sizeof(1ul) == 8',
    '-1 < 0x80000000 == 0 && -1 < 2147483648 && -1L < 1u && !(-1 < 1u)',
    '(char)200 == -56 && (uchar)-1 == 255 && (uchar)200 + (uchar)100 == 300 && sizeof((char)1 + (char)1) == 4',
    '1 << 33 == 2 && 1L << 33 == 8589934592 && (char)1 << 9 == 512 && -8 >> 1 == -4 && 0x80000000 >> 31 == 1',
    '-7 / 2 == -3 && -7 % 2 == -1 && INT_MAX + 1 == INT_MIN && ULONG_MAX * ULONG_MAX == 1',
    '(int)2.9f == 2 && (int)-2.9f == -2 && (bool)0.5f == 1 && (float)16777217 == 16777216',
    '(float)0x1000001000000001L == 0x1.000002p60f && (float)0x1000001000000000L == 0x1p60f',
    "'\\n' == 10 && '\\x41' == 65 && '\\0' == 0 && sizeof('a') == 4 && sizeof(\"é\" \"x\") == 4",
    'as_uint(1.0f) == 0x3f800000 && as_float(0x7f800000) == INFINITY && as_uint(0x1p-149f) == 1 && NAN != NAN',
    'as_uint(FLT_MAX) == 0x7f7fffff && as_uint(M_PI_F) == 0x40490fdb && as_uint(-0.0f) == 0x80000000',
    'sizeof(1 < 2) == 4 && sizeof(0.5) == 4 && sizeof(1 ? 1 : 1L) == 8 && sizeof(n++) == 4',
    'sizeof(float3) == 16 && vec_step(float3) == 4 && vec_step(int) == 1 && __alignof__(long8) == 64',
    '((int4)(1, (int2)(2, 3), 4) * 2).wzyx.s1 == 6 && (int8)(0, 1, 2, 3, 4, 5, 6, 7).odd.hi.x == 5',
    '((int2)(1, 2) < 2).x == -1 && (!(float2)(0, 1)).y == 0 && ((uchar2)(200) + (uchar2)(100)).x == 44',
    '((char2)(1) << 9).x == 2 && (int2)(true).x == -1 && convert_int2((float2)(1.5f, -1.5f)).y == -1',
    'sizeof(unsigned) == 4 && sizeof(long unsigned int) == 8 && sizeof(short int) == 2 && (signed char)255 < 0',
    'sizeof(int[2][3]) == 24 && sizeof(int (*)[3]) == sizeof(size_t) && sizeof(*(int (*)[3])0) == 12',
    'sizeof(struct { char a; float3 b; char c; }) == 48 && sizeof(union { char a[5]; short b; }) == 6',
    'sizeof(struct __attribute__((packed)) { char a; int b; }) == 5',
    'sizeof(struct { char a; int b __attribute__((packed)); short c; }) == 8',
    'sizeof(struct { char a; } __attribute__((aligned(32)))) == 32',
    '(size_t)&((struct { char a; short b[4]; }*)0)->b[2] == 6',
  ])('%s', (condition) => {
    expect(messagesOf(inKernel(`_Static_assert(${condition}, "");`))).toEqual([]);
    expect(messagesOf(inKernel(`_Static_assert(!(${condition}), "no");`))).toEqual([
      '2:1 error: static assertion failed: no',
    ]);
  });

  test('enumerators and const variables give array lengths', () => {
    const text = 'enum { A = 2, B }; constant int C = B * 2;';
    expect(messagesOf(text + inKernel('const int d = C + 1; int a[d]; _Static_assert(sizeof a == 28, "");'))).toEqual(
      [],
    );
  });

  test.each([
    [{ fp64: 'native' }, [], 'sizeof(0.5) == 8 && sizeof(double) == 8 && 0.1 != 0.1f && cl_khr_fp64'],
    [{ fp64: 'native' }, ['-cl-single-precision-constant'], 'sizeof(0.5) == 4'],
    [{ fp64: 'narrow' }, [], 'sizeof(double2) == 8 && 0.1 == 0.1f && DBL_MAX == FLT_MAX'],
    [{}, ['-cl-fast-relaxed-math', '-cl-std=CL1.1'], '__FAST_RELAXED_MATH__ && __OPENCL_C_VERSION__ == 110'],
  ])('with %j and %j, %s', (target, flags, condition) => {
    expect(messagesOf(`_Static_assert(${condition}, "");`, target, flags)).toEqual([]);
  });
});

describe('initializers', () => {
  function bytesOf(declaration: string, littleEndian = true): number[] {
    const module = moduleOf(`${declaration};\n${inKernel('out[0] = ((constant char*)&x)[n];')}`);
    const { initializer } = globalsOf(module.kernels).at(-1);
    return [...constantBytes(initializer, littleEndian, () => 0x77)];
  }

  test.each([
    ['constant char x[4] = {1, 2,}', [1, 2, 0, 0]],
    ['constant char x[] = {[3] = 1, 2, [0] = 3}', [3, 0, 0, 1, 2]],
    ['constant char x[][2] = {1, 2, {3}, 4}', [1, 2, 3, 0, 4, 0]],
    ['constant char x[][3] = {"ab", "cde"}', [97, 98, 0, 99, 100, 101]],
    ['constant uchar x[] = {"a"}', [97, 0]],
    ['constant char3 x[] = {{1, 2, 3}, (char3)(4, (char2)(5)), 6}', [1, 2, 3, 0, 4, 5, 5, 0, 6, 6, 6, 0]],
    ['constant struct { char a; short b[2]; char c; } x = {1, 2, 3, 4}', [1, 0, 2, 0, 3, 0, 4, 0]],
    ['constant struct { char a, b[2], c; } x = {.b[1] = 1, 2, .a = 3}', [3, 0, 1, 2]],
    ['constant struct { char a[2]; } x = {.a[1] = 1, .a = {2}}', [2, 0]],
    ['constant struct { union { char a; short b; }; char c; } x = {.b = 0x102, 3}', [2, 1, 3, 0]],
    ['constant union { char a; int b; } x[] = {1, {.b = -1, .a = 2}}', [1, 0, 0, 0, 2, 0, 0, 0]],
    ['constant float x = {-0.0f}', [0, 0, 0, 128]],
    ['constant float x[1] = {-0.0f}', [0, 0, 0, 128]],
    ['constant int t[] = {1, 2}; constant int* constant x[] = {t + 1, 0}', [0x77, 0, 0, 0, 0, 0, 0, 0]],
  ])('%s', (declaration, bytes) => {
    expect(bytesOf(declaration)).toEqual(bytes);
  });

  test('a big-endian table swaps each scalar', () => {
    expect(bytesOf('constant short2 x = (short2)(0x102, 0x304)', false)).toEqual([1, 2, 3, 4]);
  });
});
