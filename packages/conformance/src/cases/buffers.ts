import { ArgumentError, LimitError, pack, structOf, unpack } from '@kernelport/core';
import { equal, numeral, rejects, series, throws } from '../assert.js';
import type { Cases } from '../case.js';
import type { Fixture } from '../fixture.js';

const GIB = 2 ** 30;

/** Every kind of command must reach both sides of the boundary, or else the buffer must be refused. */
async function reachPast(fixture: Fixture, boundary: number): Promise<void> {
  const { maxBufferBytes } = fixture.device.limits;
  const edge = boundary / Float32Array.BYTES_PER_ELEMENT;
  const length = edge + 1024;
  if (length * Float32Array.BYTES_PER_ELEMENT > maxBufferBytes) {
    throws(() => fixture.context.createBuffer('float', length), LimitError, numeral(maxBufferBytes));
    return;
  }
  const context = await fixture.openContext();
  const saxpy = await fixture.saxpy(context);
  const buffer = context.createBuffer('float', length);
  buffer.subarray(2, -2).fill(7);
  await buffer.write(Float32Array.of(1, 2), { offset: edge - 1 });
  buffer.subarray(edge - 1, edge + 1).copyTo(buffer, { offset: edge + 2 });
  saxpy(buffer.subarray(edge + 4, edge + 5), fixture.floats([1], context), 2);
  equal(await buffer.subarray(edge - 2, edge + 6).read(), [7, 1, 2, 7, 1, 2, 9, 7], 'Around the boundary');
  equal(await buffer.subarray(0, 6).read(), [0, 0, 7, 7, 7, 7], 'The start');
  equal(await buffer.subarray(-3).read(), [7, 0, 0], 'The end');
}

