import { MAX_GROUP_ITEMS, MAX_PAGES, PAGE_BYTES } from '@kernelport/clc/internal/wasm';
import { DriverError } from '@kernelport/core';
import type { BackendListing, DeviceDescription } from '@kernelport/core/plugin';
import { threads } from '#threads';
import { type DeviceOptions, MAX_THREADS } from './options.js';
import { reserveSharedMemory, type SharedMemory } from './shared-memory.js';

/** The share of the memory that buffers may have. The rest is for local, private and constant memory. */
const BUFFER_SHARE = 15 / 16;

/** Checked code reads an offset beyond this as a negative one. */
const CHECKED_BUFFER_BYTES = 2 ** 31;

const EXTENSIONS = [
  'cl_khr_3d_image_writes',
  'cl_khr_byte_addressable_store',
  'cl_khr_fp64',
  'cl_khr_subgroups',
  ...['extended_types', 'shuffle', 'shuffle_relative', 'ballot', 'non_uniform_vote'].map(
    (name) => `cl_khr_subgroup_${name}`,
  ),
  ...['global_int32', 'local_int32', 'int64'].flatMap((kind) => [
    `cl_khr_${kind}_base_atomics`,
    `cl_khr_${kind}_extended_atomics`,
  ]),
];

function describe({ byteOrder, checked, maxThreads }: DeviceOptions, maxPages: number): DeviceDescription {
  const traits = [...(byteOrder === 'big' ? ['big-endian'] : []), ...(checked ? ['checked'] : [])];
  const memoryBytes = maxPages * PAGE_BYTES * BUFFER_SHARE;
  const maxBufferBytes = checked ? Math.min(CHECKED_BUFFER_BYTES, memoryBytes) : memoryBytes;
  return {
    name: `Built-in device (${['WebAssembly', ...traits].join(', ')})`,
    vendor: 'Kernelport',
    vendorId: 0,
    type: 'cpu',
    fallback: true,
    byteOrder,
    platform: { index: 0, name: 'WebAssembly', vendor: 'Kernelport', version: 'OpenCL C 1.2' },
    index: 0,
    // It offers no binaries, so nothing that it compiled can go out of date.
    driverVersion: '1',
    computeUnits: threads.shareMemory ? (maxThreads ?? Math.min(threads.cores, MAX_THREADS)) : 1,
    clockMHz: 0,
    features: new Set(['fp64', 'fp16', 'int64-atomics', 'subgroups', 'images']),
    extensions: EXTENSIONS,
    queueModes: ['profiling'],
    limits: {
      memoryBytes,
      maxBufferBytes,
      maxBufferArgumentBytes: maxBufferBytes,
      maxBufferArguments: 1024,
      localMemoryBytes: 256 * 1024,
      maxGroupItems: MAX_GROUP_ITEMS,
      maxGroupSize: [MAX_GROUP_ITEMS, MAX_GROUP_ITEMS, MAX_GROUP_ITEMS],
      offsetAlignment: 1,
      maxImage1dSize: 2 ** 24,
      maxImage2dSize: 2 ** 15,
      maxImage3dSize: 2 ** 12,
      maxImageLayers: 2 ** 11,
    },
  };
}

function reserveOrThrow(): SharedMemory {
  const shared = reserveSharedMemory();
  if (shared) return shared;
  const remedy = 'Dispose of other contexts, or lift any limit on virtual memory (ulimit -v).';
  throw new DriverError(`The built-in device could not reserve addresses for its memory. ${remedy}`);
}

export function discover(options: DeviceOptions): BackendListing {
  if (typeof WebAssembly === 'undefined') {
    const remedy = 'Run Node without --jitless, or use a browser that has WebAssembly turned on.';
    return { devices: [], unavailable: [{ reason: 'This JavaScript engine has no WebAssembly.', remedy }] };
  }
  // Only making a memory shows what the host grants. The first context takes this one, since a second may not fit.
  let spare = threads.shareMemory ? reserveSharedMemory() : undefined;
  const description = describe(options, spare?.maxPages ?? MAX_PAGES);
  return {
    devices: [
      {
        description,
        async open({ profiling }) {
          const shared = spare ?? (threads.shareMemory ? reserveOrThrow() : undefined);
          spare = undefined;
          const { WasmDriver } = await import('./driver.js');
          return new WasmDriver({ ...options, profiling, threadCount: description.computeUnits }, shared);
        },
      },
    ],
    unavailable: [],
  };
}
