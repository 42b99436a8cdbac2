/** The choices of the device picker. WebGPU is one nameless choice until its adapters have been found. */
import type { Discovery } from '@kernelport/core';
import { BUILT_IN, CHECKED, isWebGPU } from './devices.js';
import { page, showOutput } from './page.js';
import { recall } from './settings.js';

const unknownWebGPU = new Option('WebGPU', 'webgpu:0:0');

export function listDevices(): void {
  const remembered = recall(page.device);
  if (remembered && isWebGPU(remembered)) unknownWebGPU.value = remembered;
  page.device.append(unknownWebGPU, new Option('Built-in', BUILT_IN), new Option('Built-in, checked', CHECKED));
}

/** Names the adapters. If the chosen one is not among them, the first device that is there takes its place. */
export function listAdapters({ devices, unavailable }: Discovery): void {
  if (!unknownWebGPU.isConnected) return;
  const chosen = page.device.value;
  const adapters = devices.map(({ id, name }) => new Option(`WebGPU: ${name}`, id));
  if (adapters.length === 0) {
    const [{ reason, remedy }] = unavailable;
    adapters.push(Object.assign(new Option('WebGPU: not available'), { disabled: true, title: reason }));
    showOutput('hint', `WebGPU is not available, so kernels run on the built-in device. ${remedy}.`);
  }
  unknownWebGPU.replaceWith(...adapters);
  page.device.value = chosen;
  if (page.device.selectedIndex < 0) page.device.value = devices[0]?.id ?? BUILT_IN;
}
