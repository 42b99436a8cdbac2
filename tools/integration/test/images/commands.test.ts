/** What core does for images on any device. The conformance suite has what each driver must do. */
import { ArgumentError, PluginRegistry } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';
import { expect, onTestFinished, test } from 'vitest';
import { wrap } from '../contract-1/wrapper.js';

const SOURCE = `
  kernel void spin(volatile global int* stop) { while (!*stop) {} }
  kernel void pick(read_only image1d_t image, sampler_t how, global int* out) { *out = read_imagei(image, how, 9).x; }`;

async function open(plugin = wasm()) {
  const context = await new PluginRegistry([plugin]).createContext();
  onTestFinished(() => context.dispose());
  return context;
}

test('an aborted transfer rejects with the reason, and spoils its own rows until they are written', async () => {
  const context = await open();
  const spin = (await context.createProgram(SOURCE).build()).createKernel('spin');
  const image = context.createImage({ format: 'r8uint', width: 2, height: 2, data: [1, 2, 3, 4] });
  const controller = new AbortController();
  const { signal } = controller;
  spin.launchTask([context.createBuffer('int', 1)], { signal });
  const pending = [image.read({ signal }), image.write([7, 8], { origin: [0, 1], signal })];
  controller.abort(new Error('too late'));
  for (const promise of pending) await expect(promise).rejects.toThrow('too late');
  await expect(image.read()).rejects.toThrow('too late');
  expect(await image.read({ size: [2, 1] })).toEqual(Uint8Array.of(1, 2));
  image.fill(5, { origin: [0, 1] });
  expect(await image.read()).toEqual(Uint8Array.of(1, 2, 5, 5));
});

test('setArgument keeps an image, and a copy of a sampler', async () => {
  const context = await open();
  const pick = (await context.createProgram(SOURCE).build()).createKernel('pick');
  const how = { address: 'clamp-to-edge' };
  pick.setArgument('image', context.createImage({ format: 'r32sint', width: 2, data: [3, 4] })).setArgument('how', how);
  how.address = 'clamp';
  const out = context.createBuffer('int', 2);
  pick.launchTask({ out, how });
  pick.launchTask({ out: out.subarray(1) });
  expect(await out.read()).toEqual(Int32Array.of(0, 4));
});

test('an image is refused where the kernel reads another type, and in another context', async () => {
  const [context, other] = [await open(), await open()];
  const pick = (await context.createProgram(SOURCE).build()).createKernel('pick');
  const launch = (image) => () => pick.launchTask([image, {}, context.createBuffer('int', 1)]);
  const foreign = other.createImage({ format: 'r32sint', width: 1 });
  expect(launch(context.createImage({ format: 'r8unorm', width: 1 }))).toThrow(/image.*sint.*r8unorm/);
  expect(launch(foreign)).toThrow(/another context/);
  expect(() => context.createBuffer('int', 1).copyTo(foreign)).toThrow(/another context/);
});

test('a box of a given size takes the start of a longer buffer', async () => {
  const context = await open();
  const image = context.createImage({ format: 'r8uint', width: 2, height: 2 });
  const buffer = context.createBuffer('uchar', [1, 2, 3]);
  buffer.copyTo(image, { origin: [1, 0], size: [1, 2] });
  expect(await image.read()).toEqual(Uint8Array.of(0, 1, 0, 2));
  expect(() => buffer.copyTo(image, { size: [2, 2] })).toThrow(/buffer has 3 values/);
});

test('a fill of more than one band of scratch memory reaches every slice', async () => {
  const image = (await open()).createImage({ format: 'rgba32uint', width: 700, height: 700, depth: 4 });
  image.fill([1, 2, 3, 4], { origin: [1, 0, 1] });
  const pixels = await image.read();
  const expected = (i: number) => (i % 2800 < 4 || i < 2800 * 700 ? 0 : 1 + (i % 4));
  expect(pixels.findIndex((value, i) => value !== expected(i))).toBe(-1);
});

test('behind a contract 1 plugin a device has no images, and rectangles go row by row', async () => {
  const context = await open(wrap(wasm()));
  expect(() => context.createImage({ format: 'r8uint', width: 1 })).toThrow(ArgumentError);
  const column = context.createBuffer('int', 2);
  context.createBuffer('int', [1, 2, 3, 4]).copyTo(column, { origin: 1, size: [1, 2], width: 2 });
  expect(await column.read()).toEqual(Int32Array.of(2, 4));
});
