/**
 * A device that reads programs and runs nothing. Core expands includes and translates only on the way to a device, so
 * this one lets `types` and `--emit` work on a machine that has no driver.
 */
import { type DeviceLimits, DriverError } from '@kernelport/core';
import type { DeviceDescription, Driver, KernelSignature, Language } from '@kernelport/core/plugin';
import { byBackend } from '@kernelport/device-filter';
import type { KernelFile, Placement } from './kernel-file.js';

const NAME = 'offline';

/** Ample, so that only what no device could run is refused. */
const LIMITS: DeviceLimits = {
  memoryBytes: 2 ** 31,
  maxBufferBytes: 2 ** 31,
  maxBufferArgumentBytes: 2 ** 31,
  maxBufferArguments: 64,
  localMemoryBytes: 2 ** 16,
  maxGroupItems: 1024,
  maxGroupSize: [1024, 1024, 64],
  offsetAlignment: 256,
};

function describe(language: Language): DeviceDescription {
  return {
    name: `${language.name} with no device`,
    vendor: '',
    vendorId: 0,
    type: 'other',
    fallback: true,
    byteOrder: 'little',
    platform: { index: 0, name: NAME, vendor: '', version: '' },
    index: 0,
    driverVersion: '',
    computeUnits: 0,
    clockMHz: 0,
    features: new Set(),
    extensions: [],
    queueModes: [],
    limits: LIMITS,
  };
}

function refuse(): never {
  throw new DriverError('The offline device runs nothing');
}

function kernelOf(signature: KernelSignature) {
  const requiredSize = signature.groupSize;
  const workGroupInfo = { maxItems: LIMITS.maxGroupItems, preferredMultiple: 1, requiredSize, localMemoryBytes: 0 };
  return { signature, workGroupInfo };
}

const driver: Driver = {
  queue: { write: refuse, read: refuse, copy: refuse, fill: refuse, launch: refuse, async wait() {} },
  lost: new Promise(() => {}),
  allocate: refuse,
  free: refuse,
  compile: async (_, signatures) => ({
    program: signatures && { kernels: signatures.map(kernelOf), release() {} },
    messages: [],
  }),
  async close() {},
};

/** Builds for a device whose one native language is `language`. The build fails where that cannot reflect the source. */
export function offline(file: KernelFile, language: Language): Placement {
  const devices = [{ description: describe(language), open: async () => driver }];
  const backend = { name: NAME, languages: [language], discover: async () => ({ devices, unavailable: [] }) };
  return { plugins: [...file.plugins, { name: NAME, contract: 1, backend }], filter: byBackend(NAME) };
}
