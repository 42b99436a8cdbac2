/**
 * The commands of one queue on images. Pixels go to and from the host through a buffer on the device, so that they move
 * as a buffer's bytes do, at the link's full speed and without blocking.
 */
import { LimitError } from '@kernelport/core';
import { type Completion, IMAGE_FORMATS, type ImageRegion, type Launch, type Region } from '@kernelport/core/plugin';
import type { Allocation } from './allocation.js';
import type { Connection } from './connection.js';
import { driverFaults } from './faults/driver-faults.js';
import { byteLengthOf, createImage, type ImageAllocation, isExpanded, isWidened, widenedZero } from './images.js';
import type { ImageUse } from './kernel.js';
import type { OpenCLQueue } from './queue.js';
import { type Conversion, SnormConverter } from './snorm-converter.js';

type Bytes = Region<Allocation>;
type Box = ImageRegion<ImageAllocation>;

/** A larger temporary buffer is freed after its command. */
const MAX_KEPT_BYTES = 64 << 20;
const FLOAT_BYTES = 4;

export function wholeOf(allocation: ImageAllocation): Box {
  return { allocation, image: allocation.image, origin: [0, 0, 0], size: allocation.image.size };
}

function allOf(...completions: Completion[]): Completion {
  return completions.some(Boolean) ? Promise.all(completions).then(() => {}) : undefined;
}

export class ImageCommands {
  /** Temporary buffers. The queue is in order, so the next command can have one as soon as the last was given. */
  private readonly spare: Allocation[] = [];

  constructor(
    private readonly connection: Connection,
    private readonly queue: OpenCLQueue,
  ) {}

  clear(allocation: ImageAllocation): Completion {
    const { format, size } = allocation.image;
    const zero = new Uint8Array(IMAGE_FORMATS[format].pixelBytes);
    return this.withBuffer(byteLengthOf(format, size), (buffer) =>
      allOf(this.queue.fill(buffer, zero), this.copyIn(buffer, wholeOf(allocation))),
    );
  }

  write(target: Box, bytes: Uint8Array): Promise<void> {
    return this.withBuffer(bytes.length, (buffer) =>
      allOf(
        this.queue.write(buffer, bytes),
        this.queue.untimed(() => this.copyIn(buffer, target)),
      ),
    ) as Promise<void>;
  }

  read(source: Box, bytes: Uint8Array): Promise<void> {
    return this.withBuffer(bytes.length, (buffer) =>
      allOf(this.copyOut(source, buffer), this.queue.read(buffer, bytes)),
    ) as Promise<void>;
  }

  copy(source: Box | Bytes, target: Box | Bytes): Completion {
    if (!('image' in source)) return this.copyIn(source, target as Box);
    if (!('image' in target)) return this.copyOut(source, target);
    if (source.allocation.buffered || target.allocation.buffered) return this.copyThroughBuffer(source, target);
    return this.copyImage(source, target);
  }

  /** Runs a launch between the copies that it needs for `image1d_buffer_t`, and for images held in another format. */
  launch(
    uses: readonly ImageUse[],
    launch: Launch<Allocation>,
    run: (launch: Launch<Allocation>) => Completion,
  ): Completion {
    const regions = [...launch.regions];
    const before: (readonly [Box, Box])[] = [];
    const after: (readonly [Box, Box])[] = [];
    for (const use of uses) {
      const own = regions[use.index]?.allocation as ImageAllocation;
      const given = this.allocationFor(use, own, regions);
      regions[use.index] = { allocation: given, offset: 0, byteLength: given.byteLength };
      if (given !== own) before.push([wholeOf(own), wholeOf(given)]);
      // The way through its own format takes from the image what only the held one could store.
      if (use.writes && (given !== own || own.held !== own.image.format)) after.push([wholeOf(given), wholeOf(own)]);
    }
    const copy = ([source, target]: readonly [Box, Box]): Completion =>
      this.queue.untimed(() => this.copyThroughBuffer(source, target));
    return allOf(...before.map(copy), run({ ...launch, bindings: launch.bindings, regions }), ...after.map(copy));
  }

  close(): void {
    for (const buffer of this.spare.splice(0)) this.release(buffer);
  }

  private allocationFor(use: ImageUse, own: ImageAllocation, regions: Launch['regions']): ImageAllocation {
    const { device } = this.connection;
    const wouldCrash =
      use.buffered &&
      driverFaults['lone-buffer-image'].affects(device) &&
      regions.filter((region) => region?.byteLength).length === 1;
    if ((use.buffered && !wouldCrash) === own.buffered) return own;
    if (own.buffered) {
      const needs = wouldCrash ? 'the kernel to take a buffer too, on this driver' : 'image1d_buffer_t';
      throw new LimitError(
        `${use.subject} takes an image of up to ${device.maxImage2dSize} pixels. A longer one needs ${needs}`,
      );
    }
    own.standIn ??= this.connection.explained(() => createImage(this.connection, own.image, true));
    return own.standIn;
  }

