/** What a kernel file's module holds, and what loading it does. */
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ComputeContext, PluginRegistry, unpack } from '@kernelport/core';
import { gles } from '@kernelport/gles';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { describe, expect, onTestFinished, test } from 'vitest';
import { importKernels, project } from './support.js';

async function open(plugin = wasm()): Promise<ComputeContext> {
  const context = await new PluginRegistry([plugin]).createContext();
  onTestFinished(() => context.dispose());
  return context;
}

/** What a kernel with one parameter puts in a buffer of one `int`. */
async function resultOf(context: ComputeContext, module, options = {}): Promise<number> {
  const [kernel] = Object.values(await context.load(module, options));
  const out = context.createBuffer('int', 1);
  kernel.launchTask([out]);
  return (await out.read())[0];
}

test('a module is plain data with all its includes, wherever they were', async () => {
  const folder = project({
    'src/k.cl': `\uFEFF#include "parts/a.h"\r\n#include <b.h>\r\n#include "../src/c.h"\r\n#include <given.h>\r
      #ifdef __APPLE__\n#include <OpenCL/opencl.h>\n#endif
      // \`\${text}\` </script> \u2028
      kernel void k(global int* out) { *out = A + B + C + D + E + GIVEN + FLAG; }`,
    'src/parts/a.h': '#pragma once\n#include "d.h"\n#define A 1',
    'src/parts/d.h': '#include "a.h"\n#define D 10',
    'src/d.h': '#error this is the wrong d.h',
    'src/c.h': '#include <e.h>\n#define C 100',
    'lib/b.h': '#define B 1000',
    'more lib/e.h': '#define E 10000',
  });
  const { default: module } = await importKernels(folder, 'src/k.cl', {
    includePaths: [join(folder, 'lib')],
    options: `-I "${join(folder, 'more lib')}" -D FLAG=100000`,
    headers: { 'given.h': '#define GIVEN 1000000' },
  });
  for (const name of ['src', 'lib', 'more lib']) rmSync(join(folder, name), { recursive: true });
  expect(JSON.stringify(module)).not.toContain(folder);
  const context = await open();
  expect(await resultOf(context, JSON.parse(JSON.stringify(module)))).toBe(1111111);
  expect(await resultOf(context, module, { defines: { FLAG: 0 }, headers: { 'given.h': '#define GIVEN 0' } })).toBe(
    11111,
  );
});

test('a module has the files that it includes by an absolute path, or only asks about', async () => {
  const folder = project({
    'lib/a.h': '#pragma once\n#include "b.h"\nconstant int a = B;',
    'lib/b.h': '#define B 41',
    'flag.h': '',
  });
  const source = `#include "${join(folder, 'lib/a.h')}"\n#include "lib/a.h"
    #if __has_include("flag.h")
    kernel void k(global int* out) { *out = a + 1; }
    #endif`;
  writeFileSync(join(folder, 'k.cl'), source);
  const { default: module } = await importKernels(folder, 'k.cl');
  for (const name of ['lib', 'flag.h']) rmSync(join(folder, name), { recursive: true });
  expect(await resultOf(await open(), module)).toBe(42);
});

test.each([
  [
    'k.wgsl',
    webgpu,
    '#include "a.inc"\n@group(0) @binding(0) var<storage, read_write> out: array<i32>;\n' +
      '@compute @workgroup_size(1) fn main() { out[0] = a * N; }',
    'const a = 7;',
  ],
  [
    'k.comp',
    gles,
    '#include "a.inc"\nlayout(local_size_x = 1) in; layout(std430, binding = 0) buffer Out { int values[]; };\n' +
      'void main() { values[0] = a * N; }',
    'const int a = 7;',
  ],
])('%s runs, and its mistakes are shown at their lines', async (name, plugin, source, header) => {
  const { default: module } = await importKernels(project({ [name]: source, 'a.inc': header }), name);
  expect(await resultOf(await open(plugin()), module, { defines: { N: 6 } })).toBe(42);
  const faulty = project({ [name]: source, 'a.inc': `\n${header.replace('7', 'seven')}` });
  await expect(importKernels(faulty, name)).rejects.toMatchObject({
    errors: [{ text: expect.stringContaining('seven'), location: { file: expect.stringMatching(/a\.inc$/), line: 2 } }],
  });
});

test('a shader is not refused for a feature that only this machine lacks', async () => {
  const source = 'enable chromium_experimental_subgroup_matrix;\n@compute @workgroup_size(1) fn main() {}';
  expect((await importKernels(project({ 'k.wgsl': source }), 'k.wgsl')).default.kernelNames).toEqual(['main']);
});

test("check: false takes a body that only the user's driver compiles", async () => {
  const folder = project({ 'k.cl': 'kernel void k(global int* out) { *out = acme_lane_id(); }' });
  await expect(importKernels(folder, 'k.cl')).rejects.toThrow(/acme_lane_id/);
  expect((await importKernels(folder, 'k.cl', { check: false })).default.kernelNames).toEqual(['k']);
});

test.each([
  ['k.cl', 'kernel void k(global int* x) { assert_ge(*x, 0); PRINT("%d", *x); }'],
  ['k.wgsl', '@compute @workgroup_size(1) fn k(@builtin(local_invocation_index) i: u32) { assert(i == 0); }'],
])('%s may use assertions', async (name, source) => {
  expect((await importKernels(project({ [name]: source }), name)).default.kernelNames).toEqual(['k']);
});

