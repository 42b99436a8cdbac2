import { clc } from '@kernelport/clc';
import { PluginRegistry } from '@kernelport/core';
import { parseFilter } from '@kernelport/device-filter';
import { opencl } from '@kernelport/opencl-native';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import fc from 'fast-check';
import { afterAll, beforeAll, expect } from 'vitest';
import { arrayTypes } from '../support/array-types.js';

export const open = (plugins, spec) => new PluginRegistry(plugins).createContext({ filter: spec && parseFilter(spec) });

/** The built-in device, described otherwise, so that it is given another device's kernels. */
export function wasmDescribedAs(options, { limits, ...description }) {
  const plugin = wasm(options);
  const { backend } = plugin;
  const redescribe = (found) => ({
    ...found,
    description: { ...found.description, ...description, limits: { ...found.description.limits, ...limits } },
  });
  const discover = async (...args) => {
    const listing = await backend.discover(...args);
    return { ...listing, devices: listing.devices.map(redescribe) };
  };
  return { ...plugin, backend: { ...backend, discover } };
}

/** The description of a small GPU, for `wasmDescribedAs`. */
export const GPU = { type: 'gpu', limits: { maxGroupItems: 256, localMemoryBytes: 32768 } };

const SOFTWARE = {
  PoCL: () => open([opencl()], 'name=pthread'),
  WebGPU: () => open([webgpu(), clc()]),
  wasm: () => open([wasm()]),
};

const GPUS = {
  'an OpenCL GPU': () => open([opencl()], 'gpu'),
  'a WebGPU GPU': () => open([webgpu(), clc()], 'gpu'),
};

/** The devices that every algorithm is tested on. `KERNELPORT_TEST_GPU=1` takes the machine's GPU instead. */
export const DEVICES = process.env.KERNELPORT_TEST_GPU ? GPUS : SOFTWARE;

/** Opens a context for the tests of a `describe`. */
export function useContext(create) {
  const holder = {};
  beforeAll(async () => {
    holder.context = await create();
  });
  afterAll(() => holder.context?.dispose());
  return holder;
}

/** Random bits, the same for the same seed. */
export function randomArray(type, length, seed) {
  const array = new arrayTypes[type](length);
  const bytes = new Uint8Array(array.buffer);
  let state = seed;
  for (let i = 0; i < bytes.length; i++) {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    bytes[i] = state >>> 24;
  }
  return array;
}

/** Random bits for integers, and values from -1 up to 1 for floats. */
export function randomNumbers(type, length, seed) {
  if (type !== 'float' && type !== 'double') return randomArray(type, length, seed);
  return arrayTypes[type].from(randomArray('int', length, seed), (word) => word / 2 ** 31);
}

const nearPowerOfTwo = fc.tuple(fc.integer({ min: 2, max: 16 }), fc.integer({ min: -3, max: 3 }));
const lengths = fc.oneof(
  fc.nat(70_000),
  nearPowerOfTwo.map(([power, step]) => 2 ** power + step),
);

/** Runs a check for the shortest lengths, then for awkward ones, each with a view's offset and a seed for its data. */
export function forAwkwardViews(check, numRuns = 10) {
  const examples = [0, 1, 2, 66_003].map((length) => [{ length, offset: length % 2, seed: 1 }]);
  const cases = fc.record({ length: lengths, offset: fc.constantFrom(0, 0, 1, 3, 8, 64), seed: fc.integer() });
  return fc.assert(fc.asyncProperty(cases, check), { seed: 7, numRuns, examples, endOnFailure: true });
}

const MARGIN = 5;

/** A view that holds `data`. `read` also checks that the elements around it are intact. */
export function viewOf(context, data, offset = 0) {
  const padded = new data.constructor(offset + data.length + MARGIN);
  new Uint8Array(padded.buffer).fill(0x5a);
  padded.set(data, offset);
  const owner = context.createBuffer(padded);
  const end = offset + data.length;
  const read = async () => {
    const all = await owner.read();
    expect([...all.subarray(0, offset), ...all.subarray(end)]).toEqual([
      ...padded.subarray(0, offset),
      ...padded.subarray(end),
    ]);
    return all.subarray(offset, end);
  };
  return { buffer: owner.subarray(offset, end), read };
}

/** Like `toEqual`, but quick on long arrays. `tolerance` is absolute, and may depend on the index. */
export function expectValues(actual, expected, tolerance = () => 0) {
  expect(actual.length).toBe(expected.length);
  const isClose = (value, i) => tolerance(i) > 0 && Math.abs(value - expected[i]) <= tolerance(i);
  const index = actual.findIndex((value, i) => !Object.is(value, expected[i]) && !isClose(value, i));
  if (index >= 0) expect(actual[index], `element ${index} of ${actual.length}`).toBe(expected[index]);
}
