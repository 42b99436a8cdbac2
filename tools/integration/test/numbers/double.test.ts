/** `double` in software, on WebGPU. */
import { reduce, scan } from '@kernelport/algorithms';
import { assertPrint } from '@kernelport/assert-print';
import { clc } from '@kernelport/clc';
import { type ComputeContext, local, PluginRegistry, structOf } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { describe, expect, test } from 'vitest';
import { closeAfterTests, kernelOf, openWebGpu } from '../clc/devices.js';
import { doubleMismatches, doubleOperands, evaluate } from './arithmetic.mjs';

let printed = '';
const context = await openWebGpu({ onPrintf: (text) => (printed += text) });
const builtIn = closeAfterTests(await new PluginRegistry([wasm()]).createContext());

/** What the source's kernel of this name leaves in a buffer of four elements. */
async function resultOf(on: ComputeContext, source: string, type: 'int' | 'double', name = 'k', options = '') {
  const program = await on.createProgram(source).build({ options });
  const out = on.createBuffer(type, 4);
  program.createKernel(name).launch([out], { global: 1 });
  return [...(await out.read())];
}

test('a million operands give the bits that JavaScript gives, subnormals included', async () => {
  const [x, y] = doubleOperands(2 ** 12, 1);
  const isSubnormal = (value: number) => value !== 0 && Math.abs(value) < 2 ** -1022;
  for (const results of [x, x.map((value, i) => value * y[i]), x.map((value, i) => value / y[i])]) {
    expect(results.filter(isSubnormal).length).toBeGreaterThan(50);
  }
  expect(await doubleMismatches(context, 2 ** 20)).toEqual([]);
});

// The built-in device's results are held to OpenCL's bounds by ../builtins, and come from the same text.
test.each([
  ['fmod(x, y)', 'fmin(x, y)', 'ldexp(x, as_int2(y).lo >> 20)'],
  ['exp(y)', 'log(x)', 'sin(x)'],
  ['pow((double4)(x, y, 2, 0.3), (double4)(y, 0.7, x, y)).y', '(sqrt((double8)(x)) * y + x).s6'],
  ['convert_float_rtp(x)', 'convert_double_rtz(as_long(x))', 'convert_long_sat_rte(y)', 'convert_uchar_sat(y)'],
])('built-ins such as %s give the bits that the built-in device gives', async (...expressions) => {
  const inputs = doubleOperands(2 ** 12, 2);
  for (let i = 0; i < inputs[0].length; i += 2) inputs[1][i] = (i - 2000) / 7;
  const [got, wanted] = await Promise.all([context, builtIn].map((on) => evaluate(on, 'double', inputs, expressions)));
  expect(got.findIndex((value, i) => !Object.is(value, wanted[i]))).toBe(-1);
});

test('doubles go through structs, unions, vectors, tables, local memory and arguments', async () => {
  const kernel = await kernelOf(
    context,
    `typedef struct Link { char tag; double3 place; struct Link* next; } Link;
    typedef struct { int count; double weight; } Item;
    constant double table[] = {0.1, 1e-310, M_PI};
    kernel void k(global double* out, global const Item* items, local double* shared, double2 pair, Item item) {
      size_t i = get_local_id(0);
      shared[i] = items[i].weight * table[i];
      barrier(CLK_LOCAL_MEM_FENCE);
      Link last = {1, vload3(0, shared), 0}, first = {0, pair.xyx, &last};
      union { double value; uint words[2]; } sum = {first.next->place[i] + first.place.y + item.weight};
      sum.words[1] ^= 0x80000000;
      out[i] = sum.value;
    }`,
  );
  const Item = structOf({ count: 'int', weight: 'double' });
  const weights = [3, 1e300, 1 / 3];
  const items = context.createBuffer(
    Item,
    weights.map((weight) => ({ count: 0, weight })),
  );
  const out = context.createBuffer('double', 3);
  const args = { out, items, shared: local(24), pair: [0, 1e-9], item: { count: 1, weight: 2 ** -40 } };
  kernel.launch(args, { global: 3, local: 3 });
  expect([...(await out.read())]).toEqual([0.1, 1e-310, Math.PI].map((x, i) => -(weights[i] * x + 1e-9 + 2 ** -40)));
});

