import type { ComputeContext, DeviceFilter, Plugin } from '@kernelport/core';
import type { KernelSet } from './kernels/kernel-set.js';

/** What the suite tests: one device, and one kernel language on it. */
export interface Target {
  /** The backend's plugin, with any translator that it is to be tested with. */
  readonly plugins: readonly Plugin[];
  /** The first device that this returns is tested. By default, the first that the plugins list. */
  readonly filter?: DeviceFilter;
  /** By default, the device's first native language. */
  readonly language?: string;
  /** Needed for a language other than `opencl-c`, `wgsl` and `glsl`. */
  readonly kernels?: KernelSet;
  /** Why each of these cases fails, by the case's name. One that passes, or does not exist, fails the run. */
  readonly knownFailures?: Readonly<Record<string, string>>;
  /** The URL of a JavaScript module whose default export is this target. It adds the cases that start processes. */
  readonly module?: string;
  /** Makes the context's device fail for good. It adds the case for device loss. */
  readonly loseDevice?: (context: ComputeContext) => void;
  /** Over how many launches memory must stay flat. By default, a million. */
  readonly launches?: number;
}
