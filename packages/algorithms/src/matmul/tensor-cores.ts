/**
 * Which tensor cores a device has. OpenCL C has no macro for a GPU's generation, so the best are assumed until the
 * driver's compiler refuses a kernel that needs them.
 */
import type { Device } from '@kernelport/core';
import { mayTakePtx } from '../runtime/devices.js';

/**
 * From Ampere on they multiply halves. Those of an H100 or H200 also multiply doubles faster than its other cores do
 * floats, and its driver gives a kernel more local memory than it reports.
 */
export type TensorCores = 'hopper' | 'ampere' | undefined;

const known = new WeakMap<Device, TensorCores>();

export function tensorCoresOf(device: Device): TensorCores {
  if (!known.has(device)) {
    // Other GPUs take the same instructions for doubles, and run them at a small part of the speed.
    const best = /\bG?H[12]00\b/.test(device.name) ? 'hopper' : 'ampere';
    known.set(device, mayTakePtx(device) ? best : undefined);
  }
  return known.get(device);
}

/** Records that a kernel for these cores did not build. */
export function ruleOut(device: Device, cores: TensorCores): void {
  if (tensorCoresOf(device) === cores) known.set(device, cores === 'hopper' ? 'ampere' : undefined);
}
