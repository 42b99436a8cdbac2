import type { Handle } from './addon.js';

/** Memory that the addon holds. */
export interface Allocation {
  readonly handle: Handle;
  /** At least 1, since OpenCL has no empty buffers. */
  readonly byteLength: number;
}
