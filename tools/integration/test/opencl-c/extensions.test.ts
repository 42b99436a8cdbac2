/** What real files use beyond OpenCL C 1.2 means the same as on a native driver. */
import { clc } from '@kernelport/clc';
import { parseFilter } from '@kernelport/device-filter';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { describe, expect, test } from 'vitest';
import { open, openPocl } from '../wasm/devices.js';

const EXPECTED = {
  implicit_int: [48, 7],
  ranges: [-1, 7, 11, 11, 7, 1, 1, 1, 9, 9, 2, 94140, 68770],
  omitted_operand: [2, 3, 4, 6, 3, 12],
  vector_attributes: [321, 8, 16, 48],
  layouts: [6, 9, 8, 2, 21, 16, 8, 8848, 8],
  expressions: [6, 221, 10, 69, 0x1000200, 2 ** 31 - 13, 3],
};

let printed = '';
const onPrintf = (text: string) => {
  printed += text;
};
const contexts = {
  pocl: await openPocl(),
  wasm: await open([wasm({ onPrintf })]),
  webgpu: await open([webgpu(), clc({ onPrintf })]),
};

describe.each(Object.entries(contexts))('on %s', async (_, context) => {
  const program = await (await context.loadProgram(new URL('extensions.cl', import.meta.url))).build();

  test.each(Object.entries(EXPECTED))('%s', async (kernel, expected) => {
    const out = context.createBuffer('int', expected.length);
    const counting = context.createBuffer(Int32Array.from({ length: 16 }, (_, index) => index));
    program.createKernel(kernel).launchTask([out, counting]);
    expect([...(await out.read())]).toEqual(expected);
  });

  test("a typedef behind tests of the compiler's features takes a plain number", async () => {
    const source = `#ifndef __has_builtin
      #define __has_builtin(x) 0
      #endif
      #if __has_builtin(__builtin_assume)
      #define ASSUME(x) __builtin_assume(x)
      #else
      #define ASSUME(x)
      #endif
      typedef float real;
      kernel void k(global real* out, real a) { ASSUME(a > 0); *out = a; }`;
    const out = context.createBuffer('float', 1);
    (await context.createProgram(source).build()).createKernel('k').launchTask([out, 2.5]);
    expect([...(await out.read())]).toEqual([2.5]);
  });
});

test.each(['wasm', 'webgpu'])('printf takes constant strings on %s', async (name) => {
  const source = `constant char FORMAT[] = "%s=%d é|";
    constant char* constant NAMES[] = {"zero", "one"};
    constant struct { int n; char text[8]; } RECORD = {1, "<%d>"};
    kernel void k(int n) {
      constant char own[16] = {'%', 'x', '|'};
      constant char* pointer = FORMAT + 3;
      printf(FORMAT, NAMES[1], n);
      printf(own, n);
      printf(pointer, -n);
      printf(RECORD.text, n);
    }`;
  printed = '';
  await (await contexts[name].createProgram(source).build()).createKernel('k').launchTask([26]).wait();
  expect(printed).toBe('one=26 é|1a|-26 é|<26>');
});

describe('-cl-fp32-correctly-rounded-divide-sqrt', () => {
  const options = '-cl-fp32-correctly-rounded-divide-sqrt';
  const source = `float2 divide(float2 a, float2 b) { a /= b; return a; }
    kernel void k(global float2* a, global float2* b) {
      size_t i = get_global_id(0);
      a[i] = divide(a[i], b[i]);
      b[i] = (float2)(sqrt(b[i].x), sqrt(b[i]).y);
    }`;
  const special = [0, -0, 1, -3, 2 ** -149, 3 * 2 ** -149, 2 ** -126, 2, 2 ** 128 - 2 ** 104, Infinity, -Infinity, NaN];

  function operands(length: number): Float32Array[] {
    let state = 1;
    const nextBits = () => {
      state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x297a2d39;
      return state;
    };
    const [a, b] = [0, 1].map(() => new Float32Array(Uint32Array.from({ length }, nextBits).buffer));
    a.set(special.flatMap((value) => special.map(() => value)));
    b.set(special.flatMap(() => special));
    return [a, b];
  }

  test.each(Object.entries(contexts))('gives the nearest float on %s', async (_, context) => {
    const [a, b] = operands(1 << 16);
    const buffers = [a, b].map((values) => context.createBuffer('float2', values));
    const program = await context.createProgram(source).build({ options });
    program.createKernel('k').launch(buffers, { global: a.length / 2 });
    const [quotients, roots] = await Promise.all(buffers.map((buffer) => buffer.read()));
    expect(a.findIndex((x, i) => !Object.is(quotients[i], Math.fround(x / b[i])))).toBe(-1);
    expect(b.findIndex((x, i) => !Object.is(roots[i], Math.fround(Math.sqrt(x))))).toBe(-1);
  });

  test('is accepted by Oclgrind', async () => {
    const context = await open([opencl()], { filter: parseFilter('name=oclgrind') });
    expect((await context.createProgram(source).build({ options })).kernelNames).toEqual(['k']);
  });
});
