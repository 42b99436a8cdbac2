/** Fits a launch that has too many groups along a dimension into a rectangle that WebGPU can dispatch. */
import { LimitError } from '@kernelport/core';
import { alignUp, type Size3 } from '@kernelport/core/plugin';
import { type FoldKind, GRID_BYTES } from './wgsl/variants.js';

/** How many row counts are tried in search of one that leaves no group over. */
const ROW_COUNTS_TRIED = 256;
/** Ids have 32 bits. */
const MAX_ITEMS = 2 ** 32;

export interface Rectangle {
  readonly kind: FoldKind;
  readonly columns: number;
  readonly rows: number;
}

export function rectangleFor(groups: Size3, global: Size3, maxSide: number): Rectangle {
  const total = groups[0] * groups[1] * groups[2];
  const maxTotal = Math.min(maxSide ** 2, MAX_ITEMS - maxSide);
  if (total > maxTotal || Math.max(...global) > MAX_ITEMS) {
    throw new LimitError(
      `WebGPU runs at most ${maxTotal} groups, and ${MAX_ITEMS} items along a dimension; got ${global.join(' x ')} items`,
    );
  }
  const fewestRows = Math.ceil(total / maxSide);
  if (total === groups[0]) {
    for (let rows = fewestRows; rows <= Math.min(fewestRows + ROW_COUNTS_TRIED, maxSide); rows++) {
      if (total % rows === 0) return { kind: 'line', columns: total / rows, rows };
    }
  }
  return { kind: 'grid', columns: Math.ceil(total / fewestRows), rows: fewestRows };
}

/** A launch's values, followed by the true group counts that a folded shader reads. */
export function withGrid(values: Uint8Array, valueBytes: number, [x, y, z]: Size3): Uint8Array {
  const gridOffset = alignUp(valueBytes, GRID_BYTES);
  const extended = new Uint8Array(gridOffset + GRID_BYTES);
  extended.set(values.subarray(0, valueBytes));
  new Uint32Array(extended.buffer, gridOffset).set([x, y, z, x * y * z]);
  return extended;
}
