import { ArgumentError, LimitError } from '@kernelport/core';
import { describe, expect, test } from 'vitest';
import { buildProxy, COUNT, DRIVERS, kernelOf, open } from './support.js';

/** More than three chunks on any machine, and not a whole number of them. */
const LARGE = (50 << 20) + 13;

const openCard = (macros: string[] = [], options = {}) =>
  open(DRIVERS.PoCL, { library: buildProxy('DISCRETE', ...macros), ...options });

const DEVICES = {
  PoCL: (options?) => open(DRIVERS.PoCL, options),
  'PoCL as a card': (options?) => openCard([], options),
  Oclgrind: (options?) => open(DRIVERS.Oclgrind, options),
};

/** The period is a prime, so a chunk in the wrong place shows. */
const patterned = (length: number) =>
  new Uint8Array(
    Buffer.alloc(
      length,
      Uint8Array.from({ length: 251 }, (_, i) => i),
    ),
  );
const same = (a: Uint8Array, b: Uint8Array) => Buffer.compare(a, b) === 0;

describe.each(Object.entries(DEVICES))('on %s', (_, openDevice) => {
  test.each([65_536, 65_537, LARGE])('%d bytes travel whole, and later commands wait for them', async (length) => {
    const context = await openDevice();
    const data = patterned(length);
    const buffer = context.createBuffer(data);
    expect(same(await buffer.read(), data)).toBe(true);

    const pending = [buffer.write(data.subarray(0, -1), { offset: 1 })];
    buffer.subarray(length - 2).fill(7);
    pending.push(buffer.read());
    buffer.fill(9);
    buffer.dispose();
    const expected = data.slice().copyWithin(1, 0).fill(7, -2);
    expect(same((await Promise.all(pending))[1], expected)).toBe(true);
  });

  test('a view of a pinned array moves exactly its bytes, and outlives the context', async () => {
    const context = await openDevice();
    const data = patterned(1 << 20);
    const pinned = context.createHostArray('uchar', data.length + 10);
    await context.createBuffer(data).read({ into: pinned.subarray(3, -7) });
    await context.dispose();
    expect(same(pinned, Buffer.concat([new Uint8Array(3), data, new Uint8Array(7)]))).toBe(true);
  });

  test.each(['read', 'write'])(
    'an array that is taken away during a %s gives an error, and no more',
    async (direction) => {
      const context = await openDevice();
      const buffer = context.createBuffer('uchar', LARGE);
      const thefts = [(array) => structuredClone(array, { transfer: [array] }), (array) => array.resize(1)];
      for (const steal of thefts) {
        const array = new Uint8Array(new ArrayBuffer(LARGE, { maxByteLength: LARGE }));
        const transfer = direction === 'read' ? buffer.read({ into: array }) : buffer.write(array);
        await Promise.resolve();
        steal(array.buffer);
        globalThis.gc();
        await expect(transfer).rejects.toThrow(ArgumentError);
      }
      const data = patterned(LARGE);
      await buffer.write(data);
      expect(same(await buffer.read(), data)).toBe(true);
    },
  );

  test('a launch that waits behind a large write keeps its arguments and gets its times', async () => {
    const context = await openDevice({ profiling: true });
    const kernel = await kernelOf(context, COUNT, 'count');
    const y = context.createBuffer('uint', 1 << 20);
    const written = y.write(new Uint32Array(1 << 20).fill(1));
    const events = [2, 3].map((step) => kernel.launch([y, step], { global: 1 }));
    await Promise.all([written, ...events.map((event) => event.wait())]);
    expect(await y.subarray(0, 1).read()).toEqual(Uint32Array.of((31 + 2) * 31 + 3));
    expect(events[0].times.end).toBeLessThanOrEqual(events[1].times.start);
  });
});

describe.each(Object.entries({ ...DEVICES, 'a slow card': () => openCard(['LATE_WRITES']) }))(
  'on %s',
  (_, openDevice) => {
    test.each(['ordinary', 'pinned'])(
      '%s arrays of up to 1 MiB can be reused as soon as write returns',
      async (kind) => {
        const context = await openDevice();
        for (const length of [1, 65_536, 65_537, (1 << 20) - 1, 1 << 20]) {
          const array =
            kind === 'pinned' ? context.createHostArray('uchar', length + 3).subarray(3) : new Uint8Array(length);
          // The first write of a round finds the queue idle. The longest round has more writes than there are blocks.
          for (const count of [1, 1, 3, length > 65_536 ? 18 : 34, 3]) {
            const buffers = Array.from({ length: count }, () => context.createBuffer('uchar', length));
            await context.finish();
            for (const [index, buffer] of buffers.entries()) {
              buffer.write(array.fill(index + 1));
              array.fill(0xff);
            }
            for (const [index, buffer] of buffers.entries()) {
              expect(same(await buffer.read(), Buffer.alloc(length, index + 1)), `${length} bytes`).toBe(true);
              buffer.dispose();
            }
          }
        }
      },
    );
  },
);

test('bursts of launches on a card keep their order among other commands and queues', async () => {
  const context = await openCard();
  const kernel = await kernelOf(context, COUNT, 'count');
  const lanes = [undefined, context.createQueue()].map((queue) => ({ queue, y: context.createBuffer('uint', 1) }));
  await context.finish();
  const reads = [];
  const expected = [];
  let value = 0;
  for (let step = 0; step < 10_000; step++) {
    for (const { queue, y } of lanes) kernel.launch([y, step], { global: 1, queue });
    value = (Math.imul(value, 31) + step) >>> 0;
    if (step % 1111 !== 0) continue;
    reads.push(...lanes.map(({ queue, y }) => y.read({ queue })));
    expected.push(value, value);
  }
  expect((await Promise.all(reads)).map(([word]) => word)).toEqual(expected);
});

test('a full card says so, and has room as soon as a buffer is disposed', async () => {
  const context = await openCard(['MAX_BUFFERS=2']);
  const buffers = [context.createBuffer('int', 4), context.createBuffer('int', 4)];
  expect(() => context.createBuffer('int', 4)).toThrow(LimitError);
  await context.finish();
  buffers[0].dispose();
  expect(await context.createBuffer(Int32Array.of(5)).read()).toEqual(Int32Array.of(5));
});
