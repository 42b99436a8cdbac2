import { assertPrint } from '@kernelport/assert-print';
import { clc } from '@kernelport/clc';
import { ArgumentError } from '@kernelport/core';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import { expect, test } from 'vitest';

test.each([
  [wasm, { check: true }, 'wasm() has no option "check". It has byteOrder, checked'],
  [clc, { narrowDouble: true }, 'clc() has no option "narrowDouble"'],
  [clc, { narrowDoubles: 'no' }, 'must be true or false'],
  [clc, { onPrintf: true }, 'must be a function'],
  [opencl, 'libOpenCL.so', 'must be an object'],
  [assertPrint, { onPrintf() {} }, 'assertPrint() has no option "onPrintf"'],
])('a wrong option of a plugin is refused: %#', (plugin, options, message) => {
  expect(() => plugin(options)).toThrow(ArgumentError);
  expect(() => plugin(options)).toThrow(message);
});
