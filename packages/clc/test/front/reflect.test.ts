import { expect, test } from 'vitest';
import { compile } from '../../src/compile.js';
import { openclC } from '../../src/language.js';

const device = { extensions: ['cl_khr_fp64'], byteOrder: 'little' } as const;
const signaturesOf = (text: string) => openclC.reflect({ text, flags: [] }, device);

test('follows typedefs, structs, enums, macros and attributes', async () => {
  const text = `
#ifdef cl_khr_fp64
typedef double real;
#else
typedef float real;
#endif
enum mode { SIDE = 4 };
typedef struct { char tag; float3 at; ushort ids[SIDE - 1]; } Body;
#define IN(type) const __global type* restrict
__kernel __attribute__((reqd_work_group_size(SIDE * 2, 1, 1)))
void step(IN(real) x, global Body bodies[], constant void* raw, local int* tile, char c, enum mode m, Body one) {}`;
  const [{ name, groupSize, valueBytes, parameters }] = await signaturesOf(text);
  expect([name, groupSize, valueBytes]).toEqual(['step', [8, 1, 1], 64]);
  expect(parameters).toMatchObject([
    { kind: 'buffer', name: 'x', typeName: 'global const real*', element: { name: 'double' }, writable: false },
    {
      kind: 'buffer',
      writable: true,
      element: { name: 'Body', size: 48, fields: [{ offset: 0 }, { offset: 16 }, { offset: 32 }] },
    },
    { kind: 'buffer', writable: false },
    { kind: 'local', typeName: 'local int*' },
    { kind: 'value', offset: 0, size: 1 },
    { kind: 'value', offset: 4, type: { name: 'int' } },
    { kind: 'value', offset: 16, size: 48 },
  ]);
  expect(parameters[2].element).toBeUndefined();
  expect(compile({ text }, { fp64: 'native' }).signatures).toEqual(await signaturesOf(text));
});

test('skips what only the driver understands', async () => {
  const [kernel, ...others] = await signaturesOf(`
vendor_type_t helper(vendor_type_t x) { return x; }
global int counter;
constant sampler_t sampler = CLK_FILTER_NEAREST;
kernel void k(read_only image2d_t image, global size_t* sizes, half h) {
#ifdef __NV_CL_C_VERSION
  asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
#endif
  @ ^{ };
}`);
  expect(others).toEqual([]);
  expect(kernel.parameters.map((parameter) => parameter.kind)).toEqual(['image', 'buffer', 'value']);
  expect(kernel.parameters[1].element).toBeUndefined();
});

test('describes images and samplers, which take no room among the values', async () => {
  const [kernel] = await signaturesOf(`
typedef image3d_t volume;
typedef __write_only image2d_array_t layers;
kernel void k(image1d_buffer_t a, write_only volume b, layers c, global read_write image1d_array_t d,
  const sampler_t s, read_only image2d_depth_t depth, image2d_msaa_t samples, int n) {}`);
  expect(kernel.parameters).toMatchObject([
    { kind: 'image', dimension: '1d', access: 'read', typeName: 'read_only image1d_buffer_t' },
    { kind: 'image', dimension: '3d', access: 'write' },
    { kind: 'image', dimension: '2d-array', access: 'write' },
    { kind: 'image', dimension: '1d-array', access: 'read-write' },
    { kind: 'sampler', typeName: 'sampler_t' },
    { kind: 'unsupported' },
    { kind: 'unsupported' },
    { kind: 'value', offset: 0 },
  ]);
});

