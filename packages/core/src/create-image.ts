import { checkCount, checkOptions } from './checks.js';
import type { ComputeContext } from './context.js';
import type { Device, Size3 } from './contract/device.js';
import type { ImageDescription, ImageFormat, Picture } from './contract/image.js';
import { describe, listOf } from './describe.js';
import { ArgumentError } from './errors.js';
import { ComputeImage, pixelsOf } from './image.js';
import type { ScalarArrays } from './layout/arrays.js';
import { IMAGE_FORMATS } from './layout/formats.js';
import { inOrder } from './layout/swap.js';
import { typeOf } from './layout/types.js';
import { isPicture, sizeOfPicture } from './pictures.js';
import { Span, Storage } from './runtime/storage.js';

/** Options of `createImage`. */
export interface ImageOptions<Format extends ImageFormat = ImageFormat> {
  readonly format: Format;
  readonly width: number;
  /** Without it, the image is 1D. */
  readonly height?: number;
  /** Makes it 3D. */
  readonly depth?: number;
  /** Makes it an array of 1D or 2D images. */
  readonly layers?: number;
  /** All of its pixels, tightly packed, which are copied. By default they are zeros. */
  readonly data?: ArrayBufferView | ArrayBufferLike | readonly number[];
  /** Where it starts out. By default, the primary device. */
  readonly device?: Device;
}

/** Options of `createImage` for a 2D image with a copy of a picture, whose size it has by default. */
export interface PictureImageOptions<Format extends ImageFormat = ImageFormat>
  extends Pick<ImageOptions<Format>, 'format' | 'device'> {
  readonly data: Picture;
  readonly width?: number;
  readonly height?: number;
}

/** The array that an image of a format reads as. A 16-bit float is held as its bits. */
export type ArrayForFormat<Format extends ImageFormat> = ScalarArrays[Format extends `${string}8s${string}`
  ? 'char'
  : Format extends `${string}8u${string}`
    ? 'uchar'
    : Format extends `${string}16sint`
      ? 'short'
      : Format extends `${string}16${string}`
        ? 'ushort'
        : Format extends `${string}sint`
          ? 'int'
          : Format extends `${string}uint`
            ? 'uint'
            : 'float'];

const LENGTHS = ['width', 'height', 'depth', 'layers'] as const;
const OPTIONS = ['format', ...LENGTHS, 'data', 'device'];

function describeImage(options: ImageOptions): ImageDescription {
  const { format, height, depth, layers } = options;
  if (typeof format !== 'string' || !Object.hasOwn(IMAGE_FORMATS, format)) {
    throw new ArgumentError(`format is one of ${listOf(Object.keys(IMAGE_FORMATS))}; got ${describe(format)}`);
  }
  if (depth !== undefined && (height === undefined || layers !== undefined)) {
    throw new ArgumentError('An image with a depth needs a height, and can have no layers');
  }
  const given = LENGTHS.filter((name) => name === 'width' || options[name] !== undefined);
  const [x, y = 1, z = 1] = given.map((name) => checkCount(options[name], `An image's ${name}`, 1));
  const flat = height === undefined ? '1d' : '2d';
  const dimension = depth !== undefined ? '3d' : layers !== undefined ? (`${flat}-array` as const) : flat;
  return { format, dimension, size: Object.freeze<Size3>([x, y, z]) };
}

function createFromPicture(context: ComputeContext, { data, ...options }: PictureImageOptions): ComputeImage {
  const [width, height] = sizeOfPicture(data);
  const image = createImage(context, { ...options, width: options.width ?? width, height: options.height ?? height });
  try {
    image.writePicture(data, { size: image.size });
  } catch (error) {
    image.dispose();
    throw error;
  }
  return image;
}

export function createImage(context: ComputeContext, given: ImageOptions | PictureImageOptions): ComputeImage {
  if (isPicture(given?.data)) return createFromPicture(context, given as PictureImageOptions);
  const options = given as ImageOptions;
  const { scheduler } = context;
  scheduler.assertOpen();
  checkOptions(options, OPTIONS, 'createImage');
  const image = describeImage(options);
  const { format, size } = image;
  const { scalar, pixelBytes } = IMAGE_FORMATS[format];
  const type = typeOf(scalar);
  const openDevice = scheduler.openDeviceOf(options.device);
  const pixels = options.data === undefined ? undefined : pixelsOf(format, size, options.data);
  const storage = new Storage(openDevice, size[0] * size[1] * size[2] * pixelBytes, type);
  storage.image = image;
  storage.addReplica(openDevice, pixels && inOrder(pixels, type, openDevice.device.byteOrder));
  return new ComputeImage(context, new Span(storage, 0, storage.byteLength), image);
}
