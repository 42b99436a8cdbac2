import { LimitError } from '@kernelport/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { limits, translate } from './translate.js';

async function kernelOf(body: string) {
  return (await translate(`kernel void k(global float* a, global float* b) { ${body} }`)).kernels[0];
}

function launchOf(global: number[], a = { offset: 0, byteLength: 64 }, b = { ...a, allocation: 'second' }) {
  const regions = [{ allocation: 'first', ...a }, b];
  return { values: new Uint8Array(), regions, sizes: [0, 0], dimensions: 3, global };
}

test('launches of one kind share a variant, whatever their length', async () => {
  const kernel = await kernelOf('a[get_global_id(0)] = *b;');
  const variants = [1, 1009, 2 ** 24].map((items) => kernel.lower(launchOf([items, 1, 1])).variant);
  expect(new Set(variants).size).toBe(1);
  expect(kernel.lower(launchOf([1009, 1, 1])).launch).toMatchObject({ global: [1024, 1, 1], local: [256, 1, 1] });
});

test('the variant that the build made serves a typical launch', async () => {
  const program = await translate('kernel void k(global float* a, global float* unused) { *a = 1; }');
  expect(program.kernels[0].lower(launchOf([5, 1, 1])).variant.text).toBe(program.emit());
});

test('a kernel that sees its groups gets whole ones within the limits', async () => {
  const kernel = await kernelOf('*a = get_local_id(0);');
  const size = fc.integer({ min: 1, max: 600 });
  const property = fc.property(fc.tuple(size, size, size), (global) => {
    const { local } = kernel.lower(launchOf(global)).launch;
    expect(local[0] * local[1] * local[2]).toBeLessThanOrEqual(limits.maxGroupItems);
    expect(local.every((items, i) => global[i] % items === 0 && items <= limits.maxGroupSize[i])).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
  expect(kernel.lower(launchOf([1920, 1080, 1])).launch.local).toEqual([32, 8, 1]);
});

test('views of one allocation that span more than a binding are refused', async () => {
  const kernel = await kernelOf('*a = *b;');
  const launch = launchOf([1, 1, 1], undefined, { allocation: 'first', offset: 2 ** 31, byteLength: 4 });
  expect(() => kernel.lower(launch)).toThrow(LimitError);
});

test('buffers that overflow the space of addresses are refused only where addresses are needed', async () => {
  const launch = launchOf([1, 1, 1], { offset: 0, byteLength: 2 ** 31 });
  expect((await kernelOf('*a = *b;')).lower(launch).launch.regions[1]).toBe(launch.regions[1]);
  const choosing = await kernelOf('*(*a > 0 ? a : b) = 1;');
  expect(() => choosing.lower(launch)).toThrow(/less than 4 GiB/);
});

test('ids that do not fit 32 bits are refused', async () => {
  const kernel = await kernelOf('*a = 1;');
  expect(() => kernel.lower({ ...launchOf([2 ** 31, 1, 1]), offset: [2 ** 31 + 1, 0, 0] })).toThrow(LimitError);
});
