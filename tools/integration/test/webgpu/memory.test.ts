import { type ComputeContext, PluginRegistry } from '@kernelport/core';
import { webgpu } from '@kernelport/webgpu';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';

const MIB = 1 << 20;

let context: ComputeContext;
beforeAll(async () => {
  context = await new PluginRegistry([webgpu()]).createContext();
});
afterAll(() => context.dispose());

function noise(length: number, seed: number): Uint8Array {
  const bytes = new Uint8Array(length);
  for (let i = 0; i < length; i++) bytes[i] = Math.imul(i + seed, 0x9e3779b1) >>> 24;
  return bytes;
}

test('writes, fills, copies and reads at any byte agree with typed arrays', async () => {
  const length = 5003;
  const place = fc.record({ buffer: fc.nat(1), offset: fc.nat(2500) });
  const command = fc.record({
    kind: fc.constantFrom('write', 'fill', 'copy', 'read'),
    source: place,
    target: place,
    size: fc.oneof(fc.nat(9), fc.nat(2503)),
    value: fc.nat(255),
  });
  const property = fc.asyncProperty(fc.array(command, { maxLength: 30 }), async (commands) => {
    const models = [noise(length, 1), noise(length, 99)];
    const buffers = models.map((model) => context.createBuffer(model));
    const reads = [];
    for (const { kind, source, target, size, value } of commands) {
      const view = buffers[target.buffer].subarray(target.offset, target.offset + size);
      const model = models[target.buffer].subarray(target.offset, target.offset + size);
      if (kind === 'write') {
        model.set(noise(size, value));
        view.write(model.slice());
      } else if (kind === 'fill') {
        model.fill(value);
        view.fill(value);
      } else if (kind === 'copy') {
        model.set(models[source.buffer].slice(source.offset, source.offset + size));
        buffers[source.buffer].subarray(source.offset, source.offset + size).copyTo(view);
      } else {
        reads.push([view.read(), model.slice()]);
      }
    }
    reads.push(...buffers.map((buffer, i) => [buffer.read(), models[i]]));
    for (const [read, expected] of reads) expect(Buffer.compare(await read, expected)).toBe(0);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('commands wait their turn behind a transfer that goes in pieces', async () => {
  const length = 65 * MIB + 3;
  const model = new Uint8Array(2 * length + 8);
  const buffer = context.createBuffer('uchar', model.length);
  const data = noise(length, 7);
  const pending = buffer.write(data, { offset: 1 });
  model.set(data, 1);
  buffer.subarray(1, length + 1).copyTo(buffer, { offset: length + 3 });
  model.copyWithin(length + 3, 1, length + 1);
  buffer.subarray(5, length - 9).fill(0xab);
  model.fill(0xab, 5, length - 9);
  const read = buffer.subarray(3).read();
  buffer.fill(0);
  buffer.dispose();
  await pending;
  expect(Buffer.compare(await read, model.subarray(3))).toBe(0);
});

test.each([2, 4, 16])('fills with an element of %i doubles, from an offset', async (width) => {
  const element = Array.from({ length: width }, (_, i) => i + 0.1);
  const buffer = context.createBuffer(`double${width}`, 200);
  buffer.subarray(3).fill(element);
  expect([...(await buffer.read())]).toEqual([...Array(3 * width).fill(0), ...Array(197).fill(element).flat()]);
});

test('takes data from shared and resizable memory', async () => {
  for (const memory of [new SharedArrayBuffer(16), new ArrayBuffer(16, { maxByteLength: 64 })]) {
    const data = new Uint32Array(memory, 4, 2).fill(7);
    const buffer = context.createBuffer(data);
    await buffer.write(data.fill(9).subarray(1), { offset: 1 });
    expect([...(await buffer.read({ into: data }))]).toEqual([7, 9]);
  }
});
