/** WebGPU reports errors only to those who ask, and carries on with stale data. Every call here runs in a scope. */
import { DriverError } from '@kernelport/core';

export function ignore(): void {}

/** Starts to catch the errors of the calls that follow. Only making a buffer can give `out-of-memory`. */
export function beginScope(device: GPUDevice, filter: GPUErrorFilter = 'validation'): void {
  device.pushErrorScope(filter);
}

/** Ends the innermost scope. It rejects if a call failed; `action` says what the calls were for. */
export async function endScope(
  device: GPUDevice,
  action: string,
  status: GPUErrorFilter = 'validation',
): Promise<void> {
  const error = await device.popErrorScope();
  if (error) throw new DriverError(`WebGPU could not ${action} (${status}): ${error.message.trim()}`, { status });
}
