import { atomicFloatHeader } from './atomic-float-header.js';
import { randomHeader } from './random-header.js';

/** Include files for your own OpenCL C kernels, to be given as `build({ headers })`. */
export const headers: Readonly<Record<'kernelport/random.h' | 'kernelport/atomic_float.h', string>> = Object.freeze({
  'kernelport/random.h': randomHeader,
  'kernelport/atomic_float.h': atomicFloatHeader,
});
