/** Every format and sampler, each format in one dimension. bin/sampling.mjs tries every format in every dimension. */
import { clc } from '@kernelport/clc';
import { PluginRegistry } from '@kernelport/core';
import { parseFilter } from '@kernelport/device-filter';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { describe, expect, test } from 'vitest';
import { clcAsOnGpu } from '../clc/as-gpu.mjs';
import { closeAfterTests } from '../clc/devices.js';
import { DRIVERS } from '../opencl/support.js';
import { Comparison, DIMENSIONS, FORMATS } from './compare.mjs';
import { isPoclDeparture } from './pocl-departures.mjs';

/** The formats of one kind of channel are ten apart, and get different dimensions. */
const IMAGES = FORMATS.map((format, i) => [format, DIMENSIONS[(i + Math.floor(i / 10)) % DIMENSIONS.length]]);

async function comparisonOn(plugins, options = {}, device = 'fastest') {
  const context = await new PluginRegistry(plugins).createContext({ filter: parseFilter(device) });
  return new Comparison(closeAfterTests(context), options);
}

describe.each([
  ['the built-in device', [wasm()], IMAGES],
  ['the checked, big-endian device', [wasm({ checked: true, byteOrder: 'big' })], IMAGES.filter((_, i) => i % 3 === 0)],
  ['WebGPU', [webgpu(), clc()], IMAGES],
])('%s follows the specification', async (_, plugins, images) => {
  const comparison = await comparisonOn(plugins);

  test.each(images)('for %s, %s', async (format, dimension) => {
    expect(await comparison.differences(format, dimension)).toEqual([]);
  });
});

describe('PoCL gives the same, apart from its known departures', async () => {
  const comparison = await comparisonOn([opencl()], { readWrite: false }, DRIVERS.PoCL);

  // PoCL takes a second to build for each dimension and type of pixel, so the integer formats are all 2D here.
  test.each(IMAGES.map(([format, dimension]) => [format, format.endsWith('int') ? '2d' : dimension]))(
    'for %s, %s',
    async (format, dimension) => {
      const differences = await comparison.differences(format, dimension);
      expect(differences.filter((difference) => !isPoclDeparture(difference))).toEqual([]);
    },
  );
});

describe("a GPU's own filter is close", async () => {
  const comparison = await comparisonOn([webgpu(), clcAsOnGpu()], { readWrite: false, filterTolerance: 0.03 });

  test.each([
    ['rgba8unorm', '2d'],
    ['r8snorm', '2d-array'],
    ['rg8unorm', '3d'],
  ])('for %s, %s', async (format, dimension) => {
    expect(await comparison.differences(format, dimension)).toEqual([]);
  });
});
