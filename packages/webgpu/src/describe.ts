/** Describes an adapter as a device. Each implementation fills in an adapter's `info` in its own way. */
import type { DeviceDescription } from '@kernelport/core/plugin';
import { PADDING } from './allocator.js';

const WIDEST_PIXEL_BYTES = 16;

const SOFTWARE = /swiftshader|llvmpipe|lavapipe|basic render/i;
/** A PCI id, which Chromium gives in hexadecimal and Deno in decimal. */
const ID = /^(0x[\da-f]+|\d+)$/i;
const FEATURES = new Map([
  ['shader-f16', 'fp16'],
  ['subgroups', 'subgroups'],
]);
const VENDOR_IDS = new Map([
  ['amd', 0x1002],
  ['apple', 0x106b],
  ['arm', 0x13b5],
  ['google', 0x1ae0],
  ['intel', 0x8086],
  ['mesa', 0x10005],
  ['nvidia', 0x10de],
  ['qualcomm', 0x5143],
]);

/** For a lent device, `adapter` has that device's own features and limits. */
export function describeAdapter(
  adapter: Pick<GPUAdapter, 'info' | 'features' | 'limits'>,
  implementation: { readonly name: string; readonly gpu: GPU | undefined },
  index: number,
): DeviceDescription {
  const { info, limits } = adapter;
  const name = nameOf(info);
  const fallback = isSoftware(info);
  const features = [...adapter.features];
  return {
    name,
    ...vendorOf(info),
    type: fallback ? 'cpu' : 'gpu',
    fallback,
    byteOrder: 'little',
    platform: { index: 0, name: implementation.name, vendor: '', version: 'WebGPU' },
    index,
    driverVersion: info.description,
    computeUnits: 0,
    clockMHz: 0,
    features: new Set([...features.flatMap((feature) => FEATURES.get(feature) ?? []), 'images']),
    extensions: [...features, ...(implementation.gpu?.wgslLanguageFeatures ?? [])].sort(),
    queueModes: adapter.features.has('timestamp-query') ? ['profiling'] : [],
    limits: {
      memoryBytes: limits.maxBufferSize,
      maxBufferBytes: limits.maxBufferSize,
      maxBufferArgumentBytes: limits.maxStorageBufferBindingSize,
      maxBufferArguments: limits.maxStorageBuffersPerShaderStage,
      localMemoryBytes: limits.maxComputeWorkgroupStorageSize,
      maxGroupItems: limits.maxComputeInvocationsPerWorkgroup,
      maxGroupSize: [limits.maxComputeWorkgroupSizeX, limits.maxComputeWorkgroupSizeY, limits.maxComputeWorkgroupSizeZ],
      offsetAlignment: limits.minStorageBufferOffsetAlignment,
      maxImage1dSize: Math.floor(limits.maxStorageBufferBindingSize / WIDEST_PIXEL_BYTES),
      maxImage2dSize: limits.maxTextureDimension2D,
      maxImage3dSize: limits.maxTextureDimension3D,
      maxImageLayers: limits.maxTextureArrayLayers,
      ...(features.includes('subgroups') && {
        minSubgroupSize: info.subgroupMinSize,
        maxSubgroupSize: info.subgroupMaxSize,
      }),
    },
    allocationPadding: PADDING,
  };
}

export function isSoftware(info: GPUAdapterInfo): boolean {
  return info.isFallbackAdapter || SOFTWARE.test(`${nameOf(info)} ${info.description}`);
}

function vendorOf({ vendor }: GPUAdapterInfo): Pick<DeviceDescription, 'vendor' | 'vendorId'> {
  if (!ID.test(vendor)) return { vendor, vendorId: VENDOR_IDS.get(vendor) ?? 0 };
  const vendorId = Number(vendor);
  return { vendor: [...VENDOR_IDS].find(([, id]) => id === vendorId)?.[0] ?? '', vendorId };
}

/** Dawn names the model in lower case with hyphens. Others give its id, with the name as the description, or nothing. */
function nameOf(info: GPUAdapterInfo): string {
  const model = ID.test(info.device) ? info.description : info.device.replaceAll('-', ' ');
  return model.trim() || `${vendorOf(info).vendor} ${info.architecture}`.trim() || 'WebGPU adapter';
}
