/** Mesa's OpenCL driver. It allows a kernel fewer items in a group than it allows the device. */
import { opencl } from '@kernelport/opencl-native';
import { describe, test } from 'vitest';
import { ensureDrivers } from '../../setup/src/drivers.mjs';
import { checkHistogram, checkMatmul, checkReduce, checkScan, checkSort } from '../test/algorithms/references.js';
import { open, useContext } from '../test/algorithms/support.js';
import { expectConformance, node } from '../test/support/runtimes.js';

const DEVICE = 'opencl,platform=rusticl';

ensureDrivers({ rusticl: ['mesa-opencl-icd'] });
Object.assign(process.env, { OCL_ICD_VENDORS: 'rusticl.icd', RUSTICL_ENABLE: 'llvmpipe', LP_CL: '1' });

test('the conformance suite passes', () => expectConformance(node(), DEVICE));

describe('the algorithms', () => {
  const fixture = useContext(() => open([opencl()], DEVICE));
  const view = { length: 300_003, offset: 0, seed: 3 };

  test('reduce', () => checkReduce(fixture.context, 'uint', 'affine', view));
  test('scan', () => checkScan(fixture.context, 'uint', 'affine', {}, view));
  test('sort', () => checkSort(fixture.context, 'int', 'uint', view));
  test('histogram', () => checkHistogram(fixture.context, 'uchar', { bins: 256, min: 0, max: 256 }, view));
  test('histogram of floats', () =>
    checkHistogram(fixture.context, 'float', { bins: 100, min: -0.5, max: 0.75 }, view));
  test('matmul', () => checkMatmul(fixture.context, { m: 130, n: 70, k: 600, beta: 1 }));
});
