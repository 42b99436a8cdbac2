/** Rectangular copies between buffers, which every backend has: core copies row by row for a driver without them. */
import { ArgumentError, type Size3 } from '@kernelport/core';
import { equal, series, throws } from '../assert.js';
import type { Cases } from '../case.js';
import { positionsOf } from '../pixels.js';

export const rectCases: Cases = {
  async 'a rectangle is cut out of a matrix, and put into another'({ context }) {
    const matrix = context.createBuffer(Int32Array.from(series(20)));
    const tile = context.createBuffer('int', 6);
    const other = context.createBuffer('int', 12);
    matrix.copyTo(tile, { origin: [2, 1], size: [3, 2], width: 5 });
    tile.copyTo(other, { size: [3, 2], targetOrigin: [1, 1], targetWidth: 4 });
    equal(await tile.read(), [7, 8, 9, 12, 13, 14]);
    equal(await other.read(), [0, 0, 0, 0, 0, 7, 8, 9, 0, 12, 13, 14]);
  },

  async 'a box of bytes moves between views at odd offsets, and its neighbours are intact'({ context }) {
    const size: Size3 = [3, 2, 2];
    const source = context.createBuffer(Uint8Array.from(series(106, (i) => i + 1)));
    const target = context.createBuffer(new Uint8Array(48).fill(200));
    // The target's view ends with the box's last row, short of a whole slice.
    source.subarray(1).copyTo(target.subarray(3, 47), {
      size,
      origin: [4, 3, 1],
      width: 7,
      height: 5,
      targetOrigin: [1, 1, 1],
      targetWidth: 5,
      targetHeight: 3,
    });
    const expected = series(48, () => 200);
    const from = positionsOf([7, 5, 3], [4, 3, 1], size);
    for (const [i, at] of positionsOf([5, 3, 3], [1, 1, 1], size).entries()) expected[3 + at] = from[i] + 2;
    equal(await target.read(), expected);
  },

  async 'a rectangle may overlap its own target'({ context }) {
    const matrix = context.createBuffer(Float32Array.from(series(12)));
    matrix.copyTo(matrix, { size: [3, 2], width: 4, targetOrigin: [1, 1], targetWidth: 4 });
    equal(await matrix.read(), [0, 1, 2, 3, 4, 0, 1, 2, 8, 4, 5, 6]);
  },

  async 'a column of many rows is copied'({ context }) {
    const rows = 3000;
    const matrix = context.createBuffer(Uint32Array.from(series(3 * rows)));
    const column = context.createBuffer('uint', rows);
    matrix.copyTo(column, { origin: [2, 0], size: [1, rows], width: 3 });
    equal(
      await column.read(),
      series(rows, (row) => 3 * row + 2),
    );
  },

  async 'an empty rectangle does nothing, and one outside its buffer is refused'({ context }) {
    const [a, b] = [context.createBuffer(Int32Array.from(series(12))), context.createBuffer('int', 12)];
    await a.copyTo(b, { size: [0, 2], width: 4 }).wait();
    throws(() => a.copyTo(b, { origin: [2, 0], size: [3, 2], width: 4 }), ArgumentError, /\[3,2,1\]/, /width 4/);
    throws(() => a.copyTo(b, { size: [3, 2], targetOrigin: [0, 2], targetWidth: 4 }), ArgumentError, /12 elements/);
    equal(await b.read(), new Int32Array(12));
  },
};
