/** The kernels for GPUs, and inputs too long for one launch, on a device that finds races and stray accesses. */
import { histogram, reduce, sort } from '@kernelport/algorithms';
import { LimitError } from '@kernelport/core';
import { describe, expect, test } from 'vitest';
import { subgroupScatterSource } from '../../../../packages/algorithms/src/kernels/sort-subgroups.js';
import { checkHistogram, checkMatmul, checkReduce, checkScan, checkSort } from './references.js';
import { DEVICES, disguised, forAwkwardViews, open, useContext } from './rig.js';

const GPU = { type: 'gpu', limits: { maxGroupItems: 256, localMemoryBytes: 32768 } };

describe('as a checked GPU', () => {
  const rig = useContext(() => open([disguised({ checked: true }, GPU)]));
  const view = { length: 17_003, offset: 0, seed: 3 };

  test('reduce', () => checkReduce(rig.context, 'float', 'sum', view));
  test('scan', () => checkScan(rig.context, 'uint', 'affine', {}, view));
  test('sort', () => checkSort(rig.context, 'int', 'uint', { ...view, length: 8200 }));
  test('histogram', () => checkHistogram(rig.context, 'uchar', { bins: 256, min: 0, max: 256 }, view));
  test('matmul', () => checkMatmul(rig.context, { m: 130, n: 7, k: 35, beta: 1 }));
});

describe('as a big-endian GPU', () => {
  const rig = useContext(() => open([disguised({ byteOrder: 'big' }, GPU)]));

  test('reduce', () => forAwkwardViews((view) => checkReduce(rig.context, 'uint', 'affine', view)));
  test('scan', () =>
    forAwkwardViews((view) => checkScan(rig.context, 'long', 'sum', { exclusive: true, apart: true }, view)));
  test('sort of keys alone', () => forAwkwardViews((view) => checkSort(rig.context, 'float', undefined, view)));
  test('sort of 64-bit keys and values', () =>
    forAwkwardViews((view) => checkSort(rig.context, 'long', 'double', view), 7));
  test('histogram', () =>
    forAwkwardViews((view) => checkHistogram(rig.context, 'short', { bins: 99, min: -5, max: 30_000 }, view)));
});

// Running it takes sub-groups of 32, which no software driver has.
describe('the WGSL variant of sort', () => {
  const rig = useContext(DEVICES.WebGPU);

  test('builds, with the parameters of the kernel that it stands in for', async () => {
    const source = subgroupScatterSource(256, 2, 'float', true);
    const program = await rig.context.createProgram(source, { language: 'wgsl' }).build();
    const names = program.createKernel('scatter').parameters.map(({ name }) => name.replace('current.', ''));
    expect(names).toEqual(['keys', 'length', 'shift', 'counts', 'sorted_keys', 'values', 'sorted_values']);
  });
});

describe.each(['cpu', 'gpu'])('as a %s that binds 2 MB at most', (type) => {
  const rig = useContext(() => open([disguised({}, { type, limits: { maxBufferArgumentBytes: 2_200_000 } })]));
  const view = { length: 1_300_001, offset: 0, seed: 5 };

  test('reduce goes piece by piece', () => checkReduce(rig.context, 'uint', 'affine', view));
  test('scan goes piece by piece', () => checkScan(rig.context, 'uint', 'affine', { apart: true }, view));

  test('histogram goes piece by piece', async () => {
    const counts = await histogram(rig.context.createBuffer('uchar', 5_000_001));
    expect([(await counts.read())[0], await reduce(counts)]).toEqual([5_000_001, 5_000_001]);
  });

  test('sort states the limit', async () => {
    const refusal = sort(rig.context.createBuffer('uint', view.length));
    await expect(refusal).rejects.toThrow(LimitError);
    await expect(refusal).rejects.toThrow('over the limit of 2200000');
  });
});