export const bufferCases: Cases = {
  async 'every kind of typed array comes back as it went'({ context }) {
    for (const data of [
      Int8Array.of(-128, 0, 127),
      Uint8Array.of(0, 1, 255),
      Int16Array.of(-32768, 258, 32767),
      Uint16Array.of(1, 258, 65535),
      Int32Array.of(-(2 ** 31), 0x01020304),
      Uint32Array.of(2 ** 32 - 1, 0x01020304),
      BigInt64Array.of(-(2n ** 63n), 0x0102030405060708n),
      BigUint64Array.of(2n ** 53n + 1n, 2n ** 64n - 1n),
      Float32Array.of(-0, 1.5, Number.POSITIVE_INFINITY, Number.NaN),
      Float64Array.of(Math.PI, Number.MIN_VALUE),
    ]) {
      equal(await context.createBuffer(data).read(), data);
    }
  },

  async 'a new buffer holds zeros, even where another was freed'({ context }) {
    for (let round = 0; round < 3; round++) {
      const buffer = context.createBuffer('uchar', 4099);
      equal(await buffer.read(), new Uint8Array(4099));
      await buffer.fill(255).wait();
      buffer.dispose();
    }
  },

  async 'createBuffer copies its data before it returns'({ context }) {
    const data = new Uint32Array(100_000).fill(1);
    const buffer = context.createBuffer(data);
    data.fill(2);
    equal(await buffer.read(), data.fill(1));
  },

  async "a typed array that is a view moves exactly the view's bytes"({ context }) {
    const host = Uint16Array.from(series(10));
    const buffer = context.createBuffer(host.subarray(1, 4));
    equal(await buffer.read(), [1, 2, 3]);
    await buffer.write(host.subarray(7, 9), { offset: 1 });
    await buffer.read({ into: host.subarray(3, 6) });
    equal(host, [0, 1, 2, 1, 7, 8, 6, 7, 8, 9]);
  },

  async 'shared memory can be written from and read into'({ context }) {
    const { buffer: memory } = new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true });
    const host = new Uint32Array(memory, 4, 4).fill(5, 0, 2);
    const buffer = context.createBuffer(host.subarray(0, 2));
    await buffer.write(host.subarray(1, 3));
    await buffer.read({ into: host.subarray(2) });
    equal(host, [5, 5, 5, 0]);
  },

  async 'a buffer of length 0 takes every command'({ context }) {
    const empty = context.createBuffer('float', 0);
    await empty.write(new Float32Array(0));
    await empty.fill(1).wait();
    await empty.copyTo(context.createBuffer(new Float32Array(0))).wait();
    equal(await empty.read(), new Float32Array(0));
  },

  async 'three 16-bit values can be written, filled and copied'({ context }) {
    const buffer = context.createBuffer(Uint16Array.of(1, 2, 3));
    await buffer.write(Uint16Array.of(0x0102), { offset: 2 });
    buffer.subarray(1, 2).fill(0x0304);
    const copy = context.createBuffer('ushort', 3);
    buffer.copyTo(copy);
    equal(await copy.read(), [1, 0x0304, 0x0102]);
  },

  async 'bytes at any offset and length leave their neighbours intact'({ context }) {
    const model = Uint8Array.from(series(19, (i) => 200 + i));
    const buffer = context.createBuffer(model);
    const source = context.createBuffer(Uint8Array.from(series(19)));
    for (const begin of [0, 1, 2, 3, 4, 7]) {
      for (const end of [1, 2, 3, 4, 5, 11].map((length) => begin + length)) {
        const part = buffer.subarray(begin, end);
        const data = Uint8Array.from(series(end - begin, (i) => 100 + end + i));
        await buffer.write(data, { offset: begin });
        model.set(data, begin);
        equal(await Promise.all([part.read(), buffer.read()]), [data, model], `A write of ${begin} to ${end}`);
        part.fill(50 + end);
        equal(await buffer.read(), model.fill(50 + end, begin, end), `A fill of ${begin} to ${end}`);
        source.subarray(1, 1 + part.length).copyTo(part);
        model.set(
          series(part.length, (i) => 1 + i),
          begin,
        );
        equal(await buffer.read(), model, `A copy to ${begin} to ${end}`);
      }
    }
  },

  async 'fill repeats scalars, vectors and structs'({ context }) {
    const item = structOf({ a: 'uint', b: 'float', c: 'int' });
    for (const [type, value] of [
      ['ulong', 2n ** 53n + 1n],
      ['float', -0],
      ['ushort4', [1, 2, 3, 4]],
      ['double16', series(16)],
      [item, { a: 1, b: 2.5, c: -3 }],
    ] as const) {
      const buffer = context.createBuffer(type, 5);
      buffer.subarray(1, 4).fill(value);
      const one = pack(type, [value]);
      const zero = new Uint8Array(one.length);
      equal(new Uint8Array((await buffer.read()).buffer), [...zero, ...one, ...one, ...one, ...zero]);
    }
  },

  async 'a copy within one buffer may overlap'({ context }) {
    for (const [begin, end, offset] of [
      [0, 5, 2],
      [3, 8, 1],
      [0, 3, 5],
    ]) {
      const model = Uint32Array.from(series(8));
      const buffer = context.createBuffer(model);
      buffer.subarray(begin, end).copyTo(buffer, { offset });
      equal(await buffer.read(), model.copyWithin(offset, begin, end));
    }
  },

  async "typed data is in the host's byte order, and untyped data in the device's"({ context, device }) {
    const ordered = device.byteOrder === 'little' ? [4, 3, 2, 1] : [1, 2, 3, 4];
    equal(await context.createBuffer(Uint32Array.of(0x01020304)).as('uchar').read(), ordered);
    const untyped = context.createBuffer(Uint8Array.from(ordered).buffer);
    equal(await untyped.read(), Uint8Array.from(ordered));
    equal(await untyped.as('uint').read(), [0x01020304]);

    const record = structOf({ small: 'ushort', large: 'uint' });
    const records = context.createBuffer(record, [{ small: 5, large: 0x01020304 }]);
    equal(await records.as('uchar').subarray(4).read(), ordered);
    equal(JSON.stringify(unpack(record, await records.read())), '[{"small":5,"large":16909060}]');
  },

  async 'a transfer that does not fit is refused, and changes nothing'(fixture) {
    const buffer = fixture.floats([1, 2, 3]);
    await rejects(buffer.write(new Float32Array(2), { offset: 2 }), ArgumentError);
    await rejects(buffer.write(new Int32Array(3) as never), ArgumentError, /Int32Array|int/);
    await rejects(buffer.read({ into: new Float32Array(2) }), ArgumentError);
    throws(() => fixture.floats([4, 5]).copyTo(buffer, { offset: 2 }), ArgumentError);
    equal(await buffer.read(), [1, 2, 3]);
  },

  async 'a large transfer of an odd size arrives whole'({ context }) {
    const words = new Uint32Array(5 * 2 ** 20 + 1).map((_, i) => Math.imul(i, 0x9e3779b1));
    const bytes = new Uint8Array(words.buffer, 1);
    const buffer = context.createBuffer('uchar', words.byteLength);
    await buffer.write(bytes, { offset: 1 });
    equal(new Uint32Array((await buffer.read()).buffer), words);
    buffer.dispose();
  },

  async 'a pinned array transfers like any other, and outlives its context'(fixture) {
    const context = await fixture.openContext();
    const host = context.createHostArray('float', 6);
    equal(host, new Float32Array(6));
    host.set([1, 2, 3]);
    const buffer = context.createBuffer('float', 2);
    await buffer.write(host.subarray(1, 3));
    await buffer.read({ into: host.subarray(3, 5) });
    await context.dispose();
    equal(host, [1, 2, 3, 2, 3, 0]);
  },

  async 'a buffer beyond the limit is refused with the limit'({ context, device }) {
    const { maxBufferBytes } = device.limits;
    throws(() => context.createBuffer('uchar', maxBufferBytes + 1), LimitError, numeral(maxBufferBytes));
  },

  'commands reach past 2 GiB, or the limit is stated': (fixture) => reachPast(fixture, 2 * GIB),
  'commands reach past 4 GiB, or the limit is stated': (fixture) => reachPast(fixture, 4 * GIB),
};
