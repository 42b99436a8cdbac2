import type { Handle } from './addon.js';

/** A buffer on the device. */
export interface Allocation {
  readonly handle: Handle;
  /** At least 1, since OpenCL has no empty buffers. */
  readonly byteLength: number;
}
