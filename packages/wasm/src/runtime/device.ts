import type { BackendListing, DeviceDescription } from '@kernelport/core/plugin';
import { threads } from '#threads';
import { type DeviceOptions, MAX_GROUP_ITEMS, MAX_THREADS } from './options.js';

/** Of the 4 GiB that addresses reach, this leaves room for local, private and constant memory. */
const BUFFER_MEMORY_BYTES = 3.75 * 2 ** 30;

/** Checked code takes a larger index for a step back. */
const CHECKED_BUFFER_BYTES = 2 ** 31;

const EXTENSIONS = [
  'cl_khr_byte_addressable_store',
  'cl_khr_fp64',
  ...['global_int32', 'local_int32', 'int64'].flatMap((kind) => [
    `cl_khr_${kind}_base_atomics`,
    `cl_khr_${kind}_extended_atomics`,
  ]),
];

function describe({ byteOrder, checked, maxThreads }: DeviceOptions): DeviceDescription {
  const traits = [...(byteOrder === 'big' ? ['big-endian'] : []), ...(checked ? ['checked'] : [])];
  const maxBufferBytes = checked ? CHECKED_BUFFER_BYTES : BUFFER_MEMORY_BYTES;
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
    features: new Set(['fp64', 'int64-atomics']),
    extensions: EXTENSIONS,
    queueModes: ['profiling'],
    limits: {
      memoryBytes: BUFFER_MEMORY_BYTES,
      maxBufferBytes,
      maxBufferArgumentBytes: maxBufferBytes,
      maxBufferArguments: 1024,
      localMemoryBytes: 256 * 1024,
      maxGroupItems: MAX_GROUP_ITEMS,
      maxGroupSize: [MAX_GROUP_ITEMS, MAX_GROUP_ITEMS, MAX_GROUP_ITEMS],
      offsetAlignment: 1,
    },
  };
}

export function discover(options: DeviceOptions): BackendListing {
  if (typeof WebAssembly === 'undefined') {
    const remedy = 'Run Node without --jitless, or use a browser that has WebAssembly turned on.';
    return { devices: [], unavailable: [{ reason: 'This JavaScript engine has no WebAssembly.', remedy }] };
  }
  const description = describe(options);
  return {
    devices: [
      {
        description,
        async open({ profiling }) {
          const { WasmDriver } = await import('./driver.js');
          return new WasmDriver({ ...options, profiling, threadCount: description.computeUnits });
        },
      },
    ],
    unavailable: [],
  };
}
