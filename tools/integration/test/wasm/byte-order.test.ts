/** A big-endian device, in one context beside a little-endian one. */
import { assertPrint } from '@kernelport/assert-print';
import { NoDeviceError, PluginRegistry, structOf } from '@kernelport/core';
import { all, byByteOrder, multi, parseFilter } from '@kernelport/device-filter';
import { wasm } from '@kernelport/wasm';
import { describe, expect, test } from 'vitest';
import { kernelOf, open } from './devices.js';

const printed: string[] = [];
const onPrintf = (text: string) => printed.push(text);
const plugins = [wasm({ onPrintf }), wasm({ byteOrder: 'big', onPrintf })];
const context = await open([...plugins, assertPrint({ onPrint: ({ text }) => onPrintf(text) })], { filter: all() });
const [little, big] = ['little', 'big'].map((order) => context.devices.find(({ byteOrder }) => byteOrder === order));

test('filters tell the two apart', async () => {
  const registry = new PluginRegistry(plugins);
  const { devices } = await registry.discover();
  expect(devices.map(({ id, byteOrder }) => [id, byteOrder])).toEqual([
    ['wasm:0:0', 'little'],
    ['wasm:1:0', 'big'],
  ]);
  expect(byByteOrder('big')(devices)).toEqual([devices[1]]);
  expect(parseFilter('endian=little')(devices)).toEqual([devices[0]]);
  expect(multi()(devices)).toHaveLength(1);
  expect([context.hasLittleEndian, context.hasBigEndian]).toEqual([true, true]);
  await expect(new PluginRegistry([wasm()]).createContext({ filter: parseFilter('endian=big') })).rejects.toThrow(
    NoDeviceError,
  );
});

describe.each([little, big])('on the $byteOrder-endian device', (device) => {
  const isLittle = device.byteOrder === 'little';

  /** The bytes that a DataView writes in the device's order. */
  function bytesOf(length: number, write: (view: DataView) => void): number[] {
    const bytes = new Uint8Array(length);
    write(new DataView(bytes.buffer));
    return [...bytes];
  }

  const WORD_BYTES = bytesOf(4, (view) => view.setUint32(0, 0x01020304, isLittle));

  test.each([
    ['a private variable', 'uint own = word; out[i] = ((uchar*)&own)[i];'],
    ['a union', 'union { uint whole; uchar parts[4]; } both = {word}; out[i] = both.parts[i];'],
    ['a union at constant places', 'union { uint whole; uchar4 parts; } both = {word}; vstore4(both.parts, 0, out);'],
    ['as_uchar4', 'vstore4(as_uchar4(word), 0, out);'],
    ['as_uchar4 of a literal', 'vstore4(as_uchar4(0x01020304), 0, out);'],
    ['as_ushort2', 'vstore2(as_ushort2(word), 0, (global ushort*)out);'],
    ['as_uint2 and as_ulong', '*(global uint*)out = as_uint2(as_ulong((uint2)(7, word))).y;'],
    ['as_float', '*(global float*)out = as_float(word);'],
    ['a buffer', 'out[i] = ((global const uchar*)words)[i];'],
    ['local memory', 'local uint one; one = word; barrier(CLK_LOCAL_MEM_FENCE); out[i] = ((local uchar*)&one)[i];'],
    ['constant memory', 'constant uint table[] = {0, 0x01020304}; out[i] = ((constant uchar*)table)[4 + i];'],
    ['atomic additions that carry', 'atomic_add((global uint*)out, word / 4);'],
    ['an atomic maximum', 'atomic_max((global uint*)out, i ? 0xff : word);'],
    [
      'an atomic exchange',
      'atomic_cmpxchg((global uint*)out, 0, 0x10); atomic_cmpxchg((global uint*)out, 0x10, word);',
    ],
  ])("a uint's bytes through %s", async (_, body) => {
    const kernel = await kernelOf(
      context,
      `kernel void k(global uchar* out, global const uint* words, uint word) { int i = get_global_id(0); ${body} }`,
    );
    const out = context.createBuffer('uchar', 4);
    kernel.launch([out, context.createBuffer(Uint32Array.of(0x01020304)), 0x01020304], { global: 4, device });
    expect([...(await out.read())]).toEqual(WORD_BYTES);
  });

  test('__ENDIAN_LITTLE__ is defined only where it is true', async () => {
    const kernel = await kernelOf(
      context,
      'kernel void k(global int* out) {\n#ifdef __ENDIAN_LITTLE__\n*out = 1;\n#endif\n}',
    );
    const out = context.createBuffer('int', 1);
    kernel.launchTask([out], { device });
    expect([...(await out.read())]).toEqual([Number(isLittle)]);
  });

  test('untyped data shows its order, and typed data does not', async () => {
    const kernel = await kernelOf(context, 'kernel void k(global double* out, double x) { out[0] = x; }');
    const [untyped, typed] = [context.createBuffer(new ArrayBuffer(8), { device }), context.createBuffer('double', 1)];
    for (const out of [untyped, typed]) kernel.launchTask([out, Math.PI], { device });
    expect([...(await untyped.read())]).toEqual(bytesOf(8, (view) => view.setFloat64(0, Math.PI, isLittle)));
    expect([...(await typed.read())]).toEqual([Math.PI]);
  });

  test('a struct by value and a shared byte buffer arrive in its order', async () => {
    const type = structOf({ tag: 'ushort', scale: 'float2', count: 'ulong' });
    const value = { tag: 0x0102, scale: [1.5, -2], count: 0x0102030405060708n };
    const bytes = context.createByteBuffer();
    bytes.append(type, value);
    const kernel = await kernelOf(
      context,
      `typedef struct { ushort tag; float2 scale; ulong count; } Mixed;
      ulong digest(Mixed m) { return m.count + m.tag + (long)(m.scale.x * m.scale.y); }
      kernel void k(global ulong* out, global const Mixed* shared, Mixed own) { out[0] = digest(*shared); out[1] = digest(own); }`,
    );
    const out = context.createBuffer('ulong', 2);
    const shared = context.createSharedBuffer(bytes);
    kernel.launchTask([out, shared, value], { device });
    expect([...(await out.read())]).toEqual(Array(2).fill(value.count + 0x0102n - 3n));
    expect(await shared.read({ device })).toEqual(bytes.getBytes(device.byteOrder));
  });

  test('printf and debug records show values, not bytes', async () => {
    const source = `kernel void k(uint word) { printf("%x %v2hd %.1f", word, (short2)(1, -2), 1.5); PRINT("%x %lu", word, 5UL << 32); }`;
    const program = await context.createProgram(source).build({ debug: true });
    printed.length = 0;
    await program.createKernel('k').launchTask([0x01020304], { device }).wait();
    expect(printed.toSorted()).toEqual(['1020304 1,-2 1.5', '1020304 21474836480']);
  });
});

test('a typed buffer keeps its values as it moves to and fro', async () => {
  const kernel = await kernelOf(
    context,
    'kernel void k(global short2* p) { p[get_global_id(0)] += (short2)(255, -1); }',
  );
  const values = Int16Array.from({ length: 200 }, (_, index) => 100 * index);
  const buffer = context.createBuffer(values);
  for (const device of [big, little, big]) kernel.launch([buffer], { global: 100, device });
  expect(await buffer.read()).toEqual(values.map((value, index) => value + 3 * (index % 2 ? -1 : 255)));
  expect(buffer.device).toBe(big);
});