test('structs are exported by the names that parameters give them', async () => {
  const source = `struct Inner { ulong id; };
    typedef struct node_s { float3 at; struct Inner inner; } Node;
    typedef struct { int a; } class;
    kernel void k(global const Node* restrict from, global Node* to, class step) { *to = *from; to->inner.id += step.a; }`;
  const { default: module, Node, ...others } = await importKernels(project({ 'k.cl': source }), 'k.cl');
  expect(Object.keys(others).sort()).toEqual(['Inner', 'class_', 'warnings']);
  const context = await open(wasm({ byteOrder: 'big' }));
  const to = context.createBuffer(Node, 1);
  const from = context.createBuffer(Node, [{ at: [1, 2, 3], inner: { id: 2n ** 60n } }]);
  (await context.load(module)).k.launchTask({ from, to, step: { a: 1 } });
  expect(unpack(Node, await to.read())).toEqual([{ at: [1, 2, 3], inner: { id: 2n ** 60n + 1n } }]);
});

test("a shader exports a buffer's elements by their own name, and not by that of the struct around them", async () => {
  const source = `struct Body { at: vec2f } struct Bodies { items: array<Body> }
    @group(0) @binding(0) var<storage, read_write> bodies: Bodies;
    @compute @workgroup_size(1) fn main() { bodies.items[0].at.x = 1; }`;
  const { Body, Bodies } = await importKernels(project({ 'k.wgsl': source }), 'k.wgsl', { check: false });
  expect([Body?.size, Bodies]).toEqual([8, undefined]);
});

test('kernels and structs may have the names that JavaScript treats specially', async () => {
  const source = `typedef struct { int __proto__; } then;
    kernel void __proto__(global then* out) {}
    kernel void constructor(void) {}
    kernel void delete(void) {}`;
  const { default: module, then } = await importKernels(project({ 'k.cl': source }), 'k.cl');
  expect(then.fields[0].name).toBe('__proto__');
  const context = await open();
  expect(Object.keys(await context.load(module))).toEqual(['__proto__', 'constructor', 'delete']);
});

test('a struct whose layout depends on the device is not exported', async () => {
  const source = `typedef struct { size_t n; } Wide; typedef struct { int n; } Plain;
    kernel void k(global Wide* wide, global Plain* plain) {}`;
  const { Wide, Plain } = await importKernels(project({ 'k.cl': source }), 'k.cl');
  expect([Wide, Plain?.size]).toEqual([undefined, 4]);
});

describe('defines that only load gives', () => {
  test.each([
    ['a value', 'kernel void k(global int* out) { int a[N]; a[0] = N; *out = a[0]; }', { N: 42 }],
    ['a type', 'kernel void k(global int* out) { T a = 85; *out = a % N; }', { T: 'short', N: 43 }],
    ['a size', 'kernel void k(global int* out) { int a[N / 32 - 1]; *out = a[0] = 42; }', { N: 128 }],
    ['a demand', '#ifndef n\n#error define n\n#endif\nkernel void k(global int* out) { *out = n; }', { n: 42 }],
  ])('%s is a warning, and not a mistake', async (_, source, defines) => {
    const { default: module, warnings } = await importKernels(project({ 'k.cl': source }), 'k.cl');
    for (const name of Object.keys(defines)) expect(warnings.join()).toContain(`${name} is not defined`);
    const context = await open();
    expect(await resultOf(context, module, { defines })).toBe(42);
    await expect(context.load(module)).rejects.toThrow(/k\.cl:\d/);
  });

  test('hide no other mistake', async () => {
    const folder = project({ 'k.cl': 'kernel void k(global T* out) {\n  *out = N + oops; }' });
    await expect(importKernels(folder, 'k.cl')).rejects.toThrow(/k\.cl:2:14: .*oops/);
  });

  test('keep a struct that depends on them from being exported', async () => {
    const source = `typedef struct { int a[N]; } Row; typedef struct { int a; } Cell;
      kernel void k(global Row* rows, global Cell* cells) {}`;
    const exported = await importKernels(project({ 'k.cl': source }), 'k.cl');
    expect([exported.Row, exported.Cell?.size]).toEqual([undefined, 4]);
  });

  test('give an error, not wrong data, if they change an exported struct or drop a kernel', async () => {
    const source = `#ifndef N\n#define N 2\n#endif
      typedef struct { int a[N]; } Row;
      kernel void k(global Row* rows) {}\n#if N == 2\nkernel void pair(void) {}\n#endif`;
    const { default: module, Row } = await importKernels(project({ 'k.cl': source }), 'k.cl');
    const context = await open();
    const kernels = await context.load(module, { defines: { N: 4 } });
    expect(() => kernels.k.launchTask([context.createBuffer(Row, 2)])).toThrow(/int\[2\], not int\[4\].*defines/);
    expect(() => kernels.pair).toThrow(/no kernel "pair"/);
    kernels[Symbol.dispose]();
    expect(kernels.k.disposed).toBe(true);
  });
});

test.each(['k.cl', { default: {} }, undefined])('load refuses %j', async (module) => {
  await expect((await open()).load(module)).rejects.toThrow(/load takes the default export of a kernel module/);
});

test.each([{ define: {} }, { check: 'no' }, { defines: 5 }])('the plugin refuses the options %j', async (options) => {
  const folder = project({ 'k.cl': 'kernel void k(void) {}' });
  await expect(importKernels(folder, 'k.cl', options)).rejects.toThrow(Object.keys(options)[0]);
});
