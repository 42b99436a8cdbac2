/**
 * Ends a device of Deno's. An exiting process frees its libraries' static data, and a software device's threads crash
 * if they are still running a kernel. Deno's `onSubmittedWorkDone` blocks until the device is idle, so an exit calls it.
 */
import { ignore } from '../ignore.js';
import { type Lifetime, simpleLifetime } from './platform.js';

/** Weak, so that the device of a forgotten context can be collected. */
const softwareDevices = new Set<WeakRef<GPUDevice>>();

function onExit(): void {
  for (const reference of softwareDevices) reference.deref()?.queue.onSubmittedWorkDone().catch(ignore);
}

export function denoLifetime(device: GPUDevice, isSoftware: boolean): Lifetime {
  if (isSoftware) {
    const reference = new WeakRef(device);
    if (softwareDevices.size === 0) process.on('exit', onExit);
    softwareDevices.add(reference);
    device.lost.then(() => {
      softwareDevices.delete(reference);
      if (softwareDevices.size === 0) process.off('exit', onExit);
    });
  }
  return simpleLifetime(device);
}
