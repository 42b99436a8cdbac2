/** Boxes: the parts of images, and of buffers that are taken as rows, that transfers work on. */
import { checkCount } from '../checks.js';
import type { Size3 } from '../contract/device.js';
import type { ImageRegion, PitchedRegion } from '../contract/driver.js';
import type { ImageDescription } from '../contract/image.js';
import { describe } from '../describe.js';
import { ArgumentError } from '../errors.js';
import type { Replica } from './replica.js';
import { Span } from './storage.js';

/** One number for each of up to three coordinates. Those that are left out are `rest`. */
export function checkTriple(value: unknown, name: string, rest: number): Size3 {
  const list: unknown[] = Array.isArray(value) ? value : [value];
  if (list.length < 1 || list.length > 3) {
    throw new ArgumentError(`${name} must have 1, 2 or 3 numbers; got ${describe(value)}`);
  }
  const at = (i: number): number => (i < list.length ? checkCount(list[i], name) : rest);
  return [at(0), at(1), at(2)];
}

/** Elements in rows and slices, with nothing between them. */
export interface Grid {
  /** Names it in error messages. */
  readonly subject: string;
  readonly span: Span;
  readonly extent: Size3;
  readonly elementBytes: number;
  readonly image?: ImageDescription;
}

/** A box in a grid. It is ordered and spoilt as the span from its first byte to its last, gaps included. */
export class Box extends Span {
  readonly #pitches: Pick<PitchedRegion, 'rowPitch' | 'slicePitch'>;

  constructor(
    readonly grid: Grid,
    readonly origin: Size3,
    readonly size: Size3,
  ) {
    const { subject, span, extent, elementBytes } = grid;
    const rowPitch = extent[0] * elementBytes;
    const slicePitch = extent[1] * rowPitch;
    const offsetOf = ([x, y, z]: readonly number[]): number => x * elementBytes + y * rowPitch + z * slicePitch;
    const begin = offsetOf(origin);
    const byteLength = size.includes(0) ? 0 : offsetOf(size.map((length) => length - 1)) + elementBytes;
    const isOutside = size.some((length, i) => origin[i] + length > extent[i]);
    if (isOutside || (byteLength > 0 && begin + byteLength > span.byteLength)) {
      throw new ArgumentError(`A box of [${size}] at [${origin}] does not fit in ${subject}`);
    }
    super(span.storage, span.offset + begin, byteLength);
    this.#pitches = { rowPitch, slicePitch };
  }

  override get dataBytes(): number {
    const { size } = this;
    return size[0] * size[1] * size[2] * this.grid.elementBytes;
  }

  override regionOn(replica: Replica): PitchedRegion & Partial<ImageRegion> {
    const { grid, origin, size } = this;
    const { image } = grid;
    return { ...super.regionOn(replica), ...this.#pitches, ...(image && { image, origin, size }) };
  }
}
