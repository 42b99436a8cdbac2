import { BuildError } from '@kernelport/core';
import { describe, expect, test } from 'vitest';
import { kernelOf, openWebGpu } from './devices.js';

const context = await openWebGpu();
const narrowing = await openWebGpu({ narrowDoubles: true });
const { localMemoryBytes } = context.primaryDevice.limits;

test.each([
  ['an image', 'kernel void k(\n read_only image2d_msaa_t picture) {}', /image/],
  ['recursion', 'int f(int n) {\n return n ? f(n - 1) : 0; }\nkernel void k(global int* a) { *a = f(*a); }', /recurs/],
  [
    'too much local memory',
    `kernel void k(global char* a) {\n local char big[${localMemoryBytes + 1}]; *a = big[*a]; }`,
    /bytes of local memory/,
  ],
  ['too large a group', '\nkernel __attribute__((reqd_work_group_size(64, 64, 1))) void k() {}', /64 x 64 x 1/],
  [
    'too large a private array',
    'kernel void k(global int* a) {\n int big[16385]; *a = big[*a]; }',
    /'big' is too large/,
  ],
  [
    'too large a table',
    '\nconstant int big[16385] = {1}; kernel void k(global int* a) { *a = big[*a]; }',
    /'big' takes/,
  ],
  [
    'too deep a nest',
    `kernel void k(global int* a) {\n${'while (--*a) {'.repeat(80)}${'}'.repeat(80)} }`,
    /nest too deeply/,
  ],
])('%s fails the build at its line', async (_, source, message) => {
  const error = await kernelOf(context, source).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(BuildError);
  expect(error.diagnostics[0]).toMatchObject({ file: 'test.cl', line: 2, message: expect.stringMatching(message) });
});

test.each([
  ['loops', (inner: string) => `for (int i = 0; i < a[1]; i++) { ${inner} }`],
  ['switches', (inner: string) => `switch (a[1]) { case 1: ${inner} }`],
  ['do loops', (inner: string) => `do { ${inner} } while (a[2]);`],
])('the deepest nest of %s that builds also runs', async (_, wrap) => {
  let body = 'a[0] = 7;';
  let deepest = await kernelOf(context, `kernel void k(global int* a) { ${body} }`);
  for (let depth = 0; depth < 70; depth++) {
    body = wrap(body);
    deepest = await kernelOf(context, `kernel void k(global int* a) { ${body} }`).catch(() => deepest);
  }
  const a = context.createBuffer(Int32Array.of(0, 1, 0));
  deepest.launch([a], { global: 1 });
  expect((await a.read())[0]).toBe(7);
});

test('calls that nest deep statements fail the build at the kernel', async () => {
  const helper = (i: number) => `void f${i + 1}(global int* p) { ${'if (p[1]) '.repeat(50)} f${i}(p); }`;
  const helpers = Array.from({ length: 120 }, (_, i) => helper(i)).join(' ');
  const source = `void f0(global int* p) { *p = 1; } ${helpers}\nkernel void k(global int* a) { f120(a); }`;
  await expect(kernelOf(context, source)).rejects.toThrow(/test.cl:2:.*nest too deeply/);
});

