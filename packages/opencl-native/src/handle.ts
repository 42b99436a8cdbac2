import { DisposedError } from '@kernelport/core';
import type { Addon, Handle } from './addon.js';

/** What `getHandle()` gives for a context, program, kernel, buffer or image on an OpenCL device. It does not retain the object. */
export interface OpenCLHandle {
  /** The `cl_context`, `cl_program`, `cl_kernel` or `cl_mem`, for other native code in this process. */
  readonly address: bigint;
  /** The driver's reference count at this moment. It throws `DisposedError` once the object is released. */
  readonly referenceCount: number;
}

/** @internal */
export function publicHandle(addon: Addon, handle: Handle): OpenCLHandle {
  return {
    address: addon.identify(handle).address,
    get referenceCount(): number {
      try {
        return addon.identify(handle).referenceCount;
      } catch (cause) {
        throw new DisposedError('The OpenCL object behind this handle was released', { cause });
      }
    },
  };
}
