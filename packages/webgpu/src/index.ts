import type { Plugin } from '@kernelport/core';
import { wgsl } from './wgsl/language.js';

/** The WebGPU backend, which runs WGSL. It uses `navigator.gpu` where there is one, and Dawn in Node. */
export function webgpu(): Plugin {
  return {
    name: 'webgpu',
    contract: 2,
    backend: {
      name: 'webgpu',
      languages: [wgsl],
      discover: async () => (await import('./discover.js')).discover(),
    },
  };
}