describe('helpers that each call the one before twice', () => {
  const tree = (depth: number) => {
    const helpers = Array.from({ length: depth }, (_, i) => `uint f${i + 1}(uint x) { return f${i}(f${i}(x)); }`);
    const kernel = `kernel void k(global uint* a) { *a = f${depth}(*a); }`;
    return [`\nuint f0(uint x) { return (x ^ x >> 3) * 5 + 1; }`, ...helpers, kernel].join('\n');
  };

  test('run without a warning while they are few', async () => {
    const kernel = await kernelOf(context, tree(5));
    const a = context.createBuffer('uint', 1);
    kernel.launch([a], { global: 1 });
    let expected = 0;
    for (let i = 0; i < 32; i++) expected = (Math.imul(expected ^ (expected >>> 3), 5) + 1) >>> 0;
    expect([...(await a.read())]).toEqual([expected]);
    expect(kernel.program.diagnostics).toEqual([]);
  });

  test('get a warning at the helper with the most copies', async () => {
    expect((await kernelOf(context, tree(12))).program.diagnostics).toMatchObject([
      { severity: 'warning', line: 2, message: expect.stringContaining("4096 copies of 'f0'") },
    ]);
  });

  test('fail the build if they have more branches than SwiftShader survives', async () => {
    const source = tree(12).replace('return (x', 'if (x & 1) x++; return (x');
    await expect(kernelOf(context, source)).rejects.toThrow(/adds 4095 branches .* the limit/);
  });

  test.each([14, 18, 100])('fail the build at depth %i', async (depth) => {
    await expect(kernelOf(context, tree(depth))).rejects.toThrow(/test.cl:2:.*copies of 'f0'; the limit/);
  });
});

test('hundreds of calls of a built-in function get only a warning', async () => {
  const { program } = await kernelOf(context, `kernel void k(global float* a) { ${'*a = sin(*a);'.repeat(400)} }`);
  expect(program.diagnostics).toMatchObject([{ severity: 'warning', message: expect.stringContaining('400 copies') }]);
});

test('large tables of any type are read as small ones are', async () => {
  const numbers = Array.from({ length: 5000 }, (_, i) => i * 3);
  const kernel = await kernelOf(
    context,
    `constant float floats[] = {${numbers}};
    constant uchar bytes[] = {${numbers.map((n) => n % 251)}};
    kernel void k(global int* a, int step) { int i = get_global_id(0); a[i] = floats[i * step] + bytes[i]; }`,
  );
  const a = context.createBuffer('int', 2500);
  kernel.launch([a, 2], { global: 2500 });
  expect([...(await a.read())]).toEqual(numbers.slice(0, 2500).map((n) => 2 * n + (n % 251)));
});

test('buffers that a kernel never uses do not count', async () => {
  const buffers = Array.from({ length: context.primaryDevice.limits.maxBufferArguments + 1 }, (_, i) => `b${i}`);
  const parameters = buffers.map((name) => `global int* ${name}`).join(', ');
  const kernel = await kernelOf(context, `kernel void k(${parameters}) { *b1 = 4; }`);
  const buffer = context.createBuffer('int', 1);
  kernel.launch(
    buffers.map(() => buffer),
    { global: 1 },
  );
  expect([...(await buffer.read())]).toEqual([4]);
});

test('narrowDoubles makes double a float', async () => {
  const kernel = await kernelOf(
    narrowing,
    'kernel void k(global double* a, double b) { *a = sqrt(*a) * b + sizeof b; }',
  );
  const a = narrowing.createBuffer(Float32Array.of(16));
  kernel.launch([a, 0.5], { global: 1 });
  expect([...(await a.read())]).toEqual([6]);
});

test('relaxed powers keep their signs and zeros', async () => {
  const source =
    'kernel void k(global float4* a) { *a = (float4)(pow(a->x, 3), pown(a->y, 5), cbrt(a->z), pow(a->w, 0)); }';
  const a = context.createBuffer(Float32Array.of(-2, 0, -27, 0));
  (await kernelOf(context, source, '-cl-fast-relaxed-math')).launch([a], { global: 1 });
  expect([...(await a.read())]).toEqual([-8, 0, -3, 1].map((value) => expect.closeTo(value, 2)));
});

test('a fence builds with a warning', async () => {
  const kernel = await kernelOf(
    context,
    'kernel void k(global int* a) {\n a[0] = 1; mem_fence(CLK_GLOBAL_MEM_FENCE); a[1] = 2; }',
  );
  expect(kernel.program.diagnostics).toMatchObject([{ severity: 'warning', line: 2 }]);
});
