import { ArgumentError } from '@kernelport/core';
import { checkOptions, type Plugin } from '@kernelport/core/plugin';
import { openclC } from './language.js';

/** How OpenCL C is translated for WebGPU. */
export interface ClcOptions {
  /**
   * WebGPU has no `double`, so using it is a build error. With this set, `double` is another name for `float`: it has
   * four bytes, and a `double*` takes a buffer of floats.
   */
  readonly narrowDoubles?: boolean;
  /** Takes what one launch printed with `printf`. By default it goes to `console.log`. */
  readonly onPrintf?: (text: string) => void;
}

function logPrinted(text: string): void {
  console.log('%s', text.replace(/\n$/, ''));
}

/** The plugin that runs OpenCL C on devices that compile WGSL. The compiler loads with the first build. */
export function clc(options: ClcOptions = {}): Plugin {
  checkOptions(options, ['narrowDoubles', 'onPrintf'], 'clc()');
  const { narrowDoubles = false, onPrintf = logPrinted } = options;
  if (typeof narrowDoubles !== 'boolean')
    throw new ArgumentError('The narrowDoubles option of clc() must be true or false');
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
        return translate(source, target, { narrowDoubles, onPrintf });
      },
    },
  };
}
