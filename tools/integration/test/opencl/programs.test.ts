import { ArgumentError, BuildError, DisposedError } from '@kernelport/core';
import { describe, expect, test } from 'vitest';
import { buildProxy, COUNT, DRIVERS, kernelOf, open } from './support.js';

describe.each(Object.entries(DRIVERS))('on %s', (_, spec) => {
  test("the driver's signature is used where its own macros decide it", async () => {
    const context = await open(spec);
    const source = `
      #ifdef __clang__
      #define WORD long
      #else
      #define WORD char
      #endif
      typedef struct { int a, b; } Pair;
      kernel void step(global WORD* y, WORD length, Pair pair) { y[0] = length + pair.b; }`;
    const kernel = await kernelOf(context, source, 'step');
    const y = context.createBuffer('long', 1);
    kernel.launch({ y, length: 2n ** 40n, pair: new Uint8Array(Int32Array.of(1, 2).buffer) }, { global: 1 });
    expect(await y.read()).toEqual(BigInt64Array.of(2n ** 40n + 2n));
    expect(() => kernel.launch([context.createBuffer('char', 8), 0, new Uint8Array(8)], { global: 1 })).toThrow(/long/);
  });

  test('helpers may be inline and return structs', async () => {
    const context = await open(spec);
    const source = `
      typedef struct { float3 at; int id; } Hit;
      inline Hit hit(global int* y) { Hit h = { (float3)(y[0]), y[0] + 1 }; return h; }
      Hit twice(global int* y) { Hit h = hit(y); h.id *= 2; return h; }
      kernel void k(global int* y) { y[0] = twice(y).id; }`;
    const y = context.createBuffer(Int32Array.of(3));
    (await kernelOf(context, source, 'k')).launch([y], { global: 1 });
    expect(await y.read()).toEqual(Int32Array.of(8));
  });

  test('a parameter that takes an image refuses a buffer', async () => {
    const context = await open(spec);
    const kernel = await kernelOf(context, 'kernel void k(read_only image2d_t image) {}', 'k');
    expect(() => kernel.launch([context.createBuffer('int', 1)], { global: 1 })).toThrow(ArgumentError);
  });

  test('a program may have no kernel', async () => {
    const context = await open(spec);
    expect((await context.createProgram('').build()).kernelNames).toEqual([]);
  });

  test('handles show the reference count until they are released', async () => {
    const context = await open(spec);
    const kernel = await kernelOf(context, COUNT, 'count');
    const [handle, programHandle] = [kernel.getHandle(), kernel.program.getHandle()];
    expect(handle.referenceCount).toBe(1);
    // The kernel holds its program.
    expect(programHandle.referenceCount).toBe(2);
    expect(new Set([handle, programHandle, context.getHandle()].map(({ address }) => address)).size).toBe(3);
    await context.dispose();
    expect(() => handle.referenceCount).toThrow(DisposedError);
  });
});

test.each(['-x', '-o', '-load', '-cl-std=', '-cl-a\\', '-fplugin=/tmp/x.so', '-w '.repeat(400)])(
  'flags that could break option parsing never reach a driver (%#)',
  async (options) => {
    const building = (await open(DRIVERS.PoCL)).createProgram(COUNT).build({ options });
    await expect(building).rejects.toThrow(BuildError);
    await expect(building).rejects.toThrow(/cannot be passed|exceed 1000 bytes/);
  },
);

test('a program builds and runs where the driver cannot give argument information', async () => {
  const context = await open(DRIVERS.Oclgrind, { library: buildProxy('NO_ARGUMENT_INFO'), cache: false });
  const kernel = await kernelOf(context, `kernel void nothing(void) {}\n${COUNT}`, 'count');
  const y = context.createBuffer('uint', 2);
  kernel.launch({ y: y.subarray(1), step: 4 }, { global: 1 });
  expect(await y.read()).toEqual(Uint32Array.of(0, 4));
});

test('a failure with no line quotes the driver', async () => {
  const program = (await open(DRIVERS.PoCL)).createProgram(COUNT);
  await expect(program.build({ options: '-cl-nonsense' })).rejects.toThrow(/CL_INVALID_BUILD_OPTIONS for -cl-nonsense/);
});
