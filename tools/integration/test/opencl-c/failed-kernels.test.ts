/** What a device cannot run fails only the kernels that reach it. */
import { inspect } from 'node:util';
import { clc } from '@kernelport/clc';
import { BuildError, type ComputeContext, type Kernel } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { describe, expect, test } from 'vitest';
import { open } from '../wasm/devices.js';

const GOOD = 'kernel void good(global int* out) { *out = 7; }';
const ODD_VECTOR = 'typedef int odd __attribute__((ext_vector_type(5)));';

const contexts = { webgpu: await open([webgpu(), clc()]), wasm: await open([wasm()]) };

function build(context: ComputeContext, ...lines: string[]) {
  return context.createProgram(lines.join('\n'), { name: 'file.cl' }).build();
}

async function resultOf(kernel: Kernel): Promise<number> {
  const out = kernel.context.createBuffer('int', 1);
  kernel.launchTask([out]);
  return (await out.read())[0];
}

/** The program's first line is at fault, and its kernel `bad` reaches that. */
async function expectOnlyBadFails(context: ComputeContext, source: string, message: RegExp): Promise<void> {
  const program = await build(context, source, GOOD);
  expect(await resultOf(program.createKernel('good'))).toBe(7);
  const diagnostic = { file: 'file.cl', line: 1, message: expect.stringMatching(message) };
  expect(program.diagnostics).toMatchObject([{ ...diagnostic, severity: 'warning' }]);
  const failure = { name: 'BuildError', diagnostics: [{ ...diagnostic, severity: 'error' }] };
  await expect((async () => program.createKernel('bad'))()).rejects.toMatchObject(failure);
  await expect(build(context, source)).rejects.toMatchObject(failure);
}

describe.each(Object.entries(contexts))('on %s', (_, context) => {
  test.each([
    ['assembly', 'kernel void bad(global int* p) { asm volatile("nop" : "=r"(*p)); }', /assembly/],
    ['a helper', 'void f() { asm("nop"); }\nvoid g() { f(); }\nkernel void bad() { g(); }', /assembly/],
    ['a helper that is defined later', 'void f(); kernel void bad() { f(); } void f() { asm("nop"); }', /assembly/],
    ['a parameter', `${ODD_VECTOR}\nkernel void bad(odd v);\nkernel void bad(odd v) {}`, /ext_vector_type/],
    ["a helper's result", `${ODD_VECTOR}\nodd f() { odd v; return v; }\nkernel void bad() { f(); }`, /ext_vector_type/],
    ['a constant', `${ODD_VECTOR}\nconstant odd v = 1;\nkernel void bad(global int* p) { *p = v.x; }`, /ext_vector/],
    ['a member', `${ODD_VECTOR}\nstruct s { odd v; };\nkernel void bad(global struct s* p) { *p = *p; }`, /ext_vector/],
    [
      "a constant's value",
      `${ODD_VECTOR}\nconstant int n = sizeof(odd);\nkernel void bad(global int* p) { *p = n; }`,
      /ext_vector/,
    ],
    ['a pointer to a pointer', 'kernel void bad(global int* global* p) { **p = 1; }', /pointer to a pointer/],
    [
      'long double',
      'int f() { long double x = 1; return x; }\nkernel void bad(global int* p) { *p = f(); }',
      /long double/,
    ],
    ['a block', 'kernel void bad() { int (^twice)(int) = ^int(int n) { return 2 * n; }; twice(1); }', /blocks/],
    ['a complex number', 'float _Complex f();\nkernel void bad() { f(); }', /_Complex/],
    ['an array past the limit', 'kernel void bad() { int huge[1 << 29]; }', /the limit is/],
  ])('%s fails only its kernel', (_, source, message) => expectOnlyBadFails(context, source, message));

  test('what no kernel reaches does no harm', async () => {
    const program = await build(
      context,
      ODD_VECTOR,
      'typedef struct { odd v; } Holder;',
      'int unused(Holder h) { odd v = h.v; return v.x; }',
      '__attribute__((overloadable)) int pick(odd v) { return v.x; }',
      '__attribute__((overloadable)) int pick(int n) { return n; }',
      'kernel void good(global int* out) { *out = pick(7); }',
    );
    expect(program.diagnostics).toEqual([]);
    expect(await resultOf(program.createKernel('good'))).toBe(7);
  });

  test('a mistake still fails the build, wherever it is', async () => {
    const building = build(context, 'int unused() { asm("nop");', 'return missing; }', GOOD);
    await expect(building).rejects.toMatchObject({
      diagnostics: [{ line: 1 }, { line: 2, message: "unknown name 'missing'" }],
    });
  });

  test('a failed kernel keeps its place, and throws when it is used', async () => {
    const failing = (name: string) => `kernel void ${name}() { asm("nop"); }`;
    const program = await build(context, failing('first'), GOOD, failing('last'));
    expect(program.kernelNames).toEqual(['first', 'good', 'last']);
    const [first, good, last] = program.createAllKernels();
    expect(() => first.launchTask([])).toThrow(/Kernel first failed to build.*\nfile.cl:1:23: error: inline assembly/);
    expect(() => last.getWorkGroupInfo()).toThrow(BuildError);
    expect(inspect(last)).toContain('last');
    expect(await resultOf(good)).toBe(7);
  });
});

test.each([
  ['local memory', 'kernel void bad(global int* p) { local int a[1 << 20]; a[*p] = 1; *p = a[1]; }', /local memory/],
  ['a group size', '__attribute__((reqd_work_group_size(4096, 1, 1))) kernel void bad() {}', /work-group size/],
  ['a private array', 'kernel void bad(global int* p) { int a[1 << 16]; a[*p] = 1; *p = a[p[1]]; }', /too large/],
])("%s past WebGPU's limit fails only its kernel", (_, source, message) =>
  expectOnlyBadFails(contexts.webgpu, source, message),
);

test('a kernel runs on those devices of its context that can run it', async () => {
  const context = await open([webgpu(), wasm(), clc()], { filter: (devices) => devices });
  const source = 'kernel void wide(global int* p) { int a[1 << 16]; a[*p] = 7; *p = a[*p]; }';
  const wide = (await build(context, source, GOOD)).createKernel('wide');
  expect(await resultOf(wide)).toBe(7);
  const device = context.devices.find(({ backend }) => backend === 'webgpu');
  expect(() => wide.launchTask([context.createBuffer('int', 1)], { device })).toThrow(/too large/);
});
