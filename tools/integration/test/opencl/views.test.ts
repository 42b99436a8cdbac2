import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DRIVERS, kernelOf, open } from './support.js';

/** Each item reads what the one before it wrote, so a copy in place of true aliasing gives another result. */
const BODY = '{ for (uint i = 0; i < n; i++) to[i] = from[i] + 1; }';
const PLAIN = `kernel void chain(global int* to, global const int* from, uint n) ${BODY}`;

const SPELLINGS = {
  'const pointers and local variables': `
    kernel __attribute__((reqd_work_group_size(1, 1, 1))) void chain(global int* const to, const global int* const from, uint n) {
      local int shared[2];
      for (uint i = 0; i < n; i++) { shared[i % 2] = from[i]; barrier(CLK_LOCAL_MEM_FENCE); to[i] = shared[i % 2] + 1; }
    }`,
  'a prototype and a caller': `
    kernel void chain(global int*, global const int*, uint);
    kernel void outer(global int* y) { chain(y, y, 1); }
    ${PLAIN}`,
  'a macro that writes the kernel': `
    #define MAKE(name, T) kernel void name(global T* to, global const T* from, uint n) ${BODY}
    MAKE(chain, int)`,
  "a choice by the driver's macros": `
    #ifdef __clang__
    ${PLAIN}
    #else
    kernel void chain(global int* to, global const int* from, uint n) {}
    #endif`,
};

async function expectChain(context, kernel, to: number, from: number, n: number) {
  const host = Int32Array.from({ length: 200 }, (_, i) => 1000 * i);
  const buffer = context.createBuffer(host);
  kernel.launch([buffer.subarray(to, to + n), buffer.subarray(from, from + n), n], { global: 1 });
  for (let i = 0; i < n; i++) host[to + i] = host[from + i] + 1;
  expect(await buffer.read()).toEqual(host);
  buffer.dispose();
}

describe.each(Object.entries(DRIVERS))('on %s', (_, spec) => {
  test('any two views alias as they do on the host', async () => {
    const context = await open(spec);
    const kernel = await kernelOf(context, PLAIN, 'chain');
    const start = fc.oneof(fc.nat(100), fc.constantFrom(0, 32, 64, 96));
    await fc.assert(
      fc.asyncProperty(start, start, fc.nat(100), (to, from, n) => expectChain(context, kernel, to, from, n)),
      { seed: 1, numRuns: 150 },
    );
  });

  test.each(Object.entries(SPELLINGS))('views alias in a kernel with %s', async (_, source) => {
    const context = await open(spec);
    await expectChain(context, await kernelOf(context, source, 'chain'), 2, 1, 50);
  });

  test('a view that is misaligned for its vectors is copied', async () => {
    const context = await open(spec);
    const kernel = await kernelOf(context, 'kernel void k(global int4* y, constant int* x) { *y += *x; }', 'k');
    const y = context.createBuffer(Int32Array.of(0, 1, 2, 3, 4, 5));
    kernel.launch([y.subarray(1, 5), context.createBuffer(Int32Array.of(0, 10)).subarray(1)], { global: 1 });
    expect(await y.read()).toEqual(Int32Array.of(0, 11, 12, 13, 14, 5));
  });

  test('a program from a binary takes separate views, and refuses unaligned ones that overlap', async () => {
    const context = await open(spec);
    const binaries = await (await context.createProgram(PLAIN).build()).getBinaries();
    const kernel = (await context.createProgramFromBinaries(binaries).build()).createKernel('chain');
    await expectChain(context, kernel, 3, 101, 50);
    await expectChain(context, kernel, 32, 0, 100);
    await expect(expectChain(context, kernel, 2, 1, 50)).rejects.toThrow(/overlap/);
  });

  test('a buffer may have more aligned views than are kept', async () => {
    const context = await open(spec);
    const kernel = await kernelOf(context, PLAIN, 'chain');
    const buffer = context.createBuffer('int', 32 * 601);
    const cell = (index: number) => buffer.subarray(32 * index, 32 * index + 1);
    for (let index = 0; index < 600; index++) kernel.launch([cell(index + 1), cell(index), 1], { global: 1 });
    expect(await cell(600).read()).toEqual(Int32Array.of(600));
  });
});
