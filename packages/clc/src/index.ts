import { ArgumentError } from '@kernelport/core';
import { checkOptions, type Plugin } from '@kernelport/core/plugin';
import { openclC } from './language.js';

/** How OpenCL C is translated for WebGPU. */
export interface ClcOptions {
  /**
   * WebGPU has no `double`, so the kernels that name it compute it in software. With this set, every program is told
   * that the type exists: `cl_khr_fp64` is defined, and a literal such as `0.5` is a `double` in every kernel.
   */
  readonly fp64?: boolean;
  /** Makes `double` another name for `float`: it has four bytes, and a `double*` takes a buffer of floats. */
  readonly narrowDoubles?: boolean;
  /** Takes what one launch printed with `printf`. By default it goes to `console.log`. */
  readonly onPrintf?: (text: string) => void;
}

function logPrinted(text: string): void {
  console.log('%s', text.replace(/\n$/, ''));
}

/** The plugin that runs OpenCL C on devices that compile WGSL. The compiler loads with the first build. */
export function clc(options: ClcOptions = {}): Plugin {
  checkOptions(options, ['fp64', 'narrowDoubles', 'onPrintf'], 'clc()');
  const { fp64 = false, narrowDoubles = false, onPrintf = logPrinted } = options;
  for (const [name, value] of Object.entries({ fp64, narrowDoubles })) {
    if (typeof value !== 'boolean') throw new ArgumentError(`The ${name} option of clc() must be true or false`);
  }
  if (fp64 && narrowDoubles) throw new ArgumentError('clc() takes the option fp64 or narrowDoubles, not both');
  if (typeof onPrintf !== 'function') throw new ArgumentError('The onPrintf option of clc() must be a function');
  return {
    name: 'clc',
    contract: 2,
    translator: {
      from: openclC,
      to: 'wgsl',
      // A shader reads a buffer in cells as wide as a vec4, and binds the last cell whole.
      allocationPadding: 16,
      async translate(source, target) {
        const { translate } = await import('./translator/translate.js');
        return translate(source, target, { fp64, narrowDoubles, onPrintf });
      },
    },
  };
}
