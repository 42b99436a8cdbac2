import type { Library } from './library.js';

/** The OpenCL C built-in functions. */
export const library: Library = () => undefined;