test.each([
  ['an unknown type', 'kernel void a(int n) {} kernel void b(vendor_t v) {}'],
  ['a typedef that failed', 'typedef int v4 __attribute__((vector_size(20))); kernel void k(v4 v) {}'],
  ['a length that depends on the address width', 'kernel void k(global struct { char a[sizeof(size_t)]; }* p) {}'],
  ['an unknown #pragma pack', '#pragma pack(push, name, 1)\nstruct s { char a; int b; }; kernel void k(struct s v) {}'],
  ["a driver's macro", '#ifdef __AMD__\ntypedef int t;\n#else\ntypedef float t;\n#endif\nkernel void k(t v) {}'],
  [
    "a driver's macro in a struct",
    'struct __attribute__((packed)) { int a;\n#if __NV_X\nint b;\n#endif\n} typedef t; kernel void k(t v) {}',
  ],
  ["a macro under a driver's macro", 'void f() {\n#ifndef __clang__\n#define T int\n#endif\n} kernel void k(T v) {}'],
  ["the driver's version", '#if __OPENCL_VERSION__ < 200\n#define T int\n#endif\nkernel void k(T v) {}'],
  ["#pragma pack under a driver's macro", '#ifdef __AMD__\n#pragma pack(1)\n#endif\nkernel void k() {}'],
  ["a driver's answer", '#if __has_builtin(x)\n#define T int\n#else\n#define T long\n#endif\nkernel void k(T v) {}'],
  [
    "a macro that follows from a driver's",
    '#ifdef __AMD__\n#define WIDE\n#endif\n#ifdef WIDE\ntypedef long t;\n#else\ntypedef int t;\n#endif\nkernel void k(t v) {}',
  ],
  [
    "such a macro in another's argument",
    '#ifndef __AMD__\n#define T int\n#endif\n#define K(type) kernel void k(type v) {}\nK(T)',
  ],
  ['a word that was skipped', '#ifdef __AMD__\nunsigned\n#endif\nint typedef t; kernel void k(t v) {}'],
  ['a kernel that was skipped', '#ifdef __AMD__\nkernel void a() {}\n#endif\nkernel void k() {}'],
  ['a preprocessor error', '#error no\nkernel void k() {}'],
  ['an unclosed body', 'kernel void k() {'],
])('gives up on %s', async (_, text) => {
  expect(await signaturesOf(text)).toBeUndefined();
});

test.each([
  '#ifdef __OPENCL_VERSION__\ntypedef float real;\n#else\n#error host code\n#endif',
  '#if !defined(__OPENCL_C_VERSION__)\n#define real cl_float\n#else\n#define real float\n#endif',
  '#if __OPENCL_VERSION__ < 120\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\ntypedef float real;',
  ...['builtin', 'attribute', 'feature', 'extension', 'include'].flatMap((what) => [
    `#ifndef __has_${what}\n#define __has_${what}(x) 0\n#endif\ntypedef float real;`,
    `#if !defined(__has_${what})\n#define __has_${what}(x) 0\n#endif\ntypedef float real;`,
  ]),
  '#if __has_attribute(pure)\n#define PURE __attribute__((pure))\n#else\n#define PURE\n#endif\ntypedef float real;\nPURE int f() {}\nPURE',
  '#if __has_builtin(x)\nint f() { return x(); }\n#else\nint f() { return 0; }\n#endif\ntypedef float real;',
  '#ifdef __clang__\n#define HINT restrict\n#else\n#define HINT\n#endif\ntypedef float real, *HINT pointer;',
])('reads past a conditional that cannot change a signature: %j', async (header) => {
  const [{ parameters }] = await signaturesOf(`${header}\nkernel void k(real v) {}`);
  expect(parameters[0].type.name).toBe('float');
});

test('takes names from the definition, and finds a kernel that a macro makes', async () => {
  const text =
    'kernel void a(int n);\nkernel void a(int m) /* ) */ { }\n#define K(name) kernel void name(void) {}\nK(b)';
  expect(await signaturesOf(text)).toMatchObject([
    { name: 'a', parameters: [{ name: 'm' }] },
    { name: 'b', parameters: [] },
  ]);
});

test('defines go in front, and every line keeps its origin', () => {
  const { text, origins } = openclC.define(
    'A\nB',
    new Map([
      ['A', '1'],
      ['B', '(2)'],
    ]),
  );
  expect(text).toBe('#define A 1\n#define B (2)\nA\nB');
  expect(origins).toEqual([0, 0, 1, 2]);
});

test('reads OpenCL C 2.0', async () => {
  const text = `
typedef struct { atomic_uint count; memory_order order; } State;
global int launches = 0;
void scale(generic float* x, read_only pipe float factors) { *x *= work_group_reduce_add(*x); }
__attribute__((intel_reqd_sub_group_size(SIZE))) kernel void k(global State* state, global atomic_float* sum) {}`;
  const [{ parameters }] = await openclC.reflect({ text, flags: ['-cl-std=CL2.0'] }, device);
  expect(parameters).toMatchObject([{ element: { size: 8 } }, { element: { name: 'float' } }]);
});

test('needs no part of the compiler for the values of constants', async () => {
  const text = 'constant float most = HALF_MAX, table[] = {sin(1.0f), printf("")}; kernel void k(global int* p) {}';
  expect(await signaturesOf(text)).toMatchObject([{ name: 'k' }]);
});
