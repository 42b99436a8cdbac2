import { assertPrint } from '@kernelport/assert-print';
import { clc } from '@kernelport/clc';
import { ArgumentError } from '@kernelport/core';
import { deviceFilter } from '@kernelport/device-filter';
import { gles } from '@kernelport/gles';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { expect, test } from 'vitest';

test.each([
  [wasm, { check: true }, 'wasm() has no option "check". It has byteOrder, checked'],
  [clc, { narrowDouble: true }, 'clc() has no option "narrowDouble"'],
  [clc, { fp64: true, narrowDoubles: true }, 'fp64 or narrowDoubles, not both'],
  [clc, { narrowDoubles: 'no' }, 'must be true or false'],
  [clc, { onPrintf: true }, 'must be a function'],
  [opencl, 'libOpenCL.so', 'must be an object'],
  [webgpu, { devise: {} }, 'webgpu() has no option "devise". It has device'],
  [webgpu, { device: Promise.resolve() }, 'must be a GPUDevice'],
  [gles, { device: 0 }, 'gles() has no option "device"'],
  [deviceFilter, { type: 'gpu' }, 'deviceFilter() has no option "type"'],
  [assertPrint, { onPrintf() {} }, 'assertPrint() has no option "onPrintf"'],
])('a wrong option of a plugin is refused: %#', (plugin, options, message) => {
  expect(() => plugin(options)).toThrow(ArgumentError);
  expect(() => plugin(options)).toThrow(message);
});
