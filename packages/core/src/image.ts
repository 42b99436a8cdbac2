import { ComputeBuffer } from './buffer.js';
import { checkOptions } from './checks.js';
import type { ComputeContext } from './context.js';
import type { DataType } from './contract/data-type.js';
import type { Device, Size3 } from './contract/device.js';
import type { Canvas, ImageDescription, ImageDimension, ImageFormat, Picture } from './contract/image.js';
import { describe } from './describe.js';
import { ArgumentError, DisposedError } from './errors.js';
import type { ComputeEvent } from './event.js';
import { handleOf } from './handles.js';
import { inspectAs } from './inspect.js';
import type { Size } from './launch/range.js';
import type { HalfArray, TypedArray } from './layout/arrays.js';
import { IMAGE_FORMATS } from './layout/formats.js';
import { packPixel } from './layout/pixel.js';
import { componentOf, typeOf } from './layout/types.js';
import { drawCommand, isPicture, sizeOfPicture, writePictureCommand } from './pictures.js';
import { COMMAND_OPTIONS, type CommandOptions } from './queue.js';
import { Box, checkTriple, type Grid } from './runtime/box.js';
import type { Span } from './runtime/storage.js';
import { fillImageCommand } from './runtime/transfers.js';
import {
  changeSpan,
  completionOf,
  copySpan,
  homeOf,
  hostBytes,
  readSpan,
  refusedWrite,
  writeSpan,
} from './transfer-calls.js';

/** The box that a transfer works on. Coordinates are x, y and z; an array's layer comes after its last one. */
export interface BoxOptions extends CommandOptions {
  /** Its first pixel. Coordinates that are left out are 0. */
  readonly origin?: Size;
  /** By default, all from `origin` on. Lengths that are left out of a list are 1. */
  readonly size?: Size;
}

const BOX_OPTIONS = ['origin', 'size', ...COMMAND_OPTIONS];

/** The bytes of the data for `size` pixels, in host order. */
export function pixelsOf(format: ImageFormat, size: Size3, data: unknown): Uint8Array {
  const bytes = hostBytes(typeOf(IMAGE_FORMATS[format].scalar), data);
  checkLength(format, size, bytes.length, 'The data');
  return bytes;
}

function checkLength(format: ImageFormat, size: Size3, byteLength: number, subject: string): void {
  const { order, pixelBytes } = IMAGE_FORMATS[format];
  const expected = size[0] * size[1] * size[2] * order.length;
  const given = (byteLength / pixelBytes) * order.length;
  if (given === expected) return;
  throw new ArgumentError(`${subject} has ${given} values, but [${size}] pixels of ${format} have ${expected}`);
}

/** Pixels on a device, which kernels read through samplers. `T` is the array that it reads as. */
export class ComputeImage<T extends TypedArray = TypedArray> {
  readonly context: ComputeContext;
  readonly format: ImageFormat;
  readonly dimension: ImageDimension;
  /** Its pixels along each coordinate, as `size` and a launch's `global` take them. */
  readonly size: Size3;
  /** @internal */
  readonly span: Span;
  readonly #grid: Grid;
  /** The type of one channel. */
  readonly #type: DataType;
  #disposed = false;

  static {
    inspectAs(ComputeImage, ({ format, dimension, size, device, disposed }) => ({
      format,
      dimension,
      size,
      device: device.id,
      disposed,
    }));
  }

  /** @internal */
  constructor(context: ComputeContext, span: Span, { format, dimension, size }: ImageDescription) {
    const { scalar, pixelBytes } = IMAGE_FORMATS[format];
    this.context = context;
    this.format = format;
    this.dimension = dimension;
    this.size = size;
    this.span = span;
    this.#type = typeOf(scalar);
    const image = { format, dimension, size };
    this.#grid = { subject: `an image of [${size}]`, span, extent: size, elementBytes: pixelBytes, image };
  }

  get width(): number {
    return this.size[0];
  }

  /** 1 for an image without one, as are `depth` and `layers`. */
  get height(): number {
    return this.dimension === '1d-array' ? 1 : this.size[1];
  }

  get depth(): number {
    return this.dimension === '3d' ? this.size[2] : 1;
  }

  get layers(): number {
    return (this.size[1] * this.size[2]) / (this.height * this.depth);
  }

  /** The length of its pixels, tightly packed. */
  get byteLength(): number {
    return this.span.byteLength;
  }

  /** The device that holds its pixels now. */
  get device(): Device {
    return homeOf(this.context.scheduler, this.span).device;
  }

  /** Whether it or its context has been disposed. */
  get disposed(): boolean {
    const { storage } = this.span;
    return this.#disposed || storage.disposed || (this.context.scheduler.disposed && !storage.borrower);
  }

