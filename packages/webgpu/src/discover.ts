import { DriverError } from '@kernelport/core';
import type { BackendListing, FoundDevice, OpenOptions } from '@kernelport/core/plugin';
import { findWebGPU } from '#platform';
import { Connection } from './connection.js';
import { describeAdapter, isSoftware } from './describe.js';
import { deviceDescriptorFor } from './device-descriptor.js';
import { WebGPUDriver } from './driver.js';
import { listLent } from './lent-device.js';
import type { Implementation } from './platform/platform.js';

const PREFERENCES: readonly GPUPowerPreference[] = ['high-performance', 'low-power'];

/** WebGPU has no list of adapters: it gives one for each power preference, and often the same one. */
export async function discover(lent: GPUDevice | undefined): Promise<BackendListing> {
  if (lent) return listLent(lent);
  const found = await findWebGPU();
  if (!('gpu' in found)) return { devices: [], unavailable: [found] };
  const devices: FoundDevice[] = [];
  for (const powerPreference of PREFERENCES) {
    const adapter = await found.request(() => found.gpu.requestAdapter({ powerPreference }));
    if (!adapter) continue;
    const description = describeAdapter(adapter, found, devices.length);
    if (devices.some((device) => device.description.name === description.name)) continue;
    devices.push({ description, open: (options) => open(found, powerPreference, options) });
  }
  return { devices, unavailable: [] };
}

async function open(
  implementation: Implementation,
  powerPreference: GPUPowerPreference,
  options: OpenOptions,
): Promise<WebGPUDriver> {
  const { request } = implementation;
  const gpu = (await implementation.gpuForDevice?.()) ?? implementation.gpu;
  // An adapter gives only one device.
  const adapter = await request(() => gpu.requestAdapter({ powerPreference }));
  if (!adapter) throw new DriverError('The WebGPU adapter is no longer there', { routine: 'requestAdapter' });
  const device = await request(() => adapter.requestDevice(deviceDescriptorFor(adapter))).catch((cause: Error) => {
    throw new DriverError(`WebGPU could not open the device: ${cause.message}`, { routine: 'requestDevice', cause });
  });
  const lifetime = implementation.manage(device, isSoftware(adapter.info));
  return new WebGPUDriver(gpu, new Connection(implementation, device, lifetime), options);
}
