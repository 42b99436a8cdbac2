/** WebGPU reports errors only to those who ask, and carries on with stale data. Every call here runs in a scope. */
import { DriverError } from '@kernelport/core';

export function ignore(): void {}

/** Starts to catch the errors of the calls that follow. */
export function beginScope(device: GPUDevice): void {
  device.pushErrorScope('validation');
  device.pushErrorScope('out-of-memory');
}

/** Ends the innermost scope. It rejects if a call failed; `action` says what the calls were for. */
export async function endScope(device: GPUDevice, action: string): Promise<void> {
  const [memory, validation] = await Promise.all([device.popErrorScope(), device.popErrorScope()]);
  // What could not be allocated is invalid too, so lack of memory is the first cause.
  const error = memory ?? validation;
  if (!error) return;
  const status = memory ? 'out-of-memory' : 'validation';
  throw new DriverError(`WebGPU could not ${action} (${status}): ${error.message.trim()}`, { status });
}
