import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ALIGNMENT, GUARD_BYTES, PAGE_BYTES } from '../../clc/src/back/wasm/abi.js';
import { type Allocation, Heap } from '../src/runtime/heap.js';

const step = fc.oneof(fc.record({ allocate: fc.nat(100_000) }), fc.record({ free: fc.nat() }));

test('allocations are aligned, apart and inside the memory, and all of it can be had again', () => {
  const property = fc.property(fc.array(step, { maxLength: 60, size: 'max' }), (steps) => {
    let pages = 0;
    const heap = new Heap((wanted) => {
      pages = wanted;
    });
    const live: Allocation[] = [];
    for (const next of steps) {
      if ('allocate' in next) {
        const { address, size } = heap.allocate(next.allocate);
        expect(address % ALIGNMENT).toBe(0);
        expect(size).toBeGreaterThan(next.allocate);
        expect(address + size + GUARD_BYTES).toBeLessThanOrEqual(pages * PAGE_BYTES);
        expect(live.filter((other) => other.address < address + size && address < other.address + other.size)).toEqual(
          [],
        );
        live.push({ address, size });
      } else if (live.length > 0) {
        heap.free(live.splice(next.free % live.length, 1)[0]);
      }
    }
    for (const allocation of live) heap.free(allocation);
    expect(heap.allocate(2 ** 32 - 2 * GUARD_BYTES - 1).address).toBe(GUARD_BYTES);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('among many gaps, the lowest that fits is taken, and neighbours join', () => {
  const heap = new Heap(() => {});
  const blocks = Array.from({ length: 50_000 }, () => heap.allocate(1));
  for (let i = 0; i < blocks.length; i += 2) heap.free(blocks[i]);
  heap.free(blocks[40_001]);
  heap.free(blocks[30_001]);
  const addresses = [2 * ALIGNMENT, 2 * ALIGNMENT, 1, ALIGNMENT].map((length) => heap.allocate(length).address);
  const end = GUARD_BYTES + blocks.length * ALIGNMENT;
  expect(addresses).toEqual([blocks[30_000].address, blocks[40_000].address, GUARD_BYTES, end]);
});
