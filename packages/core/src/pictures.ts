/**
 * Moves pixels between images and a browser's bitmaps, canvases and videos, which are called pictures here. A driver
 * may do that on the device. For any other, the pixels pass through a 2D canvas.
 */
import { ignore } from './checks.js';
import type { ScalarName } from './contract/data-type.js';
import type { Size3 } from './contract/device.js';
import type { Completion, ImageRegion, Region } from './contract/driver.js';
import type { Canvas, ImageDescription, Picture } from './contract/image.js';
import { describe } from './describe.js';
import { ArgumentError } from './errors.js';
import { arrayClassOf } from './layout/arrays.js';
import { IMAGE_FORMATS } from './layout/formats.js';
import { fromHalf, toHalf } from './layout/half.js';
import { inOrder } from './layout/swap.js';
import { typeOf } from './layout/types.js';
import type { Box } from './runtime/box.js';
import type { Command } from './runtime/scheduler.js';
import { whenReady } from './runtime/steps.js';
import type { Stream } from './runtime/stream.js';
import { Transfer, writeModeOf } from './runtime/transfers.js';

type Pixels = Region & ImageRegion;

const WHITE = 255;
const CANVASES = ['OffscreenCanvas', 'HTMLCanvasElement'];
const PICTURES = [...CANVASES, 'ImageBitmap', 'ImageData', 'VideoFrame', 'HTMLImageElement', 'HTMLVideoElement'];

/** Unlike `instanceof`, this works for objects from other frames, and where the classes do not exist. */
function isOneOf(classNames: readonly string[], value: unknown): boolean {
  return classNames.includes(Object(value)[Symbol.toStringTag]);
}

export function isPicture(value: unknown): value is Picture {
  return isOneOf(PICTURES, value);
}

export function sizeOfPicture(picture: Picture): Size3 {
  const lengths = picture as Partial<VideoFrame & HTMLVideoElement & HTMLImageElement>;
  const width = lengths.displayWidth ?? lengths.videoWidth ?? lengths.naturalWidth ?? lengths.width;
  const height = lengths.displayHeight ?? lengths.videoHeight ?? lengths.naturalHeight ?? lengths.height;
  if (width && height) return [width, height, 1];
  throw new ArgumentError(`Got ${describe(picture)} with no pixels: it is empty, closed, or not loaded yet`);
}

function checkImage({ format, dimension }: ImageDescription, action: string): void {
  if (dimension.startsWith('2d') && /(unorm|float)$/.test(format)) return;
  throw new ArgumentError(
    `Only a 2D image of a unorm or float format can ${action}; got a ${dimension} one of ${format}`,
  );
}

/** The picture is taken at the call: a command that cannot run at once keeps a copy. */
export function writePictureCommand(target: Box, picture: Picture): Command {
  checkImage(target.grid.image as ImageDescription, `take ${describe(picture)}`);
  const available = sizeOfPicture(picture);
  if (target.size.some((length, i) => length > available[i])) {
    throw new ArgumentError(`A box of [${target.size}] is larger than ${describe(picture)} of [${available}]`);
  }
  let copying: Promise<ImageBitmap> | undefined;
  const copy = (): Promise<ImageBitmap> => {
    copying ??= createImageBitmap(picture as ImageBitmapSource, { premultiplyAlpha: 'none' });
    copying.catch(ignore);
    return copying;
  };
  const command: Command = new Transfer('write', [target], [writeModeOf(target)], (stream, [region]) => {
    const { queue } = stream;
    if (!copying && queue.writePicture && queue.copiesWrite?.(0)) return queue.writePicture(region as Pixels, picture);
    let bitmap: ImageBitmap | undefined;
    const ready = copy().then((copied) => {
      bitmap = copied;
    });
    const write = (): Completion =>
      queue.writePicture?.(region as Pixels, bitmap as ImageBitmap) ??
      writeThroughCanvas(stream, region as Pixels, bitmap as ImageBitmap);
    return whenReady(stream, ready, write).finally(() => bitmap?.close());
  });
  command.capture = () => {
    copy();
    return command;
  };
  return command;
}

export function drawCommand(source: Box, canvas: Canvas): Command {
  if (!isOneOf(CANVASES, canvas)) throw new ArgumentError(`drawTo takes a canvas; got ${describe(canvas)}`);
  checkImage(source.grid.image as ImageDescription, 'be drawn');
  if (source.size[2] > 1) throw new ArgumentError(`drawTo draws one layer; got a box of [${source.size}]`);
  return new Transfer('draw', [source], ['read'], (stream, [region]) => {
    const pixels = region as Pixels;
    return stream.queue.drawImage?.(pixels, canvas) ?? drawThroughHost(stream, pixels, canvas as OffscreenCanvas);
  });
}

/** What a channel of this type stores for one of a canvas's bytes. `toByte` is the reverse. */
function fromByte(byte: number, scalar: ScalarName): number {
  if (scalar === 'uchar') return byte;
  return scalar === 'half' ? toHalf(byte / WHITE) : byte / WHITE;
}

function toByte(stored: number, scalar: ScalarName): number {
  if (scalar === 'uchar') return stored;
  return WHITE * (scalar === 'half' ? fromHalf(stored) : stored);
}

function writeThroughCanvas(stream: Stream, target: Pixels, bitmap: ImageBitmap): Promise<void> {
  const [width, height] = target.size;
  const { order, scalar } = IMAGE_FORMATS[target.image.format];
  const type = typeOf(scalar);
  const canvas = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  canvas?.drawImage(bitmap, 0, 0);
  const { data } = (canvas as OffscreenCanvasRenderingContext2D).getImageData(0, 0, width, height);
  const values = new (arrayClassOf(type))(width * height * order.length) as Float32Array;
  for (const [channel, name] of [...order].entries()) {
    for (let to = channel, from = 'rgba'.indexOf(name); to < values.length; to += order.length, from += 4) {
      values[to] = fromByte(data[from], scalar);
    }
  }
  return stream.write(target, inOrder(new Uint8Array(values.buffer), type, stream.openDevice.device.byteOrder));
}

function drawThroughHost(stream: Stream, source: Pixels, canvas: OffscreenCanvas): Promise<void> {
  const [width, height] = source.size;
  const { order, scalar, pixelBytes } = IMAGE_FORMATS[source.image.format];
  const type = typeOf(scalar);
  const context = canvas.getContext('2d');
  if (!context) {
    throw new ArgumentError(
      `${stream.openDevice.label} cannot draw on a canvas that has another kind of context than '2d'`,
    );
  }
  const bytes = new Uint8Array(width * height * pixelBytes);
  return stream.read(source, bytes).then(() => {
    const { buffer } = inOrder(bytes, type, stream.openDevice.device.byteOrder);
    const values = new (arrayClassOf(type))(buffer as ArrayBuffer) as Float32Array;
    const picture = new ImageData(width, height);
    const { data } = picture;
    // One channel is shown as grey, and an image with no alpha is opaque.
    for (const [channel, name] of [...(order === 'r' ? 'rrra' : 'rgba')].entries()) {
      const place = order.indexOf(name);
      const missing = name === 'a' ? WHITE : 0;
      for (let to = channel, from = place; to < data.length; to += 4, from += order.length) {
        data[to] = place < 0 ? missing : toByte(values[from], scalar);
      }
    }
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.putImageData(picture, 0, 0);
  });
}