test('printf shows every digit', async () => {
  const kernel = await kernelOf(
    context,
    'kernel void k(double x) { printf("%.17g %v2lf %ld", x, (double2)(-x), 7L); }',
  );
  kernel.launch([0.1], { global: 1 });
  await context.finish();
  expect(printed).toBe('0.10000000000000001 -0.100000,-0.100000 7');
});

describe('what a program is told', () => {
  const PROBE = `kernel void k(global int* out) {
    #ifdef cl_khr_fp64
      out[0] = 1;
    #endif
    out[1] = sizeof(0.1);
  }`;
  const NAMING = 'kernel void named(global double* out) { double x = 0.1; out[0] = x; out[1] = sizeof(0.1); }';

  test('a kernel that does not name double has float literals, whatever else is in its file', async () => {
    const source = `#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n${PROBE}\n${NAMING}`;
    expect(await resultOf(context, source, 'int', 'k', '-Werror')).toEqual([0, 4, 0, 0]);
    expect(await resultOf(context, source, 'double', 'named')).toEqual([0.1, 8, 0, 0]);
  });

  test('a kernel has double literals if it reaches the type by any way', async () => {
    const source = `typedef double real;
      typedef struct { double x; } Box;
      constant double third = 1.0 / 3;
      float narrow(double x) { return x; }
      int __attribute__((overloadable)) size(int x) { return 1; }
      int __attribute__((overloadable)) size(double x) { return 8; }
      kernel void by_overload(global int* out) { *out = size(0.5f); }
      kernel void plain(global int* out) { *out = 2 * sizeof(0.1); }
      kernel void by_typedef(global int* out) { real x; *out = sizeof(0.1); }
      kernel void by_struct(global int* out) { Box x; *out = sizeof(0.1); }
      kernel void by_constant(global int* out) { *out = sizeof(0.1) + third; }
      kernel void by_helper(global int* out) { *out = narrow(sizeof(0.1)); }
      kernel void by_function(global int* out) { *out = convert_double_rtz(sizeof(0.1)); }`;
    for (const [, name] of source.matchAll(/void (\w+)/g)) {
      expect((await resultOf(context, source, 'int', name))[0], name).toBe(8);
    }
  });

  test('the option fp64 defines cl_khr_fp64, and makes every literal a double', async () => {
    const told = await new PluginRegistry([webgpu(), clc({ fp64: true })]).createContext();
    expect(await resultOf(told, PROBE, 'int').finally(() => told.dispose())).toEqual([1, 8, 0, 0]);
  });

  test('a program that refuses to build without the extension gets it', async () => {
    const source = `#ifndef cl_khr_fp64\n#error needs doubles\n#endif\n${NAMING}`;
    expect(await resultOf(context, source, 'double', 'named')).toEqual([0.1, 8, 0, 0]);
    await expect(context.createProgram(`${source}\n#error always`).build()).rejects.toThrow('always');
  });
});

test('reduce and scan add doubles', async () => {
  const values = Float64Array.from({ length: 1000 }, (_, i) => 2 ** 40 + i / 4);
  const buffer = context.createBuffer(values);
  const sum = values.reduce((total, value) => total + value);
  expect(await reduce(buffer)).toBe(sum);
  expect((await (await scan(buffer)).read()).at(-1)).toBe(sum);
});

test('reduce refuses doubles where the kernels have them narrowed', async () => {
  const narrowing = await new PluginRegistry([webgpu(), clc({ narrowDoubles: true })]).createContext();
  const result = reduce(narrowing.createBuffer('double', 8)).finally(() => narrowing.dispose());
  await expect(result).rejects.toThrow('takes a buffer of float; got a buffer of double');
});

test.each([
  [{}, 'double', '0.10000000000000001'],
  [{ narrowDoubles: true }, 'float', '0.10000000149011612'],
])('a debug build with %j shows a double as the kernel has it', async (options, type, shown) => {
  const debugged = await new PluginRegistry([webgpu(), clc(options), assertPrint()]).createContext();
  const source = `#ifndef cl_khr_fp64\n#error needs doubles\n#endif
    kernel void k(global double* p) { assert_lt(*p, 1); assert_msg(*p > 1, "it is %.17g", *p); }`;
  const kernel = (await debugged.createProgram(source).build({ debug: true })).createKernel('k');
  const buffer = debugged.createBuffer(type, [0.1]);
  kernel.launch([buffer], { global: 1 });
  await expect(buffer.read().finally(() => debugged.dispose())).rejects.toThrow(`it is ${shown}`);
});
