/** What decides the shape of a kernel for a device. */
import type { Device } from '@kernelport/core';

const NVIDIA = 0x10de;
/** Keeps every index within a piece far from the end of a `uint`. */
const MAX_PIECE_BYTES = 2 ** 30;

export const isNvidia = (device: Device): boolean => device.vendorId === NVIDIA;
export const runsWgsl = (device: Device): boolean => device.nativeLanguages.includes('wgsl');

/**
 * Whether one work-item should have a long run of memory to itself. A GPU driver that runs on the CPU wants many items,
 * for its SIMD lanes, and short loops: Mesa 22's llvmpipe silently ends an item's loops after 65,535 iterations in all.
 */
export function isSerial(device: Device): boolean {
  return device.type === 'cpu' && !runsWgsl(device) && !device.name.includes('llvmpipe');
}

/** Whether the device's compiler is NVIDIA's own, which takes inline PTX. */
export function mayTakePtx(device: Device): boolean {
  return isNvidia(device) && device.extensions.includes('cl_nv_compiler_options');
}

/** Whether OpenCL C's sub-groups of 32 are NVIDIA's warps. */
export function hasWarpSubGroups(device: Device): boolean {
  return isNvidia(device) && (device.limits.minSubgroupSize ?? 0) >= 32;
}

export function canRun({ limits }: Device, group: number, localBytes: number): boolean {
  return group <= Math.min(limits.maxGroupItems, limits.maxGroupSize[0]) && localBytes <= limits.localMemoryBytes;
}

export const floorToPowerOfTwo = (value: number): number => 2 ** Math.floor(Math.log2(value));
export const roundUp = (value: number, multiple: number): number => Math.ceil(value / multiple) * multiple;

/** How much of a long buffer one launch takes: a power of two, and so a whole number of any kernel's tiles. */
export function pieceBytes(device: Device): number {
  return 1 << (31 - Math.clz32(Math.min(MAX_PIECE_BYTES, device.limits.maxBufferArgumentBytes)));
}
