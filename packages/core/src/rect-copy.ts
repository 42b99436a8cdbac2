/** Rectangular copies between buffers. */
import type { ComputeBuffer } from './buffer.js';
import { checkCount, isRecord } from './checks.js';
import type { Size3 } from './contract/device.js';
import type { Size } from './launch/range.js';
import { strideOf } from './layout/types.js';
import { COMMAND_OPTIONS, type CommandOptions } from './queue.js';
import { Box, checkTriple } from './runtime/box.js';

/** Options of a `copyTo` that takes both buffers as rows, and copies a rectangle or a box. All count elements. */
export interface RectCopyOptions extends CommandOptions {
  /** Along a row, then rows, then slices. */
  readonly size: Size;
  readonly origin?: Size;
  /** The length of the source's rows. By default, that of the box's. */
  readonly width?: number;
  /** The rows in a slice of the source. By default, those of the box. */
  readonly height?: number;
  readonly targetOrigin?: Size;
  readonly targetWidth?: number;
  readonly targetHeight?: number;
}

const SOURCE_OPTIONS = ['origin', 'width', 'height'] as const;
const TARGET_OPTIONS = ['targetOrigin', 'targetWidth', 'targetHeight'] as const;
export const RECT_OPTIONS = ['size', ...SOURCE_OPTIONS, ...TARGET_OPTIONS, ...COMMAND_OPTIONS];

/** Whether the options of a `copyTo` between buffers ask for a rectangular copy. */
export function isRectCopy(options: unknown): options is RectCopyOptions {
  return isRecord(options) && ('size' in options || 'origin' in options);
}

/** The boxes in the source and the target. */
export function rectsOf(source: ComputeBuffer, target: ComputeBuffer, options: RectCopyOptions): [Box, Box] {
  const size = checkTriple(options.size, 'size', 1);
  const type = source.type ?? target.type;
  const elementBytes = type ? strideOf(type) : 1;
  const boxIn = ({ span }: ComputeBuffer, names: typeof SOURCE_OPTIONS | typeof TARGET_OPTIONS): Box => {
    const [originName, widthName, heightName] = names;
    const origin = checkTriple(options[originName] ?? 0, originName, 0);
    const slices = origin[2] + size[2];
    const width = checkCount(options[widthName] ?? size[0], widthName);
    // Within one slice the height places nothing, so it need only hold the rectangle.
    const height = checkCount(options[heightName] ?? size[1] + (slices > 1 ? 0 : origin[1]), heightName);
    const extent: Size3 = [width, height, slices];
    const subject = `${span.byteLength / elementBytes} elements with ${widthName} ${width} and ${heightName} ${height}`;
    return new Box({ subject, span, extent, elementBytes }, origin, size);
  };
  return [boxIn(source, SOURCE_OPTIONS), boxIn(target, TARGET_OPTIONS)];
}
