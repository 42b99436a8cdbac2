import { PluginRegistry } from '@kernelport/core';
import { webgpu } from '@kernelport/webgpu';
import { afterAll, expect, test, vi } from 'vitest';
import { randomArray } from '../algorithms/support.js';

const context = await new PluginRegistry([webgpu()]).createContext();
afterAll(() => context.dispose());
const device = context.getHandle();
Object.defineProperty(device, 'adapterInfo', { value: { vendor: 'nvidia' } });
const dispatch = vi.spyOn(
  Object.getPrototypeOf(device.createCommandEncoder().beginComputePass()),
  'dispatchWorkgroups',
);

const MIB = 2 ** 20;
const data = randomArray('uchar', 5 * MIB, 1);
const source = context.createBuffer(data);

test.each([
  [0, 0, 4 * MIB, true],
  [16, 4112, 4 * MIB + 1003, true],
  [4, 0, 4 * MIB, false],
  [0, 0, 4 * MIB - 16, false],
])(
  'on NVIDIA, a copy from %i to %i of %i bytes moves just those; by a kernel: %s',
  async (from, offset, length, byKernel) => {
    using target = context.createBuffer('uchar', data.length);
    dispatch.mockClear();
    source.subarray(from, from + length).copyTo(target, { offset });
    const expected = new Uint8Array(data.length);
    expected.set(data.subarray(from, from + length), offset);
    expect(Buffer.compare(await target.read(), expected)).toBe(0);
    expect(dispatch.mock.calls.length > 0).toBe(byKernel);
  },
);
