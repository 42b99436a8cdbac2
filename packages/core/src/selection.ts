/** Applies a filter, and explains one that leaves nothing. */
import type { Device, DeviceFilter } from './contract/device.js';
import { describe } from './describe.js';
import type { Discovery } from './discovery.js';
import { ArgumentError, NoDeviceError } from './errors.js';

/** The filter of a registry that has no selector. */
export const firstGpuOrDevice: DeviceFilter = /* @__PURE__ */ Object.assign(
  (devices: readonly Device[]) => {
    const best = devices.find(({ type }) => type === 'gpu') ?? devices.find(({ fallback }) => !fallback) ?? devices[0];
    return best ? [best] : [];
  },
  { description: 'the first GPU, or else the first device' },
);

export function nameOf(filter: DeviceFilter): string {
  return filter.description ?? (filter.name || 'a custom filter');
}

/** The devices that a filter returns, each once. */
export function select(filter: DeviceFilter, devices: readonly Device[]): Device[] {
  const chosen: unknown = filter([...devices]);
  const own = Array.isArray(chosen)
    ? Array.from(chosen, (device) => devices.find(({ id }) => id === device?.id))
    : [undefined];
  if (own.includes(undefined)) {
    throw new ArgumentError(
      `A filter must return a list of the devices that it was given; ${nameOf(filter)} gave ${describe(chosen)}`,
    );
  }
  return [...new Set(own as Device[])];
}

function flatten(filter: DeviceFilter): DeviceFilter[] {
  return filter.steps?.flatMap(flatten) ?? [filter];
}

export function noDevice(filter: DeviceFilter, { devices, unavailable }: Discovery): NoDeviceError {
  const droppedBy = new Map<Device, DeviceFilter>();
  let left = devices;
  for (const step of flatten(filter)) {
    const kept = select(step, left);
    for (const device of left) if (!kept.includes(device)) droppedBy.set(device, step);
    left = kept;
  }
  const lines = [
    devices.length > 0 ? `No device matches ${nameOf(filter)}. These are present:` : 'No device is present.',
    ...devices.map(
      (device) =>
        `  ${device.id}  ${device.name} (${device.type}): dropped by ${nameOf(droppedBy.get(device) ?? filter)}`,
    ),
    ...unavailable.map(({ backend, reason, remedy }) => `  ${backend} is unavailable: ${reason}\n    ${remedy}`),
  ];
  if (devices.length + unavailable.length === 0)
    lines.push('  The registry has no backend. Give it a plugin that brings one');
  return new NoDeviceError(lines.join('\n'), devices, unavailable);
}
