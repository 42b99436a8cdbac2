import { openclC } from '@kernelport/clc/internal/native';
import { ArgumentError, type Plugin } from '@kernelport/core';
import { checkOptions } from '@kernelport/core/plugin';

export type { OpenCLHandle } from './handle.js';

/** Settings of the OpenCL backend. */
export interface OpenCLOptions {
  /** The path or name of the OpenCL library. By default, `KERNELPORT_OPENCL_LIBRARY` or else the system's. */
  readonly library?: string;
}

/** The plugin that runs OpenCL C on the system's OpenCL drivers. Nothing native is loaded until devices are listed. */
export function opencl(options: OpenCLOptions = {}): Plugin {
  checkOptions(options, ['library'], 'opencl()');
  const { library } = options;
  if (library !== undefined && (typeof library !== 'string' || library === '')) {
    throw new ArgumentError('The option `library` of opencl() must be the path or name of an OpenCL library');
  }
  return {
    name: 'opencl',
    contract: 2,
    backend: {
      name: 'opencl',
      languages: [openclC],
      discover: async () => (await import('./discover.js')).discover(library),
    },
  };
}
