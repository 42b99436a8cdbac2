/** The kernels for GPUs, and inputs too long for one launch, on a device that finds races and stray accesses. */
import { histogram, reduce, sort } from '@kernelport/algorithms';
import { LimitError } from '@kernelport/core';
import { describe, expect, test } from 'vitest';
import { checkHistogram, checkMatmul, checkReduce, checkScan, checkSort } from './references.js';
import { forAwkwardViews, GPU, open, useContext, wasmDescribedAs } from './support.js';

describe('as a checked GPU', () => {
  const fixture = useContext(() => open([wasmDescribedAs({ checked: true }, GPU)]));
  const view = { length: 17_003, offset: 0, seed: 3 };

  test('reduce', () => checkReduce(fixture.context, 'float', 'sum', view));
  test('scan', () => checkScan(fixture.context, 'uint', 'affine', {}, view));
  test('sort', () => checkSort(fixture.context, 'int', 'uint', { ...view, length: 8200 }));
  test('histogram', () => checkHistogram(fixture.context, 'uchar', { bins: 256, min: 0, max: 256 }, view));
  test('matmul', () => checkMatmul(fixture.context, { m: 130, n: 7, k: 35, beta: 1 }));
});

describe('as a big-endian GPU', () => {
  const fixture = useContext(() => open([wasmDescribedAs({ byteOrder: 'big' }, GPU)]));

  test('reduce', () => forAwkwardViews((view) => checkReduce(fixture.context, 'uint', 'affine', view)));
  test('scan', () =>
    forAwkwardViews((view) => checkScan(fixture.context, 'long', 'sum', { exclusive: true, apart: true }, view)));
  test('sort of keys alone', () => forAwkwardViews((view) => checkSort(fixture.context, 'float', undefined, view)));
  test('sort of 64-bit keys and values', () =>
    forAwkwardViews((view) => checkSort(fixture.context, 'long', 'double', view), 7));
  test('histogram', () =>
    forAwkwardViews((view) => checkHistogram(fixture.context, 'short', { bins: 99, min: -5, max: 30_000 }, view)));
});

describe('as a checked NVIDIA GPU under WebGPU, whose sort ranks its keys in sub-groups', () => {
  const nvidia = { ...GPU, vendorId: 0x10de, limits: { ...GPU.limits, minSubgroupSize: 32 } };
  const fixture = useContext(() => open([wasmDescribedAs({ checked: true }, nvidia)]));

  test('sort', () => checkSort(fixture.context, 'float', 'ulong', { length: 3100, offset: 0, seed: 3 }));
});

describe.each(['cpu', 'gpu'])('as a %s that binds 2 MB at most', (type) => {
  const fixture = useContext(() =>
    open([wasmDescribedAs({}, { type, limits: { maxBufferArgumentBytes: 2_200_000 } })]),
  );
  const view = { length: 1_300_001, offset: 0, seed: 5 };

  test('reduce goes piece by piece', () => checkReduce(fixture.context, 'uint', 'affine', view));
  test('scan goes piece by piece', () => checkScan(fixture.context, 'uint', 'affine', { apart: true }, view));

  test('histogram goes piece by piece', async () => {
    const counts = await histogram(fixture.context.createBuffer('uchar', 5_000_001));
    expect([(await counts.read())[0], await reduce(counts)]).toEqual([5_000_001, 5_000_001]);
  });

  test('sort states the limit', async () => {
    const refusal = sort(fixture.context.createBuffer('uint', view.length));
    await expect(refusal).rejects.toThrow(LimitError);
    await expect(refusal).rejects.toThrow('over the limit of 2200000');
  });
});
