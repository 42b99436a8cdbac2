import { compile } from '@kernelport/clc/internal';
import { ArgumentError } from '@kernelport/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { assertPrint } from '../src/index.js';

const device = { byteOrder: 'little', extensions: [], features: new Set(), nativeLanguages: ['opencl-c'] };

function apply(language: string, body: string, debug = true) {
  const text = language === 'opencl-c' ? `#line 1 "main.cl"\n${body}` : body;
  return assertPrint().instrument.apply(
    { language, text, flags: [], files: new Map(), locate: () => undefined },
    { device, debug },
  );
}

/** The parameters of each kernel once it is instrumented. It must compile without a warning. */
async function parametersOf(body: string, debug = true): Promise<string[]> {
  const { signatures, messages } = compile(await apply('opencl-c', body, debug));
  expect(messages).toEqual([]);
  return signatures.map(({ name, parameters }) => `${name}(${parameters.map((parameter) => parameter.name)})`);
}

describe('OpenCL C', () => {
  test('only the kernels that reach a call get the hidden argument', async () => {
    const source = `
      int deep(int), other(int);
      struct __attribute__((packed)) s { int deep; };
      __attribute__((reqd_work_group_size(1, 1, 1))) kernel void a(void) { void middle(); if (1) middle(); else middle(); }
      kernel void b(int n) { struct s v; v.deep = other(n); /* assert(n); */ printf("assert(n)"); }
      void __attribute__((noinline)) middle() { deep(deep(1)); }
      int deep(int n) { return assert(n), n; }
      int other(int n) { return n; }`;
    expect(await parametersOf(source)).toEqual(['a(kernelport_debug)', 'b(n)']);
    expect(await parametersOf(source, false)).toEqual(['a()', 'b(n)']);
  });

  test.each([
    ['function', 'void assert(int x) {}', 'k()'],
    ['macro', '#define assert(x) (void)(x)', 'k()'],
    ['fallback', '#ifndef assert\n#define assert(x)\n#endif', 'k(kernelport_debug)'],
  ])("with the program's own %s", async (_, definition, expected) => {
    const source = `${definition}\nkernel void k() { assert(1); }`;
    expect(await parametersOf(source)).toEqual([expected]);
    expect(await parametersOf(source, false)).toEqual(['k()']);
  });

  test.each([
    ['PRINT("%d", 1L);', "'%d' would cut 'long' to 32 bits: put 'l' before its letter"],
    ['PRINT("%f", n);', "'%f' cannot print 'int'"],
    ['PRINT("%d", n, n + 1);', "the format has no conversion for 'n + 1'"],
    ['assert((int2)(n) > 0);', "assert takes a scalar, not 'int2': use all() or any() in a condition"],
    ['assert_near(n, n);', 'expected assert_near(a, b, tolerance)'],
    ['assert((PRINT("x"), n));', 'the arguments of assert cannot hold another assertion or print'],
  ])('%s is an error', async (call, message) => {
    const { messages } = await apply('opencl-c', `kernel void k(int n) {\n  ${call}\n}`);
    expect(messages).toEqual([{ severity: 'error', file: 'main.cl', line: 2, column: 3, message }]);
  });

  test("keeps what only a driver understands, and warns of a driver's macro", async () => {
    const { text, messages } = await apply(
      'opencl-c',
      `kernel void k(int n) {
#ifdef __NV_CL_C_VERSION
#endif
  asm volatile("mov.u32 %0, %%laneid;" : "=r"(n));
  PRINT("%d", vendor_function(n));
}`,
    );
    expect(text).toContain('asm volatile("mov.u32 %0, %%laneid;" : "=r"(n));');
    expect(messages).toMatchObject([
      { severity: 'warning', line: 2, message: expect.stringContaining('__NV_CL_C_VERSION') },
    ]);
  });

  test('an error in an argument keeps its column', async () => {
    const { messages } = compile(
      await apply('opencl-c', 'kernel void k(int n) {\n  assert(n < missing); n = unknown;\n}'),
    );
    expect(messages.map(({ line, column }) => [line, column])).toEqual([
      [2, 14],
      [2, 28],
    ]);
  });
});

describe('WGSL', () => {
  test('a release build blanks the calls and nothing else', async () => {
    const { text } = await apply('wgsl', 'fn f() { PRINT("a;)//",\n 1); g(); } // assert(x)', false);
    expect(text).toBe(`fn f() { ${' '.repeat(14)}\n   ; g(); } // assert(x)`);
  });

  test("the program's own function keeps its name", async () => {
    const source = 'fn assert(x: bool) {} fn f() { assert(true); }';
    expect(await apply('wgsl', source)).toEqual({ text: source });
  });
});

test.each(['opencl-c', 'wgsl'])('any jumble of %s gives a result, never an exception', async (language) => {
  const words =
    String.raw`assert( assert_eq( PRINT( PRINT_IF( "%d" "%s" "\x999" " ( ) ) ); , , { } < > array fn f struct alias = @compute
    @builtin( : x 1 void kernel /* */ // #define #if`.split(/\s+/);
  const jumble = fc.array(fc.constantFrom(...words, '\n'), { maxLength: 24, size: 'max' });
  const property = fc.asyncProperty(jumble, fc.boolean(), async (pieces, debug) => {
    expect((await apply(language, `f() { PRINT("a"); ${pieces.join(' ')}`, debug)).text).toBeTypeOf('string');
  });
  await fc.assert(property, { seed: 1, numRuns: 1500 });
});

test.each([
  null,
  { capacity: -1 },
  { failureCapacity: 0 },
  { onPrint: 1 },
  { watch: 3 },
  { watch: [null] },
  { watch: [[1, 2, 3, 4]] },
  { watch: [{ first: 2, last: 1 }] },
  { capcity: 1 },
])('refuses the options %j', (options) => {
  expect(() => assertPrint(options)).toThrow(ArgumentError);
});
