import { expect, test } from 'vitest';
import { compile } from '../../src/compile.js';
import { inKernel, messagesOf } from './helpers.js';

test('choices among samplers cannot multiply calls without limit', () => {
  const each = (write: (i: number) => string) => Array.from({ length: 40 }, (_, i) => write(i)).join(', ');
  const text = `void f(${each((i) => `sampler_t s${i}`)}) {}
    kernel void k(sampler_t a, sampler_t b, long n) { f(${each((i) => `n >> ${i} ? a : b`)}); }`;
  expect(messagesOf(text)).toEqual([expect.stringContaining('more than 4096 combinations of images and samplers')]);
});

test.each([
  ['out[0] = m + m;', "10 error: unknown name 'm'"],
  ['flaot x;', "1 error: unknown type 'flaot'"],
  ['out[0] = 1\nout[1] = 2;', "11 error: expected ';'"],
  ['int a; float a;', "14 error: 'a' is already declared in this scope"],
  ['const int a = 1; a++;', "19 error: '++' cannot change 'a', which is const"],
  ['n + 1 = 2;', "7 error: '=' cannot change a temporary value"],
  ['float4 a; float3 b; a + b;', "23 error: '+' cannot be applied to 'float4' and 'float3'"],
  ['int2 a; a * 0.5f;', "11 error: '*' cannot be applied to 'int2' and 'float'"],
  ['1.0f % 2;', "6 error: '%' cannot be applied to 'float' and 'int'"],
  ['int2 a; float2 b = a;', "20 error: cannot convert 'int2' to 'float2': use convert_float2()"],
  ['float2 a; a.z;', "13 error: 'float2' has no component 'z'"],
  ['float2 a; a.xx = a;', "16 error: '=' cannot change one component twice"],
  ['float2 a; &a.x;', "11 error: cannot take the address of a vector's component"],
  ['(float4)(1, 2);', "1 error: 'float4' needs 4 components, but got 2"],
  ['int2 a; if (a) {}', "13 error: a condition must be a scalar or a pointer, not 'int2': use any() or all()"],
  ['int* p = out;', "10 error: cannot convert 'global int*' to 'int*': they are in different address spaces"],
  ['global float* p = out;', "19 warning: converting 'global int*' to 'global float*' without a cast"],
  ['float2 a = (1, 2);', "13 warning: ',' drops this value. A vector needs its type in front: (float2)(x, y)"],
  ['abs(1.5f);', "1 error: 'abs' takes integers: use fabs() for float"],
  ['sqrtf(2);', "1 error: unknown function 'sqrtf': OpenCL C calls it sqrt()"],
  ['n = out;', "3 error: cannot convert 'global int*' to 'int'"],
  ['int a[n];', '7 error: OpenCL C has no variable-length arrays: a length must be an integer constant'],
  ['int a[1] = {1, 2};', "16 error: too many values for 'int[1]'"],
  ['local int a = 1;', "11 error: 'a' is in local memory, so it cannot have an initializer"],
  ['constant int a = n;', "18 error: the value of 'a' must be constant"],
  ['struct s { int a; } v; v.b;', "26 error: 'struct s' has no member 'b'"],
  ['struct s v;', "10 error: a variable cannot have the incomplete type 'struct s'"],
  ['struct s { int d[0]; }; struct s v, *p; p->d;', "18 error: an array's length must be at least 1, not 0"],
  ['printf("%zu", n);', "8 error: '%z' is not a conversion of OpenCL's printf"],
  ['break;', "1 error: 'break' is not inside a loop or a switch"],
  ['goto end;', "6 error: there is no label 'end' in this function"],
  ['switch (n) { case 1: case 2 - 1:; }', '22 error: this switch already has a case 1'],
  ['switch (n) { case 1 ... 5: case 3:; }', '28 error: this switch already has a case 3'],
  ['switch (n) { case 3: case 1 ... 5:; }', '22 error: this switch already has a case 3'],
  ['switch (n) { case 5 ... 1:; }', '14 warning: this range is empty'],
  ['int a[2] = {[0 ... 2] = 1};', "13 error: cannot initialize element 2 of 'int[2]'"],
  ['const a = 1;', "7 warning: no type is given, so it is 'int'"],
  ['const real a = 1;', "7 error: unknown type 'real'"],
  ['long double a;', "1 error: 'long double' is not supported on this device"],
  ['_Generic(n, float: 1);', "1 error: '_Generic' has no choice for 'int'"],
  ['while (({ break; 1; }));', "11 error: 'break' is not inside a loop or a switch"],
  ['printf(n ? "a" : "b");', '10 error: the format must be a string literal (printf also takes a constant string)'],
  [
    'constant char* f = "a"; printf(f); f++;',
    "32 error: printf needs a text that is known when the program is built, and 'f' may change",
  ],
  ['return 1;', "1 error: 'k' cannot return a value"],
  ['as_int(1L);', "1 error: 'as_int' cannot take 'long': it has 8 bytes, not 4"],
  ['printf("%d", 1.5f);', "14 error: '%d' cannot print 'float'"],
  ['printf("%d %d", 1);', "8 error: the format has no argument for '%d'"],
  ['__sqrt(2.0f);', "1 error: unknown function '__sqrt'"],
  ['09;', "1 error: '09' is not a valid number"],
])('%s', (body, message) => {
  expect(messagesOf(inKernel(body))).toEqual([`2:${message}`]);
});

