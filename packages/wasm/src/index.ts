import { openclC } from '@kernelport/clc/internal/wasm';
import { ArgumentError, type ByteOrder, type Plugin } from '@kernelport/core';
import { checkOptions } from '@kernelport/core/plugin';
import { MAX_THREADS } from './runtime/options.js';

export { type Finding, type FindingSite, KernelCheckError, KernelTrapError } from './errors.js';

/** What kind of device `wasm` makes. */
export interface WasmOptions {
  /** The order of a value's bytes as kernels see them. `'little'` by default. */
  readonly byteOrder?: ByteOrder;
  /** Whether launches look for mistakes, and reject with a `KernelCheckError` if they find any. It is much slower. */
  readonly checked?: boolean;
  /** The most worker threads to use, up to 64. By default there is one for each core. */
  readonly threads?: number;
  /** Takes what one launch printed with `printf`. By default it goes to `console.log`. */
  readonly onPrintf?: (text: string) => void;
}

function logPrinted(text: string): void {
  console.log('%s', text.replace(/\n$/, ''));
}

function expect(isValid: boolean, option: string, expected: string, value: unknown): void {
  if (!isValid) throw new ArgumentError(`The ${option} option of wasm() must be ${expected}, not ${String(value)}.`);
}

/** The plugin of the built-in device, which compiles OpenCL C to WebAssembly and runs it on the CPU, with no driver. */
export function wasm(options: WasmOptions = {}): Plugin {
  checkOptions(options, ['byteOrder', 'checked', 'threads', 'onPrintf'], 'wasm()');
  const { byteOrder = 'little', checked = false, threads, onPrintf = logPrinted } = options;
  expect(byteOrder === 'little' || byteOrder === 'big', 'byteOrder', "'little' or 'big'", byteOrder);
  expect(typeof checked === 'boolean', 'checked', 'true or false', checked);
  const isCount = threads === undefined || (Number.isInteger(threads) && threads >= 1 && threads <= MAX_THREADS);
  expect(isCount, 'threads', `a whole number from 1 to ${MAX_THREADS}`, threads);
  expect(typeof onPrintf === 'function', 'onPrintf', 'a function', onPrintf);
  return {
    name: 'wasm',
    contract: 2,
    backend: {
      name: 'wasm',
      // The compiler gives the signatures itself, so reading them first would be wasted.
      languages: [{ ...openclC, reflect: undefined }],
      async discover() {
        const { discover } = await import('./runtime/device.js');
        return discover({ byteOrder, checked, onPrintf, maxThreads: threads });
      },
    },
  };
}
