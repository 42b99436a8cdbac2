import type { Plugin } from '@kernelport/core';
import { ArgumentError } from '@kernelport/core';
import { checkOptions } from '@kernelport/core/plugin';
import { wgsl } from './wgsl/language.js';

export { deviceDescriptorFor } from './device-descriptor.js';

/** Options of `webgpu`. */
export interface WebGPUOptions {
  /** The application's own `GPUDevice`, as the backend's only device. Kernelport never destroys it. */
  readonly device?: { readonly lost: Promise<unknown>; readonly limits: object; readonly queue: object };
}

/** The WebGPU backend, which runs WGSL. It uses `navigator.gpu` where there is one, and Dawn in Node. */
export function webgpu(options: WebGPUOptions = {}): Plugin {
  if (isDevice(options)) throw new ArgumentError('webgpu() takes its device as { device }');
  checkOptions(options, ['device'], 'webgpu()');
  const { device } = options;
  if (device !== undefined && !isDevice(device)) {
    throw new ArgumentError('The device of webgpu() must be a GPUDevice: what `await adapter.requestDevice()` gives');
  }
  return {
    name: 'webgpu',
    contract: 2,
    backend: {
      name: 'webgpu',
      languages: [wgsl],
      discover: async () => (await import('./discover.js')).discover(device),
    },
  };
}

/** Dawn does not put its classes on the global object. */
function isDevice(value: unknown): value is GPUDevice {
  return (
    typeof (value as Partial<GPUDevice> | null)?.createCommandEncoder === 'function' && 'lost' in (value as object)
  );
}
