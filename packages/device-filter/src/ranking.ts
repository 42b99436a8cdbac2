/** Filters that weigh devices against one another. */
import type { Device, DeviceFilter } from '@kernelport/core';
import { and, named } from './combine.js';
import { DEVICE_TYPES } from './properties.js';

/** The better way to the same hardware comes first. Other people's backends follow these. */
export const KNOWN_BACKENDS: readonly string[] = ['opencl', 'webgpu', 'gles', 'wasm'];

function tierOf(device: Device): number {
  if (!device.fallback) return 0;
  // The built-in device compiles for the CPU, while the other stand-ins imitate a GPU or simulate one.
  return device.backend === 'wasm' ? 1 : 2;
}

function backendRank({ backend }: Device): number {
  return KNOWN_BACKENDS.includes(backend) ? KNOWN_BACKENDS.indexOf(backend) : KNOWN_BACKENDS.length;
}

/** Units times clock ignores the lanes in a unit, so it only settles ties between devices of one kind. */
function bestFirst(a: Device, b: Device): number {
  return (
    tierOf(a) - tierOf(b) ||
    DEVICE_TYPES.indexOf(a.type) - DEVICE_TYPES.indexOf(b.type) ||
    backendRank(a) - backendRank(b) ||
    b.computeUnits * b.clockMHz - a.computeUnits * a.clockMHz
  );
}

function sameHardware(a: Device, b: Device): boolean {
  if (a.type !== b.type || a.byteOrder !== b.byteOrder) return false;
  return a.type === 'cpu' || (a.vendorId !== 0 && a.vendorId === b.vendorId);
}

/** One backend never lists a piece of hardware twice, so two identical cards both stay. */
function distinctHardware(devices: readonly Device[]): Device[] {
  const kept: Device[] = [];
  for (const device of devices.toSorted(bestFirst)) {
    if (!kept.some((other) => other.backend !== device.backend && sameHardware(other, device))) kept.push(device);
  }
  return kept;
}

/** Keeps every device, and puts the best first. */
export function ranked(): DeviceFilter {
  return named('ranked', (devices) => devices.toSorted(bestFirst));
}

/** Keeps the one device that ranks first. */
export function fastest(): DeviceFilter {
  return named('fastest', (devices) => devices.toSorted(bestFirst).slice(0, 1));
}

/** The best device that passes the filters: a GPU, if one does. */
export function single(...filters: readonly DeviceFilter[]): DeviceFilter {
  return and(...filters, fastest());
}

/** Every piece of hardware that passes the filters, best first, each through its best backend alone. */
export function all(...filters: readonly DeviceFilter[]): DeviceFilter {
  return and(...filters, named('all', distinctHardware));
}

/** Like `all`, for devices that are to share work: they have the best one's byte order, and at most one is a CPU. */
export function multi(...filters: readonly DeviceFilter[]): DeviceFilter {
  const team = named('multi', (devices) => {
    const alike = distinctHardware(devices).filter((device, _, [best]) => device.byteOrder === best.byteOrder);
    const cpu = alike.find((device) => device.type === 'cpu');
    return alike.filter((device) => device.type !== 'cpu' || device === cpu);
  });
  return and(...filters, team);
}
