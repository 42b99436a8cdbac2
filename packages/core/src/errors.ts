import type { Device, Unavailable } from './contract/device.js';
import type { Diagnostic } from './contract/language.js';

/** The base of every error that Kernelport throws. `name` and `code` are stable; messages may improve. */
export class ComputeError extends Error {
  override readonly name: string = 'ComputeError';
  readonly code: string = 'ERR_COMPUTE';
}

/** A call was given something that it cannot take. Nothing was changed. */
export class ArgumentError extends ComputeError {
  override readonly name: string = 'ArgumentError';
  override readonly code: string = 'ERR_ARGUMENT';
}

/** A request is beyond what the device can hold or run. The message states the limit. */
export class LimitError extends ArgumentError {
  override readonly name: string = 'LimitError';
  override readonly code: string = 'ERR_LIMIT';
}

/** A program could not be built. */
export class BuildError extends ComputeError {
  override readonly name: string = 'BuildError';
  override readonly code: string = 'ERR_BUILD';
  /** The diagnostics with their source lines, or the compiler's own words where there are none. */
  readonly log: string;
  readonly diagnostics: readonly Diagnostic[];

  constructor(summary: string, log = '', diagnostics: readonly Diagnostic[] = [], options?: ErrorOptions) {
    super(log ? `${summary}\n${log}` : summary, options);
    this.log = log;
    this.diagnostics = diagnostics;
  }
}

/** No device passed the filter. */
export class NoDeviceError extends ComputeError {
  override readonly name: string = 'NoDeviceError';
  override readonly code: string = 'ERR_NO_DEVICE';
  /** The devices that are present. */
  readonly devices: readonly Device[];
  readonly unavailable: readonly Unavailable[];

  constructor(message: string, devices: readonly Device[], unavailable: readonly Unavailable[]) {
    super(message);
    this.devices = devices;
    this.unavailable = unavailable;
  }
}

/** Something was used after it, or what it belongs to, was disposed. */
export class DisposedError extends ComputeError {
  override readonly name: string = 'DisposedError';
  override readonly code: string = 'ERR_DISPOSED';
}

/** A device stopped working, for good. Open a new context to try it again. */
export class DeviceLostError extends ComputeError {
  override readonly name: string = 'DeviceLostError';
  override readonly code: string = 'ERR_DEVICE_LOST';
}

/** A driver refused or failed a call. */
export class DriverError extends ComputeError {
  override readonly name: string = 'DriverError';
  override readonly code: string = 'ERR_DRIVER';
  /** The driver's function: `clEnqueueNDRangeKernel`. */
  readonly routine: string | undefined;
  /** The driver's name for what went wrong: `CL_OUT_OF_RESOURCES`. */
  readonly status: string | undefined;

  constructor(message: string, options: ErrorOptions & { readonly routine?: string; readonly status?: string } = {}) {
    super(message, options);
    this.routine = options.routine;
    this.status = options.status;
  }
}

/** A plugin does not keep the contract, or was written for a version of it that this core cannot serve. */
export class PluginError extends ComputeError {
  override readonly name: string = 'PluginError';
  override readonly code: string = 'ERR_PLUGIN';
}