  /** Fills an array of yours with its pixels, and gives that array. */
  read<Into extends TypedArray | HalfArray>(options: BoxOptions & { readonly into: Into }): Promise<Into>;
  /** Its pixels, tightly packed, once earlier commands have run. It rejects if a command that they depend on failed. */
  read(options?: BoxOptions): Promise<T>;
  async read(options: BoxOptions = {}): Promise<TypedArray> {
    return readSpan(this.context.scheduler, this.#box(options, 'read', 'into'), this.#type, options);
  }

  /**
   * Overwrites a box with exactly as many pixels, tightly packed. It takes or borrows the data as a buffer's `write` does.
   * A picture is taken at the call, and is the box's size by default.
   */
  write(
    data: T | ArrayBufferView | ArrayBufferLike | readonly number[] | Picture,
    options: BoxOptions = {},
  ): Promise<void> {
    try {
      if (isPicture(data)) return completionOf([this.writePicture(data, options)]);
      const box = this.#box(options, 'write');
      const bytes = pixelsOf(this.format, box.size, data);
      return writeSpan(this.context.scheduler, box, this.#type, bytes, !Array.isArray(data), options);
    } catch (error) {
      return refusedWrite(error, options);
    }
  }

  /**
   * Sets a box to a colour as a kernel would write it: `[r, g, b, a]`, or one number for every channel, from 0 to 1 for
   * `unorm`. A typed array of the channels' type is a pixel as it is stored.
   */
  fill(colour: number | ArrayLike<number>, options: BoxOptions = {}): ComputeEvent {
    const box = this.#box(options, 'fill');
    return changeSpan(this.context.scheduler, box, options, ({ openDevice }) =>
      fillImageCommand(box, packPixel(this.format, colour, openDevice.device.byteOrder)),
    );
  }

  /** Copies a box to `targetOrigin` in an image of the same format. The two may overlap. */
  copyTo(target: ComputeImage, options?: BoxOptions & { readonly targetOrigin?: Size }): ComputeEvent;
  /** Copies a box, tightly packed, into a buffer's elements from `offset` on. */
  copyTo(target: ComputeBuffer, options?: BoxOptions & { readonly offset?: number }): ComputeEvent;
  copyTo(
    target: ComputeImage | ComputeBuffer,
    options: BoxOptions & { readonly targetOrigin?: Size; readonly offset?: number } = {},
  ): ComputeEvent {
    const toBuffer = target instanceof ComputeBuffer;
    const box = this.#box(options, 'copyTo', toBuffer ? 'offset' : 'targetOrigin');
    if (!toBuffer && !(target instanceof ComputeImage)) {
      throw new ArgumentError(`The target must be an image or a buffer; got ${describe(target)}`);
    }
    this.#checkOther(target);
    const span = toBuffer
      ? target.part(options.offset, box.dataBytes)
      : new Box(target.#grid, checkTriple(options.targetOrigin ?? 0, 'targetOrigin', 0), box.size);
    return copySpan(this.context.scheduler, box, span, options);
  }

  /** @internal */
  writePicture(picture: Picture, options: BoxOptions): ComputeEvent {
    const box = this.#box({ ...options, size: options?.size ?? sizeOfPicture(picture) }, 'write');
    return changeSpan(this.context.scheduler, box, options, () => writePictureCommand(box, picture));
  }

  /** @internal A buffer's `copyTo`. */
  copyFrom(source: ComputeBuffer, options: BoxOptions): ComputeEvent {
    const box = this.#box(options, 'copyTo');
    this.#checkOther(source);
    // A buffer with more than the whole image is more likely a mistake than one with more than a chosen box.
    const byteLength = options.size === undefined ? source.byteLength : Math.min(source.byteLength, box.dataBytes);
    checkLength(this.format, box.size, byteLength, 'The buffer');
    return copySpan(this.context.scheduler, source.part(0, byteLength), box, options);
  }

  /** Shows a box on a canvas, which takes the box's size. Values are clamped to 0 to 1, and one channel is grey. */
  drawTo(canvas: Canvas, options: BoxOptions = {}): ComputeEvent {
    const { scheduler } = this.context;
    const command = drawCommand(this.#box(options, 'drawTo'), canvas);
    return scheduler.issue(scheduler.streamOf(options) ?? homeOf(scheduler, this.span).stream, command, options);
  }

  /** The backend's own object, if it has one: the `GPUTexture` on WebGPU. It is valid until disposal. */
  getHandle(device?: Device): unknown {
    this.assertLive();
    return handleOf(this.context.scheduler, this.span, device);
  }

  /** Declares that what it holds no longer matters, since the next kernel overwrites it. If it was spoilt, it is usable again. */
  discard(): void {
    this.assertLive();
    this.span.discard();
  }

  /** Frees its memory, once the commands that use it have run. */
  dispose(): void {
    this.#disposed = true;
    if (!this.span.storage.borrower) this.span.storage.dispose();
  }

  /** @internal Names it in error messages. */
  get [Symbol.toStringTag](): string {
    return 'ComputeImage';
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  assertLive(): void {
    if (!this.disposed) return;
    this.context.scheduler.assertOpen();
    throw new DisposedError('The image has been disposed');
  }

  /** Checks a transfer's options, and gives the box that they name. */
  #box(options: BoxOptions, method: string, extraOption?: string): Box {
    this.assertLive();
    checkOptions(options, extraOption ? [extraOption, ...BOX_OPTIONS] : BOX_OPTIONS, method);
    const origin = checkTriple(options.origin ?? 0, 'origin', 0);
    const size = options.size ?? this.size.map((length, i) => Math.max(length - origin[i], 1));
    return new Box(this.#grid, origin, checkTriple(size, 'size', 1));
  }

  /** Checks the other end of a copy, which converts nothing. */
  #checkOther(other: ComputeImage | ComputeBuffer): void {
    const { format } = this;
    const { name } = this.#type;
    if (other.context !== this.context) throw new ArgumentError('The target belongs to another context');
    other.assertLive();
    if (!(other instanceof ComputeBuffer)) {
      if (other.format !== format) throw new ArgumentError(`Cannot copy ${format} pixels into ${other.format}`);
    } else if (other.type && componentOf(other.type) !== name) {
      throw new ArgumentError(
        `Pixels of ${format} are copied as ${name}; got a buffer of ${other.type.name}. as('${name}') gives a view of its bytes`,
      );
    }
  }
}
