/** The driver calls that copy and fill boxes. */
import type { Size3 } from '../contract/device.js';
import type { Completion, DriverQueue, ImageRegion, PitchedRegion, Region } from '../contract/driver.js';
import type { Box } from './box.js';
import { allOf, withScratch } from './steps.js';
import type { Span } from './storage.js';
import type { Stream } from './stream.js';

/** The most scratch memory that filling an image takes, unless one row is longer. */
const MAX_FILL_BYTES = 2 ** 24;

function copyRows(queue: DriverQueue, from: PitchedRegion, to: PitchedRegion, size: Size3): Completion {
  if (queue.copyRect) return queue.copyRect(from, to, size);
  const [byteLength, rows, slices] = size;
  const row = ({ allocation, offset, rowPitch, slicePitch }: PitchedRegion, y: number, z: number): Region => ({
    allocation,
    offset: offset + y * rowPitch + z * slicePitch,
    byteLength,
  });
  const completions = new Set<Completion>();
  for (let z = 0; z < slices; z++) {
    for (let y = 0; y < rows; y++) completions.add(queue.copy(row(from, y, z), row(to, y, z)));
  }
  return allOf([...completions]);
}

/** A region without pitches holds the box tightly packed. */
function copyOnce(queue: DriverQueue, from: Region, to: Region, { grid, size, dataBytes }: Box): Completion {
  if ('image' in from || 'image' in to) return queue.copyImage?.(from, to);
  if (from.byteLength === dataBytes && to.byteLength === dataBytes) return queue.copy(from, to);
  const rowPitch = size[0] * grid.elementBytes;
  const tight = { rowPitch, slicePitch: rowPitch * size[1] };
  return copyRows(queue, { ...tight, ...from }, { ...tight, ...to }, [rowPitch, size[1], size[2]]);
}

/** Whether the contract lets a driver copy between a box and another span in one call. */
function copiesDirectly({ storage, grid }: Box, other: Span | Box): boolean {
  if (storage === other.storage) return false;
  if ('grid' in other) return grid.image?.dimension === other.grid.image?.dimension;
  return other.offset % grid.elementBytes === 0;
}

/** Copies between the regions of a box and of another span, either way. */
export function copyBox(stream: Stream, from: Region, to: Region, box: Box, other: Span): Completion {
  const { queue } = stream;
  if (copiesDirectly(box, other)) return copyOnce(queue, from, to, box);
  return withScratch(stream, [box.dataBytes], ([scratch]) =>
    allOf([copyOnce(queue, from, scratch, box), copyOnce(queue, scratch, to, box)]),
  );
}

/** Fills a buffer with the pixel and copies that in, band by band. Drivers' own fills convert a colour, each in its way. */
export function fillImage(stream: Stream, target: ImageRegion, pixel: Uint8Array): Completion {
  const { queue } = stream;
  const [left, top, front] = target.origin;
  const [width, height, depth] = target.size;
  const rowBytes = width * pixel.length;
  const fitting = (bytes: number, most: number): number => Math.min(Math.floor(MAX_FILL_BYTES / bytes) || 1, most);
  const rows = fitting(rowBytes, height);
  const slices = fitting(rowBytes * height, depth);
  return withScratch(stream, [rowBytes * rows * slices], ([band]) => {
    const completions = [queue.fill(band, pixel)];
    for (let z = 0; z < depth; z += slices) {
      for (let y = 0; y < height; y += rows) {
        const size: Size3 = [width, Math.min(rows, height - y), Math.min(slices, depth - z)];
        const source = { ...band, byteLength: rowBytes * size[1] * size[2] };
        completions.push(queue.copyImage?.(source, { ...target, origin: [left, top + y, front + z], size }));
      }
    }
    return allOf(completions);
  });
}
