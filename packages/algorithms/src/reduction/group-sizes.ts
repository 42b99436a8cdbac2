import type { Device } from '@kernelport/core';
import { canRun } from '../runtime/devices.js';

export type GroupSize = { readonly group: number };

/**
 * Those of `groups` that a GPU can run, and then the serial shape. A software GPU gets only that, since it takes many
 * seconds to compile a kernel with several barriers.
 */
export function groupSizes(device: Device, groups: readonly number[], localBytesPerItem: number): GroupSize[] {
  const fitting =
    device.type === 'cpu' ? [] : groups.filter((group) => canRun(device, group, group * localBytesPerItem));
  return [...fitting, 1].map((group) => ({ group }));
}
