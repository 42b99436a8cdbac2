import type { BuildTarget, Instrumented, Plugin, Source } from '@kernelport/core/plugin';
import { mayHoldCalls } from './names.js';
import { defineNdebug } from './opencl-c/prologue.js';
import { type AssertPrintOptions, readOptions, type Settings } from './options.js';

export type { AssertPrintOptions, WatchedItems } from './options.js';
export {
  type AssertionCount,
  type AssertionFailure,
  type DroppedPrints,
  KernelAssertionError,
  type KernelRecord,
  type PrintRecord,
  type RecordedValue,
} from './records.js';

// Each step loads only what it needs: a release build never loads the compiler.
async function forOpenclC(
  source: Source,
  { device, debug }: BuildTarget,
  settings: Settings,
): Promise<Instrumented | undefined> {
  if (!mayHoldCalls(source.text)) return debug ? undefined : defineNdebug(source.text);
  if (!debug) return (await import('./opencl-c/macros.js')).removeCalls(source.text, true);
  return (await import('./opencl-c/instrument.js')).instrumentCalls(source, device, settings);
}

async function forWgsl(source: Source, { debug }: BuildTarget, settings: Settings): Promise<Instrumented | undefined> {
  const { text } = source;
  if (!mayHoldCalls(text) && !text.includes('NDEBUG')) return undefined;
  const { scan, removeCalls } = await import('./wgsl/calls.js');
  const found = scan(text, debug);
  if (!debug || found.calls.length === 0) return removeCalls(text, found);
  return (await import('./wgsl/instrument.js')).instrumentCalls(source, found, settings);
}

/**
 * The plugin that gives OpenCL C and WGSL kernels `assert`, `PRINT` and their kin. They are live in a build with
 * `debug: true`; in any other they vanish, and `NDEBUG` is defined.
 */
export function assertPrint(options: AssertPrintOptions = {}): Plugin {
  const settings = readOptions(options);

  return {
    name: 'assert-print',
    contract: 2,
    instrument: {
      async apply(source, target) {
        if (source.language === 'opencl-c') return forOpenclC(source, target, settings);
        return source.language === 'wgsl' ? forWgsl(source, target, settings) : undefined;
      },
    },
  };
}
