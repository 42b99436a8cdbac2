/** Filters that judge each device by itself. Each describes itself by the term that `parseFilter` takes for it. */
import {
  ArgumentError,
  type ByteOrder,
  type DeviceFeature,
  type DeviceFilter,
  type DeviceType,
  type QueueMode,
} from '@kernelport/core';
import { named, where } from './combine.js';

export const DEVICE_TYPES: readonly DeviceType[] = ['gpu', 'accelerator', 'cpu', 'other'];
const BYTE_ORDERS: readonly ByteOrder[] = ['little', 'big'];
const QUEUE_MODES: readonly QueueMode[] = ['out-of-order', 'profiling'];
const GL_SHARING_EXTENSIONS = ['cl_khr_gl_sharing', 'cl_APPLE_gl_sharing'];

function requireOneOf(what: string, value: string, choices: readonly string[]): void {
  if (!choices.includes(value)) throw new ArgumentError(`${what} is one of ${choices.join(', ')}; got "${value}"`);
}

function holds(text: string, part: string | RegExp): boolean {
  return typeof part === 'string' ? text.toLowerCase().includes(part.toLowerCase()) : text.search(part) >= 0;
}

/** Keeps devices of one type. */
export function byType(type: DeviceType): DeviceFilter {
  requireOneOf('A device type', type, DEVICE_TYPES);
  return where(`type=${type}`, (device) => device.type === type);
}

/** Keeps the devices of one backend. A registry then leaves the other backends unloaded. */
export function byBackend(backend: string): DeviceFilter {
  return named(`backend=${backend}`, (devices) => devices.filter((device) => device.backend === backend), {
    backends: [backend],
  });
}

/** Keeps the one device with this platform index and device index. */
export function byIndex(platform: number, device: number, backend = 'opencl'): DeviceFilter {
  const id = `${backend}:${platform}:${device}`;
  if (![platform, device].every((index) => Number.isSafeInteger(index) && index >= 0)) {
    throw new ArgumentError(`Platform and device indices are whole numbers from 0; got ${id}`);
  }
  return named(id, (devices) => devices.filter((candidate) => candidate.id === id), { backends: [backend] });
}

/** Keeps devices whose name holds this text, in any case, or matches this pattern. */
export function byName(name: string | RegExp): DeviceFilter {
  return where(`name=${name}`, (device) => holds(device.name, name));
}

/** Keeps devices whose platform's name holds this text, in any case, or matches this pattern. */
export function byPlatform(name: string | RegExp): DeviceFilter {
  return where(`platform=${name}`, (device) => holds(device.platform.name, name));
}

/** Keeps devices of one byte order. */
export function byByteOrder(order: ByteOrder): DeviceFilter {
  requireOneOf('A byte order', order, BYTE_ORDERS);
  return where(`endian=${order}`, (device) => device.byteOrder === order);
}

/** Keeps devices that have all of these features. */
export function withFeatures(...features: readonly DeviceFeature[]): DeviceFilter {
  const description = features.map((feature) => `feature=${feature}`).join(',');
  return where(description, (device) => features.every((feature) => device.features.has(feature)));
}

/** Keeps devices that have all of these extensions, by their backend's own names. */
export function withExtensions(...extensions: readonly string[]): DeviceFilter {
  const description = extensions.map((extension) => `extension=${extension}`).join(',');
  return where(description, (device) => extensions.every((extension) => device.extensions.includes(extension)));
}

/** Keeps devices that run a kernel language, by themselves or through a registered translator. */
export function withLanguage(language: string): DeviceFilter {
  return where(`language=${language}`, (device) => device.languages.includes(language));
}

/** Keeps devices whose own queues can work in this way. */
export function withQueueMode(mode: QueueMode): DeviceFilter {
  requireOneOf('A queue mode', mode, QUEUE_MODES);
  return where(`queue=${mode}`, (device) => device.queueModes.includes(mode));
}

/** Keeps OpenCL devices that can share memory with OpenGL. */
export function withGLSharing(): DeviceFilter {
  return where('gl-sharing', (device) => GL_SHARING_EXTENSIONS.some((name) => device.extensions.includes(name)));
}

/** Keeps devices whose platform implements at least this version of its API: `'1.2'`. */
export function minVersion(version: string): DeviceFilter {
  if (!/^\d+(\.\d+)?$/.test(version)) throw new ArgumentError(`A version looks like 1.2; got "${version}"`);
  const [leastMajor, leastMinor = 0] = String(version).split('.').map(Number);
  return where(`version=${version}`, (device) => {
    const [, major, minor] = /(\d+)\.(\d+)/.exec(device.platform.version)?.map(Number) ?? [];
    return major > leastMajor || (major === leastMajor && minor >= leastMinor);
  });
}

/** Keeps devices with at least this many bytes of memory. */
export function minMemory(bytes: number): DeviceFilter {
  if (!(Number.isFinite(bytes) && bytes >= 0)) throw new ArgumentError(`Memory is a number of bytes; got ${bytes}`);
  return where(`memory=${bytes}`, (device) => device.limits.memoryBytes >= bytes);
}