test.each([
  [inKernel('atom_inc((global long*)out);'), '2:1 error: 64-bit atomics are not supported'],
  [inKernel('asm volatile("exit;");'), '2:1 error: inline assembly is not supported'],
  [inKernel('enqueue_marker(1);'), "2:1 error: 'enqueue_marker' cannot be used: device-side enqueue is not"],
  [
    'kernel void k(write_only image2d_t a) { read_imagef(a, (int2)0); }',
    "1:41 error: no version of 'read_imagef' takes (write_only image2d_t, int2)",
  ],
  [
    'void f(image2d_t a) {} kernel void k(write_only image2d_t a) { f(a); }',
    "1:66 error: cannot convert 'write_only image2d_t' to 'read_only image2d_t'",
  ],
  ['kernel void k(image2d_t a, image2d_t b) { a = b; }', "1:45 error: '=' cannot change 'a'"],
  ['kernel void k(global image2d_t* a) {}', "1:31 error: a pointer's target cannot be an image or a sampler"],
  ['struct s { sampler_t a; };', '1:22 error: a member cannot be an image or a sampler'],
  [
    'kernel void k(image2d_t a) { const void* p = &a; }',
    '1:42 error: an image or a sampler can only be passed to a function',
  ],
  ['kernel void k(int n) { sampler_t s = n; }', '1:34 error: the flags of a sampler must be constant'],
  ['kernel void k() { sampler_t s; }', '1:29 error: an image or a sampler needs its value where it is declared'],
  [
    'kernel void k() { sampler_t s = CLK_ADDRESS_CLAMP | CLK_ADDRESS_MIRRORED_REPEAT; }',
    '1:29 error: this sampler combines address modes',
  ],
  ['kernel void k(read_only image2d_depth_t image) {}', '1:25 error: depth and multisample images'],
  ['int g(int); int f(int n) { return g(n); }\nint g(int n) { return f(n); }', 'recursion: g calls f calls g'],
  ['int f(void); int g() { return f(); }', "1:31 error: 'f' is declared, but never defined"],
  ['void f(int (*g)(int)) {}', '1:16 error: OpenCL C has no function pointers'],
  ['struct s { int a : 3; };', '1:18 error: OpenCL C has no bit-fields'],
  ['int counter;', "1:5 error: 'counter' is outside any function"],
  ['kernel void k(int* p) {}', "1:20 error: a kernel cannot take 'int*'"],
  ['kernel void k(size_t n) {}', "1:22 error: a kernel cannot take 'size_t'"],
  ['#pragma pack(3)', "1:1 error: '#pragma pack' takes"],
])('names the feature in %j', (text, message) => {
  expect(messagesOf(text)).toEqual([expect.stringContaining(message)]);
});

test('reports several errors, in the files that line markers name, and none that follows from another', () => {
  const text = `#line 1 "types.h"
typedef struct { int x[0]; } Point;
#line 5 "main.cl"
#define BAD(x) (x + missing)
kernel void k(global int* out) {
  Point p; p.x = 1;
  out[0] = BAD(1);
  for (;;) out = 1.5f;
}`;
  const places = compile({ text }).messages.map(({ file, line, column }) => `${file}:${line}:${column}`);
  expect(places).toEqual(['types.h:1:24', 'main.cl:8:12', 'main.cl:9:16']);
});

test('any one missing semicolon is one error, on its own line', () => {
  const text = `constant int N = 4;
    typedef struct {
      int a;
      int b;
    } Pair;
    int twice(Pair pair);
    kernel void k(global int* out) {
      Pair pair = {1, 2};
      for (int i = 0; i < N; i++) {
        out[i] = pair.a;
      }
      int n = 0; for (; n < N; n++) out[n]++;
      if (n) for (int i = 0; i < n; i++) out[i]--;
      else n = 2;
      do n--;
      while (n);
      out[0] = n;
    }`;
  expect(messagesOf(text)).toEqual([]);
  for (const { index } of text.matchAll(/;/g)) {
    const before = text.slice(0, index);
    const lines = messagesOf(before + text.slice(index + 1)).map((message) => Number.parseInt(message, 10));
    expect(lines, before).toEqual([before.split('\n').length]);
  }
});

test('goes on after a syntax error', () => {
  const lines = messagesOf(inKernel('n = ;\nfor (n = 0; n <; n++) { n++; }\nif (n) { n n; } else { ) }\nn++;'));
  expect(lines.map((line) => line.split(' ')[0])).toEqual(['2:5', '3:16', '4:10', '4:24']);
});

test('-w, -Werror and unknown options', () => {
  const text = '#pragma OPENCL EXTENSION cl_made_up : enable';
  expect(messagesOf(text)).toEqual(["1:1 warning: this device has no extension 'cl_made_up'"]);
  expect(messagesOf(text, {}, ['-w'])).toEqual([]);
  expect(compile({ text, flags: ['-Werror'] }).module).toBeUndefined();
  expect(messagesOf('', {}, ['-cl-std=CLC++'])).toEqual([expect.stringContaining("option '-cl-std=CLC++'")]);
});
