/** How the items of a group's row are put into batches, which run side by side in the lanes of vectors. */

/** The widths that kernels are compiled for: one, two or four vectors of 32-bit lanes. */
export const WIDTHS = [16, 8, 4] as const;

export interface Batching {
  /** Items side by side: 1, 4, 8 or 16. */
  readonly width: number;
  /** Whether a row may end within a batch. */
  readonly ragged: boolean;
}

/** `row` is the length of a group's rows, and `globalRow` that of the range's. */
export function chooseBatching(row: number, globalRow: number, bestWidth: number): Batching {
  const widths = WIDTHS.filter((width) => width <= Math.min(bestWidth, row));
  const divides = (width: number) => row % width === 0 && globalRow % width === 0;
  // The one partial batch of a long row costs little.
  const width = widths.find((candidate) => divides(candidate) || row >= 4 * candidate) ?? widths.at(-1) ?? 1;
  return { width, ragged: !divides(width) };
}
