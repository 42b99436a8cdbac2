/** The functions that OpenCL C 2.0 added for atomics and for generic pointers. */
export { checkAtomicCall } from '../front/checker/c11-atomics.js';
export { checkSpaceCall } from '../front/checker/generic-pointers.js';