  private copyThroughBuffer(source: Box, target: Box): Completion {
    return this.withBuffer(byteLengthOf(source.image.format, source.size), (buffer) =>
      allOf(this.copyOut(source, buffer), this.copyIn(buffer, target)),
    );
  }

  private copyIn(source: Bytes, target: Box): Completion {
    if (!isExpanded(target.allocation)) return this.copyHeldIn(source, target);
    return this.withBuffer(FLOAT_BYTES * source.byteLength, (floats) =>
      allOf(this.convert('expand', source, floats), this.copyHeldIn(floats, target)),
    );
  }

  private copyOut(source: Box, target: Bytes): Completion {
    if (!isExpanded(source.allocation)) return this.copyHeldOut(source, target);
    return this.withBuffer(FLOAT_BYTES * target.byteLength, (floats) =>
      allOf(this.copyHeldOut(source, floats), this.convert('pack', target, floats)),
    );
  }

  private convert(conversion: Conversion, bytes: Bytes, floats: Bytes): Completion {
    const converter = SnormConverter.of(this.connection);
    if (converter.building) this.queue.holdUntil(converter.building);
    return this.queue.submit((_, queue) => converter.convert(queue, conversion, bytes, floats.allocation));
  }

  /** The channels of `source` are of the type that the image is held in. */
  private copyHeldIn(source: Bytes, target: Box): Completion {
    if (!isWidened(target.allocation)) return this.copyPixels(true, source, target);
    const zero = widenedZero(target.allocation.held, this.connection.device.littleEndian);
    return this.withBuffer(2 * source.byteLength, (wide) =>
      allOf(this.queue.fill(wide, zero), this.copyChannels(source, wide, target), this.copyPixels(true, wide, target)),
    );
  }

  private copyHeldOut(source: Box, target: Bytes): Completion {
    if (!isWidened(source.allocation)) return this.copyPixels(false, target, source);
    return this.withBuffer(2 * target.byteLength, (wide) =>
      allOf(this.copyPixels(false, wide, source), this.copyChannels(wide, target, source)),
    );
  }

  private copyImage(source: Box, target: Box): Completion {
    const [from, to] = [source.allocation.handle, target.allocation.handle];
    return this.queue.submit((addon, queue) =>
      addon.copyImage(queue, from, ...source.origin, to, ...target.origin, ...source.size),
    );
  }

  /** The remedy for the fault `first-layer-only`: each layer goes through the first layer of another array. */
  private copyLayers(toImage: boolean, bytes: Bytes, box: Box): Completion {
    const { connection } = this;
    const [[x, first], [width, layers]] = [box.origin, box.size];
    const size = [width, 1, 1] as const;
    const row = wholeOf(connection.explained(() => createImage(connection, { ...box.image, size })));
    const byteLength = bytes.byteLength / layers;
    const copyLayer = (i: number): Completion => {
      const part = { ...bytes, offset: bytes.offset + i * byteLength, byteLength };
      const layer: Box = { ...box, origin: [x, first + i, 0], size };
      return toImage
        ? allOf(this.copyPixels(true, part, row), this.copyImage(row, layer))
        : allOf(this.copyImage(layer, row), this.copyPixels(false, part, row));
    };
    try {
      return allOf(...Array.from({ length: layers }, (_, i) => copyLayer(i)));
    } finally {
      this.release(row.allocation);
    }
  }

  private copyPixels(toImage: boolean, bytes: Bytes, box: Box): Completion {
    const { allocation, image, origin, size } = box;
    if (image.dimension === '1d-array' && origin[1] + size[1] > 1) return this.copyLayers(toImage, bytes, box);
    return this.queue.submit((addon, queue) =>
      addon.copyPixels(queue, toImage, bytes.allocation.handle, bytes.offset, allocation.handle, ...origin, ...size),
    );
  }

  /** Copies the first two channels between pixels of two and of four, as a rectangle with a row for each pixel. */
  private copyChannels(source: Bytes, target: Bytes, { allocation, size }: Box): Completion {
    const pixels = size[0] * size[1] * size[2];
    const asRows = (bytes: Bytes) => ({ ...bytes, rowPitch: bytes.byteLength / pixels, slicePitch: bytes.byteLength });
    return this.queue.copyRect(asRows(source), asRows(target), [
      IMAGE_FORMATS[allocation.held].pixelBytes / 2,
      pixels,
      1,
    ]);
  }

  private withBuffer(byteLength: number, action: (buffer: Bytes) => Completion): Completion {
    const { connection } = this;
    let allocation = this.spare.pop();
    if (!allocation || allocation.byteLength < byteLength) {
      if (allocation) this.release(allocation);
      const handle = connection.explained(() => connection.addon.createBuffer(connection.context, byteLength));
      allocation = { handle, byteLength };
    }
    try {
      return action({ allocation, offset: 0, byteLength });
    } finally {
      if (allocation.byteLength <= MAX_KEPT_BYTES) this.spare.push(allocation);
      else this.release(allocation);
    }
  }

  private release({ handle, byteLength }: Allocation): void {
    this.connection.releaser.release(handle, byteLength);
  }
}
