import { ArgumentError, ComputeError, DriverError, LimitError } from '@kernelport/core';

/** What the addon adds to the error for a failed driver call. */
export interface NativeError extends Error {
  readonly routine?: string;
  readonly status?: string;
}

const OUT_OF_MEMORY: Readonly<Record<string, string>> = {
  CL_MEM_OBJECT_ALLOCATION_FAILURE: 'The device is out of memory; dispose of buffers that are no longer needed',
  CL_OUT_OF_HOST_MEMORY: 'The host is out of memory; dispose of buffers that are no longer needed',
};

const LAUNCH_LIMITS: Readonly<Record<string, string>> = {
  CL_OUT_OF_RESOURCES: 'The kernel needs more registers or memory than the device has for a group of this size',
  CL_INVALID_WORK_GROUP_SIZE: 'The kernel cannot run in groups of this size; its work-group info gives one that fits',
};

/** The first line of an error's message. */
export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).split('\n')[0];
}

/** An error from the addon as one of core's. */
export function toComputeError(error: unknown): ComputeError {
  if (error instanceof ComputeError) return error;
  const { message, routine, status = '' } = error as NativeError;
  if (status in OUT_OF_MEMORY) return new LimitError(`${OUT_OF_MEMORY[status]} (${message})`);
  if (routine === 'clEnqueueNDRangeKernel' && status in LAUNCH_LIMITS) {
    return new LimitError(`${LAUNCH_LIMITS[status]} (${message})`);
  }
  if (status === 'CL_IMAGE_FORMAT_NOT_SUPPORTED') {
    return new ArgumentError(`The driver does not have this image format for this dimension or use (${message})`);
  }
  if (status === 'CL_INVALID_ARG_SIZE') {
    return new ArgumentError(`The bytes given for an argument are not as long as its parameter's type (${message})`);
  }
  return new DriverError(message, { routine, status: status || undefined });
}

/** Whether a failure shows that the device is gone. One that comes while commands run always does. */
export function showsLoss(error: unknown): boolean {
  const { routine, status } = error as NativeError;
  if (error instanceof ComputeError) return false;
  // NVIDIA answers a wild store with its own status, and then disowns the queue.
  const fatal = ['CL_DEVICE_NOT_AVAILABLE', 'CL_INVALID_COMMAND_QUEUE', 'status -9999'];
  return routine === 'clWaitForEvents' || routine === 'a repeated launch' || fatal.includes(status ?? '');
}
