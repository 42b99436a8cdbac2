import { ArgumentError } from '@kernelport/core';
import { equal, series, throws } from '../assert.js';
import { type Cases, when } from '../case.js';

export const viewCases: Cases = {
  async 'subarray counts in elements, nests, and shares memory'(fixture) {
    const buffer = fixture.floats(series(8));
    const view = buffer.subarray(2, 7).subarray(1, -1);
    equal([view.length, view.byteLength, view.byteOffset], [3, 12, 12], 'Length, bytes and offset');
    await view.write(Float32Array.of(-1), { offset: 1 });
    equal(await view.read(), [3, -1, 5]);
    equal(await buffer.read(), [0, 1, 2, 3, -1, 5, 6, 7]);
  },

  async 'a view at any offset is a kernel argument'(fixture) {
    const saxpy = await fixture.saxpy();
    const aligned = Math.ceil(fixture.device.limits.offsetAlignment / Float32Array.BYTES_PER_ELEMENT);
    const length = 2 * aligned + 16;
    const x = fixture.floats(series(length));
    for (const begin of [0, 1, 3, aligned, aligned + 1]) {
      const y = fixture.floats(series(length, () => 1000));
      saxpy(y.subarray(begin, begin + 5), x.subarray(begin + 2, begin + 7), 1);
      const expected = series(length, (i) => (i >= begin && i < begin + 5 ? 1002 + i : 1000));
      equal(await y.read(), expected, `With a view from ${begin}`);
    }
  },

  async 'separate views of one buffer can be two arguments'(fixture) {
    const saxpy = await fixture.saxpy();
    for (const half of [3, fixture.device.limits.offsetAlignment]) {
      const buffer = fixture.floats(series(2 * half));
      saxpy(buffer.subarray(half), buffer.subarray(0, half), 1);
      equal(
        await buffer.read(),
        series(2 * half, (i) => (i < half ? i : 2 * i - half)),
      );
    }
  },

  async 'two written views of one buffer both keep their results'(fixture) {
    const { kernel, items } = await fixture.reverse();
    const buffer = fixture.context.createBuffer(Uint32Array.from(series(items + 1)));
    kernel.launch({ total: buffer.subarray(0, 1), data: buffer.subarray(1) }, { global: items });
    equal(await buffer.read(), [(items * (items + 1)) / 2, ...series(items, (i) => items - i)]);
  },

  async 'an empty buffer or view is a kernel argument'(fixture) {
    const saxpy = await fixture.kernel('saxpy');
    const y = fixture.floats([1, 2]);
    saxpy.launch([y, fixture.floats([]), 1, 0], { global: 2 });
    saxpy.launch([y.subarray(2), fixture.floats([3]), 1, 0], { global: 2 });
    equal(await y.read(), [1, 2]);
  },

  async 'a view that starts at an odd byte is a kernel argument'(fixture) {
    const saxpy = await fixture.kernel('saxpy');
    const bytes = fixture.context.createBuffer(new ArrayBuffer(11));
    const y = fixture.floats([1, 2]);
    y.as('uchar').copyTo(bytes, { offset: 1 });
    saxpy.launch([bytes.subarray(1, 9), y, 2, 2], { global: 2 });
    bytes.subarray(1, 9).copyTo(y.as('uchar'));
    equal(await y.read(), [3, 6]);
  },

  ...when((fixture) => fixture.language.overlappingArguments, {
    async 'one buffer can be both read and written by a launch'(fixture) {
      const saxpy = await fixture.saxpy();
      const buffer = fixture.floats([1, 2, 3, 4]);
      saxpy(buffer, buffer, 2);
      saxpy(buffer.subarray(1, 3), buffer.subarray(1), 1);
      equal(await buffer.read(), [3, 12, 18, 12]);
    },
  }),

  ...when((fixture) => !fixture.language.overlappingArguments, {
    async 'a written argument that overlaps another is an error that names both'(fixture) {
      const saxpy = await fixture.saxpy();
      const buffer = fixture.floats([1, 2, 3, 4]);
      throws(() => saxpy(buffer.subarray(0, 3), buffer.subarray(1), 1), ArgumentError, /\by\b/, /\bx\b/, /overlap/);
      equal(await buffer.read(), [1, 2, 3, 4]);
    },
  }),
};
