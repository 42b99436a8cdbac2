/** A GPU whose driver allows each kernel fewer items in a group than the device does. */
import { tuneAlgorithm } from '@kernelport/algorithms';
import { LimitError } from '@kernelport/core';
import { describe, expect, test, vi } from 'vitest';
import { checkHistogram, checkMatmul, checkReduce, checkScan, checkSort } from './references.js';
import { open, useContext, wasmDescribedAs } from './support.js';

vi.stubEnv('KERNELPORT_CACHE', 'off');

function limitingKernelsTo(maxItems: number) {
  const plugin = wasmDescribedAs({}, { type: 'gpu', name: `Limit ${maxItems}`, limits: { maxGroupItems: 1024 } });
  const limit = (driver) => {
    const compile = driver.compile.bind(driver);
    driver.compile = async (...args) => {
      const compilation = await compile(...args);
      for (const kernel of compilation.program.kernels) kernel.workGroupInfo = { ...kernel.workGroupInfo, maxItems };
      return compilation;
    };
    return driver;
  };
  const discover = async (...args) => {
    const { devices, ...rest } = await plugin.backend.discover(...args);
    return {
      ...rest,
      devices: devices.map((found) => ({ ...found, open: (...args) => found.open(...args).then(limit) })),
    };
  };
  return { ...plugin, backend: { ...plugin.backend, discover } };
}

describe.each([32, 128, 256])('with a limit of %i items', (maxItems) => {
  const fixture = useContext(() => open([limitingKernelsTo(maxItems)]));
  const view = { length: 40_003, offset: 0, seed: 3 };

  test('reduce', () => checkReduce(fixture.context, 'uint', 'affine', view));
  test('scan', () => checkScan(fixture.context, 'uint', 'affine', {}, view));
  test('sort', () => checkSort(fixture.context, 'int', 'uint', view));
  test('histogram', () => checkHistogram(fixture.context, 'uchar', { bins: 256, min: 0, max: 256 }, view));
  test('matmul', () => checkMatmul(fixture.context, { m: 130, n: 7, k: 35, beta: 1 }));

  test('tuning passes over the shapes that do not fit', async () => {
    const { trials } = await tuneAlgorithm(fixture.context, 'reduce', { length: 256 });
    const refused = trials.filter(({ error }) => error instanceof LimitError);
    expect(refused).toEqual(trials.filter(({ settings }) => settings.group > maxItems));
    expect(refused.length).toBeGreaterThan(0);
  });
});
