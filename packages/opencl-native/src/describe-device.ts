import type { DeviceDescription, DeviceFeature, DeviceLimits, Platform, QueueMode } from '@kernelport/core/plugin';
import type { DeviceFacts } from './addon.js';

/** Any one of a feature's extensions gives it. */
const FEATURES: readonly (readonly [DeviceFeature, ...string[]])[] = [
  ['fp64', 'cl_khr_fp64'],
  ['fp16', 'cl_khr_fp16'],
  ['int64-atomics', 'cl_khr_int64_base_atomics'],
  ['subgroups', 'cl_khr_subgroups', 'cl_intel_subgroups'],
];

/** In place of a PCI vendor id, macOS gives the id of an OpenGL renderer, in which these bits tell the vendor. */
const MACOS_VENDOR_BITS = 0xff000;
const MACOS_VENDORS: ReadonlyMap<number, number> = new Map([
  [0x21000, 0x1002], // AMD
  [0x22000, 0x10de], // NVIDIA
  [0x24000, 0x8086], // Intel
  [0x27000, 0x106b], // Apple
]);

/** Other backends report PCI ids, by which one GPU is recognized behind several of them. */
function pciVendorId({ vendorId, platformName }: DeviceFacts): number {
  return (platformName === 'Apple' && MACOS_VENDORS.get(vendorId & MACOS_VENDOR_BITS)) || vendorId;
}

export function traitsOf(facts: DeviceFacts): Pick<DeviceDescription, 'extensions' | 'byteOrder'> {
  return {
    extensions: facts.extensions.split(/\s+/).filter(Boolean),
    byteOrder: facts.littleEndian ? 'little' : 'big',
  };
}

function imageLimits({
  maxImageBufferSize,
  maxImage2dSize,
  maxImage3dSize,
  maxImageLayers,
}: DeviceFacts): Partial<DeviceLimits> {
  return {
    maxImage1dSize: Math.max(maxImageBufferSize, maxImage2dSize),
    maxImage2dSize,
    maxImage3dSize,
    maxImageLayers,
  };
}

export function describeDevice(facts: DeviceFacts, platform: Platform, index: number): DeviceDescription {
  const { extensions, byteOrder } = traitsOf(facts);
  const features = FEATURES.filter(([, ...names]) => names.some((name) => extensions.includes(name)));
  if (facts.hasImages) features.push(['images']);
  const queueModes: QueueMode[] = [];
  if (facts.outOfOrder) queueModes.push('out-of-order');
  if (facts.profiling) queueModes.push('profiling');
  const [x = 1, y = 1, z = 1] = facts.maxGroupSize;
  return {
    name: facts.name.trim(),
    vendor: facts.vendor.trim(),
    vendorId: pciVendorId(facts),
    type: facts.type,
    fallback: facts.simulated,
    byteOrder,
    platform,
    index,
    driverVersion: `${facts.driverVersion} (${facts.version.trim()})`,
    computeUnits: facts.computeUnits,
    clockMHz: facts.clockMHz,
    features: new Set(features.map(([feature]) => feature)),
    extensions,
    queueModes,
    limits: {
      memoryBytes: facts.memoryBytes,
      maxBufferBytes: facts.maxBufferBytes,
      maxBufferArgumentBytes: facts.maxBufferBytes,
      maxBufferArguments: Math.floor((8 * facts.maxParameterBytes) / facts.addressBits),
      localMemoryBytes: facts.localMemoryBytes,
      maxGroupItems: facts.maxGroupItems,
      maxGroupSize: [x, y, z],
      offsetAlignment: facts.offsetAlignment,
      ...(facts.hasImages && imageLimits(facts)),
    },
  };
}
